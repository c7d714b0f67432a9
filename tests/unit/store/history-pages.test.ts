import { beforeAll, expect, test } from 'vitest';
import { HISTORY_FILTERS } from '../../../bench/rig/history-queries.ts';
import { sampler } from '../../../bench/rig/sample-history.ts';
import type { Filter } from '../../../src/main/history/conditions.ts';
import { History } from '../../../src/main/history/history.ts';
import { findPage } from '../../../src/main/history/pages.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { checkInput } from '../../../src/shared/api/door.ts';
import { SORT_KEYS } from '../../../src/shared/api/history.ts';
import { startedAt, type TransferRecord } from '../../../src/shared/transfer/record.ts';
import { standingOf } from '../../../src/shared/transfer/standing.ts';
import { FakeClock } from '../../support/fake-clock.ts';

/** Each sends a search the way that it takes in a far larger history. */
const LOW_THRESHOLDS = [
  { mostGathered: 0, mostListed: { unworded: 100_000, worded: 100_000 } },
  { mostGathered: 100, mostListed: { unworded: 0, worded: 0 } },
].map((sizes) => ({ ...sizes, firstSteps: { filter: 0, search: 0 } }));
/** More than a page's first steps reach. */
const ROWS = 7000;
const ledger = new Ledger(openDatabase(':memory:'), () => 0);
const history = new History(ledger, new FakeClock());

function factsOf(record: TransferRecord) {
  const { token, amount, hash, sender, recipient, payout, userNote } = record;
  return {
    record,
    text: [token?.symbol, hash, sender, recipient, payout?.hash, userNote].join('\n').toLowerCase(),
    createdAt: record.createdAt,
    sentAt: startedAt(record),
    state: standingOf(record).state,
    token: token?.symbol ?? '',
    amount: token && amount ? BigInt(amount) * 10n ** BigInt(18 - token.decimals) : -1n,
    fromChain: record.chain,
    toChain: record.toChain ?? '',
  };
}

const entries = Array.from({ length: ROWS }, sampler(ROWS));
const facts = entries.map(({ record }) => factsOf(record));

beforeAll(() => {
  // The last few stay in the search index's queue.
  ledger.addMany(entries.slice(0, -50));
  ledger.addMany(entries.slice(-50));
}, 60_000);

function matching({ state, account, chain, protocol, tab, since, until, search, includeUnrecognised }: Filter) {
  return facts.filter(
    ({ record, ...known }) =>
      (includeUnrecognised || !record.imported) &&
      (!state || known.state === state) &&
      (!account || record.sender === account) &&
      (!chain || record.chain === chain || record.toChain === chain) &&
      (!protocol || record.protocol === protocol) &&
      (!tab || (tab === 'swapping') === [null, 'router'].includes(record.protocol)) &&
      (!since || known.sentAt >= Date.parse(since)) &&
      (!until || known.sentAt < Date.parse(until) + 86_400_000) &&
      known.text.includes(search ?? ''),
  );
}

test.each(
  Object.entries({
    ...HISTORY_FILTERS,
    'Swapping, with what is no bridge': { tab: 'swapping', includeUnrecognised: true } as const,
    'Search: two characters, in a period': { search: 'a7', since: '2025-06-01' },
    'Search: a note, in a period': { search: 'rent', since: '2024-01-01', until: '2024-12-31' },
    'Search: a letter of several notes': { search: 'n' },
    'Search: in every row': { search: '0x', includeUnrecognised: true },
  }),
)('every order and page equals a plain sort: %s', (_name, filter) => {
  const wanted = matching(filter);
  expect(history.total(checkInput('transfers.total', filter))).toBe(wanted.length);
  const batches = history.batches(filter, 999).flatMap((batch) => batch.map(({ id }) => id));
  expect(batches.toArray()).toEqual(
    wanted.toSorted((a, b) => a.createdAt - b.createdAt).map(({ record }) => record.id),
  );

  for (const [index, sort] of SORT_KEYS.entries()) {
    const upwards = wanted.toSorted((a, b) => Number(a[sort] > b[sort]) - Number(a[sort] < b[sort]));
    for (const descending of [true, false]) {
      const ids = (descending ? upwards.toReversed() : upwards).map(({ record }) => record.id);
      const offset = [0, 10, Math.max(0, ids.length - 4)][(index + Number(descending)) % 3] ?? 0;
      const query = checkInput('transfers.list', { ...filter, sort, descending, offset, limit: 10, count: false });
      const page = history.list(query).transfers.map(({ id }) => id);
      expect(page, `${sort} ${descending} ${offset}`).toEqual(ids.slice(offset, offset + 10));
      if (!query.search) continue;
      const thresholds = LOW_THRESHOLDS[(index + Number(descending)) % 2];
      const found = findPage(ledger.rows.sql, query, query, thresholds).map((seq) => entries[seq - 1]?.record.id);
      expect(found, `${sort} ${descending} ${offset}, low thresholds`).toEqual(page);
    }
  }
});
