import { readFileSync } from 'node:fs';
import { parseUnits } from 'viem';
import { expect, test } from 'vitest';
import { answerInstead } from '../../support/proxy.ts';
import { expectRefusal } from '../../support/reviews.ts';
import { ALDER, BIRCH, type Rig, STRANGER_WARNINGS, startRig } from '../../support/rig.ts';
import { sharePractice } from '../../support/shared-practice.ts';
import { encode, ME, stranger } from '../practice/bridge-user.ts';

const shared = sharePractice();
const ROUTE = { provider: 'oneclick', token: 'USDC', amount: '200' };
const start = (change?: Parameters<typeof startRig>[1]) => startRig(shared.practice, change, { standIns: true });

type Signed = Record<'quote' | 'quoteRequest', Record<string, unknown>>;

type Status = { status: string; swapDetails: Record<'originChainTxHashes' | 'destinationChainTxHashes', unknown[]> };

const ordersOf = (rig: Rig) => rig.standIns.requests.filter(({ body }) => body.includes('"dry":false'));

/** Between the engine and the service, for quotes that open an order. */
function alterOrders(rig: Rig, alter: { request?: object; answer?: (signed: Signed) => unknown }) {
  rig.standIns.intercept(async ({ body }, forward) => {
    if (!body.includes('"dry":false')) return undefined;
    const signed = JSON.parse((await forward({ body: { ...JSON.parse(body), ...alter.request } })).body) as Signed;
    return { body: alter.answer?.(signed) ?? signed };
  });
}

test('a wallet pays a signed deposit address with no warning, and the destination shows the payout', async () => {
  const rig = await start();
  const swap = { ...ROUTE, toToken: 'ETH' };
  const review = await rig.review(swap);
  expect(review.findings.filter(({ level }) => level !== 'passed' && level !== 'note')).toEqual([]);
  expect(review).toMatchObject({
    refundTo: ME,
    findings: expect.arrayContaining([expect.objectContaining({ code: 'quoteSigned' })]),
  });
  const swapped = await rig.call('transfers.send', { reviewId: review.id, accept: [] });

  const ofCoin = await rig.review({ ...ROUTE, token: 'ETH', amount: '0.5' });
  expect(ofCoin.steps).toMatchObject([{ contract: '' }]);
  const coin = await rig.call('transfers.send', { reviewId: ofCoin.id, accept: [] });
  const refunded = await rig.send({ ...ROUTE, amount: '200.13' });

  await rig.reaches(swapped, {
    protocol: 'oneclick',
    state: 'arrived',
    evidence: 'chain',
    destination: { amount: review.quote.amountOut },
  });
  await rig.reaches(coin, { state: 'arrived', evidence: 'chain' });
  await rig.reaches(refunded, { state: 'refunded', evidence: 'chain', destination: { amount: null } });
});

test('a returned excess is not taken for the payout, and a SUCCESS that paid nothing can be a refund', async () => {
  const rig = await start();
  rig.standIns.intercept(async ({ path }, forward) => {
    if (!path.includes('/v0/status')) return undefined;
    const said = JSON.parse((await forward()).body) as Status;
    const {
      destinationChainTxHashes: paid,
      originChainTxHashes: [deposit],
    } = said.swapDetails;
    // A transaction of the source chain on either side of the payout.
    const destinationChainTxHashes = paid.length > 0 ? [deposit, ...paid, deposit] : [];
    const status = said.status === 'REFUNDED' ? 'SUCCESS' : said.status;
    return { body: { ...said, status, swapDetails: { ...said.swapDetails, destinationChainTxHashes } } };
  });
  const paid = await rig.send(ROUTE);
  const returned = await rig.send({ ...ROUTE, amount: '200.13' });
  await rig.reaches(paid, { state: 'arrived', evidence: 'chain' });
  await rig.reaches(returned, { state: 'refunded', evidence: 'chain', provider: { status: 'SUCCESS' } });
});

test('by hand, with no wallet: the refund address is confirmed, and the quote is stored before its address is shown', async () => {
  const rig = await start(({ practiceWallet: _none, ...profile }) => profile);
  const request = rig.route({ ...ROUTE, recipient: stranger() });
  const reviewWith = (refundTo?: string) => rig.call('transfers.reviewDeposit', { ...request, refundTo });
  await expect(reviewWith()).rejects.toMatchObject({ code: 'invalidRefundAddress' });
  await expect(reviewWith(ME.slice(0, -1))).rejects.toMatchObject({
    message: expect.stringContaining('39 hex digits'),
  });
  expect((await reviewWith(`0x${'0'.repeat(36)}dead`)).findings).toContainEqual(
    expect.objectContaining({ code: 'badRefundAddress', level: 'refused' }),
  );

  const review = await reviewWith(ME);
  const send = (accept: string[]) =>
    rig.call('transfers.send', { reviewId: review.id, accept: [...STRANGER_WARNINGS, 'feeOnTransfer', ...accept] });
  await expect(send([])).rejects.toMatchObject({ details: { findings: ['refundNotOwn'] } });
  const record = await send(['refundNotOwn']);
  const address = record.deposit?.address ?? '';
  expect(JSON.stringify(review).toLowerCase()).not.toContain(address.toLowerCase());
  // The answer's own deadline is three days later.
  expect(record.deposit?.deadline).toBe(
    (JSON.parse(ordersOf(rig).at(-1)?.body ?? '') as { deadline: string }).deadline,
  );
  await rig.close();
  expect(readFileSync(rig.databaseFile, 'latin1')).toMatch(/signature\\":\\"ed25519:/);

  const data = encode('transfer(address,uint256)', address, parseUnits('200', 6));
  const hash = await shared.user.submit(ALDER, { from: ME, to: record.source.token?.address ?? '', data });
  await rig.reaches(record, { state: 'arrived', evidence: 'chain', refundTo: ME, source: { hash } });
});

test('a tampered, misdirected, malformed or oversized quote is refused by name', async () => {
  const rig = await start();
  const thief = stranger();
  const cases: [Parameters<typeof alterOrders>[1], RegExp][] = [
    [
      { answer: (signed) => ({ ...signed, quote: { ...signed.quote, depositAddress: thief } }) },
      /signature does not verify/,
    ],
    [{ request: { recipient: thief } }, /differs from the request in its recipient/],
    [{ request: { refundTo: thief } }, /in its refundTo/],
    [{ request: { slippageTolerance: 5000 } }, /in its slippageTolerance/],
    [{ answer: (signed) => ({ ...signed, quote: { ...signed.quote, amountOut: 1.5 } }) }, /quote\.amountOut/],
    [{ answer: (signed) => ({ ...signed, padding: 'x'.repeat(100_000) }) }, /larger than/],
    [{ answer: () => '<html>' }, /not JSON/],
  ];
  for (const [alter, reason] of cases) {
    alterOrders(rig, alter);
    const error = await rig.review(ROUTE).catch((thrown: unknown) => thrown);
    expect(error).toMatchObject({ code: 'badAnswer', message: expect.stringMatching(reason) });
    expect(error).toMatchObject({ message: expect.stringContaining('NEAR Intents') });
  }
  expect([rig.signatures(), await rig.all()]).toEqual([[], []]);
});

test('a contract wallet is given no address, and another route unless it asks for this one', async () => {
  const rig = await start();
  answerInstead(
    rig.nodes[ALDER],
    ({ method, params }) =>
      method === 'eth_getCode' && `${params[0] as string}`.toLowerCase() === ME.toLowerCase() && { result: '0x6001' },
  );
  await expectRefusal(rig, ROUTE, 'unpayableDeposit', /contract wallet/);
  expect(ordersOf(rig)).toEqual([]);
  const { quotes } = await rig.call('routes.quote', rig.route({ token: 'USDC', amount: '200' }));
  expect(quotes.map(({ provider }) => provider)).toEqual(['router', 'lifi']);
});

test('its key is sent to it alone, lowers the fee, and is never given back', async () => {
  const rig = await start();
  const arriving = async () => BigInt((await rig.call('routes.quote', rig.route(ROUTE))).quotes[0]?.amountOut ?? 0);
  const keyless = await arriving();
  await rig.call('providers.setKey', { provider: 'oneclick', key: ' head.secret.tail\n' });
  await rig.close();
  expect(await arriving()).toBeGreaterThan(keyless);
  await rig.call('routes.quote', rig.route({ token: 'USDC', amount: '201', toChain: BIRCH }));
  const told = rig.standIns.requests.filter(({ headers }) => JSON.stringify(headers).includes('secret'));
  expect(new Set(told.map(({ path }) => path.split('/')[1]))).toEqual(new Set(['oneclick']));
  const listed = await rig.call('providers.list', {});
  expect(JSON.stringify(listed)).not.toContain('secret');
  expect(listed).toContainEqual(
    expect.objectContaining({ name: 'oneclick', simulated: true, key: expect.objectContaining({ isSet: true }) }),
  );

  await rig.call('providers.setKey', { provider: 'oneclick', key: 'wrong' });
  await expect(arriving()).rejects.toMatchObject({ code: 'providerKey' });
});
