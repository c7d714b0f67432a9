import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { History } from '../../../src/main/history/history.ts';
import { resolveNetwork } from '../../../src/main/hosts/connection/network.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { checkInput } from '../../../src/shared/api/door.ts';
import { advance } from '../../../src/shared/transfer/advance.ts';
import { present } from '../../../src/shared/transfer/present.ts';
import { newRecord, type TransferRecord } from '../../../src/shared/transfer/record.ts';
import type { Transfer } from '../../../src/shared/transfer/transfer.ts';
import { runCli } from '../../support/cli.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { minedChange, paidChange, signingRecord } from '../../support/records.ts';

function open(records: TransferRecord[], file = ':memory:') {
  const database = openDatabase(file);
  const ledger = new Ledger(database, () => 5);
  ledger.addMany(records.map((record) => ({ record, events: [{ at: 1, text: 'Recorded' }] })));
  const history = new History(ledger, new FakeClock());
  const ids = (query: object) => history.list(checkInput('transfers.list', query)).transfers.map(({ id }) => id);
  return { database, ledger, history, ids };
}

const numbered = (count: number, prefix = 'r') =>
  Array.from({ length: count }, (_, index) => signingRecord({ id: `${prefix}${index}`, hash: `0x${prefix}${index}` }));

const noBridge = (id: string, more: Partial<TransferRecord> = {}) =>
  advance(newRecord({ id, chain: '56', hash: `0x${id}`, createdAt: 0, ...more }), minedChange('success', 'final'), 0);

describe('a note', () => {
  test.each(['say "when" OR NOT', 'a* NEAR(b) -c ^d', 'text: Größe 💸💸', "50%_'; --", 'nul\0here'])(
    'is found as plain text through the index: %j',
    (text) => {
      const { ledger, ids, history } = open(numbered(1));
      ledger.apply('r0', { type: 'annotated', text: `(${text})` });
      ledger.addMany(numbered(200, 's').map((record) => ({ record, events: [] })));
      expect([ids({ search: text.replace('r', 'R') }), history.total({ search: text })]).toEqual([['r0'], 1]);
    },
  );

  test('is found behind many that hold its trigrams apart', () => {
    const decoys = numbered(300).map((record) => ({ ...record, userNote: 'ren ent', createdAt: 9 }));
    const { ids } = open([signingRecord({ userNote: 'rent', createdAt: 1 }), ...decoys]);
    expect(ids({ search: 'rent', limit: 2 })).toEqual(['one']);
  });

  test('is no longer found once it is replaced or removed, or its record is', () => {
    const { ledger, ids } = open([signingRecord({ userNote: 'rent' }), ...numbered(200)]);
    ledger.apply('one', { type: 'annotated', text: ' salary ' });
    expect([ids({ search: 'rent' }), ids({ search: 'salary' })]).toEqual([[], ['one']]);
    ledger.apply('one', { type: 'annotated', text: ' ' });
    expect([ids({ search: 'salary' }), ledger.require('one').userNote]).toEqual([[], undefined]);
    ledger.remove(ledger.require('r199'));
    ledger.add(signingRecord({ id: 'in its place', userNote: 'bonus' }), 'Recorded');
    expect([ids({ search: 'r199' }), ids({ search: 'bonus' })]).toEqual([[], ['in its place']]);
  });
});

test('a change that leaves the text alone does not touch the search index, and keeps the totals', () => {
  const { database, ledger, history } = open(numbered(200));
  const queued = () => database.prepare('SELECT count(*) FROM transfer_search_queue').pluck().get();
  ledger.apply('r1', minedChange('success', 'confirmed'), { type: 'valued', valueUsd: '99.5' });
  expect(queued()).toBe(0);
  expect([history.total({ state: 'routing' }), history.total({ state: 'pending' })]).toEqual([1, 199]);

  const paid = paidChange('confirmed');
  if (paid.type === 'paid') ledger.apply('r1', { ...paid, payout: { ...paid.payout, time: 42_000 } });
  expect(queued()).toBe(1);
  const figures = database.prepare("SELECT protocol, value_usd, seconds_to_arrive FROM transfers WHERE id = 'r1'");
  expect(figures.raw().get()).toEqual(['router', 99.5, 42]);
});

test.each([
  ['followed', 'transfers_followed'],
  ['in_flight ORDER BY started_at DESC', 'transfers_in_flight'],
  ['in_flight AND action IS NOT NULL', 'transfers_in_flight'],
  ['in_flight AND started_at > 1 AND started_at <= 2', 'transfers_in_flight'],
  ["kind = 'approval' AND source_chain = '1' ORDER BY created_at DESC LIMIT 1000", 'transfers_newest'],
])('a running engine finds "%s" without reading ended transfers', (clause, index) => {
  const plan = open([]).database.prepare(`EXPLAIN QUERY PLAN SELECT record FROM transfers WHERE ${clause}`).all();
  expect(plan).toMatchObject([{ detail: expect.stringContaining(index) }]);
});

test('imported rows that are no bridge are hidden until asked for', () => {
  const { ids } = open([noBridge('pasted'), noBridge('imported', { imported: true })]);
  expect([ids({}), ids({ includeUnrecognised: true }), ids({ state: 'unrecognised' })]).toEqual([
    ['pasted'],
    ['imported', 'pasted'],
    ['imported', 'pasted'],
  ]);
});

test('facets name what occurs, most used first, and forget what is gone', () => {
  const { ledger, history } = open([signingRecord({ chain: '137', protocol: 'cctp' }), ...numbered(2), noBridge('x')]);
  ledger.remove(ledger.require('x'));
  expect(history.facets()).toEqual({ accounts: ['0xme'], chains: ['10', '1', '137'], protocols: ['router', 'cctp'] });
});

test('addMany adds all with their timelines, or none', () => {
  const { ledger, history } = open(numbered(1));
  const clashing = [...numbered(1, 's'), ...numbered(1)].map((record) => ({ record, events: [] }));
  expect(() => ledger.addMany(clashing)).toThrow(/UNIQUE/);
  expect([history.total({}), ledger.rows.events('r0')]).toEqual([1, [{ at: 1, text: 'Recorded' }]]);
});

test('a deposit address from a file is never shown', () => {
  const deposit = { order: 'o', address: '0xpayhere', memo: null, deadline: 10 ** 9, lapsed: false };
  const order = signingRecord({ journal: null, deposit });
  expect(present(order, 0)).toMatchObject({ action: 'deposit', deposit: { address: '0xpayhere' } });
  const shown = present({ ...order, imported: true }, 10 ** 8);
  expect(shown).toMatchObject({ state: 'awaiting-deposit', action: null, stuck: false, imported: true });
  expect(JSON.stringify(shown)).not.toContain('0xpayhere');
});

test('the command line writes a note, filters, and names a bad date', async () => {
  const folder = temporaryFolder();
  const profile = join(folder, 'profile.json');
  writeFileSync(profile, JSON.stringify({ name: 'notes', chains: [{ id: '1', rpc: ['http://127.0.0.1:9'] }] }));
  const late = signingRecord({ id: 'late', createdAt: Date.parse('2025-03-01T23:59:59Z') });
  open([signingRecord(), late], resolveNetwork(profile, folder).databaseFile).database.close();
  const run = (...args: string[]) =>
    runCli<Transfer>([...args, '--network', profile, '--data-dir', folder, '--offline', '--json']);

  expect((await run('note', 'late', 'March rent')).lines).toMatchObject([{ id: 'late', userNote: 'March rent' }]);
  const filters = '--account 0xME --chain 10 --protocol router --since 2025-03-01 --until 2025-03-01'.split(' ');
  const found = await run('history', ...filters, '--include-unrecognised');
  expect(found.lines).toMatchObject([{ id: 'late', userNote: 'March rent' }]);
  expect(await run('history', '--since', '2025-02-30')).toMatchObject({ code: 2, error: { code: 'usage' } });
}, 60_000);
