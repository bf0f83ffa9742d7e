import { availableParallelism } from 'node:os';
import { app, dialog, Menu, nativeTheme, type MenuItemConstructorOptions as Item } from 'electron';
import type { AppEvent } from '@core/contract/bridge';
import { range } from '@core/numbers';
import { APP_VERSION, RESEARCH_USE_NOTICE } from '@core/product';
import { defaultPoolSize } from '../jobs/pool';
import { failureEvent } from './ipc';
import { changeSettings, readSettings } from './settings';
import type { UserFiles } from './user-files';
import { workspaceActions } from './workspace-actions';
import type { Workspaces } from './workspaces';

const SCREENS = { Datasets: '/datasets', Label: '/label', Experiments: '/experiments', Models: '/models' };
const THEMES = { system: 'As the system', light: 'Light', dark: 'Dark' } as const;
const separator: Item = { type: 'separator' };

function showAbout(): void {
  void dialog.showMessageBox({
    title: 'About Consilium',
    message: `Consilium ${APP_VERSION}`,
    detail: `${RESEARCH_USE_NOTICE}\n\nIt implements Masood and Al-Jumaily (2015) and Coelho, Braga and Verleysen (2010), and works entirely offline.\n\nElectron ${process.versions.electron}`,
  });
}

function preferenceItems(workspaces: Workspaces): Item[] {
  const settings = readSettings();
  const themes = (Object.keys(THEMES) as (keyof typeof THEMES)[]).map((theme): Item => ({
    label: THEMES[theme],
    type: 'radio',
    checked: theme === settings.theme,
    click: () => changeSettings({ theme: (nativeTheme.themeSource = theme) }),
  }));
  const workers = [null, ...range(availableParallelism()).map((index) => index + 1)].map((count): Item => ({
    id: `workers-${count ?? 'auto'}`,
    label: count === null ? 'To suit cores and memory' : String(count),
    type: 'radio',
    checked: count === settings.workers,
    click() {
      changeSettings({ workers: count });
      if (workspaces.current) workspaces.current.session.pool.size = count ?? defaultPoolSize();
    },
  }));
  return [
    { label: 'Theme', submenu: themes },
    { label: 'Workers', submenu: workers },
  ];
}

export function installMenu(workspaces: Workspaces, files: UserFiles, emit: (event: AppEvent) => void): void {
  const item = (id: string, label: string, act: () => Promise<void>, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => void act().catch((error) => emit(failureEvent(error))),
  });
  const choose = (kind: 'table' | 'folder') => async () => {
    const file = await files.choose(kind);
    if (file) emit({ type: 'opened', file });
  };
  const openPack = async () => {
    const pack = await files.choose('pack');
    if (pack) emit({ type: 'navigate', route: `/label/pack/${pack.token}` });
  };
  const recent = readSettings().recent.map((path) =>
    item(path, path.replaceAll('&', '&&'), () => workspaces.open(path)),
  );
  const file: Item[] = [
    item('import-table', 'Import a table…', choose('table'), 'CmdOrCtrl+I'),
    item('import-images', 'Import images…', choose('folder'), 'CmdOrCtrl+Shift+I'),
    item('open-pack', 'Open a reading pack…', openPack),
    separator,
    item('new', 'New workspace…', () => workspaceActions.new(workspaces), 'CmdOrCtrl+N'),
    item('open', 'Open workspace…', () => workspaceActions.open(workspaces), 'CmdOrCtrl+O'),
    { label: 'Recent workspaces', submenu: recent },
    separator,
    item('back-up', 'Back up…', () => workspaceActions.backUp(workspaces)),
    item('restore', 'Restore a backup…', () => workspaceActions.restore(workspaces)),
    separator,
    item('passphrase', 'Set or change the passphrase…', async () => emit({ type: 'passphrase' })),
    item('forget', 'Forget remembered passphrases', async () => {
      changeSettings({ keys: {} });
      emit({ type: 'message', text: 'No passphrase is remembered on this computer.', failed: false });
    }),
    separator,
    { id: 'quit', role: 'quit' },
  ];
  const screens = Object.entries(SCREENS).map(([label, route], index): Item => ({
    label,
    accelerator: `CmdOrCtrl+${index + 1}`,
    click: () => emit({ type: 'navigate', route }),
  }));
  const zoom: Item[] = [
    { role: 'zoomIn' },
    { role: 'zoomOut' },
    { role: 'resetZoom' },
    { role: 'togglefullscreen' },
  ];
  const development: Item[] = app.isPackaged ? [] : [{ role: 'toggleDevTools', accelerator: 'F12' }];
  const application: Item[] = process.platform === 'darwin' ? [{ role: 'appMenu' }] : [];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...application,
      { label: '&File', submenu: file },
      { role: 'editMenu' },
      { label: '&View', submenu: [...screens, separator, ...zoom, ...development] },
      { label: '&Settings', submenu: preferenceItems(workspaces) },
      {
        role: 'help',
        submenu: [
          item('manual', 'Manual', async () => emit({ type: 'navigate', route: '/manual' }), 'F1'),
          { id: 'about', label: 'About Consilium', click: showAbout },
        ],
      },
    ]),
  );
}
