import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { practiceFiles } from '../../src/practice/files.ts';
import { startPractice } from './practice.ts';

/** The operator's first rounds take the seeded payouts into its journal. A copy that lacks some finishes that itself. */
const SETTLING_MS = 1500;

/** Global set-up: makes one new practice network, which tests copy, as a first start costs several seconds. */
export default async function makeGenesis(): Promise<(() => void) | undefined> {
  // Several projects of one run ask for it.
  if (process.env.CAUSEWAY_TEST_GENESIS) return undefined;
  const dataDir = mkdtempSync(join(tmpdir(), 'causeway-genesis-'));
  const practice = await startPractice(dataDir);
  await sleep(SETTLING_MS);
  await practice.stop();
  process.env.CAUSEWAY_TEST_GENESIS = practiceFiles(dataDir).state;
  return () => rmSync(dataDir, { recursive: true, force: true });
}
