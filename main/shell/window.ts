import { app, type Session } from 'electron';
import { join } from 'node:path';
import { BrowserWindow, nativeTheme, screen } from 'electron';
import log from 'electron-log/main';
import { BUNDLE, RESOURCES } from './paths';
import { APP_ORIGIN } from './protocol';
import { changeSettings, readSettings } from './settings';

const NETWORK = ['http', 'https', 'ws', 'wss', 'ftp'].map((scheme) => `${scheme}://*/*`);

function closeSession(session: Session): void {
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  session.setSpellCheckerEnabled(false);
  session.setSpellCheckerLanguages([]);
  session.webRequest.onBeforeRequest({ urls: NETWORK }, (_request, answer) => answer({ cancel: true }));
  session.on('will-download', (event) => event.preventDefault());
}

/** Denies every window navigation, new windows, permissions and the network. Call it before the app is ready. */
export function closeOff(): void {
  app.commandLine.appendSwitch('no-proxy-server');
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.on('session-created', closeSession);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

/** A page that crashes again this soon is not reloaded, or it might loop. */
const CALM_MILLISECONDS = 3000;

/** The last place, if a screen still shows it. */
function rememberedBounds() {
  const { bounds } = readSettings();
  if (!bounds) return {};
  const area = screen.getDisplayMatching(bounds).workArea;
  const visible =
    bounds.x < area.x + area.width &&
    bounds.x + bounds.width > area.x &&
    bounds.y < area.y + area.height &&
    bounds.y + bounds.height > area.y;
  return visible ? bounds : {};
}

export function showPage(window: BrowserWindow, query = ''): void {
  window
    .loadURL(`${APP_ORIGIN}/index.html${query}`)
    .catch(() => log.warn('The page was left before it had loaded.'));
}

export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    width: 1360,
    height: 880,
    ...rememberedBounds(),
    minWidth: 1100,
    minHeight: 700,
    title: 'Consilium',
    icon: join(RESOURCES, 'icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#14181d' : '#f6f7f9',
    webPreferences: {
      preload: join(BUNDLE, 'preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
    },
  });
  if (readSettings().maximised) window.maximize();
  window.on('close', () =>
    changeSettings({ bounds: window.getNormalBounds(), maximised: window.isMaximized() }),
  );
  let lastCrash = 0;
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    log.error(`The page stopped: ${reason}`);
    // Loading from inside this event crashes the main process.
    if (Date.now() - lastCrash > CALM_MILLISECONDS) setTimeout(showPage, 0, window, '?recovered');
    lastCrash = Date.now();
  });
  return window;
}
