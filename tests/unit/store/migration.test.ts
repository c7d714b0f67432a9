import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { History } from '../../../src/main/history/history.ts';
import { type Database, openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { MIGRATIONS } from '../../../src/main/store/migrations.ts';
import { columnsOf } from '../../../src/main/store/transfer-columns.ts';
import { checkInput } from '../../../src/shared/api/door.ts';
import { newRecord, type TransferRecord } from '../../../src/shared/transfer/record.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { signingRecord, USDC } from '../../support/records.ts';

const RECORDS = [
  signingRecord({ id: 'sent', hash: '0xaa11', sender: '0xME' }),
  signingRecord({ id: 'own', hash: '0xbb22', recipient: '0xme', protocol: 'cctp', token: { ...USDC, symbol: 'Ünï' } }),
  newRecord({ id: 'bare', chain: '56', hash: '0xcc33', createdAt: 7 }),
];

/** The row that formats 1 and 2 had. */
function oldRow(record: TransferRecord) {
  const { protocol: _protocol, value_usd: _value, seconds_to_arrive: _seconds, ...row } = columnsOf(record).row;
  const { token, expected, hash, sender, recipient } = record;
  const words = [token?.symbol, expected?.token.symbol, hash, sender, recipient];
  return { ...row, search_text: words.filter(Boolean).join('\n').toLowerCase() };
}

function migratedFrom(format: number): Database {
  const file = join(temporaryFolder(), 'history.sqlite');
  const old = openDatabase(file, MIGRATIONS.slice(0, Math.min(format, 2)));
  for (const row of RECORDS.map(oldRow)) {
    const names = Object.keys(row);
    old.prepare(`INSERT INTO transfers (${names.join()}) VALUES (@${names.join(', @')})`).run(row);
  }
  if (format === 1) old.exec("UPDATE transfers SET record = json_remove(record, '$.deposit', '$.proposal')");
  old.close();
  openDatabase(file, MIGRATIONS.slice(0, format)).close();
  const database = openDatabase(file);
  onTestFinished(() => void database.close());
  return database;
}

test.each([1, 2, 3])('a database of format %i keeps its records, and they can be searched and filtered', (format) => {
  const ledger = new Ledger(migratedFrom(format), () => 0);
  const history = new History(ledger, new FakeClock());
  const ids = (query: object) => history.list(checkInput('transfers.list', query)).transfers.map(({ id }) => id);

  expect(RECORDS.map(({ id }) => ledger.require(id))).toEqual(RECORDS);
  expect(['c33', '0xcc33', 'ünï', 'usdc', '0xme', 'xyou'].map((search) => ids({ search }))).toEqual([
    ['bare'],
    ['bare'],
    ['own'],
    ['own', 'sent'],
    ['own', 'sent'],
    ['sent'],
  ]);
  expect(ids({ protocol: 'cctp' })).toEqual(['own']);
  expect(history.total({})).toBe(3);
});

test('the migration gives each row what a new write gives it', () => {
  const fresh = openDatabase(':memory:');
  new Ledger(fresh, () => 0).addMany(RECORDS.map((record) => ({ record, events: [] })));
  const contents = (database: Database) =>
    database.prepare('SELECT * FROM transfers t JOIN transfer_groups g ON g.id = group_id ORDER BY seq').expand().all();

  expect(contents(migratedFrom(2))).toEqual(contents(fresh));
});
