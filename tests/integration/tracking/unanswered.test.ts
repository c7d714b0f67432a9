// A transfer whose wallet never answered is known only by its sender's nonce, which a reorganisation can take back.
import { expect, onTestFinished, test } from 'vitest';
import type { Transfer } from '../../../src/shared/transfer/transfer.ts';
import { ALDER, eventually, isSignature, type Rig, startRig } from '../../support/rig.ts';
import { sharePractice } from '../../support/shared-practice.ts';
import { ME, stranger } from '../practice/bridge-user.ts';

const shared = sharePractice();
const alder = <T = string>(method: string, ...params: unknown[]) => shared.practice.rpc<T>(ALDER, method, params);
const resume = () => alder<void>('evm_setIntervalMining', 1);
const undoLastBlock = () => alder('anvil_reorg', 1, []);

/** Mining stops, and the wallet broadcasts a transfer and hangs up. */
async function sendUnanswered(rig: Rig) {
  await alder('evm_setIntervalMining', 0);
  onTestFinished(resume);
  let hash = '';
  rig.wallet.intercept(async (request, forward) => {
    if (!isSignature(request)) return undefined;
    hash = (JSON.parse((await forward()).body) as { result: string }).result;
    return 'drop';
  });
  await expect(rig.send({ recipient: stranger() })).rejects.toMatchObject({ code: 'walletSilent' });
  const [stored] = (await rig.all()) as [Transfer];
  await rig.close();
  const raw = await alder('eth_getRawTransactionByHash', hash);

  async function isFoundOnceMinedAgain(): Promise<void> {
    await alder('eth_sendRawTransaction', raw);
    await resume();
    await rig.reaches(stored, { state: 'arrived', evidence: 'chain', source: { hash } });
  }
  return { hash, isFoundOnceMinedAgain };
}

/** Settles when the app, having read a block's transactions, next asks for the head. */
function afterSearch(rig: Rig, { beforeRead, stalls }: { beforeRead?: () => Promise<unknown>; stalls?: boolean } = {}) {
  let hasRead = false;
  let hasGoneOn = false;
  rig.nodes[ALDER].intercept(async ({ calls }) => {
    const blocks = calls.filter(({ method }) => method === 'eth_getBlockByNumber');
    hasGoneOn ||= hasRead && blocks.some(({ params }) => params[0] === 'latest');
    if (!hasRead && blocks.some(({ params }) => params[1] === true)) {
      await beforeRead?.();
      hasRead = true;
    }
    return hasGoneOn && stalls ? 'stall' : undefined;
  });
  return eventually(() => expect(hasGoneOn).toBe(true));
}

test('it is found if its block was undone between the look at the nonce and the reading, and the app then killed', async () => {
  const rig = await startRig(shared.practice);
  const { isFoundOnceMinedAgain } = await sendUnanswered(rig);
  await alder('evm_mine');

  const searched = afterSearch(rig, { beforeRead: undoLastBlock, stalls: true });
  const watching = rig.start('watch');
  await searched.finally(() => watching.stop('SIGKILL'));
  rig.nodes[ALDER].intercept(null);

  await isFoundOnceMinedAgain();
});

test('it is found if another transaction had its nonce until a reorganisation', async () => {
  const rig = await startRig(shared.practice);
  const { hash, isFoundOnceMinedAgain } = await sendUnanswered(rig);
  await alder('anvil_dropTransaction', hash);
  await alder('eth_sendTransaction', { from: ME, to: ME });
  await alder('evm_mine');

  const searched = afterSearch(rig);
  rig.open();
  await searched;
  await undoLastBlock();

  await isFoundOnceMinedAgain();
});
