import { describe, expect, test } from 'vitest';
import { advance } from '../../../src/shared/transfer/advance.ts';
import { present } from '../../../src/shared/transfer/present.ts';
import { type Report, type TransferRecord, UNDESCRIBED } from '../../../src/shared/transfer/record.ts';
import type { Outcome } from '../../support/proxy.ts';
import { minedChange, signingRecord } from '../../support/records.ts';
import { ID, listed, THIEF, USDC_10, YOU } from './answers.ts';
import { startWorld } from './world.ts';

const HASH = `0x${'5e'.repeat(32)}`;
const PAYOUT = `0x${'fa'.repeat(32)}`;
const RECEIVED = { chainId: 10, txHash: PAYOUT, amount: '99700000', token: listed(10, USDC_10) };

const answerOf = (word: string, rest: object = {}) => {
  const [status, substatus] = word.split('/');
  return { body: { status, substatus, transactionId: ID, sending: { txHash: HASH }, ...rest } };
};

/** The transfer after one round of asking. `beneath` is what the bridge beneath reports, or throws. */
async function after(answer: Outcome, changes: Partial<TransferRecord> = {}, beneath?: Partial<Report> | Error) {
  const { provider, handlers, followers } = await startWorld();
  handlers['/v1/status'] = () => answer;
  const word = { status: 'own', label: 'Routing', message: 'Own', payoutHash: null, payoutAmount: null } as const;
  async function status(): Promise<Report> {
    if (beneath instanceof Error) throw beneath;
    return { ...word, phase: 'underway', final: false, ...beneath };
  }
  followers.set('bridge', { payments: async () => [], server: { statusCallsPerSecond: 1, status } });
  const sent = signingRecord({
    protocol: 'lifi',
    hash: HASH,
    recipient: YOU,
    expected: { token: USDC_10, amount: '99700000', minAmount: '99500000' },
    terms: { transactionId: ID, bridgedAmount: '1' },
    registration: null,
    beneath: beneath && { ...UNDESCRIBED, protocol: 'bridge', toChain: '10', recipient: YOU },
    ...changes,
  });
  const record = advance(sent, minedChange('success', 'confirmed'), 0);
  const report = await provider.follower.server?.status(record);
  if (!report) throw new Error('There is no report');
  const onlyWitness = record.toChain !== '10';
  return { report, ...present(advance(record, { type: 'reported', report: { ...report, onlyWitness } }, 0), 0) };
}

describe('each status leads to its state', () => {
  test.each([
    'NOT_FOUND',
    'INVALID',
    'PENDING',
    'PENDING/WAIT_SOURCE_CONFIRMATIONS',
    'PENDING/WAIT_DESTINATION_TRANSACTION',
    'PENDING/BRIDGE_NOT_AVAILABLE',
    'PENDING/CHAIN_NOT_AVAILABLE',
    'PENDING/UNKNOWN_ERROR',
    'PENDING/INTENT_AWAITING_FUNDS',
    'PENDING/INTENT_READY',
    'PENDING/INTENT_EXECUTING',
    'PENDING/INTENT_FAILED_RETRYABLE',
    'PENDING/INTENT_SIMULATION_FAILURE',
  ])('%s is routing', async (status) => {
    const transfer = await after(answerOf(status, { receiving: { chainId: 10 } }));
    expect(transfer).toMatchObject({ state: 'routing', action: null, provider: { status }, report: { final: false } });
    expect(transfer.provider?.message).not.toMatch(/Causeway does not know/);
  });

  test.each(['SOON', 'PENDING/NEW', 'DONE/NEW', 'FAILED/NEW'])('the unknown %s is routing', async (status) => {
    expect(await after(answerOf(status, { receiving: RECEIVED }), { toChain: '56' })).toMatchObject({
      state: 'routing',
      provider: { message: `Status "${status}", which Causeway does not know` },
    });
  });

  test('HTTP 404 is routing, and any other refusal or shape is an error by name', async () => {
    expect(await after({ status: 404, body: { code: 1003 } })).toMatchObject({ state: 'routing' });
    await expect(after({ status: 400, body: { message: 'Bad hash' } })).rejects.toThrow(
      /LI\.FI sent a status.*Bad hash/,
    );
    await expect(after({ body: { status: 7 } })).rejects.toMatchObject({ code: 'badAnswer' });
  });

  test.each([
    'FAILED',
    'FAILED/INSUFFICIENT_ALLOWANCE',
    'FAILED/INSUFFICIENT_BALANCE',
    'FAILED/OUT_OF_GAS',
    'FAILED/EXPIRED',
    'FAILED/SLIPPAGE_EXCEEDED',
    'FAILED/UNKNOWN_ERROR',
    'FAILED/UNKNOWN_FAILED_ERROR',
    'FAILED/INTENT_REFUND_FAILED',
    'FAILED/NOT_PROCESSABLE_REFUND_NEEDED',
  ])('%s is failed, with the funds taken', async (status) => {
    const failed = { state: 'failed', evidence: 'provider', funds: 'taken', action: 'support' };
    expect(await after(answerOf(status))).toMatchObject(failed);
  });

  test.each([
    ['PENDING/REFUND_IN_PROGRESS', 'refunding'],
    ['DONE/REFUNDED', 'refunded'],
    ['FAILED/REFUNDED', 'refunded'],
  ])("%s is %s, by LI.FI's word", async (status, state) => {
    expect(await after(answerOf(status))).toMatchObject({ state, evidence: 'provider', report: { payoutHash: null } });
  });

  test.each(['DONE', 'DONE/COMPLETED', 'DONE/PARTIAL'])('%s is routing until the chain shows it', async (status) => {
    expect(await after(answerOf(status, { receiving: RECEIVED }))).toMatchObject({
      state: 'routing',
      note: expect.stringMatching(/has not shown that payment/),
      report: { payoutHash: PAYOUT },
    });
  });

  test("where the destination cannot be read, DONE is arrived by LI.FI's word, and PARTIAL names the token", async () => {
    expect(await after(answerOf('DONE/COMPLETED', { receiving: RECEIVED }), { toChain: '56' })).toMatchObject({
      state: 'arrived',
      evidence: 'provider',
      destination: { hash: PAYOUT, amount: '99700000' },
    });
    const receiving = { ...RECEIVED, token: listed(56, { symbol: 'axlUSDC', address: THIEF, decimals: 6 }) };
    expect(await after(answerOf('DONE/PARTIAL', { receiving }), { toChain: '56' })).toMatchObject({
      state: 'arrived',
      destination: { amount: null },
      note: expect.stringMatching(/another token arrived: 99\.7 axlUSDC/),
    });
  });

  test.each([{ transactionId: PAYOUT }, { sending: { txHash: PAYOUT } }, { toAddress: THIEF }])(
    'an answer with %o is about another transfer',
    async (other) => {
      const answer = answerOf('DONE/COMPLETED', { receiving: RECEIVED, ...other });
      expect(await after(answer, { toChain: '56' })).toMatchObject({ state: 'routing', report: { payoutHash: null } });
    },
  );
});

describe('with the bridge beneath', () => {
  const DOWN = { status: 503, body: '' };

  test('a claim that is due wins and keeps its terms, also while LI.FI is down', async () => {
    for (const answer of [answerOf('FAILED'), DOWN]) {
      expect(await after(answer, {}, { phase: 'claimable', terms: { nonce: '7' } })).toMatchObject({
        state: 'claimable',
        action: 'claim',
        report: { terms: { nonce: '7' } },
      });
    }
  });

  test("the chain's expiry wins over DONE, and is asked on until the refund is reported", async () => {
    const expired = { phase: 'refunding', byChain: true, final: true } as const;
    expect(await after(answerOf('DONE/COMPLETED'), {}, expired)).toMatchObject({
      state: 'refunding',
      evidence: 'chain',
      report: { final: false },
    });
    expect(await after(answerOf('DONE/REFUNDED'), {}, expired)).toMatchObject({ state: 'refunded' });
  });

  test('a fill on chain wins over REFUNDED, which also waits while the chain cannot be asked', async () => {
    const refunded = answerOf('DONE/REFUNDED');
    expect(await after(refunded, {}, { phase: 'paying', byChain: true })).toMatchObject({ state: 'routing' });
    await expect(after(refunded, {}, new Error('No node'))).rejects.toThrow('No node');
  });

  test('that it is on its way does not hide how LI.FI says it ended', async () => {
    expect(await after(answerOf('FAILED'), {}, { phase: 'underway', byChain: true })).toMatchObject({
      state: 'failed',
    });
  });

  test('a bridge that pays someone else on the way offers no claim', async () => {
    const beneath = { ...UNDESCRIBED, protocol: 'bridge', toChain: '10', recipient: THIEF };
    expect(await after(answerOf('PENDING'), { beneath }, { phase: 'claimable' })).toMatchObject({ state: 'routing' });
  });
});
