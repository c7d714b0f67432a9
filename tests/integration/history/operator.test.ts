import { expect, test } from 'vitest';
import type { OperatorList } from '../../../src/shared/api/operator-history.ts';
import type { Transfer } from '../../../src/shared/transfer/transfer.ts';
import { ALDER, type Rig, startRig } from '../../support/rig.ts';
import { sharePractice } from '../../support/shared-practice.ts';
import { carryOut } from '../pools/pool-user.ts';
import { stranger } from '../practice/bridge-user.ts';

const shared = sharePractice();

/** Alters the rows that a list of the operator's holds under `key`. */
function alterRows(rig: Rig, prefix: string, key: string, changes: object): void {
  rig.operator.intercept(async ({ path }, forward) => {
    if (!path.startsWith(prefix)) return undefined;
    const { data } = JSON.parse((await forward()).body) as { data: Record<string, object[]> };
    return { body: { msg: 'Success', data: { ...data, [key]: data[key]?.map((row) => ({ ...row, ...changes })) } } };
  });
}

test("another computer finds a swap, an order and a pool deposit in the operator's lists, as far as the chain bears them out", async () => {
  const start = () => startRig(shared.practice);
  const [here, there, byHash] = [await start(), await start(), await start()];
  const merge = (list: OperatorList, rig = there) => rig.call('history.merge', { list });
  const copyOf = async ({ kind, source }: Transfer) => {
    const [copy] = (await there.call('transfers.list', { kind, search: source.hash ?? '' })).transfers;
    if (!copy) throw new Error(`${source.hash} was not merged`);
    return copy;
  };

  const exchange = { token: 'USDC', toToken: 'ETH', amount: '100', provider: 'exchange', recipient: stranger() };
  const sentOrder = await here.send(exchange, ['depositOnTrust']);
  const sentSwap = await here.send();
  const { pools } = await here.call('pools.list', { search: 'ETH', chains: [ALDER] });
  const pool = pools.find(({ sides }) => sides.some(({ chain, token }) => chain === ALDER && token.address === null));
  const added = await carryOut(here, { id: pool?.id ?? '', chain: ALDER, operation: 'add', amount: '0.5' });
  const order = await here.reaches(sentOrder, { state: 'arrived' });
  const swap = await here.reaches(sentSwap, { state: 'arrived' });

  const leftOut = { added: 0, problems: [expect.stringContaining('does not bear out')] };
  alterRows(there, '/history/', 'transactions', { txhash: swap.source.hash });
  expect(await merge('pool')).toEqual(leftOut);
  alterRows(there, '/changelly/history/', 'info', { payinAddress: stranger() });
  expect(await merge('thirdParty')).toEqual(leftOut);

  const coin = { address: 'ETH', symbol: 'ETH', decimals: 18 };
  const router = await shared.practice.rpc<{ to: string }>(ALDER, 'eth_getTransactionByHash', [swap.source.hash]);
  alterRows(there, '/changelly/history/', 'info', { txid: swap.source.hash, payinAddress: router.to, fromInfo: coin });
  expect(await merge('thirdParty'), "a bridge's transaction is no order").toEqual(leftOut);

  const inFlight = { swapvalue: '0', status: 3 };
  alterRows(there, '/changelly/history/', 'info', { ...inFlight, txid: `0x${'12'.repeat(32)}` });
  expect(await merge('thirdParty'), 'before its deposit is mined').toEqual({ added: 0, problems: [] });
  alterRows(there, '/changelly/history/', 'info', { ...inFlight, value: '1' });
  expect(await merge('thirdParty'), 'before its payout is signed').toEqual({ added: 1, problems: [] });
  expect(await copyOf(order)).toMatchObject({ deposit: null, source: { amount: order.source.amount } });

  there.operator.intercept(null);
  for (const list of ['swapping', 'thirdParty', 'pool'] as const) {
    expect((await merge(list)).problems).toEqual([]);
    // The sender lacks only the two stakes that the practice wallet starts with.
    expect(await merge(list, here)).toEqual({ added: list === 'pool' ? 2 : 0, problems: [] });
  }
  for (const original of [swap, order, added]) {
    const { state, evidence, protocol, source, pool: inPool, destination } = original;
    const { hash, amount } = destination;
    const copy = await copyOf(original);
    await there.reaches(copy, { state, evidence, protocol, source, pool: inPool, destination: { hash, amount } });
  }

  const bare = await Promise.all([order, added].map(({ source }) => byHash.track(source.hash ?? '')));
  for (const copy of bare) {
    await byHash.reaches(copy, { state: 'unrecognised' });
    await byHash.call('transfers.annotate', { id: copy.id, text: 'Mine' });
  }
  alterRows(byHash, '/changelly/history/', 'info', { payinAddress: stranger() });
  expect(await merge('thirdParty', byHash)).toEqual(leftOut);
  expect(await byHash.all()).toMatchObject([{ state: 'unrecognised' }, { state: 'unrecognised' }]);
  byHash.operator.intercept(null);
  expect(await merge('thirdParty', byHash)).toEqual({ added: 0, problems: [] });
  await merge('pool', byHash);
  for (const [index, { kind, state, protocol, source, pool: inPool, destination }] of [order, added].entries()) {
    const explained = { kind, state, protocol, source, pool: inPool, destination: { hash: destination.hash } };
    await byHash.reaches({ id: bare[index]?.id ?? '' }, { ...explained, deposit: null, userNote: 'Mine' });
  }
});
