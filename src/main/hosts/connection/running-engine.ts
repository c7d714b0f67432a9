import { type Profile, parseProfile } from '../../../shared/profile.ts';
import type { Engine } from '../../engine.ts';
import { openDatabase } from '../../store/database.ts';
import type { Log } from '../../store/log.ts';
import { appVersion } from '../version.ts';
import type { AttachOptions } from './attachment.ts';

export interface RunningEngine {
  engine: Engine;
  /** On the practice network, which runs for as long as someone holds one. */
  lease?: { lost: Promise<void>; leave(): Promise<void> };
}

const loadEngine = () => import('../../engine.ts');

async function findProfile({ network, dataDir }: AttachOptions, offline: boolean) {
  if (network.profile) return { source: network.profile };
  const { joinPractice, storedPracticeProfile } = await import('../../../practice/client.ts');
  if (offline) return { source: storedPracticeProfile(dataDir) };
  const lease = await joinPractice(dataDir);
  return { source: lease.profile, lease };
}

/** The caller holds the database's lock. `whenCleared` is called once all that can refuse a start has passed. */
export async function startEngine(options: AttachOptions, whenCleared: () => Promise<Log>): Promise<RunningEngine> {
  const { network, vault } = options;
  const { builtIn, key: networkKey, databaseFile } = network;
  const offline = options.offline || options.brief;
  const settings = await options.settings();
  const database = openDatabase(databaseFile);
  const finding = findProfile(options, offline);
  try {
    // The practice network is slow to start, and the engine's code can load meanwhile.
    const [{ source, lease }] = await Promise.all([finding, network.profile || offline ? null : loadEngine()]);
    const profile: Profile = network.profile ?? parseProfile(source, network.name);
    const log = await whenCleared();
    const { openEngine } = await loadEngine();
    const version = appVersion();
    return {
      engine: openEngine({
        profile,
        builtIn,
        networkKey,
        databaseFile,
        database,
        settings,
        version,
        offline,
        log,
        vault,
      }),
      lease,
    };
  } catch (error) {
    database.close();
    await finding.then(({ lease }) => lease?.leave()).catch(() => undefined);
    throw error;
  }
}
