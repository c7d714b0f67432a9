import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '../../src/main/store/package-files.ts';
import { joinPractice } from '../../src/practice/client.ts';
import { practiceFiles } from '../../src/practice/files.ts';
import type { PracticeProfile } from '../../src/practice/profile.ts';
import { connectRpc } from '../../src/practice/rpc.ts';

/** The practice wallet's accounts. The chains have them unlocked too. */
export const ACCOUNTS = [
  '0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266',
  '0x70997970C51812dc3A010C7d01b50e0d17dc79C8',
  '0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC',
] as const;

let compiled = false;

/** Quick when the contracts have not changed. */
export function compileContracts(): void {
  if (!compiled) execFileSync(process.execPath, [packageFile('scripts', 'compile-contracts.ts')], { stdio: 'inherit' });
  compiled = true;
}

/** Gives a data folder the unused network of `genesis.ts`, if this run made one. Answers the folder. */
export function withGenesis(dataDir: string): string {
  const genesis = process.env.CAUSEWAY_TEST_GENESIS;
  if (genesis) cpSync(genesis, practiceFiles(dataDir).state, { recursive: true });
  return dataDir;
}

/**
 * Joins a practice network. Without `existingDataDir` it is a new one in a temporary folder, which `stop` removes.
 * Commands given the same `--data-dir` share it.
 */
export async function startPractice(existingDataDir?: string) {
  compileContracts();
  const dataDir = existingDataDir ?? withGenesis(mkdtempSync(join(tmpdir(), 'causeway-practice-')));
  const lease = await joinPractice(dataDir);
  const profile = lease.profile as PracticeProfile;
  const nodes = new Map(profile.chains.map(({ id, rpc }) => [id as string, connectRpc(rpc[0] ?? '')]));
  return {
    dataDir,
    profile,
    lost: lease.lost,
    rpc: <T = string>(chainId: string | number, method: string, params: unknown[] = []): Promise<T> => {
      const node = nodes.get(String(chainId));
      if (!node) throw new Error(`${chainId} is not a practice chain`);
      return node<T>(method, ...params);
    },
    stop: async () => {
      await lease.leave();
      if (!existingDataDir) rmSync(dataDir, { recursive: true, force: true });
    },
  };
}
export type Practice = Awaited<ReturnType<typeof startPractice>>;
