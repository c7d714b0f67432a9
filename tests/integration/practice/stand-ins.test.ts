import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type QuoteResponse, verifyQuoteSignature } from '@defuse-protocol/one-click-sdk-typescript';
import {
  getAddress,
  type Hex,
  keccak256,
  type Log,
  pad,
  parseEther,
  parseEventLogs,
  recoverPublicKey,
  slice,
  zeroAddress,
  zeroHash,
} from 'viem';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import type { Receipt } from '../../../src/practice/rpc.ts';
import { ACCOUNTS, type Practice, startPractice } from '../../support/practice.ts';
import { ME, stranger, until, userOf } from './bridge-user.ts';
import { type BurnChoices, cctpAbi, cctpUser, FORWARD } from './cctp-user.ts';
import { oneClickUser, type Place } from './oneclick-user.ts';
import { allGone, pidsOf, runningIn } from './processes.ts';

const ALDER_USDC: Place = ['31337', 'USDC'];
const ALDER_ETH: Place = ['31337', 'ETH'];
const BIRCH_USDC: Place = ['31338', 'USDC'];
const BIRCH_ETH: Place = ['31338', 'ETH'];
const CEDAR_USDT: Place = ['31339', 'USDT'];
const SIGNED = { status: 'complete' };

let practice: Practice;
let cctp: ReturnType<typeof cctpUser>;
let oneClick: ReturnType<typeof oneClickUser>;

async function enter(dataDir: string) {
  practice = await startPractice(dataDir);
  cctp = cctpUser(practice);
  oneClick = oneClickUser(practice);
}

beforeAll(async () => {
  await enter(mkdtempSync(join(tmpdir(), 'causeway-practice-')));
  await cctp.approve();
});
afterAll(async () => {
  await practice.stop();
  rmSync(practice.dataDir, { recursive: true, force: true });
});

const eventsIn = ({ logs }: Receipt) => parseEventLogs({ abi: cctpAbi, logs: logs as Log[] });
const answerOf = async (asked: Promise<Response>) => [(await asked).status, (await (await asked).json()) as unknown];

describe.concurrent('the simulated CCTP', () => {
  it('signs a fast burn, which can be claimed once', async () => {
    const { hash, recipient, receipt } = await cctp.burn({});
    const [sent] = parseEventLogs({ abi: cctpAbi, eventName: 'MessageSent', logs: receipt.logs as Log[] });
    expect(eventsIn(receipt)[1]?.args).toMatchObject({ depositor: ME, amount: 100_000_000n, domain: 102 });

    const signed = await cctp.reaches(hash, { ...SIGNED, cctpVersion: 2, delayReason: null });
    const logged = sent?.args.message ?? '0x';
    const fixedParts = (message: Hex) => [slice(message, 0, 12), slice(message, 44, 144), slice(message, 148, 312)];
    expect(slice(logged, 12, 44)).toBe(zeroHash);
    expect(slice(signed.message, 12, 44)).toBe(signed.eventNonce);
    expect(fixedParts(signed.message)).toEqual(fixedParts(logged));
    expect(signed).not.toHaveProperty('forwardState');
    expect(signed.decodedMessage).toMatchObject({
      sourceDomain: '100',
      finalityThresholdExecuted: '1000',
      decodedMessageBody: { mintRecipient: recipient, amount: '100000000', feeExecuted: '140000', hookData: null },
    });
    expect(await answerOf(cctp.messagesAt(`nonce=${signed.eventNonce}`))).toEqual([200, { messages: [signed] }]);

    const signatures = [slice(signed.attestation, 0, 65), slice(signed.attestation, 65)];
    const publicKeys = signatures.map(async (signature) => ({
      publicKey: await recoverPublicKey({ hash: keccak256(signed.message), signature }),
      cctpVersion: 2,
    }));
    expect(await answerOf(cctp.api('/publicKeys'))).toEqual([200, { publicKeys: await Promise.all(publicKeys) }]);
    const redirected = signed.message.replace(recipient.slice(2), ME.slice(2)) as Hex;
    await expect(cctp.tryClaim({ ...signed, message: redirected })).rejects.toThrow('Invalid signature');
    await expect(cctp.tryClaim({ ...signed, attestation: '0x' })).rejects.toThrow('Invalid attestation length');
    await expect(cctpUser(practice, '31339', '31337').tryClaim(signed)).rejects.toThrow('Invalid destination domain');

    expect([await cctp.usedNonce(signed.eventNonce), await cctp.usedNonce(zeroHash)]).toEqual([0n, 1n]);
    expect(eventsIn(await cctp.claim(signed)).map(({ args }) => args)).toMatchObject([
      { recipient: getAddress(recipient), amount: 99_860_000n, fee: 140_000n },
      { nonce: signed.eventNonce, domain: 100, finality: 1000 },
    ]);
    expect([await cctp.received(recipient), await cctp.usedNonce(signed.eventNonce)]).toEqual([99_860_000n, 1n]);
    await expect(cctp.tryClaim(signed)).rejects.toThrow('Nonce already used');
  });

  it('forwards a standard burn from Cedar that nobody asks about', async () => {
    const back = cctpUser(practice, '31339', '31337');
    await back.approve();
    const { hash, recipient } = await back.burn({ finality: 2000, hook: FORWARD });
    await until(async () => expect(await back.received(recipient)).toBe(99_130_000n));
    const { forwardTxHash = '', eventNonce } = await back.reaches(hash, { forwardState: 'COMPLETE' });
    const mint = await userOf(practice).mined('31337', forwardTxHash);
    expect(eventsIn(mint)[1]?.args).toMatchObject({ nonce: eventNonce, finality: 2000 });
    expect((await back.api(`/reattest/${eventNonce}`, 'POST')).status).toBe(400);
  });

  it.for<[string, BurnChoices, bigint]>([
    ['an amount that ends in .13', { amount: '100.13' }, 99_239_818n],
    ['a fee that does not cover it', { maxFee: '0.8' }, 99_860_000n],
  ])('fails to forward %s, which can be claimed by hand', async ([, choices, received]) => {
    const { hash, recipient } = await cctp.burn({ ...choices, hook: FORWARD });
    const signed = await cctp.reaches(hash, { ...SIGNED, forwardState: 'FAILED' });
    expect(await cctp.received(recipient)).toBe(0n);
    await cctp.claim(signed);
    expect(await cctp.received(recipient)).toBe(received);
  });

  it('lets an amount that ends in .77 expire, and signs it again', async () => {
    const { hash, recipient } = await cctp.burn({ amount: '100.77', hook: FORWARD });
    const expired = await cctp.reaches(hash, { ...SIGNED, forwardState: 'FAILED' });
    await expect(cctp.tryClaim(expired)).rejects.toThrow('Message expired and must be re-signed');
    expect((await cctp.api(`/reattest/${expired.eventNonce}`, 'POST')).status).toBe(200);
    const decodedMessage = { finalityThresholdExecuted: '2000', decodedMessageBody: { expirationBlock: '0' } };
    await cctp.claim(await cctp.reaches(hash, { eventNonce: expired.eventNonce, decodedMessage }));
    expect(await cctp.received(recipient)).toBe(99_878_922n);
  });

  it('lets only the destination caller claim', async () => {
    const signed = await cctp.reaches((await cctp.burn({ caller: pad(ACCOUNTS[1]) })).hash, SIGNED);
    await expect(cctp.tryClaim(signed)).rejects.toThrow('Invalid caller for message');
    expect(BigInt(await cctp.tryClaim(signed, ACCOUNTS[1]))).toBe(1n);
  });

  it.for<[BurnChoices, string]>([
    [{ amount: '0' }, 'Amount must be nonzero'],
    [{ amount: '1', maxFee: '1' }, 'Max fee must be less than amount'],
    [{ amount: '10000000.000001' }, 'Burn amount exceeds per tx limit'],
    [{ recipient: zeroAddress }, 'Mint recipient must be nonzero'],
    [{ domain: 101 }, 'No TokenMessenger for domain'],
    [{ token: ME }, 'Burn token not supported'],
    [{ hook: '0x' }, 'Hook data is empty'],
  ])('refuses the burn %j', async ([choices, reason]) => {
    await expect(cctp.tryBurn(choices)).rejects.toThrow(reason);
  });

  it('gives its fees, and refuses what it does not know', async () => {
    const fees = [
      { finalityThreshold: 1000, minimumFee: 14 },
      { finalityThreshold: 2000, minimumFee: 12 },
    ];
    const forwarded = fees.map((fee) => ({ ...fee, forwardFee: { low: 750_000, med: 750_000, high: 750_000 } }));
    expect(await answerOf(cctp.api('/burn/USDC/fees/100/102'))).toEqual([200, fees]);
    expect(await answerOf(cctp.api('/burn/USDC/fees/102/100?forward=true'))).toEqual([200, forwarded]);
    const refusals = await Promise.all([
      cctp.api('/burn/USDC/fees/100/101'),
      cctp.messagesAt(''),
      cctp.messagesAt(`transactionHash=${zeroHash}`),
      cctp.api(`/reattest/${zeroHash}`, 'POST'),
    ]);
    expect(refusals.map(({ status }) => status)).toEqual([400, 400, 404, 404]);
  });
});

describe.concurrent('the simulated 1Click', () => {
  const isSigned = (response: QuoteResponse) => verifyQuoteSignature(response, practice.profile.signingKeys.oneclick);

  it('pays the quoted amount by a plain transfer', async () => {
    const swap = await oneClick.quote(ALDER_USDC, BIRCH_ETH, '3000');
    await oneClick.reaches(swap, /PENDING_DEPOSIT/);
    const txHash = await oneClick.pay(swap);
    expect((await oneClick.post('/deposit/submit', { txHash, depositAddress: swap.address })).status).toBe(200);
    const { swapDetails, quoteResponse } = await oneClick.reaches(swap, /SUCCESS/);
    // 1 ETH, less 0.35 % and 80 cents.
    const received = 996_233_333_333_333_334n;
    expect(await oneClick.outcome(swap)).toEqual({ received, refunded: 0n });
    expect(swapDetails).toMatchObject({ amountOut: String(received), originChainTxHashes: [{ hash: txHash }] });
    const payout = await userOf(practice).mined('31338', swapDetails.destinationChainTxHashes[0]?.hash ?? '');
    expect(payout).toMatchObject({ to: swap.response.quoteRequest.recipient, logs: [] });
    expect(quoteResponse).toEqual(swap.response);
  });

  it('waits for a short deposit to be topped up, and refunds the excess', async () => {
    const swap = await oneClick.quote(BIRCH_USDC, CEDAR_USDT, '100');
    await oneClick.pay(swap, '60');
    const { swapDetails } = await oneClick.reaches(swap, /INCOMPLETE_DEPOSIT/);
    expect(swapDetails.depositedAmountFormatted).toBe('60');
    await oneClick.pay(swap, '50');
    await oneClick.reaches(swap, /SUCCESS/);
    expect(await oneClick.outcome(swap)).toEqual({ received: 98_850_000n, refunded: parseEther('9.95') });
  });

  it('refunds a short deposit at the deadline, and a whole one that comes after it', async () => {
    const deadline = new Date(Date.now() + 8000).toISOString();
    const quoted = () => oneClick.quote(CEDAR_USDT, ALDER_USDC, '100', { deadline });
    const [short, late] = await Promise.all([quoted(), quoted()]);
    await oneClick.pay(short, '60');
    await oneClick.reaches(short, /REFUNDED/);
    await oneClick.pay(late);
    await oneClick.reaches(late, /REFUNDED/);
    expect(await oneClick.outcome(short)).toEqual({ received: 0n, refunded: 59_950_000n });
    expect(await oneClick.outcome(late)).toEqual({ received: 0n, refunded: 99_950_000n });
  });

  it('refunds an amount that ends in .13', async () => {
    const swap = await oneClick.quote(ALDER_ETH, BIRCH_USDC, '0.13');
    await oneClick.pay(swap);
    const { swapDetails } = await oneClick.reaches(swap, /REFUNDED/);
    const refunded = parseEther('0.13') - BigInt(swap.response.quote.refundFee ?? '');
    expect(await oneClick.outcome(swap)).toEqual({ received: 0n, refunded });
    expect(swapDetails).toMatchObject({ refundedAmount: String(refunded), destinationChainTxHashes: [] });
  });

  it('refunds when the recipient refuses the payout', async () => {
    const recipient = (await oneClick.token(BIRCH_USDC)).contractAddress;
    const swap = await oneClick.quote(ALDER_USDC, BIRCH_ETH, '100', { recipient });
    await oneClick.pay(swap);
    await oneClick.reaches(swap, /REFUNDED/);
    expect(await oneClick.outcome(swap)).toEqual({ received: 0n, refunded: 99_950_000n });
  });

  it("signs quotes that the maker's SDK accepts", async () => {
    const asked = (changes: object) => oneClick.quote(ALDER_USDC, CEDAR_USDT, '100', changes);
    const [dry, one, other] = await Promise.all([
      asked({ dry: true }),
      asked({ referral: 'causeway', quoteWaitingTimeMs: 3000 }),
      asked({ quoteWaitingTimeMs: 0 }),
    ]);
    expect([dry, one, other].map(({ response }) => isSigned(response))).toEqual([true, true, true]);
    const { quote, quoteRequest } = one.response;
    expect(isSigned({ ...one.response, quote: { ...quote, depositAddress: other.address } })).toBe(false);
    expect(isSigned({ ...one.response, quoteRequest: { ...quoteRequest, recipient: stranger() } })).toBe(false);
    expect(dry.response.quote).not.toHaveProperty('depositAddress');
    expect(quote).toMatchObject({ amountOut: '98850000', minAmountOut: '97861500' });
    expect(Date.parse(quote.deadline ?? '') - Date.parse(quoteRequest.deadline)).toBe(3 * 86_400_000);
  });

  it('takes 0.05 % less with a key, and refuses a malformed one', async () => {
    const request = await oneClick.request(ALDER_USDC, CEDAR_USDT, '100', { dry: true });
    const withKey = (key: string) => answerOf(oneClick.post('/quote', request, { authorization: `Bearer ${key}` }));
    expect(await withKey('a.b.c')).toMatchObject([200, { quote: { amountOut: '98900000' } }]);
    expect(await withKey('nonsense')).toEqual([401, { message: 'Invalid token' }]);
  });

  it.for<[object, string]>([
    [{ amount: '1999999' }, 'try at least 2000000'],
    [{ amount: '1000000000001' }, 'No liquidity'],
    [{ amount: '1.5' }, 'amount'],
    [{ slippageTolerance: 0.005 }, 'slippageTolerance'],
    [{ originAsset: 'nep141:wrap.near' }, 'tokenIn'],
    [{ recipient: 'alice.near' }, 'recipient'],
    [{ refundTo: zeroAddress }, 'refundTo'],
    [{ deadline: '2020-01-01T00:00:00Z' }, 'deadline'],
    [{ depositMode: 'MEMO' }, 'depositMode'],
  ])('refuses to quote %j', async ([changes, cause]) => {
    const answer = await oneClick.post('/quote', await oneClick.request(ALDER_USDC, BIRCH_ETH, '100', changes));
    expect([answer.status, await answer.text()]).toEqual([400, expect.stringContaining(cause)]);
  });

  it('lists tokens with their prices, and does not know a strange address', async () => {
    expect(await oneClick.token(BIRCH_USDC)).toMatchObject({ decimals: 18, price: 1, coingeckoId: 'usd-coin' });
    expect(await oneClick.token(ALDER_ETH)).not.toHaveProperty('contractAddress');
    expect((await oneClick.get(`/status?depositAddress=${stranger()}`)).status).toBe(404);
    expect((await oneClick.post('/deposit/submit', { txHash: zeroHash, depositAddress: ME })).status).toBe(404);
  });
});

it('does not know a burn until it is mined, and makes a fast one with too low a fee wait as standard', async () => {
  const alder = (method: string, ...params: unknown[]) => practice.rpc('31337', method, params);
  await alder('evm_setIntervalMining', 0);
  onTestFinished(async () => {
    await alder('evm_setIntervalMining', 1);
  });
  const burn = (maxFee: string) => userOf(practice).submit('31337', cctp.burnCall({ maxFee }));
  const [slow, fast] = [await burn('0.139999'), await burn('0.14')];
  expect((await cctp.messagesAt(`transactionHash=${slow}`)).status).toBe(404);

  const pending = { status: 'pending_confirmations', attestation: 'PENDING', delayReason: 'insufficient_fee' };
  for (let block = 0; block < 5; block++) await alder('evm_mine');
  await cctp.reaches(fast, SIGNED);
  await cctp.reaches(slow, pending);
  await alder('evm_mine');
  expect((await cctp.reaches(slow, SIGNED)).decodedMessage).toMatchObject({
    finalityThresholdExecuted: '2000',
    decodedMessageBody: { feeExecuted: '120000', expirationBlock: '0' },
  });
});

it('pays each debt once across a kill', async () => {
  const { dataDir } = practice;
  const quoted = () => oneClick.quote(ALDER_USDC, CEDAR_USDT, '100');
  const [paid, unpaid] = await Promise.all([quoted(), quoted()]);
  const [deposit, burn] = await Promise.all([oneClick.pay(paid), cctp.burn({ hook: FORWARD })]);
  await until(() => {
    const saved = String(gunzipSync(readFileSync(join(dataDir, 'practice', 'state', '31337.json.gz'))));
    expect([saved.includes(deposit), saved.includes(burn.hash)]).toEqual([true, true]);
  });
  await oneClick.reaches(paid, /PROCESSING|SUCCESS/);

  const running = runningIn(dataDir);
  process.kill(running.pid, 'SIGKILL');
  await practice.lost;
  await allGone(pidsOf(running));
  await enter(dataDir);

  await oneClick.pay(unpaid);
  await cctp.reaches(burn.hash, { forwardState: 'COMPLETE' });
  for (const swap of [unpaid, paid]) {
    await oneClick.reaches(swap, /SUCCESS/);
    expect(await oneClick.outcome(swap)).toEqual({ received: 98_850_000n, refunded: 0n });
  }
  expect(await cctp.received(burn.recipient)).toBe(99_110_000n);
});
