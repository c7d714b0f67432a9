import { expect, test } from 'vitest';
import { reportOf } from '../../../src/main/providers/oneclick/status.ts';
import { advance } from '../../../src/shared/transfer/advance.ts';
import { isFollowed } from '../../../src/shared/transfer/needs.ts';
import { present } from '../../../src/shared/transfer/present.ts';
import type { TransferRecord } from '../../../src/shared/transfer/record.ts';
import { minedChange, signingRecord } from '../../support/records.ts';

const DEADLINE = 1000;
const INACTIVE = 9000;
const deposit = { order: '0xdeposit', address: '0xdeposit', memo: null, deadline: DEADLINE, lapsed: false };
const order = { protocol: 'oneclick', deposit, registration: null, terms: { inactiveAt: INACTIVE } };
const unpaid = signingRecord({ ...order, journal: null, trail: null, sender: null });
const paid = advance(signingRecord({ ...order, hash: '0xaa' }), minedChange('success', 'confirmed'), 0);

function told(record: TransferRecord, status: string, now = 0, onlyWitness = false) {
  const report = { ...reportOf(record, { status }, now), onlyWitness };
  return advance(record, { type: 'reported', report }, now);
}

test.each([
  ['PENDING_DEPOSIT', { state: 'routing' }, 'awaiting-deposit'],
  ['KNOWN_DEPOSIT_TX', { state: 'routing', stage: 'confirmed' }, 'confirming'],
  ['INCOMPLETE_DEPOSIT', { state: 'refunding', note: expect.stringContaining('Too little') }, 'refunding'],
  ['PROCESSING', { state: 'routing', stage: 'paying' }, 'confirming'],
  ['SUCCESS', { state: 'routing', note: expect.stringContaining('has not shown') }, 'confirming'],
  ['REFUNDED', { state: 'refunded', evidence: 'provider' }, 'refunded'],
  ['FAILED', { state: 'failed', funds: 'taken', action: 'support' }, 'failed'],
  ['SOMETHING_NEW', { state: 'routing', note: null }, 'awaiting-deposit'],
])('%s, with a deposit on chain and without', (status, withDeposit, without) => {
  expect(present(told(paid, status), 0)).toMatchObject({ ...withDeposit, provider: { status } });
  const shown = present(told(unpaid, status), 0);
  expect([shown.state, shown.deposit !== null]).toEqual([without, without === 'awaiting-deposit']);
});

test('SUCCESS is an arrival only where the destination cannot be read at all', () => {
  expect(present(told(paid, 'SUCCESS', 0, true), 0)).toMatchObject({ state: 'arrived', evidence: 'provider' });
});

test.each([null, '0'])('a SUCCESS that names no payout, of %j, is no arrival, even there', (amountOut) => {
  const said = { status: 'SUCCESS', swapDetails: { destinationChainTxHashes: [], amountOut } };
  const report = { ...reportOf(paid, said, 0), onlyWitness: true };
  expect(present(advance(paid, { type: 'reported', report }, 0), 0)).toMatchObject({
    state: 'routing',
    note: expect.stringContaining('names no payout'),
  });
});

test('an unpaid order expires at its deadline, and is asked about until its address dies', () => {
  const late = told(unpaid, 'PENDING_DEPOSIT', DEADLINE);
  expect(present(late, DEADLINE)).toMatchObject({ state: 'expired', deposit: null });
  expect([isFollowed(late), isFollowed(told(unpaid, 'PENDING_DEPOSIT', INACTIVE + 1))]).toEqual([true, false]);
});
