import { toHex } from 'viem';
import { expect, test } from 'vitest';
import { answerInstead } from '../../support/proxy.ts';
import { ALDER, BIRCH, eventually, startRig } from '../../support/rig.ts';
import { sharePractice } from '../../support/shared-practice.ts';
import { stranger } from '../practice/bridge-user.ts';

const shared = sharePractice();

test('a receipt that is missing once is asked for again', async () => {
  const rig = await startRig(shared.practice);
  let receipts = 0;
  answerInstead(
    rig.nodes[ALDER],
    ({ method }) => method === 'eth_getTransactionReceipt' && ++receipts <= 2 && { result: { status: 'x' } },
  );

  await rig.reaches(await rig.send(), { state: 'arrived' });

  expect(receipts).toBeGreaterThan(2);
});

test('a deposit of the coin is not taken for unpaid when a node has its receipt and withholds the transaction', async () => {
  const rig = await startRig(shared.practice);
  let hasReceipt = false;
  let withheld = 0;
  answerInstead(rig.nodes[BIRCH], async ({ method, params }) => {
    if (method === 'eth_getTransactionReceipt') hasReceipt ||= !!(await shared.practice.rpc(BIRCH, method, params));
    return method === 'eth_getTransactionByHash' && hasReceipt && ++withheld === 1 && { result: null };
  });

  const swap = { fromChain: BIRCH, toChain: ALDER, toToken: 'USDC', amount: '0.02', provider: 'exchange' };
  const sent = await rig.send(swap, ['depositOnTrust']);

  const ended = await rig.reaches(sent, { state: expect.stringMatching(/arrived|unrecognised/) });
  expect(ended).toMatchObject({ state: 'arrived', evidence: 'chain' });
  expect(withheld).toBeGreaterThan(0);
});

test('old blocks and logs that nodes have dropped hold up neither old transfers nor new ones', async () => {
  const { practice, user } = shared;
  const rig = await startRig(practice);
  const old = await rig.reaches(await rig.send(), { state: 'arrived' });
  const unpaid = await user.send(await user.way(ALDER, 'ETH', BIRCH), '0.01', stranger());
  await user.mined(ALDER, unpaid);
  await rig.close();
  for (const chain of [ALDER, BIRCH] as const) {
    const horizon = Number(await practice.rpc(chain, 'eth_blockNumber')) + 5;
    await practice.rpc(chain, 'anvil_mine', [toHex(80), '0x0']);
    answerInstead(rig.nodes[chain], ({ method, params: [first] }) => {
      const block =
        method === 'eth_getLogs'
          ? (first as { fromBlock: string }).fromBlock
          : method === 'eth_getBlockByNumber' && first;
      return (
        block !== false && Number(block) < horizon && { error: { code: 4444, message: 'pruned history unavailable' } }
      );
    });
  }

  const tracked = await rig.track(unpaid);
  await rig.reaches(await rig.send(), { state: 'arrived', evidence: 'chain' });

  await rig.reaches(tracked, { state: 'arrived', evidence: 'chain' });
  await rig.reaches(old, { state: 'arrived', destination: old.destination });
});

test('with every endpoint down a row keeps its state, and with nothing to follow no node is asked', async () => {
  const rig = await startRig(shared.practice, (profile) => ({
    ...profile,
    chains: profile.chains.map((chain) => ({ ...chain, finality: 3 })),
  }));
  rig.withholdRegistrations();
  const sent = await rig.reaches(await rig.send(), { state: 'routing' });
  await Promise.all([rig.nodes[ALDER].down(), rig.nodes[BIRCH].down()]);

  await eventually(async () =>
    expect((await rig.call('chains.health', {}))[1]).toMatchObject({ chain: BIRCH, status: 'unreachable' }),
  );
  await rig.reaches(sent, { state: 'routing', evidence: 'chain' });

  await Promise.all([rig.nodes[ALDER].up(), rig.nodes[BIRCH].up()]);
  await shared.user.register(ALDER, sent.source.hash ?? '');
  await rig.reaches(sent, { state: 'arrived' });
  const requests = () => rig.nodes[ALDER].requests.length + rig.nodes[BIRCH].requests.length;
  const height = async () => Number(await shared.practice.rpc(BIRCH, 'eth_blockNumber'));
  await eventually(async () => {
    const [asked, from] = [requests(), await height()];
    await eventually(async () => expect(await height()).toBeGreaterThan(from + 3));
    expect(requests()).toBe(asked);
  });
});
