import * as fc from 'fast-check';
import { expect } from 'vitest';
import { CausewayError } from '../../../src/shared/errors.ts';
import { SEED } from '../../support/random.ts';

export type Outcome = 'accepted' | 'refused';

/** Of CPU and not of the clock, so that a busy machine is not taken for a hang. */
const HANG_MS = 2000;
const MOST_ROUNDS = 20;
const LONGEST_REASON = 1000;

/** By parser, over all that ran in this process. */
export const counts: Record<string, Record<Outcome, number>> = {};
export const slowest = { parser: '', cpuMs: 0 };

/** A reason is one line of words, with nothing in it that a terminal or a screen would act on. */
export function refusal(reason: string): 'refused' {
  expect(reason.length).toBeLessThan(LONGEST_REASON);
  expect(reason).toMatch(/^(?=.*\p{L} \p{L})[^\p{Cc}\p{Cf}]+$/u);
  return 'refused';
}

/** For a parser that refuses by throwing. Only an error of ours with one of these codes is a refusal. */
export function refusalBy(error: unknown, ...codes: CausewayError['code'][]): 'refused' {
  if (error instanceof CausewayError && codes.includes(error.code)) return refusal(error.message);
  throw error;
}

/**
 * `read` gives an input to the parser, and asserts what has to hold of one that is accepted. It goes on for further
 * rounds until both outcomes have been seen, and fails if they never are.
 */
export async function fuzz<Input>(
  parser: string,
  inputs: fc.Arbitrary<Input>,
  { runs, examples = [] }: { runs: number; examples?: Input[] },
  read: (input: Input) => Outcome | Promise<Outcome | 'unchanged'>,
): Promise<void> {
  const seen = (counts[parser] ??= { accepted: 0, refused: 0 });
  async function feed(input: Input) {
    const before = process.threadCpuUsage();
    const outcome = await read(input);
    if (outcome !== 'unchanged') seen[outcome] += 1;
    const cpuMs = Math.round(process.threadCpuUsage(before).user / 1000);
    if (cpuMs > slowest.cpuMs) Object.assign(slowest, { parser, cpuMs });
    expect(cpuMs, 'milliseconds over one input').toBeLessThan(HANG_MS);
  }

  const isOneSided = () => seen.accepted === 0 || seen.refused === 0;
  for (let round = 0; round === 0 || (round < MOST_ROUNDS && isOneSided()); round += 1) {
    // Nothing is shrunk: some parsers keep state, and an input is at most three edits from its sample anyway.
    const drawn = await fc.sample<Input>(inputs, { seed: SEED + round, numRuns: runs, plugins: [fc.unbiased()] });
    for (const input of round === 0 ? [...drawn, ...examples] : drawn) {
      await feed(input).catch((cause: unknown) => {
        const shown = fc.stringify(input).replace(/(.{1,64}?)\1{100}\1*/g, '$1…$1');
        throw new Error(`${parser} failed on ${shown.slice(0, 5000)}`, { cause });
      });
    }
  }
  expect(isOneSided(), `${parser} did not both accept and refuse: ${JSON.stringify(seen)}`).toBe(false);
}
