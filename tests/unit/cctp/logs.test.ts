import { pad } from 'viem';
import { expect, test } from 'vitest';
import type { ChainEvent } from '../../../src/main/families/reader.ts';
import {
  burnLogs,
  minedWith,
  mintLogs,
  RECIPIENT,
  SENDER,
  STRANGER,
  signed,
  startWorld,
  USDC_ON_ARBITRUM,
  word,
} from './world.ts';

const fromStranger = (logs: ChainEvent[], at: number) =>
  logs.map((log, place) => (place === at ? { ...log, emitter: STRANGER } : log));

test('a burn is described from its logs, with no call', async () => {
  const { burn, node, circle } = await startWorld();
  expect(await burn()).toMatchObject({
    protocol: 'cctp',
    sender: SENDER,
    amount: '100000000',
    toChain: '42161',
    recipient: RECIPIENT,
    expected: { token: { address: USDC_ON_ARBITRUM, decimals: 6 }, amount: null, minAmount: '99989000' },
    caveat: undefined,
  });
  expect([...node.requests, ...circle.requests]).toEqual([]);
});

test('a burn needs both logs, from pinned contracts and in agreement', async () => {
  const { recordsOf } = await startWorld();
  const [sent, burnt] = burnLogs();
  const [otherSent] = burnLogs({ amount: 5_000_000n });
  const forged = [fromStranger(burnLogs(), 0), fromStranger(burnLogs(), 1), burnLogs({ amount: 5n, maxFee: 6n })];
  for (const logs of [[sent], [burnt], [otherSent, burnt], ...forged]) {
    expect(await recordsOf(logs)).toEqual([]);
  }
});

test('a destination of another family, or an unknown one, keeps its whole recipient', async () => {
  const { burn } = await startWorld();
  expect(await burn({ domain: 5, recipient: word(58) })).toMatchObject({
    toChain: 'SOL',
    recipient: `${'1'.repeat(31)}21`,
    caveat: { text: expect.stringMatching(/Solana.*token account/), isBlind: true },
  });
  expect(await burn({ domain: 4 })).toMatchObject({
    toChain: null,
    recipient: pad(RECIPIENT),
    expected: null,
    caveat: { text: expect.stringMatching(/domain is 4/), isBlind: true },
  });
});

test("a mainnet's burn never goes to the testnet of the same domain", async () => {
  const { burn } = await startWorld({ others: ['1439'] });
  expect((await burn({ domain: 29 })).toChain).toBe('1776');
});

test('the reviewed burn is borne out only by logs that do the same', async () => {
  const { burn, follower } = await startWorld();
  const record = await burn();
  const borneOut = (logs: ChainEvent[]) => follower.bearsOut?.({ ...record, terms: {} }, minedWith(logs));
  expect(await borneOut(burnLogs())).toMatchObject({ terms: record.terms });
  for (const change of [{ recipient: STRANGER }, { amount: 50_000n }, { maxFee: 12_000n }, { domain: 6 }]) {
    expect(await borneOut(burnLogs(change))).toBeNull();
  }
});

test("the filter for a sender's burns has the depositor's topic", async () => {
  const { follower } = await startWorld();
  const [, { emitter, topics }] = burnLogs();
  expect(follower.sentBy?.('1', SENDER)).toContainEqual({
    emitters: [emitter],
    kinds: [topics[0]],
    indexed: [null, topics[2]],
  });
  expect(follower.sentBy?.('56', SENDER)).toEqual([]);
});

test("the mint is known by Circle's nonce, and pays the amount less the fee", async () => {
  const { burn, asked, follower } = await startWorld();
  const unsigned = await burn();
  expect(follower.arrival?.(unsigned)).toBeNull();
  const record = await asked(unsigned, [signed()]);
  const [own, twin] = [mintLogs(), mintLogs({ nonce: 8n })];
  expect(follower.arrivalKey?.('42161', own[2])).toBe(follower.arrival?.(record)?.key);
  expect(follower.arrivalKey?.('42161', twin[2])).not.toBe(follower.arrival?.(record)?.key);
  expect(follower.arrivalKey?.('42161', { ...own[2], emitter: STRANGER })).toBeNull();
  expect(await follower.payments(record, minedWith([...twin, ...own]))).toMatchObject([
    { amount: '99990000', place: 3, named: true },
  ]);
  // A server could name the nonce of an equal transfer that was minted before this one was sent.
  expect(await follower.payments(record, { ...minedWith(own), time: Date.now() - 60_000 })).toEqual([]);
});

test('a mint with anything changed or missing is no payment', async () => {
  const { burn, asked, follower } = await startWorld();
  const record = await asked(await burn(), [signed()]);
  const [transfer, minted, received] = mintLogs();
  for (const logs of [
    mintLogs({ nonce: 8n }),
    mintLogs({ recipient: STRANGER }),
    mintLogs({ amount: 100_000_001n }),
    [transfer, received],
    [minted, received],
    [...mintLogs({ nonce: 8n }), received],
    [...mintLogs({ fee: 10_001n }).slice(0, 2), received],
    ...[0, 1, 2].map((at) => fromStranger(mintLogs(), at)),
  ]) {
    expect(await follower.payments(record, minedWith(logs))).toEqual([]);
  }
});

test("without Circle's server the mint is matched by its fields, and the record says so", async () => {
  const { burn, follower, provider } = await startWorld({ hasApi: false });
  const record = await burn();
  expect([provider.routes, follower.server]).toEqual([undefined, undefined]);
  expect(record.caveat).toEqual({ text: expect.stringMatching(/equal transfer/), isBlind: false });
  const { key } = follower.arrival?.(record) ?? {};
  expect(follower.arrivalKey?.('42161', mintLogs()[2])).toBe(key);
  expect(follower.arrivalKey?.('42161', mintLogs({ recipient: STRANGER })[2])).not.toBe(key);
  expect(await follower.payments(record, minedWith(mintLogs()))).toMatchObject([{ amount: '99990000', named: false }]);
});
