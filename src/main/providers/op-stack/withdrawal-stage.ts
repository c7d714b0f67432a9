import type { Result } from 'ethers/abi';
import { smaller } from '../../../shared/amounts/units.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import { view } from '../evm-logs.ts';
import { viewsOf } from '../rollup.ts';
import { abi } from './abi.ts';
import type { End } from './deployments.ts';

/** Anyone may prove a withdrawal, any number of times. */
const PROOFS_READ = 8n;
const GAMES_READ = 3n;
/** These games count the rollup's time in place of its blocks: viem@2.58.13, op-stack/gameTypes.ts. */
const GAME_TYPES_BY_TIME = [4n, 5n, 7n, 9n, 10n];

export type WithdrawalStage =
  | { stage: 'finalized' | 'paused' | 'matured' }
  | { stage: 'unprovable' | 'provable'; wasProven: boolean }
  | { stage: 'maturing'; until: number };

type Proof = 'matured' | 'void' | { until: number };

/** Asks the portal how far a withdrawal has come. Throws unless every view that it needs is answered. */
export async function withdrawalStage(
  chains: Chains,
  { chain, gate }: End,
  record: TransferRecord,
  hash: string,
): Promise<WithdrawalStage> {
  const at = (address: string | undefined) => viewsOf(chains, abi, chain, address);
  const [to = ''] = gate;
  const portal = at(to);

  async function proofAt(index: bigint): Promise<Proof> {
    const prover = await portal<string>('proofSubmitters', hash, index);
    const check = { to, data: abi.encodeFunctionData('checkWithdrawal', [hash, prover]) };
    if ((await chains.client(chain).reader.call(check)) !== null) return 'matured';

    const { game, provenAt } = await view(chains, { chain, to }, abi, 'provenWithdrawals', [hash, prover]);
    const registry = at(await portal<string>('anchorStateRegistry'));
    const [isProper, isRespected, isFinalized, resolvedAt, maturity, finality] = await Promise.all([
      registry<boolean>('isGameProper', game),
      registry<boolean>('isGameRespected', game),
      registry<boolean>('isGameFinalized', game),
      at(game)<bigint>('resolvedAt'),
      portal<bigint>('proofMaturityDelaySeconds'),
      portal<bigint>('disputeGameFinalityDelaySeconds'),
    ]);
    const isLost = isFinalized && !(await registry<boolean>('isGameClaimValid', game));
    if (!isProper || !isRespected || isLost) return 'void';
    return { until: 1000 * Math.max(Number(provenAt + maturity), Number(resolvedAt + finality)) };
  }

  /** A proof needs a proposal of the rollup's state from no earlier than the withdrawal. */
  async function isProposed(): Promise<boolean> {
    const [factory, type] = await Promise.all([
      portal<string>('disputeGameFactory'),
      portal<bigint>('respectedGameType'),
    ]);
    const count = await at(factory)<bigint>('gameCount');
    const games = count === 0n ? [] : await at(factory)<Result[]>('findLatestGames', type, count - 1n, GAMES_READ);
    const { height, time } = record.mined ?? {};
    const needed = GAME_TYPES_BY_TIME.includes(type) ? time && time / 1000 : height;
    if (!needed) throw new Error("The withdrawal's block is not known");
    const reached = await Promise.all(
      [...games].map(({ metadata }) => at(`0x${metadata.slice(-40)}`)<bigint>('l2SequenceNumber')),
    );
    return reached.some((number) => number >= needed);
  }

  const [isFinalized, isPaused, count] = await Promise.all([
    portal<boolean>('finalizedWithdrawals', hash),
    portal<boolean>('paused'),
    portal<bigint>('numProofSubmitters', hash),
  ]);
  if (isFinalized) return { stage: 'finalized' };
  if (isPaused) return { stage: 'paused' };

  const length = Number(smaller(count, PROOFS_READ));
  const proofs = await Promise.all(Array.from({ length }, (_, back) => proofAt(count - 1n - BigInt(back))));
  if (proofs.includes('matured')) return { stage: 'matured' };
  const ends = proofs.flatMap((proof) => (typeof proof === 'object' ? [proof.until] : []));
  if (ends.length > 0) return { stage: 'maturing', until: Math.min(...ends) };
  return { stage: (await isProposed()) ? 'provable' : 'unprovable', wasProven: count > 0n };
}
