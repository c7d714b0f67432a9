import { hash } from 'node:crypto';

export const SEED = Number(process.env.SEED ?? 20261225);

/** Chances that follow from the seed. Each `purpose` has its own, so one that draws more does not shift the others. */
export function chances(purpose: string) {
  let drawn = 0;
  const fraction = () => hash('sha256', `${SEED} ${purpose} ${drawn++}`, 'buffer').readUInt32BE() / 2 ** 32;
  /** A whole number, both ends included. */
  const between = (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    happens: (probability: number) => fraction() < probability,
    oneOf: <T>(values: readonly T[]) => values[between(0, values.length - 1)] as T,
  };
}
