import { mkdirSync, rmSync } from 'node:fs';
import { z } from 'zod';
import { keepChain } from './chains/chain.ts';
import { type PracticeFiles, readJson, writeJson } from './files.ts';
import { checkDeployed, deploy } from './genesis/deploy.ts';
import { CHAIN_AGE_SECONDS, seedPools } from './genesis/seed.ts';
import { log } from './log.ts';
import { CHAINS, type ChainId, type PracticeProfile } from './profile.ts';
import { startServices } from './services.ts';

export interface Network {
  profile: PracticeProfile;
  stop(): Promise<void>;
}

interface NetworkEvents {
  onAnvil(chain: string, pid: number): void;
  /** A chain died and could not be brought back. */
  onBroken(error: unknown): void;
}

const rememberedPorts = z.record(z.string(), z.int().min(1).max(65_535)).catch(() => ({}));

/** If this fails, the caller exits, which ends whatever was started. */
export async function startNetwork(files: PracticeFiles, events: NetworkEvents): Promise<Network> {
  rmSync(files.scratch, { recursive: true, force: true });
  for (const folder of [files.state, files.scratch]) mkdirSync(folder, { recursive: true });
  const ports = rememberedPorts.parse(readJson(files.ports));

  const chains = await Promise.all(
    CHAINS.map(({ id }) =>
      keepChain({
        id,
        files,
        preferredPort: ports[id],
        ageSeconds: CHAIN_AGE_SECONDS,
        prepare: (rpc, isNew) => (isNew ? deploy(rpc, id).then(() => seedPools(rpc, id)) : checkDeployed(rpc, id)),
        onAnvil: (pid) => events.onAnvil(id, pid),
        onBroken: (error) => events.onBroken(error),
      }),
    ),
  );
  const urls = Object.fromEntries(chains.map(({ id, url }) => [id, url])) as Record<ChainId, string>;
  const services = await startServices(files, urls, ports);
  writeJson(files.ports, { ...Object.fromEntries(chains.map(({ id, port }) => [id, port])), ...services.ports });
  writeJson(files.profile, services.profile);
  log(`Ready after ${Math.round(process.uptime() * 1000)} ms`);

  return {
    profile: services.profile,
    async stop() {
      await services.stop();
      await Promise.all(chains.map((chain) => chain.stop()));
    },
  };
}
