import { parseEther, toHex } from 'viem';
import { expect, test } from 'vitest';
import { ACCOUNTS } from '../../support/practice.ts';
import { ALDER, BIRCH, CEDAR, eventually, type Rig, startRig } from '../../support/rig.ts';
import { sharePractice } from '../../support/shared-practice.ts';
import { alterRoutes } from '../../support/token-lists.ts';
import { encode, ME, stranger } from '../practice/bridge-user.ts';

const shared = sharePractice();
const MULTICALL = '0xcA11bde05977b3631167028862bE2a173976CA11';

/** Resolves once the engine has asked for the receipt of `hash`, and then read the chain twice more. */
async function afterReading(rig: Rig, chain: typeof ALDER | typeof BIRCH, hash: string | null): Promise<void> {
  const { requests } = rig.nodes[chain];
  await eventually(() => {
    const at = requests.findLastIndex(({ body }) => body.includes('Receipt') && body.includes(hash ?? ''));
    expect(at).toBeGreaterThan(-1);
    expect(requests.slice(at).filter(({ body }) => body.includes('"latest"')).length).toBeGreaterThan(2);
  });
}

test.for([
  ['lags behind the payout', 0, null],
  ['calls it a failure', 14, expect.stringContaining('reports a failure')],
] as const)('the server %s: the chain wins, and both are shown', async ([, status, note]) => {
  const rig = await startRig(shared.practice);
  rig.withholdRegistrations({ status });
  const sent = await rig.send();
  await rig.reaches(sent, {
    provider: { status: `${status}` },
    stage: 'confirmed',
    state: status ? 'failed' : 'routing',
  });

  await shared.user.register(ALDER, sent.source.hash ?? '');

  await rig.reaches(sent, {
    state: 'arrived',
    evidence: 'chain',
    funds: null,
    provider: { status: `${status}` },
    note,
  });
});

test("the server says 10 and nothing was paid: naming another transfer's payout does not help it", async () => {
  const rig = await startRig(shared.practice);
  const other = await startRig(shared.practice);
  rig.withholdRegistrations();
  const sent = await rig.send();
  const { destination } = await other.reaches(await other.send(), { state: 'arrived' });

  rig.withholdRegistrations({ status: 10, swaptx: destination.hash, swapvalue: destination.amount });
  await afterReading(rig, BIRCH, destination.hash);

  await rig.reaches(sent, {
    state: 'routing',
    provider: { label: 'Success' },
    destination: { hash: null, amount: null },
    note: expect.stringContaining('has not shown that payment'),
  });
});

test('a plain payment counts only if it is later than the source, large enough, and no other transfer has it', async () => {
  const { user } = shared;
  const rig = await startRig(shared.practice);
  const recipient = stranger();
  const { route } = await user.way(BIRCH, 'DAI', ALDER);
  const pay = async (amount: string) => {
    const data = encode('transfer(address,uint256)', recipient, parseEther(amount));
    const hash = await user.submit(ALDER, { from: ACCOUNTS[2], to: route.address, data });
    await user.mined(ALDER, hash);
    return hash;
  };
  const earlier = await pay('10');
  rig.withholdRegistrations();
  const request = { fromChain: BIRCH, toChain: ALDER, token: 'DAI', amount: '10', recipient };
  for (const sent of [await rig.send(request), await rig.send(request)]) await rig.reaches(sent, { state: 'routing' });
  const states = async () => (await rig.all()).map(({ state }) => state).sort();
  const claim = async (swaptx: string) => {
    await rig.close();
    rig.withholdRegistrations({ status: 10, swaptx });
    rig.open();
  };

  await claim(earlier);
  await afterReading(rig, ALDER, earlier);
  expect(await rig.all()).toMatchObject([
    { state: 'routing', action: null },
    { state: 'routing', action: null },
  ]);

  await claim(await pay('9.98'));
  for (const transfer of await rig.all()) await rig.reaches(transfer, { state: 'routing', action: 'support' });

  const enough = await pay('9.99');
  await claim(enough);
  await eventually(async () => {
    expect(await states()).toEqual(['arrived', 'routing']);
    // Both were told of this payment.
    expect((await rig.call('transfers.list', { search: enough })).total).toBe(2);
  });
  await afterReading(rig, ALDER, enough);
  expect(await states()).toEqual(['arrived', 'routing']);
});

test('a payout under the quoted minimum is no arrival', async () => {
  const rig = await startRig(shared.practice);
  alterRoutes(rig, 'ETH', (route) => Object.assign(route, { SwapFeeRatePerMillion: 0.01 }));

  const sent = await rig.send({ amount: '1' });

  await rig.reaches(sent, {
    state: 'routing',
    action: 'support',
    note: expect.stringMatching(/Only 0\.999 ETH .* 0\.9999 ETH/),
  });
});

test('a short pool pays the pool token, and Redeem works once the pool has enough', async () => {
  const { user } = shared;
  const rig = await startRig(shared.practice);
  const request = { token: 'WBTC', toChain: CEDAR, amount: '0.6' };
  await expect(rig.send(request)).rejects.toMatchObject({
    code: 'reviewNotAccepted',
    details: { findings: ['shortPool'] },
  });
  const back = await user.way(CEDAR, 'WBTC', ALDER);

  const sent = await rig.send(request, ['shortPool']);
  const poolToken = { symbol: 'anyWBTC', decimals: 8 };
  await rig.reaches(sent, {
    state: 'claimable',
    action: 'redeem',
    evidence: 'chain',
    destination: { amount: '59940000', token: poolToken },
  });
  const tooEarly = await rig.call('transfers.reviewRedeem', { id: sent.id });
  expect(tooEarly.findings).toContainEqual(expect.objectContaining({ code: 'shortPool', level: 'refused' }));

  await user.mined(CEDAR, await user.send(back, '0.2', stranger(), ACCOUNTS[1]));
  const before = await user.balance(CEDAR, back.token.address, ME);
  const review = () => rig.call('transfers.reviewRedeem', { id: sent.id });
  const [first, second] = [await review(), await review()];
  const claim = await rig.call('transfers.send', { reviewId: first.id });
  await expect(rig.call('transfers.send', { reviewId: second.id })).rejects.toMatchObject({ code: 'notAllowed' });

  await rig.reaches(sent, {
    state: 'arrived',
    action: null,
    destination: { amount: '59940000', token: { symbol: 'WBTC' } },
  });
  await rig.reaches(claim, { kind: 'claim', state: 'completed', parent: sent.id });
  expect((await user.balance(CEDAR, back.token.address, ME)) - before).toBe(59_940_000n);
});

test('one transaction that holds several transfers gives a record for each, with its own payout', async () => {
  const { user } = shared;
  const rig = await startRig(shared.practice);
  const recipient = stranger();
  const way = await user.way(ALDER, 'ETH', BIRCH);
  const amounts = ['0.2', '0.1', '0.1'].map((amount) => parseEther(amount));
  const calls = amounts.map((amount) => [way.route.router, false, amount, user.callFor(way, amount, recipient).data]);
  const data = encode('aggregate3Value((address,bool,uint256,bytes)[])', calls);
  const hash = await user.submit(ALDER, { to: MULTICALL, data, value: toHex(parseEther('0.4')) });

  const { code, lines } = await rig.run('track', '--chain', ALDER, hash, '--wait');

  expect(code).toBe(0);
  expect(lines.sort((left, right) => left.position - right.position)).toMatchObject(
    amounts.map((amount, position) => ({
      position,
      state: 'arrived',
      evidence: 'chain',
      source: { hash, amount: `${amount}` },
      destination: { amount: `${(amount * 999n) / 1000n}` },
    })),
  );
  expect(new Set(lines.map(({ destination }) => destination.hash)).size).toBe(3);
  expect(await rig.call('transfers.track', { chain: ALDER, text: hash.toUpperCase() })).toMatchObject({
    added: 0,
    transfers: { length: 3 },
  });
});

test("a hash from elsewhere is recorded in the chains' decimals, whatever the list says", async () => {
  const { user } = shared;
  const rig = await startRig(shared.practice);
  alterRoutes(rig, 'ETH', (route, token) => {
    route.decimals = 6;
    token.decimals = 0;
  });
  const way = await user.way(ALDER, 'ETH', BIRCH);
  const hash = await user.submit(ALDER, user.callFor(way, parseEther('0.1'), stranger()));

  await rig.reaches(await rig.track(hash), {
    state: 'arrived',
    source: { token: { decimals: 18 } },
    expected: { amount: null, token: { decimals: 18 } },
    destination: { amount: `${parseEther('0.0999')}`, token: { decimals: 18 } },
  });
});

test('hashes from elsewhere: no bridge, a revert, an unknown one and a malformed one', async () => {
  const { user } = shared;
  const rig = await startRig(shared.practice);
  const way = await user.way(ALDER, 'USDC', BIRCH);
  const plain = await user.submit(ALDER, { to: stranger(), value: '0x1' });
  const reverted = await user.submit(ALDER, { ...user.callFor(way, 10n ** 30n, ME), gas: toHex(200_000) });
  const text = [plain, '', `0x${'z'.repeat(64)}`, `"${reverted}",`, `0x${'ab'.repeat(32)}`].join('\r\n');

  const { transfers, skipped } = await rig.call('transfers.track', { chain: ALDER, text });

  expect(skipped).toEqual([{ line: 3, reason: expect.stringContaining('64 hex digits') }]);
  const [first, second, unknown] = transfers.map(({ id }) => ({ id })) as [
    { id: string },
    { id: string },
    { id: string },
  ];
  await rig.reaches(first, { state: 'unrecognised', protocol: null });
  await rig.reaches(second, { state: 'failed', funds: 'kept', evidence: 'chain' });
  await rig.reaches(unknown, { state: 'pending', notFound: true, removable: true, evidence: 'none' });
  await expect(rig.call('transfers.remove', first)).rejects.toMatchObject({ code: 'notAllowed' });
  await rig.call('transfers.remove', unknown);
  expect(await rig.all()).toHaveLength(2);
});
