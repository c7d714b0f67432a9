import { copyFileSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { resolveNetwork } from '../../../src/main/hosts/connection/network.ts';
import { recoverStorage } from '../../../src/main/hosts/connection/recover.ts';
import { dailyBackupOf, writeCopy } from '../../../src/main/store/backups.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { markDamaged } from '../../../src/main/store/soundness.ts';
import { TransferRows } from '../../../src/main/store/transfer-rows.ts';
import { present } from '../../../src/shared/transfer/present.ts';
import type { TransferRecord } from '../../../src/shared/transfer/record.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { minedChange, signingRecord } from '../../support/records.ts';

const PAGE = 4096;

function history() {
  const dataDir = temporaryFolder();
  const file = resolveNetwork('testnet', dataDir).databaseFile;
  const database = openDatabase(file);
  onTestFinished(() => void database.close());
  let now = 0;
  const ledger = new Ledger(database, () => ++now);
  return {
    dataDir,
    file,
    database,
    ledger,
    add: (id: string, changes: Partial<TransferRecord> = {}) => ledger.add(signingRecord({ id, ...changes }), 'Sent'),
    backUp: () => renameSync(writeCopy(database), dailyBackupOf(file)),
    recover: async () => {
      const { database: outcome } = await recoverStorage(dataDir, { network: 'testnet' });
      const fresh = openDatabase(file);
      onTestFinished(() => void fresh.close());
      return { outcome, rows: new TransferRows(fresh) };
    },
  };
}

const zeroPage = (file: string, number: number) =>
  writeFileSync(file, readFileSync(file).fill(0, (number - 1) * PAGE, number * PAGE));

const byId = (records: TransferRecord[]) => new Map(records.map((record) => [record.id, record]));

test.each([
  ['the header', 1],
  ["the table's root", 2],
])('without %s, every record is read from its page, in its latest version', async (_, page) => {
  const { file, database, ledger, add, backUp, recover } = history();
  // Some run over several pages.
  for (let index = 0; index < 40; index++) add(`id-${index}`, { userNote: 'ü'.repeat(index * 150) });
  backUp();
  for (let index = 0; index < 40; index += 3)
    ledger.apply(`id-${index}`, { type: 'signed', hash: `0x${index}` }, minedChange('success', 'final'));
  add('newest');
  const stored = byId(ledger.rows.select('1'));
  database.close();
  zeroPage(file, page);

  const { outcome, rows } = await recover();
  expect(outcome).toMatchObject({ salvaged: 41, fromBackup: 0 });
  expect(byId(rows.select('1'))).toEqual(stored);
  expect(rows.events('id-1')).toEqual([{ at: 0, text: 'Sent' }]);
});

test('what a kill left only in the write-ahead log outlives an emptied file', async () => {
  const { dataDir, file, database, add, recover } = history();
  database.pragma('wal_checkpoint(TRUNCATE)');
  const record = add('in the log');
  copyFileSync(`${file}-wal`, join(dataDir, 'log'));
  database.close();
  writeFileSync(file, '');
  copyFileSync(join(dataDir, 'log'), `${file}-wal`);

  expect(() => openDatabase(file)).toThrow(/is damaged: it is empty/);
  const { outcome, rows } = await recover();
  expect(rows.select('1')).toEqual([record]);
  expect(statSync(`${outcome?.setAside}-wal`).size).toBe(statSync(join(dataDir, 'log')).size);
});

test('an order from a backup may have been paid since, so its address is not offered again', async () => {
  const { file, database, add, backUp, recover } = history();
  const deposit = { order: 'order', address: '0xdeposit', memo: null, deadline: 1e12, lapsed: false };
  const order = add('order', { journal: null, trail: null, registration: null, deposit });
  expect(present(order, 1).action).toBe('deposit');
  backUp();
  database.close();
  writeFileSync(file, '');

  const { rows } = await recover();
  expect(rows.select('followed').map((record) => present(record, 1))).toMatchObject([
    { state: 'awaiting-deposit', action: null },
  ]);
});

test('a payout is sought again from the start, as the cursors are gone', async () => {
  const { file, database, add, recover } = history();
  add('underway', { searched: 'cursor' });
  database.close();
  markDamaged(file, 'an index');
  expect((await recover()).rows.get('underway')?.searched).toBeNull();
});
