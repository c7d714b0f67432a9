import { join } from 'node:path';
import { damageIn } from '../../../shared/damage.ts';
import { toErrorData } from '../../../shared/errors.ts';
import { pageFile } from '../../net/page.ts';
import { packageFile } from '../../store/package-files.ts';
import type { Connection, ConnectOptions } from '../connection/connect.ts';
import { openDataFolder } from '../connection/data-folder.ts';
import { hashRoute, isLink } from '../link.ts';
import { readLaunchOptions } from './launch-options.ts';
import { registerLinks } from './link-handler.ts';
import { followStartAtLogin } from './login.ts';
import { MainWindow } from './main-window.ts';
import { menuTemplate } from './menu.ts';
import { showNotifications } from './notifications.ts';
import type { ElectronParts, System } from './parts.ts';
import { launchAsUtilityProcess } from './practice-process.ts';
import { followProxy } from './proxy.ts';
import { showTray } from './tray.ts';
import { systemVault } from './vault.ts';
import { reportFailedSaves, restrictPermissions } from './window.ts';

/** A scheme of our own: `file:` pages get no headers, and so no content policy, and may read other files. */
const PAGE_SCHEME = 'app';

/** The installer's `appId`. Windows shows notifications only under the id of the app's shortcut. */
const APP_ID = 'app.causeway.desktop';

type Connect = (options: ConnectOptions) => Promise<Connection>;

function pageUrl({ app }: ElectronParts, { env }: System): string {
  const devServer = app.isPackaged ? undefined : env.ELECTRON_RENDERER_URL;
  return new URL(devServer ?? `${PAGE_SCHEME}://causeway/`).href;
}

const routeOf = (link: string | undefined) => hashRoute(link, false).slice(1) || undefined;

async function start(electron: ElectronParts, args: string[], connect: Connect, system: System): Promise<void> {
  const { app, protocol, Menu } = electron;
  const { compact, hidden, link, ...options } = readLaunchOptions(args);
  const isMac = system.platform === 'darwin';
  const dataDir = openDataFolder(options.dataDir);
  const folder = openDataFolder(join(dataDir, 'electron'));
  // All of this must come before Electron is ready. The instance lock lies in userData: one window per data folder.
  for (const name of ['userData', 'sessionData', 'crashDumps', 'logs'] as const) app.setPath(name, folder);
  if (!app.requestSingleInstanceLock()) return app.quit();
  protocol.registerSchemesAsPrivileged([{ scheme: PAGE_SCHEME, privileges: { standard: true, secure: true } }]);
  if (system.platform === 'win32') app.setAppUserModelId(app.isPackaged ? APP_ID : system.execPath);

  let window: MainWindow | undefined;
  /** What was asked for while there could be no window yet. */
  let asked = link === undefined ? undefined : { to: routeOf(link) };
  const show = (to?: string) => {
    if (window) window.show(to);
    else asked = { to: to ?? asked?.to };
  };
  app.on('second-instance', (_event, argv) => {
    const second = readLaunchOptions(argv);
    if (!second.hidden || second.link !== undefined) show(routeOf(second.link));
  });
  // macOS hands links over this way, and the one that started the app before it is ready.
  app.on('open-url', (event, url) => {
    event.preventDefault();
    if (isLink(url)) show(routeOf(url));
  });
  // Without a listener Electron would quit, and tracking with it.
  app.on('window-all-closed', () => undefined);

  await app.whenReady();
  // A desktop that takes no links still runs the app.
  registerLinks(electron, system).catch(() => undefined);
  restrictPermissions(electron.session.defaultSession);
  reportFailedSaves(electron);
  protocol.handle(PAGE_SCHEME, ({ url }) => pageFile(packageFile('out', 'renderer'), new URL(url).pathname.slice(1)));

  launchAsUtilityProcess(electron);
  const api = await connect({ ...options, dataDir, vault: systemVault(electron.safeStorage, system.platform) });
  // First, so that it knows what was pending before tracking catches up.
  const stops = [showNotifications(electron, api, show)];
  let quitting = false;
  app.once('will-quit', (event) => {
    event.preventDefault();
    quitting = true;
    window = undefined;
    for (const stop of stops) stop();
    void api.close().finally(() => app.exit(0));
  });
  await followProxy(electron, api);
  if (quitting) return;

  window = new MainWindow(electron, api, { page: pageUrl(electron, system), compact, folder });
  Menu.setApplicationMenu(Menu.buildFromTemplate(menuTemplate(window, isMac, app.isPackaged)));
  stops.push(
    showTray(electron, api, window, isMac),
    // Damage stops all tracking, and the page offers the way out.
    api.subscribe(({ type }) => {
      if (type === 'restarted') api.call('app.info', {}).catch((error: unknown) => damageIn(error) && show());
    }),
    followStartAtLogin(electron, api, system, options.dataDir === undefined ? null : dataDir),
  );
  app.on('activate', () => show());
  const atLogin = hidden || (isMac && app.getLoginItemSettings().wasOpenedAtLogin);
  if (asked || !atLogin) return window.show(asked?.to);
  // An engine that cannot open tracks nothing, and only the page can say so.
  await api.call('app.info', {}).catch(() => show());
}

/** Electron and the API are passed in, as Electron's module can only be loaded inside Electron. */
export async function runDesktop(
  electron: ElectronParts,
  args: string[],
  connect: Connect,
  system: System = process,
): Promise<void> {
  try {
    await start(electron, args, connect, system);
  } catch (error) {
    electron.dialog.showErrorBox('Causeway cannot start', toErrorData(error).message);
    electron.app.exit(1);
  }
}
