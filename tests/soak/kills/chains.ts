import { mkdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { hex } from '../../../bench/rig/bench.ts';
import { Turns } from '../../../src/main/transfers/turns.ts';
import { savedChain } from '../../../src/practice/chains/saved-chain.ts';
import type { PracticeFiles } from '../../../src/practice/files.ts';
import type { ChainId } from '../../../src/practice/profile.ts';
import { startAnvil } from '../../support/anvil.ts';
import { chances } from '../../support/random.ts';

const BLOCK_MS = 1000;
/** Past the two confirmations of the app, and the three of those who pay out. */
const DEEPEST_REORGANISATION = 4;

/** A practice chain that the trial mines itself, so that it can also take blocks back. */
export async function startChain(files: PracticeFiles, id: ChainId, reorganisationChance: number) {
  mkdirSync(files.scratch, { recursive: true });
  const state = await savedChain(files, id).unpack();
  if (!state) throw new Error(`The practice network has no chain ${id}.`);
  const anvil = await startAnvil({
    chainId: id,
    blocks: 'manual',
    args: ['--load-state', state, '--prune-history', '256'],
  });
  const { rpc } = anvil;
  await rpc('anvil_setLoggingEnabled', [false]);
  // By itself, anvil's clock would fall further behind with each reorganisation.
  const mine = () => rpc('evm_mine', [Math.floor(Date.now() / 1000)]).catch(() => rpc('evm_mine'));
  await mine();
  const head = async () => Number(await rpc('eth_blockNumber'));
  const firstBlock = await head();
  const random = chances(`chain ${id}`);
  const turns = new Turns();
  const counts = { reorganisations: 0, transactionsUndone: 0 };
  let isCalm = false;
  let isRunning = true;

  /** As on a real chain, what the lost blocks held goes back to the pool. Most of it is mined later. */
  async function reorganise(depth: number) {
    const top = await head();
    const undone: string[] = [];
    for (let height = top - depth + 1; height <= top; height++) {
      const block = await rpc<{ transactions: string[] }>('eth_getBlockByNumber', [hex(height), false]);
      undone.push(...(await Promise.all(block.transactions.map((hash) => rpc('eth_getRawTransactionByHash', [hash])))));
    }
    await rpc('anvil_reorg', [depth, []]);
    // Whoever pays out may have been quicker to send its own again.
    for (const raw of undone) await rpc('eth_sendRawTransaction', [raw]).catch(() => {});
    counts.reorganisations += 1;
    counts.transactionsUndone += undone.length;
  }

  const mining = (async () => {
    while (isRunning) {
      const due = sleep(BLOCK_MS);
      await turns.take('', async () => {
        await mine();
        const isDue = !isCalm && random.happens(reorganisationChance);
        if (!isDue || (await head()) <= firstBlock + DEEPEST_REORGANISATION) return;
        // The wallet is kept waiting, since anvil would drop what stood in its pool behind an undone nonce.
        await sleep(BLOCK_MS * 0.7);
        await reorganise(random.between(1, DEEPEST_REORGANISATION));
      });
      await due;
    }
  })();

  return {
    id,
    url: anvil.url,
    rpc,
    head,
    firstBlock,
    counts,
    /** No block is mined or taken back while `work` runs. */
    betweenBlocks: <T>(work: () => Promise<T>) => turns.take('', work),
    calm: () => void (isCalm = true),
    async [Symbol.asyncDispose]() {
      isRunning = false;
      await mining.finally(anvil.stop);
    },
  };
}
export type TrialChain = Awaited<ReturnType<typeof startChain>>;
