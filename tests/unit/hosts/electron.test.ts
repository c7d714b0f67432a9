import { join } from 'node:path';
import type { SafeStorage } from 'electron';
import { expect, test, vi } from 'vitest';
import { CALL_CHANNEL, COMMAND_CHANNEL, EVENT_CHANNEL } from '../../../src/main/hosts/electron/channels.ts';
import { systemVault } from '../../../src/main/hosts/electron/vault.ts';
import { CausewayError } from '../../../src/shared/errors.ts';
import { launch } from './stand-in-electron.ts';

test('the window is sandboxed, and stays on its page', async () => {
  const { window } = await launch();
  expect(window().options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
  });
  expect(window().webContents.mainFrame.url).toBe('app://causeway/');
  const preventDefault = vi.fn();
  window().webContents.emit('will-navigate', { preventDefault });
  expect(preventDefault).toHaveBeenCalled();
});

test('there is a vault only where the system really keeps a secret', () => {
  const vaultOn = (platform: NodeJS.Platform, available: boolean, backend?: string) => {
    const storage = {
      isEncryptionAvailable: () => available,
      getSelectedStorageBackend: () => backend,
      encryptString: (text: string) => Buffer.from(text).reverse(),
      decryptString: (bytes: Buffer) => bytes.reverse().toString(),
    };
    return systemVault(storage as unknown as SafeStorage, platform);
  };
  expect(vaultOn('darwin', false)).toBeNull();
  expect(vaultOn('linux', true, 'basic_text')).toBeNull();
  expect(vaultOn('linux', true, 'gnome_libsecret')?.encrypt('key').toString()).toBe('yek');
  expect(vaultOn('win32', true)?.decrypt(Buffer.from('yek'))).toBe('key');
});

test('the page has a content policy, and no permission but copying', async () => {
  const { protocol, session } = await launch();
  const serve = protocol.handle.mock.calls[0]?.[1] as (request: Request) => Promise<Response>;
  expect((await serve(new Request('app://causeway/'))).headers.get('content-security-policy')).toMatch(
    /default-src 'none'/,
  );
  const decide = vi.fn();
  const ask = session.defaultSession.setPermissionRequestHandler.mock.calls[0]?.[0];
  for (const permission of ['media', 'clipboard-read', 'clipboard-sanitized-write']) ask(null, permission, decide);
  expect(decide.mock.calls.flat()).toEqual([false, false, true]);
});

test('calls are answered as data', async () => {
  const { window, ipcMain } = await launch();
  const [channel, handle] = ipcMain.handle.mock.calls[0] ?? [];
  const frame = window().webContents.mainFrame;
  const count = async (senderFrame: unknown) => handle({ senderFrame }, 'transfers.count', {});
  expect(channel).toBe(CALL_CHANNEL);
  expect(await count(frame)).toEqual({ ok: true, value: { inFlight: 1, needUser: 0 } });
  expect(await handle({ senderFrame: frame }, 'transfers.get', {})).toMatchObject({ error: { code: 'invalidInput' } });
});

test('events reach the window', async () => {
  const { window, engine } = await launch();
  engine.emit({ type: 'wallet' });
  expect(window().webContents.send).toHaveBeenCalledWith(EVENT_CHANNEL, { type: 'wallet' });
});

test('options reach the engine, but not those that follow a link', async () => {
  const args = ['--network=testnet', '--offline', '--compact', 'causeway://bridge?srcchainid=1', '--network=mainnet'];
  const { connect, window, app, dataDir } = await launch(args);
  expect(connect).toHaveBeenCalledWith({ network: 'testnet', offline: true, dataDir, vault: null });
  expect(window().webContents.mainFrame.url).toBe('app://causeway/#/bridge?srcchainid=1&compact=1');
  expect(app.setPath).toHaveBeenCalledWith('userData', join(dataDir, 'electron'));
});

test('a second instance hands over its link and quits', async () => {
  const second = await launch([], { firstInstance: false });
  expect(second.app.quit).toHaveBeenCalled();
  expect(second.connect).not.toHaveBeenCalled();

  const { app, window } = await launch();
  app.emit('second-instance', {}, ['causeway', 'causeway://history']);
  expect(window().webContents.send).toHaveBeenCalledWith(COMMAND_CHANNEL, { type: 'go', to: '/history' });
  expect(window().focus).toHaveBeenCalled();
});

test('quitting waits for the engine to close', async () => {
  const { app, closed } = await launch();
  const preventDefault = vi.fn();
  app.emit('will-quit', { preventDefault });
  expect(preventDefault).toHaveBeenCalled();
  expect(app.exit).not.toHaveBeenCalled();
  closed.resolve();
  await vi.waitFor(() => expect(app.exit).toHaveBeenCalledWith(0));
});

test('a failure to start is shown', async () => {
  const { dialog, app } = await launch([], { failure: new CausewayError('invalidProfile', 'It has no chains.') });
  expect(dialog.showErrorBox).toHaveBeenCalledWith('Causeway cannot start', 'It has no chains.');
  expect(app.exit).toHaveBeenCalledWith(1);
});
