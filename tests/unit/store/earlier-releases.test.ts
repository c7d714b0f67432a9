import { copyFileSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openDatabase } from '../../../src/main/store/database.ts';
import { PreferenceStore } from '../../../src/main/store/preferences.ts';
import { openSettings } from '../../../src/main/store/settings.ts';
import { settingsFile } from '../../../src/main/store/settings-file.ts';
import { UserData } from '../../../src/main/store/user-data.ts';
import { databaseIn, runOffline, unpack } from '../../fixtures/offline.ts';
import { commandsOf, DATA, storedSets } from '../../fixtures/sets.ts';
import { brokenPromises } from '../../fixtures/shapes.ts';
import { temporaryFolder } from '../../support/folders.ts';

const jsonIn = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));
const linesIn = (...path: string[]) =>
  readFileSync(join(...path), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** A record's note is for people, and may be worded anew. */
const inAnyWords = (printed: unknown) =>
  JSON.parse(JSON.stringify(printed), (name, value) =>
    name === 'note' && typeof value === 'string' ? expect.any(String) : value,
  );

/** Each whole record, with its timeline. */
async function recordsIn(dataDir: string): Promise<unknown> {
  await runOffline(dataDir, ['export', '--format', 'json', '--out', `${DATA}/today.json`]);
  return linesIn(dataDir, 'today.json');
}

function contactsIn(dataDir: string): unknown {
  const database = openDatabase(databaseIn(dataDir));
  onTestFinished(() => void database.close());
  return new UserData(database).get('contacts');
}

describe.each(storedSets().map((set) => [basename(set), set]))('what release %s left', (_, set) => {
  const { madeAt, offline, online } = commandsOf(set);

  function unpacked(): string {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(madeAt) });
    onTestFinished(() => void vi.useRealTimers());
    const dataDir = temporaryFolder();
    unpack(set, dataDir);
    return dataDir;
  }

  test('opens whole, and the offline commands print all that they printed then', async () => {
    const dataDir = unpacked();
    expect(await recordsIn(dataDir)).toMatchObject(linesIn(set, 'export.json'));
    await runOffline(dataDir, ['export', '--format', 'csv', '--out', `${DATA}/today.csv`]);
    const columnsIn = (file: string) => readFileSync(join(dataDir, file), 'utf8').split(/\r?\n/)[0]?.split(',');
    expect(columnsIn('today.csv')).toEqual(expect.arrayContaining(columnsIn('export.csv') ?? []));
    for (const { args, lines } of offline)
      expect(await runOffline(dataDir, args), args.join(' ')).toMatchObject(inAnyWords(lines));
  });

  test('keeps its settings', () => {
    const settings = openSettings(unpacked(), settingsFile);
    const { preferences, networkPreferences, endpoints } = jsonIn(set, 'settings.json');
    const { proxy, proxyLoopback: _loopback, ...shown } = preferences;
    const store = new PreferenceStore(settings, 'custom/fixture', () => {});
    expect(store.get()).toMatchObject({ ...shown, ...networkPreferences['custom/fixture'] });
    expect(store.proxy.status()).toMatchObject({ state: 'on', address: proxy });
    expect(settings.read().endpoints).toEqual(endpoints);
  });

  test.each([
    ['import', 'export.csv'],
    ['import', 'export.json'],
    ['restore', 'causeway.backup'],
  ])('gives every record to a new history by %s %s', async (command, file) => {
    const [old, fresh] = [unpacked(), temporaryFolder()];
    copyFileSync(join(set, 'profile.json'), join(fresh, 'profile.json'));
    expect(await runOffline(fresh, [command, join(set, file)])).toMatchObject([{ skippedCount: 0 }]);
    // How far a chain was searched does not hold for another database.
    const records = linesIn(set, 'export.json').map((line) => ({
      ...line,
      record: { ...line.record, searched: expect.toBeOneOf([null, line.record.searched]) },
    }));
    expect(await recordsIn(fresh)).toMatchObject(records);
    if (command === 'restore') expect(contactsIn(fresh)).toEqual(contactsIn(old));
  });

  // Every command that any test runs is held against the sets: see `startCli`.
  test('shows a field of an online command that is gone or has another type', () => {
    const [sent] = online.find(({ args }) => args[0] === 'send')?.lines ?? [];
    const { evidence: _gone, source, ...rest } = sent as { evidence: string; source: object };
    const args = ['--network', 'practice', 'send'];
    expect(brokenPromises(args, [{ ...(sent as object), added: 1 }])).toEqual([]);
    expect(brokenPromises(args, [{ ...rest, source: { ...source, amount: 100 } }])).toEqual([
      '.evidence is missing',
      '.source.amount is number, and was string',
    ]);
  });
});
