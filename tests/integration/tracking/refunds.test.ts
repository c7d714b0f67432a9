import { parseUnits } from 'viem';
import { expect, onTestFinished, test } from 'vitest';
import { ACCOUNTS } from '../../support/practice.ts';
import { ALDER, BIRCH, eventually, type Rig, startRig } from '../../support/rig.ts';
import { sharePractice } from '../../support/shared-practice.ts';
import { encode, ME } from '../practice/bridge-user.ts';

const shared = sharePractice();

const sendToBeRefunded = (rig: Rig) =>
  rig.send({ provider: 'exchange', token: 'USDC', toToken: 'ETH', amount: '50.13' }, ['depositOnTrust']);
const heightOf = async (hash: string) => Number((await shared.user.mined(ALDER, hash)).blockNumber);
const headOfAlder = async () => Number(await shared.practice.rpc(ALDER, 'eth_blockNumber'));
const resumeMining = () => shared.practice.rpc<void>(ALDER, 'evm_setIntervalMining', [1]);

function withholdStatus({ operator }: Rig): void {
  operator.intercept(({ path }) => (path.startsWith('/changelly/status') ? { status: 500, body: 'down' } : undefined));
}

function refundOf(order: string | null) {
  return eventually(async () => {
    const { data } = await shared.user.api<{ info: { txid: string; refundtx: string } }>(
      `/changelly/historyById/${order}/${ALDER}`,
    );
    expect(data.info.refundtx).not.toBe('');
    return { deposit: data.info.txid, refund: data.info.refundtx };
  });
}

/** Makes the exchange say that `hash` refunded the order, and answers the record once that word is taken in. */
async function afterClaimOf(rig: Rig, hash: () => Promise<string>) {
  withholdStatus(rig);
  const sent = await sendToBeRefunded(rig);
  await rig.reaches(sent, { state: 'routing' });
  const refundtx = await hash();
  const confirmedAt = (await heightOf(refundtx)) + 3;
  await eventually(async () => expect(await headOfAlder()).toBeGreaterThan(confirmedAt));
  rig.operator.intercept(({ path }) => {
    if (path.startsWith('/changelly/historyById'))
      return { body: { msg: 'Success', data: { info: { txid: '', swaptx: '', refundtx } } } };
    return path.startsWith('/changelly/status')
      ? { body: { msg: 'Success', data: JSON.stringify({ result: 'refunded' }) } }
      : undefined;
  });
  await rig.close();
  return rig.reaches(sent, { provider: { status: 'refunded' } });
}

test.for([
  ['in the same block as', 0],
  ['a block before', 1],
] as const)('a refund that a reorganisation puts %s its deposit counts', async ([, blocksBefore]) => {
  const { rpc } = shared.practice;
  const rig = await startRig(shared.practice);
  withholdStatus(rig);
  const sent = await sendToBeRefunded(rig);
  const { deposit, refund } = await refundOf(sent.order);
  await heightOf(refund);
  await rig.close();

  const raw = (hash: string) => rpc(ALDER, 'eth_getRawTransactionByHash', [hash]);
  const [rawDeposit, rawRefund, first] = await Promise.all([raw(deposit), raw(refund), heightOf(deposit)]);
  await rpc(ALDER, 'evm_setIntervalMining', [0]);
  onTestFinished(resumeMining);
  const depth = (await headOfAlder()) - first + 1;
  await rpc(ALDER, 'anvil_reorg', [
    depth,
    [
      [rawRefund, 0],
      [rawDeposit, blocksBefore],
    ],
  ]);
  expect((await heightOf(deposit)) - (await heightOf(refund))).toBe(blocksBefore);

  await resumeMining();
  rig.operator.intercept(null);
  await rig.reaches(sent, { state: 'refunded', evidence: 'chain' });
});

async function payMe(from: string): Promise<string> {
  const { token } = await shared.user.way(ALDER, 'USDC', BIRCH);
  return shared.user.submit(ALDER, {
    from,
    to: token.address,
    data: encode('transfer(address,uint256)', ME, parseUnits('50.13', 6)),
  });
}

test('a payment from before the review is no refund, whatever the exchange says', async () => {
  const earlier = await payMe(ACCOUNTS[1]);
  await heightOf(earlier);
  const record = await afterClaimOf(await startRig(shared.practice), async () => earlier);
  expect(record).toMatchObject({ state: 'refunding', evidence: 'provider' });
});

test('what the sender pays itself is no refund', async () => {
  const record = await afterClaimOf(await startRig(shared.practice), () => payMe(ME));
  expect(record).toMatchObject({ state: 'refunding', evidence: 'provider' });
});
