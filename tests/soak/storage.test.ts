import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readdirSync, readFileSync, utimesSync, watch, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import SQLite from 'better-sqlite3';
import { afterEach, describe, expect, onTestFailed, onTestFinished, test } from 'vitest';
import { formatBackupOf, removeDatabase } from '../../src/main/store/backups.ts';
import { openDatabase } from '../../src/main/store/database.ts';
import { MIGRATIONS } from '../../src/main/store/migrations.ts';
import { findDamage } from '../../src/main/store/soundness.ts';
import type { Recovery } from '../../src/shared/api/recovery.ts';
import { utcMinute } from '../../src/shared/damage.ts';
import type { Transfer } from '../../src/shared/transfer/transfer.ts';
import { stranger } from '../integration/practice/bridge-user.ts';
import { type CliOptions, type CliResult, startCli, stopAllCli } from '../support/cli.ts';
import { startPractice } from '../support/practice.ts';
import { chances } from '../support/random.ts';
import { eventually, isSignature, oneEthTo, STRANGER_WARNINGS, startRig } from '../support/rig.ts';
import { callerOf } from './app.ts';
import { DAMAGES, type DamageName, damage, diskOf, OBEYING_MODES, preloading, withRoomFor } from './storage/faults.ts';
import { addRecords, contentsOf, dataFolder, folderWithHistory } from './storage/folder.ts';
import { report, sized, tally } from './trial.ts';

afterEach(stopAllCli);

const saying = (words: RegExp) => ({ code: 'storage', message: expect.stringMatching(words) });
const FULL = saying(/cannot be written: the disk is full.*Free some space/);
const READ_ONLY = saying(/cannot be written: it or its folder is read-only/);
const DAMAGED = saying(/is damaged: .*`causeway recover`/);
const chmod = (mode: string, path: string) => void execFileSync('chmod', ['-R', mode, path]);
const recovered = ({ lines: [line] }: CliResult<unknown>) => line as Recovery;

describe.runIf(process.platform === 'linux')('a disk that takes nothing', () => {
  test('lets nothing be signed that is not recorded, and loses nothing that was signed', async () => {
    const random = chances('full disk');
    const practice = await startPractice();
    onTestFinished(practice.stop);
    const rig = await startRig(practice);
    const dataDir = join(dirname(rig.databaseFile), '..', '..');
    const globals = ['--json', '--data-dir', dataDir, '--network', join(dataDir, 'rig.json')];
    const app = startCli<{ url: string }>(['serve', ...globals], { env: preloading('no-signal.cjs') });
    const call = callerOf(async () => (await app.line()).url);
    onTestFailed(async () => console.error((await app.stop()).stderr));
    const disk = diskOf(app.child);
    const reviewed = async () => {
      const { id } = await call('transfers.review', rig.route({ recipient: stranger() }));
      return { reviewId: id, accept: STRANGER_WARNINGS };
    };
    const stored = async () => (await call('transfers.list', {})).transfers;
    const rounds = sized(1, 4);
    await call('preferences.set', { theme: 'dark' });

    for (let round = 0; round < rounds; round++) {
      // Full just before a send.
      const consent = await reviewed();
      disk.fill();
      await expect(call('transfers.send', consent)).rejects.toMatchObject(FULL);
      await expect(call('preferences.set', { theme: 'light' })).rejects.toMatchObject(FULL);
      expect([rig.signatures().length, (await stored()).length]).toEqual([2 * round, 2 * round]);
      disk.free();

      // Full while a transfer is on its way, and then between the next one's record and the wallet's answer.
      await call('transfers.send', consent);
      const next = await reviewed();
      await sleep(random.between(0, sized(1000, 3000)));
      rig.wallet.intercept((request) => {
        if (isSignature(request)) disk.fill();
      });
      await expect(call('transfers.send', next)).rejects.toMatchObject({
        code: 'walletSilent',
        message: expect.stringMatching(/disk is full.*may have been sent/),
      });
      rig.wallet.intercept(null);
      await app.said(/could not save its progress.*disk is full/);
      await sleep(random.between(0, sized(500, 6000)));
      expect((await stored())[0]).toMatchObject({ state: 'signing', source: { hash: null } });
      disk.free();
      await eventually(async () => expect((await call('transfers.inFlight', {})).length).toBe(0));
    }
    const ends = tally((await stored()).map(({ state, evidence }) => `${state} (${evidence})`));
    expect(ends).toEqual({ 'arrived (chain)': 2 * rounds });
    expect((await call('preferences.get', {})).theme).toBe('dark');
    expect((await app.stop()).code).toBe(0);

    // From the start.
    const sending = ['send', ...oneEthTo(stranger()), '--yes', '--accept', STRANGER_WARNINGS.join(), ...globals];
    const send = async (options: CliOptions) => (await startCli<Transfer>(sending, options).ended).error;
    for (const blocks of sized([0], [0, 1, 8, 63])) expect(await send(withRoomFor(blocks))).toMatchObject(FULL);
    for (const path of sized([dataDir], [dataDir, dirname(rig.databaseFile), rig.databaseFile])) {
      chmod('a-w', path);
      const error = await send({ wrapper: OBEYING_MODES }).finally(() => chmod('u+w', dataDir));
      expect(error).toMatchObject(READ_ONLY);
    }
    expect(rig.signatures()).toHaveLength(2 * rounds);
    expect(findDamage(rig.databaseFile)).toBeNull();
    report('Full and read-only disk', {
      'Sends refused before the wallet': { running: rounds, 'at the start': sized(2, 7) },
      "Wallet's answers that could not be stored": rounds,
      'Signatures asked for': rig.signatures().length,
      Transfers: ends,
    });
  });

  test('leaves settings, a migration and a recovery undone, and never half done', async () => {
    const { dataDir, file, run } = folderWithHistory(100, 0);
    const settings = JSON.stringify({ preferences: { proxy: 'socks5://127.0.0.1:9' }, later: 'x'.repeat(60_000) });
    writeFileSync(join(dataDir, 'settings.json'), settings);
    const cramped = withRoomFor(100);
    expect((await run(['proxy', 'off'], cramped)).error).toMatchObject(FULL);
    expect(readFileSync(join(dataDir, 'settings.json'), 'utf8')).toBe(settings);

    const left = damage(file, 'a record garbled', chances('cramped'));
    expect((await run(['recover'], cramped)).error).toMatchObject(FULL);
    expect(left?.equals(readFileSync(file))).toBe(true);

    const old = dataFolder();
    writeOlderFormat(old.file, 100);
    expect((await old.run(['history'], cramped)).error).toMatchObject(FULL);
    expect(readdirSync(dirname(old.file)).filter((name) => /backup|partial/.test(name))).toEqual([]);
    expect(contentsOf(old.file).size).toBe(100);
  });
});

test('a damaged database is named and kept, and one command goes on from what is left and the backup', async () => {
  const random = chances('damage');
  const names = Object.keys(DAMAGES) as DamageName[];
  const [older, newer] = [150, 50];
  const outcomes: string[] = [];
  const lost: Record<string, number> = {};
  const rounds = sized(4, 24);
  for (let round = 0; round < rounds; round++) {
    const name = names[round % names.length] as DamageName;
    const { file, run, backup, backedUp, stored } = folderWithHistory(older, newer);
    const left = damage(file, name, random);

    // Damage in an index that this does not read stays unnoticed, and must then do no harm.
    const { error, lines } = await run(['history', '--limit', '1000']);
    if (error) expect(error, name).toMatchObject({ ...DAMAGED, details: { file, backup: { file: backup } } });
    else expect(lines, name).toHaveLength(older + newer);
    outcomes.push(error ? 'by history' : 'only by recover');

    const { database } = recovered(await run(['recover']));
    expect(database, name).not.toBeNull();
    if (error) expect(error.message).toContain(utcMinute(database?.backupAt ?? 'a date'));
    expect(left ? left.equals(readFileSync(database?.setAside ?? '')) : database?.setAside === null, name).toBe(true);
    expect(findDamage(file), name).toBeNull();
    const now = contentsOf(file);
    expect(
      [...backedUp.keys()].filter((id) => !now.has(id)),
      name,
    ).toEqual([]);
    expect(
      [...now].filter(([id, json]) => stored.get(id) !== json),
      name,
    ).toEqual([]);
    expect((database?.salvaged ?? 0) + (database?.fromBackup ?? 0)).toBe(now.size - 1);
    if (name.includes('record')) expect(stored.size - now.size, name).toBeLessThanOrEqual(4);
    // Whatever the damage, a record whose text is still whole in the file is not lost.
    expect(
      [...stored].filter(([id, json]) => !now.has(id) && left?.includes(json)),
      name,
    ).toEqual([]);
    lost[name] = (lost[name] ?? 0) + stored.size - now.size;
  }
  report('Damaged databases', {
    'Damage was found': tally(outcomes),
    'Records in each: in the backup, and newer': [older, newer],
    [`Newer records lost, of ${(rounds / names.length) * newer} for each kind of damage`]: lost,
  });
});

test.for([1, 2])(
  'a recovery that is killed after rename %i is finished by the next, and loses nothing',
  async (renames) => {
    const { file, run, stored } = folderWithHistory(15, 5);
    damage(file, 'the header overwritten', chances('cut recovery'));
    const dying = { env: { ...preloading('die-at-rename.cjs'), RENAMES: `${renames}` } };
    expect((await run(['recover'], dying)).code).toBeNull();

    expect((await run(['history'])).error).toMatchObject(DAMAGED);
    expect(recovered(await run(['recover'])).database).not.toBeNull();
    expect([contentsOf(file), findDamage(file)]).toEqual([stored, null]);
  },
);

test('the running app keeps a daily copy, never of a damaged file, and goes on from it', async () => {
  const { file, start, run, backup, stored } = folderWithHistory(300, 900);
  const hurried = { env: preloading('hurry.cjs') };
  utimesSync(backup, 0, 0);
  const first = start(['serve', '--offline'], hurried);
  await eventually(() => expect(contentsOf(backup).size).toBe(stored.size));
  expect(recovered(await run(['recover']))).toEqual({ settings: null, database: null });
  await first.stop();

  utimesSync(backup, 0, 0);
  const good = readFileSync(backup);
  damage(file, 'a record garbled', chances('daily copy'));
  const second = start(['serve', '--offline'], hurried);
  const call = callerOf(async () => (await second.line()).url);
  await eventually(() => expect(call('app.info', {})).rejects.toMatchObject(DAMAGED));
  expect(good.equals(readFileSync(backup))).toBe(true);
  expect((await call('storage.recover', {})).database).toMatchObject({ salvaged: 1199, fromBackup: 1 });
  expect((await call('transfers.list', { search: 'usdc' })).total).toBe(1200);
  expect(await call('contacts.list', {})).toMatchObject([{ name: 'Savings' }]);
});

test('damaged settings stop a start, and never turn the proxy off', async () => {
  const random = chances('settings');
  const { dataDir, run } = dataFolder();
  const file = join(dataDir, 'settings.json');
  const on = (await run(['proxy', 'set', 'socks5://127.0.0.1:9'])).lines;
  const whole = readFileSync(file, 'utf8');
  const cut = () => whole.slice(0, random.between(1, whole.length - 1));
  for (const text of sized([cut()], [cut(), cut(), '', '\0'.repeat(whole.length), 'null', '{"preferences":[]}'])) {
    writeFileSync(file, text);
    expect((await run(['serve'])).error).toMatchObject({ ...DAMAGED, details: { backup: { file: `${file}.backup` } } });
    const { settings } = recovered(await run(['recover']));
    expect(readFileSync(settings?.setAside ?? '', 'utf8')).toBe(text);
    expect((await run(['proxy'])).lines).toEqual(on);
  }
});

test("a newer release's database is left alone, unless the user goes back to the backup", async () => {
  const { file, run, backup, backedUp } = folderWithHistory(5, 5);
  new SQLite(file).exec(`PRAGMA user_version = ${MIGRATIONS.length + 1}`).close();
  const newer = readFileSync(file);
  for (const command of ['history', 'recover']) {
    expect((await run([command])).error).toMatchObject({
      code: 'databaseTooNew',
      message: expect.stringMatching(/Update Causeway.*recover --downgrade/),
      details: { backup: { file: backup } },
    });
  }
  const { database } = recovered(await run(['recover', '--downgrade']));
  expect(newer.equals(readFileSync(database?.setAside ?? ''))).toBe(true);
  expect(contentsOf(file)).toEqual(backedUp);
});

const OLDER_FORMAT = 2;

/** That format's rows have a part of today's columns. */
function writeOlderFormat(file: string, records: number): void {
  const today = openDatabase(`${file}.today`);
  addRecords(today, 0, records);
  today.close();
  const old = openDatabase(file, MIGRATIONS.slice(0, OLDER_FORMAT));
  const columns = old.prepare("SELECT group_concat(name) FROM pragma_table_info('transfers')").pluck().get() as string;
  old.prepare('ATTACH ? AS today').run(today.name);
  old.exec(`INSERT INTO transfers SELECT ${columns} FROM today.transfers`);
  // Its search text began with the two symbols.
  old.prepare('UPDATE main.transfers SET search_text = ? || search_text').run('usdc\nusdc\n');
  old.close();
  removeDatabase(today.name);
}

test('a kill during a migration loses nothing, and leaves no backup that is not whole', async () => {
  const random = chances('migration');
  const { file, run, start } = dataFolder();
  const [original, backup] = [`${file}.original`, formatBackupOf(file, OLDER_FORMAT)];
  const records = sized(2000, 5000);
  writeOlderFormat(original, records);
  const stored = contentsOf(original);

  /** Answers how long the command ran from the first byte of its backup. */
  async function migrate(killAfter?: number): Promise<number> {
    for (const name of readdirSync(dirname(file)))
      if (name.endsWith('.backup')) removeDatabase(join(dirname(file), name));
    for (const left of [file, `${file}.partial`]) removeDatabase(left);
    copyFileSync(original, file);
    const began = Promise.withResolvers<void>();
    const watcher = watch(dirname(file), (_, name) => /partial|backup/.test(name ?? '') && began.resolve());
    const command = start(['history', '--limit', '1']);
    await Promise.race([began.promise, command.ended]).finally(() => watcher.close());
    const since = performance.now();
    if (killAfter !== undefined) await sleep(killAfter).then(() => command.stop('SIGKILL'));
    await command.ended;
    return performance.now() - since;
  }

  const whole = await migrate();
  const moments: string[] = [];
  for (let kill = 0; kill < sized(2, 12); kill++) {
    await migrate(kill % 4 === 0 ? random.between(0, 5) : random.between(0, whole * 0.6));
    const hasBackup = existsSync(backup);
    if (hasBackup) expect(contentsOf(backup)).toEqual(stored);
    // Read-only, so that it is the next start that meets what the kill left.
    const left = new SQLite(file, { readonly: true });
    moments.push(
      hasBackup ? `at format ${Number(left.pragma('user_version', { simple: true }))}` : 'during the backup',
    );
    left.close();

    expect((await run(['history', '--search', 'usdc', '--limit', '1'])).lines).toMatchObject([{ state: 'arrived' }]);
    expect([contentsOf(file), contentsOf(backup), findDamage(file)]).toEqual([stored, stored, null]);
  }
  report('Kills during a migration', { Records: records, Kills: tally(moments) });
});
