import { join } from 'node:path';
import type { ApiEvent } from '../../../shared/api/contract.ts';
import { type Profile, parseProfile } from '../../../shared/profile.ts';
import type { Engine } from '../../engine.ts';
import { keepDailyCopy } from '../../store/daily-copy.ts';
import { openDatabase } from '../../store/database.ts';
import type { Log } from '../../store/log.ts';
import { appVersion } from '../version.ts';
import { Listeners } from '../waiting.ts';
import type { AttachOptions } from './attachment.ts';
import { DamageWatch } from './damage-watch.ts';

export interface RunningEngine {
  engine: Engine;
  /** Settles when the database has turned out to be damaged, and is marked as such. */
  damaged: Promise<void>;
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
  const watch = new DamageWatch(databaseFile);
  const finding = findProfile(options, offline);
  try {
    // The practice network is slow to start, and the engine's code can load meanwhile.
    const [{ source, lease }] = await Promise.all([finding, network.profile || offline ? null : loadEngine()]);
    const profile: Profile = network.profile ?? parseProfile(source, network.name);
    const listeners = new Listeners<ApiEvent>();
    const log = watch.watching(await whenCleared(), (message) => listeners.emit({ type: 'unstored', message }));
    const { openEngine } = await loadEngine();
    const { clock } = watch;
    const parts = { database, settings, log, clock, vault };
    const engine = openEngine({ ...parts, profile, builtIn, networkKey, databaseFile, version: appVersion(), offline });
    const stopCopying = keepDailyCopy({
      file: databaseFile,
      logFile: join(options.dataDir, 'networks', 'copy.log'),
      clock,
      log,
      onDamage: () => watch.found('its daily check found a part that cannot be read'),
    });
    engine.subscribe((event) => listeners.emit(event));
    return {
      engine: {
        subscribe: (listener) => listeners.add(listener),
        call: (method, input) => engine.call(method, input).catch((error) => Promise.reject(watch.explain(error))),
        close() {
          stopCopying();
          return engine.close();
        },
      },
      damaged: watch.damaged,
      lease,
    };
  } catch (error) {
    const explained = watch.explain(error);
    watch.stopTimers();
    database.close();
    await finding.then(({ lease }) => lease?.leave()).catch(() => undefined);
    throw explained;
  }
}
