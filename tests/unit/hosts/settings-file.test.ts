import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Conf from 'conf';
import { expect, onTestFinished, test } from 'vitest';
import { ProxySetting } from '../../../src/main/net/proxy/setting.ts';
import { openSettings } from '../../../src/main/store/settings.ts';
import { settingsFile } from '../../../src/main/store/settings-file.ts';
import { recoverSettings } from '../../../src/main/store/settings-recovery.ts';

function folderWith(content?: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'causeway-settings-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  if (content !== undefined) writeFileSync(join(folder, 'settings.json'), content);
  return folder;
}

test("the command line and the desktop app's store read what the other wrote", () => {
  const folder = folderWith();
  const plain = openSettings(folder, settingsFile);
  expect(plain.read().network).toBe('practice');
  plain.write({ network: 'testnet' });
  if (process.platform !== 'win32') expect(statSync(join(folder, 'settings.json')).mode & 0o777).toBe(0o600);

  openSettings(folder, (options) => new Conf(options)).write({ preferences: { theme: 'dark' } });
  expect(plain.read()).toMatchObject({ network: 'testnet', preferences: { theme: 'dark' } });
});

test('a byte order mark is skipped', () => {
  expect(openSettings(folderWith('\ufeff{"network":"mainnet"}'), settingsFile).read().network).toBe('mainnet');
});

test.each([
  ['{"preferences":', /not valid JSON/],
  ['[]', /not a JSON object/],
  ['null', /not a JSON object/],
])('%s is refused at once', (content, cause) => {
  expect(() => openSettings(folderWith(content), settingsFile)).toThrow(cause);
});

test.each([
  ['with no backup', undefined, '{"prefer', 'broken'],
  ['with a proxy that was added by hand', {}, '{"preferences":{"proxy":"socks5://127.0.0.1:9050",}}', 'broken'],
  ['that never had a proxy', { proxy: '' }, '{"preferences":{"proxy":"",}}', 'off'],
  ['that had one', { proxy: 'socks5://127.0.0.1:9050' }, '', 'on'],
])('recovering settings %s leaves the proxy as it was, or nothing connected', (_, preferences, damaged, state) => {
  const folder = folderWith();
  if (preferences) openSettings(folder, settingsFile).write({ preferences });
  writeFileSync(join(folder, 'settings.json'), damaged);
  expect(recoverSettings(folder)?.proxyUnknown).toBe(state === 'broken');
  expect(new ProxySetting(openSettings(folder, settingsFile)).status().state).toBe(state);
});
