import { describe, expect, test } from 'vitest';
import type { ChainTransaction } from '../../../src/main/families/fate.ts';
import type { Mined } from '../../../src/main/families/reader.ts';
import type { Follower } from '../../../src/main/providers/follower.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import type { TrackingContext } from '../../../src/main/tracking/context.ts';
import { credit } from '../../../src/main/tracking/crediting.ts';
import { readPayoutFate, readSourceFate } from '../../../src/main/tracking/fates.ts';
import { newRecord, type TransferRecord } from '../../../src/shared/transfer/record.ts';
import { minedChange, reportedChange, signingRecord, USDC } from '../../support/records.ts';

const BLOCK = { height: 9, blockHash: '0x09', depth: 'final' } as const;
const DEPOSIT = { order: 'order', address: '0xdeposit', memo: null, deadline: 1000, lapsed: false };
const PAYMENT: ChainTransaction = {
  hash: '0xpaid',
  sender: '0xme',
  inclusion: null,
  intents: [{ kind: 'payment', to: DEPOSIT.address, token: USDC.address, amount: 100n, memo: null }],
  deliveries: [],
  expiry: null,
};

/** Every destination transaction pays `amount`, and does not say for which transfer. */
function world(amount = '99900000') {
  const ledger = new Ledger(openDatabase(':memory:'), () => 0);
  const follower: Follower = {
    payments: async (_, { hash }) => [{ hash, place: 0, amount, token: USDC, redeemable: false, named: false }],
  };
  const chains = { canRead: () => true, get: () => ({}), family: () => ({}) };
  const context = { ledger, chains, followers: new Map([['router', follower]]) } as unknown as TrackingContext;
  function sent(id: string, facts: Partial<TransferRecord> = {}): void {
    ledger.add(signingRecord({ id, hash: `0x${id}`, ...facts }), 'Recorded');
    ledger.apply(id, minedChange('success', 'final'));
  }
  return { ledger, context, sent };
}

describe.each([
  ['own', 'imported'],
  ['imported', 'own'],
])('with the records in the order %s, %s', (...ids) => {
  test('a payout goes to the transfer made here, though the imported one fits its amount better', async () => {
    const { ledger, context, sent } = world();
    const expected = { token: USDC, amount: '99950000', minAmount: '99000000' };
    for (const id of ids) sent(id, id === 'own' ? { expected } : { imported: true });
    const heads = { anchorOf: () => BLOCK, header: async () => null };

    (await credit(context, heads, ids, { ...BLOCK, hash: '0xpaid', time: 1 } as unknown as Mined))();

    expect(ledger.require('own').payout).toMatchObject({ hash: '0xpaid' });
    expect(ledger.require('imported').payout).toBeNull();
  });

  test('a deposit added by its hash goes to the order made here, with the note on it', async () => {
    const { ledger, context } = world();
    const order = { journal: null, trail: null, deposit: { ...DEPOSIT, needsHash: true } } as const;
    for (const [createdAt, id] of ids.entries())
      ledger.add(signingRecord({ id, createdAt, ...order, ...(id === 'imported' && { imported: true }) }), 'Recorded');
    ledger.apply('own', { type: 'annotated', text: 'Rent' });
    ledger.add(newRecord({ id: 'bare', chain: '1', hash: '0xpaid', createdAt: 2, userNote: 'March' }), 'Added');

    const fate = { state: 'known', transaction: PAYMENT } as const;
    (await readSourceFate(context, { id: 'bare', hash: '0xpaid', fate, isRepeated: false }))?.();

    expect(ledger.rows.withHash('1', '0xpaid')).toMatchObject([{ id: 'own', userNote: 'Rent\nMarch' }]);
    expect(ledger.require('imported').hash).toBeNull();
  });
});

describe('a payment for a transfer with no known amount', () => {
  const unquoted = { journal: null, deposit: DEPOSIT, expected: { token: USDC, amount: null, minAmount: null } };

  test.each<[string, { facts?: Partial<TransferRecord>; named?: string; amount?: string; time?: number }, boolean]>([
    ['counts for an order whose provider names it', {}, true],
    ['does not count if the provider names another', { named: '0xother' }, false],
    ['does not count if it pays nothing', { amount: '0' }, false],
    ['does not count if it is older than the deposit', { time: -20_000 }, false],
    ['does not count for what is no order', { facts: { deposit: null } }, false],
  ])('%s', async (_, { facts, named = '0xpaid', amount, time = 1 }, counts) => {
    const { ledger, context, sent } = world(amount);
    sent('one', { ...unquoted, ...facts });
    ledger.apply('one', reportedChange('done', { payoutHash: named, payoutAmount: null }));

    const transaction = { ...PAYMENT, inclusion: { ...BLOCK, time, failure: null } };
    const fate = { state: 'known', transaction } as const;
    (await readPayoutFate(context, { id: 'one', hash: '0xpaid', fate, isRepeated: false }))?.();

    expect(ledger.require('one').payout !== null).toBe(counts);
  });
});

test.each([
  ['50 s before a source that was mined anew, and after the review', 50, 8, true],
  ['70 s before its source', 70, 8, false],
  ['after its source by the clock, in a block that stood before the review', -5, 9, false],
  ['10 s before the source of a transfer made elsewhere', 10, null, true],
  ['20 s before the source of a transfer made elsewhere', 20, null, false],
])('whether a payment is credited that is dated %s', async (_, secondsEarly, arrivalAfter, isCredited) => {
  const { ledger, context, sent } = world();
  sent('own', { arrivalAfter });
  const time = (ledger.require('own').mined?.time ?? 0) - secondsEarly * 1000;
  const heads = { anchorOf: () => BLOCK, header: async () => null };

  (await credit(context, heads, ['own'], { ...BLOCK, hash: '0xpaid', time } as unknown as Mined))();

  expect(ledger.require('own').payout !== null).toBe(isCredited);
});
