import { hash } from 'node:crypto';
import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import SQLite from 'better-sqlite3';
import { dailyBackupOf, writeCopy } from '../../../src/main/store/backups.ts';
import { type Database, openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { UserData } from '../../../src/main/store/user-data.ts';
import { advance } from '../../../src/shared/transfer/advance.ts';
import { type CliOptions, runCli, startCli } from '../../support/cli.ts';
import { minedChange, paidChange, signingRecord } from '../../support/records.ts';
import { trialFolder } from '../trial.ts';

function arrived(index: number) {
  const [source, payout] = ['source', 'payout'].map((name) => `0x${hash('sha256', `${name} ${index}`)}`);
  const sent = signingRecord({ id: `record-${index}`, createdAt: index, hash: source, registration: null });
  const changes = [minedChange('success', 'final'), paidChange('final', { hash: payout })];
  const record = changes.reduce((sofar, change) => advance(sofar, change, index), sent);
  return { record, events: [{ at: index, text: `Event of ${index}` }] };
}

export function addRecords(database: Database, from: number, count: number): void {
  new Ledger(database, () => 0).addMany(Array.from({ length: count }, (_, index) => arrived(from + index)));
}

/** Each record as it is stored, by its id, and the user's lists. */
export function contentsOf(file: string): Map<string, string> {
  const database = new SQLite(file, { fileMustExist: true });
  const all = 'SELECT id, record FROM transfers UNION ALL SELECT key, value FROM user_data';
  const rows = database.prepare<[], [string, string]>(all).raw().all();
  database.close();
  return new Map(rows);
}

/** A data folder on a profile whose one chain has no endpoint. */
export function dataFolder() {
  const dataDir = trialFolder();
  const network = join(dataDir, 'profile.json');
  writeFileSync(network, JSON.stringify({ name: 'trial', chains: [{ id: '31337', rpc: [] }] }));
  const globals = ['--json', '--data-dir', dataDir, '--network', network];
  return {
    dataDir,
    file: join(dataDir, 'networks', 'custom', 'trial.sqlite'),
    run: <Item = Record<string, unknown>>(args: string[], options?: CliOptions) =>
      runCli<Item>([...args, ...globals], options),
    start: (args: string[], options?: CliOptions) => startCli<{ url: string }>([...args, ...globals], options),
  };
}

/** The same, with `older` records and a contact that its daily copy has too, and `newer` records that came after it. */
export function folderWithHistory(older: number, newer: number) {
  const folder = dataFolder();
  const database = openDatabase(folder.file);
  addRecords(database, 0, older);
  new UserData(database).set('contacts', [{ family: 'evm', address: `0x${'11'.repeat(20)}`, name: 'Savings' }]);
  const backup = dailyBackupOf(folder.file);
  renameSync(writeCopy(database), backup);
  addRecords(database, older, newer);
  database.close();
  return { ...folder, backup, backedUp: contentsOf(backup), stored: contentsOf(folder.file) };
}
