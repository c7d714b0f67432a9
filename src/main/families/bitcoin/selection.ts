import { larger } from '../../../shared/amounts/units.ts';
import type { Coin } from './coins.ts';
import { FEE_RATE } from './esplora.ts';
import type { Network } from './networks.ts';
import { dustLimit, lockOf, type Output, outputBytes, type ScriptKind, totalOf } from './scripts.ts';

/** The most virtual bytes of a signed input. A P2SH sender is taken for nested segwit. */
const INPUT_BYTES: Record<ScriptKind, number> = { pkh: 149, sh: 92, wpkh: 69, wsh: 149, tr: 58 };
const FRAME_BYTES = 13;

export interface Plan {
  coins: Coin[];
  outputs: Output[];
}

export function feeFor(inputs: Pick<Output, 'script'>[], outputs: Pick<Output, 'script'>[], rate: bigint): bigint {
  const sizes = [
    ...inputs.map(({ script }) => INPUT_BYTES[lockOf(script)?.kind ?? 'pkh']),
    ...outputs.map(({ script }) => outputBytes(script)),
  ];
  return (BigInt(sizes.reduce((sum, size) => sum + size, FRAME_BYTES)) * rate + 999n) / 1000n;
}

export const feeOf = ({ coins, outputs }: Plan) => totalOf(coins) - totalOf(outputs);

/** The smallest coin that is enough, or else the largest ones. Null if all of them are too little. */
export function selectCoins(coins: Coin[], outputs: Output[], rate: bigint, network: Network): Plan | null {
  const rest = (some: Coin[], paid: Output[], at: bigint) => totalOf(some) - totalOf(paid) - feeFor(some, paid, at);
  const isEnough = (some: Coin[]) => rest(some, outputs, rate) >= 0n;
  const falling = coins.toSorted((left, right) => Number(right.amount - left.amount));
  const single = falling.findLast((coin) => isEnough([coin]));
  const chosen = single ? [single] : falling.map((_, last) => falling.slice(0, last + 1)).find(isEnough);

  if (!chosen?.[0]) {
    // Max was worked out a moment ago, and is not refused because the estimate has crept up since.
    const lower = (rate * 4n) / 5n;
    return rest(coins, outputs, larger(lower, FEE_RATE.least)) >= 0n ? { coins, outputs } : null;
  }
  const { script } = chosen[0];
  const amount = rest(chosen, [...outputs, { script, amount: 0n }], rate);
  return { coins: chosen, outputs: amount >= dustLimit(script, network) ? [...outputs, { script, amount }] : outputs };
}
