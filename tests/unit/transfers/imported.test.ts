import { describe, expect, test, vi } from 'vitest';
import { ServerClocks } from '../../../src/main/net/server-clocks.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { cautions } from '../../../src/main/transfers/cautions.ts';
import type { TransferContext } from '../../../src/main/transfers/context.ts';
import { Pipeline } from '../../../src/main/transfers/pipeline.ts';
import type { ProposedSend } from '../../../src/main/transfers/proposed-send.ts';
import type { Reviewed } from '../../../src/main/transfers/review-call.ts';
import type { TransferRecord } from '../../../src/shared/transfer/record.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { minedChange, paidChange, quoteOf, signingRecord, USDC } from '../../support/records.ts';

describe.each([
  ['a chain whose transactions take turns', { takesTurns: true, spender: null }],
  ['a token whose allowance it spends', { takesTurns: false, spender: '0xrouter' }],
])('an earlier transaction that is never mined, on %s,', (_, { takesTurns, spender }) => {
  /** Why the next transfer of that account stops. */
  async function sendAfter(earlier: Partial<TransferRecord>): Promise<string> {
    const clock = new FakeClock();
    const ledger = new Ledger(openDatabase(':memory:'), () => clock.now());
    ledger.add(signingRecord({ hash: '0x01', lookup: 'found', spender, ...earlier }), 'Recorded');
    const sender = { takesTurns, approvals: async () => [] };
    const pipeline = new Pipeline({
      ledger,
      clock,
      serverClocks: new ServerClocks(clock),
      closing: new AbortController().signal,
      chains: { client: () => ({ sender }), get: () => ({}) },
      wallets: { requireAccount: async () => '0xme', holderOf: () => Promise.reject(new Error('At the wallet')) },
    } as unknown as TransferContext);
    const expiresAt = new Date(clock.now() + 60_000).toISOString();
    pipeline.hold({
      review: { id: 'next', findings: [], quote: quoteOf(), sender: '0xme', recipient: '0xyou', expiresAt },
      transaction: { sender: '0xme' },
      facts: { kind: 'transfer', chain: '1', token: USDC, amount: '100', spender },
    } as unknown as Reviewed);
    const stopped = pipeline.send({ reviewId: 'next', accept: [] }).catch((error: Error) => error.message);
    await clock.advance(0);
    await clock.advance(11 * 60_000);
    return stopped;
  }

  test('holds the next one back if it was sent from here', async () => {
    expect(await sendAfter({})).toContain('is not mined yet');
  });

  test('does not if it came from a file', async () => {
    expect(await sendAfter({ imported: true })).toBe('At the wallet');
  });
});

test('a look-alike of an earlier recipient is found by an index, behind any number of transfers added by hash', async () => {
  const database = openDatabase(':memory:');
  const ledger = new Ledger(database, () => 0);
  const arrive = (id: string, facts: Partial<TransferRecord>) => {
    ledger.add(signingRecord({ id, hash: `0x${id}`, ...facts }), 'Recorded');
    ledger.apply(id, minedChange('success', 'final'), paidChange('final', { hash: `0xpaid${id}` }));
  };
  const [friend, stranger] = [`0x${'a'.repeat(40)}`, `0x${'b'.repeat(40)}`];
  arrive('own', { recipient: friend });
  arrive('added', { recipient: stranger, journal: null, createdAt: 1 });
  const added = ledger.require('added');
  ledger.addMany(
    Array.from({ length: 1000 }, (_, place) => ({
      record: {
        ...added,
        id: `${place}`,
        position: place + 1,
        payout: added.payout && { ...added.payout, place: place + 2 },
      },
      events: [],
    })),
  );

  const context = { ledger, contacts: { list: () => [] }, wallets: { status: async () => ({ accounts: [] }) } };
  async function resembled(address: string) {
    const pair = { from: {}, to: {}, token: USDC, toToken: USDC };
    const proposed = { pair, quote: quoteOf(), recipient: `${address.slice(0, 20)}7${address.slice(21)}` };
    // The other checks need chains and prices, and fail without them.
    const checks = await Promise.allSettled(
      cautions(context as unknown as TransferContext, proposed as unknown as ProposedSend),
    );
    const findings = checks.flatMap((check) => (check.status === 'fulfilled' ? check.value : []));
    return findings.flatMap(({ resembles }) => resembles?.address ?? []);
  }
  const select = vi.spyOn(ledger.rows, 'select');
  expect(await resembled(friend)).toEqual([friend]);
  expect(await resembled(stranger)).toEqual([]);

  const [clause, ...values] = select.mock.calls.find(([asked]) => asked.includes('arrived')) ?? [];
  const plan = database.prepare(`EXPLAIN QUERY PLAN SELECT record FROM transfers WHERE ${clause}`).all(values);
  expect(plan).toMatchObject([{ detail: expect.stringContaining('transfers_sent_from_here') }]);
});
