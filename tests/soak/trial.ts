import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { SEED } from '../support/random.ts';

/** `npm run soak` runs the trials at full size, and `npm test` short. */
export const IS_FULL = process.env.SOAK === 'full';

export const sized = <T>(short: T, full: T): T => (IS_FULL ? full : short);

/** Prints what a full trial did, so that a pass can be told from a run in which nothing happened. */
export function report(trial: string, figures: Record<string, unknown>): void {
  const lines = Object.entries(figures).map(([name, value]) => `  ${name}: ${JSON.stringify(value)}`);
  if (IS_FULL) console.log([`${trial}, seed ${SEED}`, ...lines].join('\n'));
}

/** How often each name occurs. */
export function tally(names: Iterable<string>): Record<string, number> {
  const groups = [...Map.groupBy(names, (name) => name)].sort(([left], [right]) => left.localeCompare(right));
  return Object.fromEntries(groups.map(([name, { length }]) => [name, length]));
}

/** A temporary folder that outlives a failure, since timing makes no two runs alike. */
export function trialFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'causeway-trial-'));
  onTestFinished(({ task }) => {
    if (task.result?.state === 'fail') console.error(`The trial's database and logs are in ${folder}`);
    else rmSync(folder, { recursive: true, force: true });
  });
  return folder;
}
