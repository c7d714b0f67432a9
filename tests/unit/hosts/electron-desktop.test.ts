import { EventEmitter } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { fitOnScreen } from '../../../src/main/hosts/electron/bounds.ts';
import { COMMAND_CHANNEL } from '../../../src/main/hosts/electron/channels.ts';
import { execLine } from '../../../src/main/hosts/electron/desktop-entry.ts';
import { withCount } from '../../../src/main/hosts/electron/tray-count.ts';
import { packageFile } from '../../../src/main/store/package-files.ts';
import { CausewayError } from '../../../src/shared/errors.ts';
import { QUIET_MS } from '../../../src/shared/notifications/notifier.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { APP_INFO, transferIn } from '../notifications/fixtures.ts';
import { choose, launch } from './stand-in-electron.ts';

afterEach(() => void vi.useRealTimers());

describe('in the background', () => {
  test('a closed window leaves the engine running, and a notification opens the transfer', async () => {
    vi.useFakeTimers();
    const { window, app, close, engine, notifications } = await launch();
    engine.emit({ type: 'transfers', changed: [transferIn('routing')], removed: [] });
    window().close();
    engine.emit({ type: 'transfers', changed: [transferIn('arrived')], removed: [] });
    await vi.advanceTimersByTimeAsync(QUIET_MS);
    expect(app.quit).not.toHaveBeenCalled();
    expect(close).not.toHaveBeenCalled();
    expect(notifications).toMatchObject([{ options: { title: 'Arrived: 99.9 USDC' } }]);
    notifications[0]?.emit('click');
    expect(window().webContents.mainFrame.url).toBe('app://causeway/#/history?transfer=one');
  });

  test('without a tray, a second launch brings back a window that is answered', async () => {
    const { window, windows, app, ipcMain } = await launch([], { hasTray: false });
    window().close();
    app.emit('second-instance', {}, ['causeway', '--hidden']);
    expect(windows).toHaveLength(1);
    app.emit('second-instance', {}, ['causeway']);
    expect(windows).toHaveLength(2);
    const handle = ipcMain.handle.mock.calls[0]?.[1];
    const senderFrame = window().webContents.mainFrame;
    expect(await handle({ senderFrame }, 'transfers.count', {})).toMatchObject({ ok: true });
  });

  test('the tray follows the count, and does not show an unknown one as zero', async () => {
    vi.useFakeTimers();
    const count = vi.fn(() => ({ inFlight: 3, needUser: 1 }));
    const { trays, engine, window, app } = await launch(['--hidden'], { handlers: { 'transfers.count': count } });
    const [tray] = trays;
    await vi.advanceTimersByTimeAsync(0);
    expect(tray?.setToolTip).toHaveBeenLastCalledWith('Causeway: 3 pending, 1 needs you');
    expect(tray?.setImage).toHaveBeenLastCalledWith({ bitmap: withCount(Buffer.alloc(4096), 3) });
    choose(tray?.setContextMenu.mock.lastCall?.[0], '3 pending, 1 needs you');
    expect(window().webContents.mainFrame.url).toBe('app://causeway/#/activity');

    count.mockImplementation(() => {
      throw new Error('The engine is gone');
    });
    for (let events = 0; events < 50; events++) engine.emit({ type: 'transfers', changed: [], removed: [] });
    await vi.advanceTimersByTimeAsync(1000);
    expect(count).toHaveBeenCalledTimes(2);
    expect(tray?.setToolTip).toHaveBeenLastCalledWith('Causeway: Pending transfers not known');
    choose(tray?.setContextMenu.mock.lastCall?.[0], 'Quit Causeway');
    expect(app.quit).toHaveBeenCalled();
  });

  test('the count is drawn in the corner of the icon, and is text on macOS', async () => {
    const drawn = withCount(Buffer.alloc(4096), 1234);
    const dot = (x: number, y: number) => (drawn[(y * 32 + x) * 4] === 255 ? '#' : '.');
    const rows = [20, 22, 24, 26, 28].map((y) => Array.from({ length: 11 }, (_, x) => dot(8 + 2 * x, y)).join(''));
    expect(rows).toEqual(['###.###....', '#.#.#.#..#.', '###.###.###', '..#...#..#.', '###.###....']);

    const { trays, app } = await launch([], { platform: 'darwin' });
    await vi.waitFor(() => expect(trays[0]?.setTitle).toHaveBeenLastCalledWith('1'));
    expect(app.setBadgeCount).toHaveBeenLastCalledWith(1);
  });

  test('at login there is no window, unless the engine cannot open', async () => {
    expect((await launch(['--hidden'])).windows).toEqual([]);
    const mac = await launch([], { platform: 'darwin', wasOpenedAtLogin: true });
    expect(mac.windows).toEqual([]);
    mac.app.emit('activate');
    expect(mac.windows).toHaveLength(1);
    const broken = await launch(['--hidden'], { handlers: { 'app.info': () => Promise.reject(new Error('Locked')) } });
    expect(broken.windows).toHaveLength(1);
  });

  test('damage that is met later opens the window, whose page offers recovery', async () => {
    const info = vi.fn(() => APP_INFO);
    const { engine, windows } = await launch(['--hidden'], { handlers: { 'app.info': info } });
    engine.emit({ type: 'restarted' });
    await setImmediate();
    expect(windows).toEqual([]);
    info.mockImplementation(() => {
      throw new CausewayError('storage', 'It is damaged.', { details: { recover: 'database' } });
    });
    engine.emit({ type: 'restarted' });
    await setImmediate();
    expect(windows).toHaveLength(1);
  });
});

describe('start at login', () => {
  test('is an autostart file on Linux, which names the AppImage itself', async () => {
    const env = { APPIMAGE: '/apps/Cause way.AppImage', PATH: temporaryFolder() };
    const { engine, home, dataDir } = await launch([], { isPackaged: true, env });
    const file = join(home, 'appData', 'autostart', 'causeway.desktop');
    expect(existsSync(file)).toBe(false);
    await engine.api.call('preferences.set', { startAtLogin: true });
    await setImmediate();
    expect(readFileSync(file, 'utf8')).toContain(
      `\n${execLine([env.APPIMAGE, '--hidden', `--data-dir=${dataDir}`])}\n`,
    );
    await engine.api.call('preferences.set', { startAtLogin: false });
    await setImmediate();
    expect(existsSync(file)).toBe(false);
  });

  test('odd paths are escaped as the Desktop Entry format has it', () => {
    expect(execLine(['/a b/$x\\y', '"100%"'])).toBe(String.raw`Exec="/a b/\\$x\\\\y" "\\"100%%\\""`);
    expect(() => execLine(['/a\nb'])).toThrow(/control character/);
  });

  test('is a login item on Windows, which a start with it off leaves alone', async () => {
    const { app, engine, dataDir } = await launch([], { platform: 'win32', isPackaged: true });
    await setImmediate();
    expect(app.setLoginItemSettings).not.toHaveBeenCalled();
    await engine.api.call('preferences.set', { startAtLogin: true });
    await setImmediate();
    const args = ['"--hidden"', `"--data-dir=${dataDir}"`];
    expect(app.setLoginItemSettings.mock.calls).toEqual([
      [{ openAtLogin: true, path: '/opt/Cause way/causeway', args }],
    ]);
  });

  test('says why it cannot be had, and goes back to off', async () => {
    const { dialog, preferences } = await launch([], { platform: 'darwin', preferences: { startAtLogin: true } });
    await setImmediate();
    expect(dialog.showMessageBox.mock.calls).toMatchObject([[{ detail: expect.stringMatching(/installed app/) }]]);
    expect(preferences.startAtLogin).toBe(false);
  });
});

describe('links', () => {
  const link = 'causeway://bridge/?srcchainid=1&amount=5&recipient=0xother';
  const to = '/bridge?srcchainid=1';

  test('start the app by argument, or on macOS by an early event, and carry only chains and a token', async () => {
    const early = (app: NodeJS.EventEmitter) => app.emit('open-url', { preventDefault: vi.fn() }, link);
    for (const { window } of [await launch([link]), await launch([], { platform: 'darwin', early })]) {
      expect(window().webContents.mainFrame.url).toBe(`app://causeway/#${to}`);
    }
  });

  test('wait for a page that is loading, and reopen a closed window', async () => {
    const { window, app } = await launch();
    const { webContents } = window();
    webContents.isLoading.mockReturnValue(true);
    app.emit('open-url', { preventDefault: vi.fn() }, link);
    expect(webContents.send).not.toHaveBeenCalled();
    webContents.emit('did-stop-loading');
    expect(webContents.send.mock.calls).toEqual([[COMMAND_CHANNEL, { type: 'go', to }]]);
    window().close();
    app.emit('second-instance', {}, ['causeway', link]);
    expect(window().webContents.mainFrame.url).toBe(`app://causeway/#${to}`);
  });

  test('are claimed by the installed app only, which has the installer’s id on Windows', async () => {
    expect((await launch()).app.setAsDefaultProtocolClient).not.toHaveBeenCalled();
    const { app } = await launch([], { platform: 'win32', isPackaged: true });
    expect(app.setAsDefaultProtocolClient).toHaveBeenCalledWith('causeway');
    const appId = /^appId: (.+)$/m.exec(readFileSync(packageFile('electron-builder.yml'), 'utf8'))?.[1];
    expect(app.setAppUserModelId).toHaveBeenCalledWith(appId);
  });

  test.skipIf(process.platform === 'win32')('are claimed by an AppImage with an entry of its own', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'xdg-mime'), '#!/bin/sh\necho "$@" > "$PATH/asked"\n', { mode: 0o755 });
    await launch([], { isPackaged: true, env: { APPIMAGE: '/a.AppImage', PATH: folder, XDG_DATA_HOME: folder } });
    const entry = readFileSync(join(folder, 'applications', 'causeway-links.desktop'), 'utf8').split('\n');
    expect(entry).toEqual(expect.arrayContaining(['Exec="/a.AppImage" %u', 'MimeType=x-scheme-handler/causeway;']));
    const asked = () => readFileSync(join(folder, 'asked'), 'utf8');
    await vi.waitFor(() => expect(asked()).toBe('default causeway-links.desktop x-scheme-handler/causeway\n'), 10_000);
  });
});

test.each(['linux', 'win32', 'darwin'] as const)('the menus on %s reach the page', async (platform) => {
  const { Menu, window } = await launch([], { platform });
  const menu = Menu.setApplicationMenu.mock.lastCall?.[0];
  for (const key of ['5', ',', 'K', 'Q']) expect(choose(menu, `CmdOrCtrl+${key}`)).toBe(true);
  expect(window().webContents.send.mock.calls.map(([, command]) => command)).toEqual([
    { type: 'go', to: '/history' },
    { type: 'go', to: '/settings' },
    { type: 'palette' },
  ]);
});

test('a window that is never ready to show is shown once it has loaded, and a failed save is reported', async () => {
  const { window, session, dialog } = await launch();
  window().webContents.emit('did-finish-load');
  window().emit('ready-to-show');
  expect(window().show).toHaveBeenCalledOnce();
  for (const state of ['completed', 'cancelled', 'interrupted']) {
    const item = Object.assign(new EventEmitter(), { getFilename: () => `${state}.backup` });
    session.defaultSession.emit('will-download', {}, item);
    item.emit('done', {}, state);
  }
  expect(dialog.showMessageBox.mock.calls).toMatchObject([[{ message: 'interrupted.backup was not saved' }]]);
});

describe('the window’s bounds', () => {
  test('are remembered, and a damaged file is passed over', async () => {
    const { window, dataDir } = await launch();
    const bounds = { x: 40, y: 50, width: 900, height: 700 };
    window().getNormalBounds.mockReturnValue(bounds);
    window().isMaximized.mockReturnValue(true);
    window().close();
    const next = (await launch([], { dataDir })).window();
    next.emit('ready-to-show');
    expect(next.options).toMatchObject(bounds);
    expect(next.maximize).toHaveBeenCalled();
    writeFileSync(join(dataDir, 'electron', 'window.json'), '{"bounds":');
    expect((await launch([], { dataDir })).window().options).toMatchObject({ x: 340, y: 90, width: 1240, height: 860 });
  });

  const box = ([x = 0, y = 0, width = 0, height = 0]: number[]) => ({ x, y, width, height });
  const [primary, left] = [box([0, 30, 1600, 870]), box([-1280, 0, 1280, 720])];
  test.each([
    ['on a second screen', box([-1000, 20, 800, 600]), box([-1000, 20, 800, 600])],
    ['on a screen that is gone', box([3000, 0, 800, 600]), box([400, 165, 800, 600])],
    ['over an edge', box([1500, -200, 800, 600]), box([800, 30, 800, 600])],
    ['too large', box([-1280, 0, 1400, 2000]), left],
    ['too small', box([10, 40, 5, 5]), box([10, 40, 380, 560])],
  ])('stay on a screen when they were %s', (_, saved, fitted) => {
    expect(fitOnScreen(saved, primary, [primary, left])).toEqual(fitted);
  });
});
