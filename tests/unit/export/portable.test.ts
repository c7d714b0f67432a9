import { describe, expect, onTestFinished, test } from 'vitest';
import { Chains } from '../../../src/main/families/chains.ts';
import type { NetworkAccess } from '../../../src/main/families/family.ts';
import { fromOwnCell, fromOwnJson, isOwnHeader, mergePortables } from '../../../src/main/history/portable/index.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { parseProfile } from '../../../src/shared/profile.ts';
import { present } from '../../../src/shared/transfer/present.ts';
import { descriptionOf, type TransferRecord } from '../../../src/shared/transfer/record.ts';
import { exported, rowsOf } from './exported.ts';
import { arrived, hashOf, ME, MINED, PROFILE, payoutOf, reportOf, SENT_AT, USDC, withTimeline } from './stored.ts';

function profileWith(...stored: TransferRecord[]) {
  const database = openDatabase(':memory:');
  onTestFinished(() => void database.close());
  const ledger = new Ledger(database, () => SENT_AT);
  const chains = new Chains(parseProfile(PROFILE, 'of the test'), {} as NetworkAccess, () => undefined);
  ledger.addMany(stored.map(withTimeline));
  const merge = (...records: TransferRecord[]) =>
    mergePortables({ ledger, chains, providers: [] }, records.map(withTimeline));
  return { ledger, chains, providers: [], merge };
}

const DEPOSIT = { order: 'o', address: ME, memo: '007', deadline: SENT_AT + 1e9, lapsed: false };
const UNSENT = { hash: null, mined: null, payout: null };
const refused = (reason: RegExp) => ({ reason: expect.stringMatching(reason) as string });

const RECORDS = [
  arrived(1, {
    token: { ...USDC, symbol: '=HYPERLINK("x";"y")' },
    userNote: '\'Rent\', "März"\r\n\t😀\u2028\\',
    valueUsd: '100.01',
    aliases: [hashOf(99)],
    terms: { big: '9'.repeat(70), index: 3, none: null },
    beneath: descriptionOf(arrived(0)),
    journal: { sender: ME, target: ME, data: '0x12', value: '0', lowestNonce: 1, head: 2 },
    report: reportOf({ phase: 'done', terms: { attestation: '0x00' } }),
  }),
  arrived(2, { hash: hashOf(1), position: 1, toChain: 'SOL', payout: null }),
  arrived(3, { ...UNSENT, deposit: DEPOSIT }),
  arrived(4, { protocol: null, payout: null, imported: true }),
  arrived(5, { kind: 'approval', spender: ME, payout: null }),
  arrived(6, { kind: 'pool', payout: null, pool: { id: 'p', name: 'P', type: 'swap', operation: 'add' } }),
  arrived(7, { kind: 'claim', parent: 'row-2', payout: null }),
  arrived(8, { kind: 'setup', ...UNSENT, wallet: { answer: 'refused', reason: 'No.' } }),
];

test.each(['csv', 'json'] as const)('every kind comes back whole from our %s, and only once', async (format) => {
  const { file } = await exported(RECORDS, { format });
  const lines = file.trimEnd().split('\n');
  const read =
    format === 'csv'
      ? rowsOf(file).map((row) => fromOwnCell(row['causeway record']))
      : lines.map((line) => fromOwnJson(JSON.parse(line)));
  const parts = profileWith();
  expect(mergePortables(parts, read)).toEqual(RECORDS.map(() => 'added'));
  expect(mergePortables(parts, read)).toEqual(RECORDS.map(() => 'known'));
  const { rows } = parts.ledger;
  expect(RECORDS.map(({ id }) => ({ record: rows.get(id), events: rows.events(id) }))).toEqual(
    RECORDS.map((record) => withTimeline({ ...record, imported: true })),
  );
});

test('the cell that is read back holds nothing that a spreadsheet changes', async () => {
  const [row = {}] = rowsOf((await exported(RECORDS, { format: 'csv' })).file);
  const cell = row['causeway record'] ?? '';
  expect(cell).toMatch(/^\{[ -:<-~]+$/);
  expect(isOwnHeader(['STATE', ' CAUSEWAY RECORD '])).toBe(true);
  expect(isOwnHeader(['Transaction Hash'])).toBe(false);
  expect(() => fromOwnCell(cell.slice(0, -9))).toThrow(/cut short/);
  expect(() => fromOwnCell(undefined)).toThrow(/is empty/);
});

test.each([
  [{ amount: '1e21' }, /record\.amount/],
  [{ createdAt: 1e17 }, /record\.createdAt/],
  [{ token: { ...USDC, decimals: 1e9 } }, /record\.token\.decimals/],
  [{ deposit: { ...DEPOSIT, deadline: -1e20 } }, /record\.deposit\.deadline/],
  [{ position: 0.5 }, /record\.position/],
  [{ kind: 'gift' }, /record\.kind/],
  [{ id: '../x' }, /record\.id/],
  [{ valueUsd: '1e3' }, /record\.valueUsd/],
  [{ beneath: { ...arrived(1), beneath: arrived(1) } }, /must not nest/],
])('a record with %j is refused by its field', (changes, cause) => {
  expect(() => fromOwnJson({ record: { ...arrived(1), ...changes }, events: [] })).toThrow(cause);
});

test('a newer format, and what is no record, are refused', () => {
  expect(() => fromOwnJson({ causeway: 2 })).toThrow(/newer Causeway/);
  for (const value of [null, [], 'x', {}]) expect(() => fromOwnJson(value)).toThrow(/Not a valid Causeway record/);
});

describe('merging', () => {
  test('knows a transfer by its hash in any spelling, or by an alias, and only fills an empty note', () => {
    const stored = [arrived(1, { aliases: [hashOf(50)] }), arrived(2, { userNote: 'Mine' })];
    const { ledger, merge } = profileWith(...stored);
    const merged = merge(
      arrived(11, { hash: hashOf(1).replaceAll('e', 'E'), amount: '1', userNote: 'From the file' }),
      arrived(12, { hash: hashOf(50) }),
      arrived(13, { aliases: [hashOf(2)], userNote: 'Theirs' }),
    );
    expect(merged).toEqual(['known', 'known', 'known']);
    expect(ledger.rows.get('row-1')).toMatchObject({ amount: '100000000', userNote: 'From the file' });
    expect(ledger.rows.get('row-2')).toEqual(stored[1]);
  });

  test('skips with a reason, and the rest go in', () => {
    const merged = profileWith(arrived(1)).merge(
      arrived(2, { chain: '10' }),
      arrived(3, { hash: '../x' }),
      arrived(4, { id: 'row-1' }),
      arrived(5),
      arrived(6, { payout: payoutOf(5) }),
    );
    expect(merged).toEqual([refused(/no chain "10"/), refused(/hash/), refused(/Its id/), 'added', refused(/payout/)]);
  });

  test("leaves a stored transfer's payout and claim to it", () => {
    const waiting = arrived(2, { payout: null, report: reportOf({ payoutHash: hashOf(70) }) });
    const { ledger, merge } = profileWith(arrived(1), waiting);
    const merged = merge(
      arrived(3, { payout: payoutOf(1, { hash: payoutOf(1).hash.replaceAll('e', 'E') }) }),
      arrived(4, { payout: payoutOf(4, { hash: hashOf(70) }) }),
      arrived(5, { hash: hashOf(2), position: 1, payout: null }),
      arrived(6, { kind: 'claim', parent: 'row-2', payout: null }),
    );
    expect(merged).toEqual([refused(/payout/), refused(/payout/), refused(/followed here/), refused(/claim/)]);
    expect(ledger.rows.count('1')).toBe(2);
  });

  test('offers neither a deposit address nor a foreign page from a file', () => {
    const claimable = (number: number, claimUrl: string) =>
      arrived(number, { payout: null, report: reportOf({ phase: 'claimable', claimUrl }) });
    const { ledger, merge } = profileWith();
    merge(
      arrived(1, { ...UNSENT, deposit: DEPOSIT }),
      claimable(2, 'https://bridge.arbitrum.io.example.invalid/'),
      claimable(3, `https://bscscan.com/address/${ME}`),
      claimable(4, 'https://bridge.arbitrum.io/'),
    );
    const shown = [1, 2, 3, 4].map((number) => present(ledger.require(`row-${number}`), SENT_AT));
    expect(shown.map(({ action, deposit, claimUrl }) => [action, deposit, claimUrl])).toEqual([
      [null, null, null],
      [null, null, null],
      [null, null, null],
      ['claim', null, 'https://bridge.arbitrum.io/'],
    ]);
  });
});

test.each<[string, Partial<TransferRecord>]>([
  ['that was imported', { imported: true, mined: null }],
  ['that was tracked and is unrecognised', {}],
  ['from an older backup', { id: 'row-1', imported: true }],
])('a bare hash %s gives way to the whole record, which keeps its note and is searched for afresh', (_, changes) => {
  const bare = arrived(1, { id: 'bare', protocol: null, payout: null, userNote: 'Mine', ...changes });
  const { ledger, merge } = profileWith(bare);
  expect(merge(arrived(1, { deposit: DEPOSIT, payout: null, searched: 'cursor' }))).toEqual(['added']);
  expect(ledger.rows.withHash('1', hashOf(1))).toMatchObject([
    { id: 'row-1', deposit: DEPOSIT, userNote: 'Mine', searched: null },
  ]);
});

test('a tracked hash stays until the chain has shown that it succeeded, and an order that has to wait says so', () => {
  const stored = [null, { ...MINED, result: 'reverted' } as const].map((mined, at) =>
    arrived(at, { id: `bare-${at}`, protocol: null, payout: null, mined }),
  );
  const { ledger, merge } = profileWith(...stored);
  const merged = merge(arrived(0, { deposit: DEPOSIT }), arrived(0), arrived(1, { deposit: DEPOSIT }));
  expect(merged).toEqual([refused(/has not shown it yet/), 'known', 'known']);
  expect(ledger.rows.select('1')).toEqual(stored);
});

test("a Safe's executed request, which has a place below zero, is read back", () => {
  expect(fromOwnJson(withTimeline(arrived(1, { position: -1 }))).record.position).toBe(-1);
});
