import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Engine } from '../../../src/main/engine.ts';
import { runCli } from '../../support/cli.ts';
import { ACCOUNTS } from '../../support/practice.ts';
import { engineOn, temporaryFolder } from '../../support/rig.ts';

const CHAIN = { id: '31337', family: 'evm', name: 'Alder', symbol: 'ETH', decimals: 18, rpc: ['http://127.0.0.1:9'] };
const profileOf = (name: string) => ({
  name,
  chains: [{ ...CHAIN, blockSeconds: 1, confirmations: 1 }],
  providers: { lifi: 'http://127.0.0.1:9' },
});
const hash = (digit: number) => `0x${String(digit).repeat(64)}`;

function open(dataDir: string, name = 'rig'): Engine {
  const databaseFile = join(dataDir, 'networks', 'custom', `${name}.sqlite`);
  const engine = engineOn(profileOf(name), dataDir, { offline: true, databaseFile, networkKey: `custom/${name}` });
  onTestFinished(() => engine.close());
  return engine;
}

const track = (engine: Engine, ...digits: number[]) =>
  engine.call('transfers.track', { chain: CHAIN.id, text: digits.map(hash).join('\n') });
const hashesIn = async (engine: Engine) =>
  (await engine.call('transfers.list', {})).transfers.map(({ source }) => source.hash ?? '').sort();

async function backupOf(engine: Engine): Promise<string> {
  const { text, done } = await engine.call('backup.read', await engine.call('backup.begin', {}));
  expect(done).toBe(true);
  return text;
}

async function restore(engine: Engine, text: string) {
  const { id } = await engine.call('restore.begin', {});
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += 333)
    await engine.call('restore.write', { id, data: bytes.subarray(at, at + 333).toString('base64') });
  return engine.call('restore.end', { id });
}

async function filled() {
  const dataDir = temporaryFolder();
  const [engine, other] = [open(dataDir), open(dataDir, 'other')];
  const [first] = (await track(engine, 1, 2)).transfers;
  await engine.call('transfers.annotate', { id: first?.id ?? '', text: 'Miete für März' });
  await track(other, 3);
  await engine.call('contacts.save', { address: ACCOUNTS[0], name: 'Savings' });
  await engine.call('contacts.save', { address: ACCOUNTS[1], name: 'Desk' });
  await engine.call('preferences.set', { theme: 'dark', slippageBps: 10, starredChains: ['1'] });
  await engine.call('providers.setKey', { provider: 'lifi', key: 'a-secret-key' });
  return { dataDir, engine, text: await backupOf(engine) };
}

test('restoring adds what is missing, changes nothing that is there, and adds nothing twice', async () => {
  const { text } = await filled();
  const engine = open(temporaryFolder());
  await track(engine, 2, 4);
  await engine.call('contacts.save', { address: ACCOUNTS[0], name: 'Mine' });
  await engine.call('preferences.set', { slippageBps: 70, starredChains: ['10'] });

  expect(await restore(engine, text)).toMatchObject({ added: 1, known: 1, items: 3, otherNetworks: ['custom/other'] });
  expect(await hashesIn(engine)).toEqual([1, 2, 4].map(hash));
  expect((await engine.call('transfers.list', { search: 'märz' })).transfers).toHaveLength(1);
  expect((await engine.call('contacts.list', {})).map(({ name }) => name).sort()).toEqual(['Desk', 'Mine']);
  const preferences = await engine.call('preferences.get', {});
  expect(preferences).toMatchObject({ theme: 'dark', slippageBps: 70, starredChains: ['10', '1'] });
  expect(await restore(engine, text)).toMatchObject({ added: 0, known: 2, items: 0, skippedCount: 0 });
});

test('each network gets only its own records, and no key is in the file', async () => {
  const { text } = await filled();
  const other = open(temporaryFolder(), 'other');
  await restore(other, text);
  expect(await hashesIn(other)).toEqual([hash(3)]);
  expect(text).not.toMatch(/providers\/key|a-secret-key/);
});

test('a damaged file is named as such, and never mixes two networks', async () => {
  const { text } = await filled();
  const engine = open(temporaryFolder());
  await expect(restore(engine, 'hash\n')).rejects.toThrow(/not a Causeway backup/);
  await expect(restore(engine, '')).rejects.toThrow(/not a Causeway backup/);
  await expect(restore(engine, '{"causewayBackup":99}\n')).rejects.toThrow(/newer Causeway/);
  await expect(restore(engine, text.slice(0, text.lastIndexOf('{"network"')))).rejects.toThrow(/cut short.*2 new/);
  const damaged = await restore(engine, text.replace('{"network":"custom/other"', '{"netw'));
  expect(damaged.skipped).toMatchObject([
    { reason: 'The line is damaged.' },
    { reason: expect.stringContaining('hides which network') },
  ]);
  expect(await hashesIn(engine)).toEqual([1, 2].map(hash));
  await expect(restore(engine, text.replace('\n', ',\n'))).rejects.toThrow(/first line was changed/);
  const withoutContacts = await restore(engine, text.replace('"Savings"', '"Savings'));
  expect(withoutContacts).toMatchObject({ known: 2, skipped: [{ reason: 'The line is damaged.' }] });
});

test('an object that poses as text costs only its own record or item, and is a plain refusal in a call', async () => {
  const { text } = await filled();
  const engine = open(temporaryFolder());
  const poser = '{"length":{"toString":1}}';
  const forged = text.replace(/"userNote":"[^"]*"/, `"userNote":${poser}`).replace('"Savings"', poser);

  const { skipped } = await restore(engine, forged.replace('"starredChains":["1"]', `"starredChains":${poser}`));
  expect(skipped).toContainEqual({ line: expect.any(Number), reason: expect.stringContaining('an object stands') });
  expect(await hashesIn(engine)).toEqual([hash(2)]);
  expect(await engine.call('contacts.list', {})).toMatchObject([{ name: 'Desk' }]);
  await expect(engine.call('contacts.save', { address: ACCOUNTS[0], name: JSON.parse(poser) })).rejects.toMatchObject({
    code: 'invalidInput',
  });
});

test('the commands carry a history to another data folder', async () => {
  const dataDir = temporaryFolder();
  const engine = open(dataDir);
  await track(engine, 1, 2);
  await engine.close();
  const [profile, file, fresh] = [join(dataDir, 'rig.json'), join(dataDir, 'my.backup'), join(dataDir, 'fresh')];
  writeFileSync(profile, JSON.stringify(profileOf('rig')));
  mkdirSync(fresh);
  const run = (folder: string, ...args: string[]) =>
    runCli([...args, '--network', profile, '--data-dir', folder, '--json']);

  expect((await run(dataDir, 'backup', file)).lines).toEqual([{ file, records: 2 }]);
  writeFileSync(file, `\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`);
  expect((await run(fresh, 'restore', file)).lines).toMatchObject([{ added: 2, skipped: [] }]);
  expect(await run(fresh, 'restore', `${file}.missing`)).toMatchObject({ code: 1 });
});
