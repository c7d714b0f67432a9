import { pad } from 'viem';
import { describe, expect, test } from 'vitest';
import type { Token } from '../../../src/shared/token.ts';
import {
  AMOUNT,
  acrossCall,
  DIAMOND,
  ETH,
  ID,
  LEAST,
  listed,
  ME,
  mayanCall,
  NON_EVM,
  type QuoteAnswer,
  quoteAnswer,
  relayCall,
  stargateCall,
  swapAndAcrossCall,
  swapCall,
  THIEF,
  USDC_1,
  USDT_1,
  YOU,
} from './answers.ts';
import { startWorld } from './world.ts';

async function reviewOf(data: string, toToken?: Token, change: (answer: QuoteAnswer) => unknown = () => {}) {
  const world = await startWorld();
  world.handlers['/v1/quote'] = (query) => {
    const body = quoteAnswer(query, data);
    change(body);
    return { body };
  };
  const offer = await (toToken ? world.offer('review', USDC_1, '1', toToken) : world.offer('review'));
  const quote = await offer.quote(AMOUNT, { sender: ME, recipient: YOU, refundTo: null });
  if (!quote) throw new Error('There is no quote');
  const transaction = await offer.build(quote, ME, YOU);
  return { offer, quote, sent: await offer.decode(transaction), ...(await offer.vet(quote, transaction)) };
}

describe('asking', () => {
  test('the slippage and the ranking are always sent, and no call on the destination is allowed', async () => {
    const world = await startWorld();
    await world.quote();
    world.preferences.set({ slippageBps: 7, ranking: 'speed' });
    await world.quote();
    expect(world.asked('/v1/quote').map(({ searchParams }) => Object.fromEntries(searchParams))).toMatchObject([
      { slippage: '0.005', order: 'CHEAPEST', allowDestinationCall: 'false', fromAddress: ME, toAddress: YOU },
      { slippage: '0.0007', order: 'FASTEST', allowDestinationCall: 'false' },
    ]);
  });

  test("Mayan's call is taken when its surplus goes to the sender", async () => {
    const { quote, findings } = await reviewOf(mayanCall(ME));
    expect([quote.via, findings]).toMatchObject(['Mayan', [{ code: 'recipientOnTrust' }]]);
  });

  test('a bridge whose call is unknown is denied, and the next best is taken', async () => {
    const world = await startWorld();
    world.handlers['/v1/quote'] = (query) => ({
      body: quoteAnswer(query, query.has('denyBridges') ? relayCall() : '0x12345678'),
    });
    const quote = await (await world.offer()).quote(AMOUNT, { sender: ME, recipient: YOU, refundTo: null });
    expect([quote?.via, world.asked('/v1/quote').length]).toEqual(['Relay', 2]);
  });

  test('a quote made without a wallet, or for others, cannot be sent', async () => {
    const world = await startWorld();
    const offer = await world.offer();
    const quote = await offer.quote(AMOUNT, { sender: null, recipient: YOU, refundTo: null });
    const placeholder = world.asked('/v1/quote')[0]?.searchParams.get('fromAddress') ?? '';
    expect(quote).toMatchObject({ amountOut: '99700000', via: 'Across', seconds: 4 });
    for (const sender of [ME, placeholder]) {
      expect(() => quote && offer.build(quote, sender, YOU)).toThrow(/not made for this account/);
    }
  });
});

describe('an answer that cannot be used is refused by name', () => {
  const onTop = (token: object, amount = '5') => ({ name: 'Message', token, amount, included: false }) as never;
  // biome-ignore format: a table
  const CASES: [string, (answer: QuoteAnswer) => unknown, RegExp][] = [
    ['another source', ({ transactionRequest }) => (transactionRequest.chainId = 10), /its source chain/],
    ['another destination', ({ action }) => (action.toChainId = 56), /its destination chain/],
    ['another token', ({ action }) => (action.fromToken.address = THIEF), /its token\./],
    ['another token to receive', ({ action }) => (action.toToken.address = THIEF), /its token to receive/],
    ['other decimals', ({ action }) => (action.toToken.decimals = 18), /its decimals/],
    ['another amount', ({ action }) => (action.fromAmount = '1'), /its amount/],
    ['another sender', ({ action }) => (action.fromAddress = THIEF), /its sender/],
    ['another recipient', ({ action }) => (action.toAddress = THIEF), /its recipient/],
    ['another spender', ({ estimate }) => (estimate.approvalAddress = THIEF), /spender 0x6{40} is not the contract pinned/],
    ['no minimum', ({ estimate }) => (estimate.toAmountMin = '0'), /minimum is zero/],
    ['an amount that is no whole number', ({ estimate }) => (estimate.toAmount = '1e9'), /estimate\.toAmount/],
    ['coin that no fee explains', ({ transactionRequest }) => (transactionRequest.value = '0x1'), /another amount of ETH/],
    ['a fee on top that the call lacks', ({ estimate }) => estimate.feeCosts.push(onTop(listed(1, ETH))), /another amount of ETH/],
    ['a fee on top in a token', ({ estimate }) => estimate.feeCosts.push(onTop(listed(1, USDC_1))), /fee on top is not in ETH/],
    ['calldata that is no hex', ({ transactionRequest }) => (transactionRequest.data = '0x...'), /transactionRequest\.data/],
    ['too much of it', (answer) => (answer.tool = 'x'.repeat(2_000_000)), /larger than|too large/],
  ];

  test.each(CASES)('%s', async (_name, change, reason) => {
    const refusal = await reviewOf(acrossCall(), undefined, change).catch((error: unknown) => error);
    expect(refusal).toMatchObject({ code: 'badAnswer', message: expect.stringMatching(/^LI\.FI sent a quote/) });
    expect(refusal).toMatchObject({ message: expect.stringMatching(reason) });
  });

  test.each([
    ['another function with the same arguments', `0x12345678${acrossCall().slice(10)}`],
    ['a call that is cut short', acrossCall().slice(0, 400)],
    ['a call on the destination', acrossCall({ hasCall: true })],
    ['a second token taken from the wallet', swapAndAcrossCall([{ from: USDT_1.address }, {}])],
    ['swaps that end in a token that is not bridged', swapAndAcrossCall([{ to: USDT_1.address }])],
  ])('%s', async (_name, data) => {
    await expect(reviewOf(data)).rejects.toThrow(/of a kind that Causeway cannot check/);
    const offer = await (await startWorld()).offer();
    expect(await offer.decode({ sender: ME, target: DIAMOND, data, value: 0n })).toBeNull();
  });

  test('a fee on top in the coin is carried by the call', async () => {
    const { quote, sent } = await reviewOf(stargateCall(), undefined, ({ estimate, transactionRequest }) => {
      estimate.feeCosts.push(onTop(listed(1, ETH)));
      transactionRequest.value = '0x5';
    });
    expect(quote.fees.at(-1)).toEqual({ name: 'Message', token: ETH, amount: '5', included: false });
    expect(sent).toMatchObject({ amount: AMOUNT, fee: 5n });
  });
});

describe('the review', () => {
  test('Across is verified, with its minimum', async () => {
    const { offer, sent, findings, terms } = await reviewOf(acrossCall());
    expect(offer.spender).toBe(DIAMOND);
    expect(sent).toMatchObject({ token: USDC_1.address, amount: AMOUNT, fee: 0n, recipient: YOU, toChain: '10' });
    expect(terms).toEqual({ transactionId: ID });
    expect(findings).toEqual([
      { code: 'recipientVerified', level: 'passed', message: expect.stringMatching(/verified.*at least 99\.5 USDC/) },
    ]);
  });

  test("with Stargate the minimum stays LI.FI's word", async () => {
    expect((await reviewOf(stargateCall())).findings).toMatchObject([
      {
        code: 'recipientVerified',
        message: expect.stringMatching(/word stands for the token that arrives and the minimum/),
      },
    ]);
  });

  test('Relay is on trust, whatever its label says', async () => {
    const { quote, sent, findings } = await reviewOf(relayCall());
    expect(quote.via).toBe('Relay');
    expect(sent).toMatchObject({ recipient: null, toChain: null });
    expect(findings).toMatchObject([{ code: 'recipientOnTrust', level: 'warning' }]);
    expect(findings[0]?.message).toMatch(/trusting LI\.FI and Relay/);
    expect(findings[0]?.message).not.toMatch(/verified/);
  });

  test('the input is every entry that takes a deposit, and no other', async () => {
    const { sent } = await reviewOf(swapAndAcrossCall([{ amount: 7n }, { amount: 900n, deposit: false }, {}]));
    expect(sent?.amount).toBe(AMOUNT + 7n);
  });

  test('a single swap takes its input whatever its flag says', async () => {
    const { sent, findings } = await reviewOf(swapCall(), USDT_1);
    expect(sent).toMatchObject({ amount: AMOUNT, recipient: YOU, toChain: '1' });
    expect(findings).toMatchObject([{ code: 'recipientVerified' }]);
  });

  test('a minimum that the contract rounds down is shown as it is enforced', async () => {
    const { quote, findings } = await reviewOf(swapAndAcrossCall([{}], { multiplier: 995n * 10n ** 15n - 1n }));
    expect(quote.minAmountOut).toBe(`${LEAST - 1n}`);
    expect(findings).toMatchObject([{ code: 'recipientVerified' }]);
  });

  test('a minimum far under the slippage is a warning', async () => {
    const { findings } = await reviewOf(acrossCall(), undefined, ({ estimate }) => (estimate.toAmountMin = '50000000'));
    expect(findings).toContainEqual(expect.objectContaining({ code: 'lowMinimum', level: 'warning' }));
  });

  test.each<[string, string, Token?]>([
    ['recipient', acrossCall({ receiver: THIEF })],
    ['recipient', acrossCall({}, { receiver: pad(THIEF) })],
    ['recipient', acrossCall({ receiver: NON_EVM })],
    ['recipient', relayCall({ receiver: THIEF })],
    ['recipient', swapCall({ receiver: THIEF }), USDT_1],
    ['destination', acrossCall({ chain: 56n })],
    ['destination', relayCall({ chain: 56n })],
    ['destination', stargateCall(30102)],
    ['refund address', acrossCall({}, { refund: pad(THIEF) })],
    ['refund address', mayanCall(THIEF)],
    ['bridged token', acrossCall({}, { input: pad(THIEF) })],
    ['token to receive', acrossCall({}, { output: pad(THIEF) })],
    ['token to receive', swapCall({ to: THIEF }), USDT_1],
    ['minimum', acrossCall({}, { amount: 99_000_000n })],
    ['minimum', swapAndAcrossCall([{}], { multiplier: 10n ** 17n })],
    ['minimum', swapCall({ least: 1n }), USDT_1],
    ['call on the destination', acrossCall({}, { message: '0x01' })],
  ])('a call with another %s is refused (%#)', async (name, data, toToken) => {
    expect((await reviewOf(data, toToken)).findings).toEqual([
      { code: 'mismatch', level: 'refused', message: `LI.FI's transaction differs from its quote in its ${name}.` },
    ]);
  });
});
