import { pad, stringToHex } from 'viem';
import { describe, expect, test } from 'vitest';
import { keyOfIntent } from '../../../src/main/families/intent.ts';
import type { Unsigned } from '../../../src/main/families/sender.ts';
import type { BitcoinSimulation } from '../../../src/practice/families/bitcoin/index.ts';
import { BUILDERS } from '../../../src/practice/stand-ins/lifi/far/transactions.ts';
import { signingRecord } from '../../support/records.ts';
import { startSimulated } from '../../support/simulated.ts';
import {
  AMOUNT,
  chainflipCall,
  ID,
  listed,
  ME,
  NON_EVM,
  nearCall,
  quoteAnswer,
  relayCall,
  THIEF,
  TOKENS,
  USDC_1,
} from './answers.ts';
import { startWorld } from './world.ts';

const [SOL, BTC, TRX] = [1151111081099710n, 20000000000001n, 1885080386571452n];
const TRON_HEX = '0xc6594cd50c39ba5f23538fdc3b8492c95edb6fe1';
const FAR = {
  SOL: { apiId: Number(SOL), coin: '1'.repeat(32), decimals: 9, recipient: `${'1'.repeat(31)}2` },
  BTC: { apiId: Number(BTC), coin: 'bitcoin', decimals: 8, recipient: 'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4' },
  TRX: {
    apiId: 728126428,
    coin: 'T9yD14Nj9j7xAB4dbGeiX9h8unkKHxuWwb',
    decimals: 6,
    recipient: 'TU3ymitEKCWQFtASkEeHaPb8NfZcJtCHLt',
  },
};

async function findingsOf(chain: keyof typeof FAR, data: string) {
  const { apiId, coin, decimals, recipient } = FAR[chain];
  const world = await startWorld([chain]);
  const toToken = listed(apiId, { symbol: chain, address: coin, decimals });
  world.handlers['/v1/tokens'] = () => ({ body: { tokens: { ...TOKENS, [apiId]: [toToken] } } });
  world.handlers['/v1/quote'] = (query) => {
    const answer = quoteAnswer(query, data);
    return { body: { ...answer, action: { ...answer.action, toToken } } };
  };
  const offer = await world.offer('review', USDC_1, chain, { symbol: chain, address: null, decimals });
  const quote = await offer.quote(AMOUNT, { sender: ME, recipient, refundTo: null });
  if (!quote) throw new Error('There is no quote');
  expect(Object.fromEntries(world.asked('/v1/quote')[0]?.searchParams ?? [])).toMatchObject({
    toChain: `${apiId}`,
    toToken: coin,
    toAddress: recipient,
  });
  return (await offer.vet(quote, await offer.build(quote, ME, recipient))).findings;
}

describe('from the EVM', () => {
  test.each<[keyof typeof FAR, string, string, boolean]>([
    ['SOL', 'a word', nearCall(SOL, pad('0x01')), true],
    ['TRX', 'a word', nearCall(TRX, pad(TRON_HEX)), true],
    ['BTC', 'text', chainflipCall(BTC, stringToHex(FAR.BTC.recipient)), true],
    ['BTC', 'a word', nearCall(BTC, ID), false],
    ['SOL', 'nothing', relayCall({ receiver: NON_EVM, chain: SOL }), false],
  ])('a recipient on %s that is named by %s is on trust', async (chain, _name, data, isRead) => {
    const findings = await findingsOf(chain, data);
    expect(findings).toMatchObject([{ code: 'recipientOnTrust', level: 'warning' }]);
    expect(findings[0]?.message.includes('names no recipient')).toBe(!isRead);
  });

  test.each<[keyof typeof FAR, string, string]>([
    ['SOL', 'recipient', nearCall(SOL, pad('0x02'))],
    ['SOL', 'recipient', relayCall({ receiver: THIEF, chain: SOL })],
    ['TRX', 'recipient', nearCall(TRX, pad(THIEF))],
    ['BTC', 'recipient', chainflipCall(BTC, stringToHex('1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2'))],
    ['SOL', 'destination', nearCall(TRX, pad('0x01'))],
  ])('a call to %s with another %s is refused (%#)', async (chain, name, data) => {
    expect(await findingsOf(chain, data)).toEqual([
      { code: 'mismatch', level: 'refused', message: `LI.FI's transaction differs from its quote in its ${name}.` },
    ]);
  });
});

test('from Bitcoin, no quote is spent without a sender', async () => {
  const { provider, handlers, asked, chains } = await startWorld(['BTC']);
  const { apiId, coin, decimals } = FAR.BTC;
  const coins = [listed(apiId, { symbol: 'BTC', address: coin, decimals })];
  handlers['/v1/tokens'] = () => ({ body: { tokens: { ...TOKENS, [apiId]: coins } } });
  const ends = { from: chains.get('BTC'), to: chains.get('1'), token: { symbol: 'BTC', address: null, decimals } };
  const pair = { ...ends, toToken: USDC_1, kind: 'bridge', priceIds: { token: null, toToken: null } } as const;
  const [offer] = (await provider.routes?.offers(pair, 'form')) ?? [];
  await expect(offer?.quote(AMOUNT, { sender: null, recipient: ME, refundTo: null })).rejects.toMatchObject({
    code: 'noRoute',
    message: expect.stringContaining('Connect a wallet'),
  });
  expect(asked('/v1/quote')).toEqual([]);
});

describe('a status', () => {
  const [OWN, OTHER] = ['5e'.repeat(32), 'fa'.repeat(32)];

  async function reportOn(chain: string, toChain: string, body: object) {
    const { provider, handlers } = await startWorld(['BTC', 'TRX']);
    handlers['/v1/status'] = () => ({ body });
    const record = signingRecord({ protocol: 'lifi', chain, toChain, hash: OWN, terms: {}, registration: null });
    return provider.follower.server?.status(record);
  }

  test.each([`0x${OTHER}`, OTHER.toUpperCase()])('names the payout %s as Tron spells it', async (txHash) => {
    const receiving = { chainId: FAR.TRX.apiId, txHash };
    expect(await reportOn('BTC', 'TRX', { status: 'DONE', receiving })).toMatchObject({ payoutHash: OTHER });
  });

  test.each([
    [OTHER, 'underway'],
    [OWN, 'refunded'],
    [`0x${OWN}`, 'refunded'],
  ])('of a refund of %s makes the transfer %s', async (txHash, phase) => {
    const refunded = { status: 'DONE', substatus: 'REFUNDED', sending: { txHash } };
    expect(await reportOn('TRX', 'BTC', refunded)).toMatchObject({ phase });
  });
});

test("a fee bump of LI.FI's PSBT is still that transfer", async () => {
  const { simulated, simulation, client, account, submit, mine, look } = await startSimulated('BTC_TEST');
  const order = { token: null, amount: 1_000_000n, transactionId: ID, toChain: '1', receiver: ME };
  const data =
    (await BUILDERS.BTC_TEST?.(simulated, { ...order, sender: account, to: simulation.openAccount('deposit') })) ?? '';
  const sent = await submit(client.sender.given?.(account, data) as Unsigned);
  const bumped = (simulation as BitcoinSimulation).bumpFee(sent.hash, 5000n);
  mine();
  const fate = await look(sent);
  expect(fate).toMatchObject({ state: 'known', transaction: { hash: bumped } });
  const intents = fate.state === 'known' ? fate.transaction.intents : [];
  expect(intents.map(keyOfIntent)).toContain(keyOfIntent({ kind: 'given', data }));
});
