import { resolve } from 'node:path';
import { app, nativeTheme, type BrowserWindow } from 'electron';
import { IPC, type AppEvent } from '@core/contract/bridge';
import { setNetworkFolders } from './files/networks';
import { workspaceHandlers } from './handlers';
import { failureEvent, serveRequests } from './shell/ipc';
import { installMenu } from './shell/menu';
import { addedNetworks, SHIPPED_NETWORKS, WORKSPACE_EXTENSION } from './shell/paths';
import { declareScheme, serveApp } from './shell/protocol';
import { discardUnfinishedFiles, readSettings } from './shell/settings';
import { UserFiles } from './shell/user-files';
import { closeOff, createWindow, showPage } from './shell/window';
import { appHandlers, receiveDropped } from './shell/workspace-actions';
import { Workspaces } from './shell/workspaces';

let window: BrowserWindow | undefined;

function emit(event: AppEvent): void {
  if (window && !window.isDestroyed() && !window.webContents.isCrashed())
    window.webContents.send(IPC.event, event);
}

function workspaceArgument(args: readonly string[], folder: string): string | undefined {
  const path = args.find((argument) => argument.toLowerCase().endsWith(`.${WORKSPACE_EXTENSION}`));
  return path && resolve(folder, path);
}

const files = new UserFiles();
const workspaces: Workspaces = new Workspaces(files, {
  emit,
  handlersFor: workspaceHandlers,
  onSwitch() {
    installMenu(workspaces, files, emit);
    if (window) showPage(window);
  },
});
let firstWorkspace = workspaceArgument(process.argv, process.cwd());

/** The system asks for this when a workspace file is double-clicked, or the app is started again. */
function openFromOutside(path: string | undefined): void {
  if (!window) {
    firstWorkspace = path ?? firstWorkspace;
    return;
  }
  if (window.isMinimized()) window.restore();
  window.focus();
  if (path) workspaces.open(path).catch((error) => emit(failureEvent(error)));
}

function askBeforeClosing(closing: BrowserWindow): void {
  // Windows shuts down without closing the window.
  closing.on('session-end', () => void workspaces.close());
  closing.on('close', (event) => {
    if (!workspaces.current) return;
    event.preventDefault();
    void workspaces.mayLeave().then(async (allowed) => {
      if (!allowed) return;
      await workspaces.close();
      closing.destroy();
    });
  });
}

async function start(): Promise<void> {
  setNetworkFolders(SHIPPED_NETWORKS, addedNetworks());
  nativeTheme.themeSource = readSettings().theme;
  const always = appHandlers(workspaces, files);
  serveRequests(
    () => workspaces.rewritten.then(() => ({ ...always, ...workspaces.current?.handlers })),
    (path) => receiveDropped(path, files, workspaces),
  );
  serveApp(() => workspaces.current?.session);
  void discardUnfinishedFiles();
  await workspaces.openFirst(firstWorkspace);
  installMenu(workspaces, files, emit);
  window = createWindow();
  askBeforeClosing(window);
  showPage(window);
}

if (app.requestSingleInstanceLock()) {
  declareScheme();
  closeOff();
  app.on('second-instance', (_event, args, folder) => openFromOutside(workspaceArgument(args, folder)));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    openFromOutside(path);
  });
  app.on('window-all-closed', () => app.quit());
  void app.whenReady().then(start);
} else {
  console.error('Consilium is already running, and its window has been brought to the front.');
  app.quit();
}
