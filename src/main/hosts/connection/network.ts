import { createHash } from 'node:crypto';
import { dirname, join, resolve } from 'node:path';
import { builtInProfile } from '../../../shared/chains/built-in-profiles.ts';
import { CATALOGUE } from '../../../shared/chains/catalogue.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { CausewayError, hasCode, messageOf } from '../../../shared/errors.ts';
import { type Profile, parseProfile } from '../../../shared/profile.ts';
import type { Settings } from '../../store/settings.ts';
import { readTextFile } from '../text-file.ts';

export interface Network {
  /** What chooses it again: a built-in name, or a profile's absolute path. */
  choice: string;
  name: string;
  /** Names its database and its settings. */
  key: string;
  builtIn: boolean;
  /** Null for the built-in practice network, whose profile is known only once it runs. */
  profile: Profile | null;
  /** Equal for equal profiles, wherever their files lie and however they are laid out. */
  fingerprint: string;
  databaseFile: string;
  lockFile: string;
  /** Where the engine that holds the lock says how to reach it. */
  ownerFile: string;
}

function readProfile(path: string): Profile {
  let json: unknown;
  try {
    json = JSON.parse(readTextFile(path));
  } catch (error) {
    const message =
      error instanceof SyntaxError
        ? `The network profile ${path} is not valid JSON: ${error.message}.`
        : `${messageOf(error)} --network takes practice, mainnet, testnet or the path of a network profile.`;
    throw new CausewayError('invalidProfile', message, { cause: error });
  }
  return parseProfile(json, path);
}

export function fingerprintOf(profile: Profile): string {
  const sorted = (_key: string, value: unknown) =>
    value === null || typeof value !== 'object' || Array.isArray(value)
      ? value
      : Object.fromEntries(Object.entries(value).sort(([left], [right]) => (left < right ? -1 : 1)));
  return createHash('sha256').update(JSON.stringify(profile, sorted)).digest('hex');
}

export function mainnetIn({ chains }: Profile): Chain | undefined {
  return chains.map(({ id }) => CATALOGUE.get(id)).find((chain) => chain && !chain.testnet);
}

/** Holds the profiles of operators that were added by their address. */
export const addedOperatorsFolder = (dataDir: string) => resolve(dataDir, 'added-operators');

export function resolveNetwork(choice: string, dataDir: string): Network {
  const filed = (key: string) => {
    const base = join(dataDir, 'networks', key);
    return { key, databaseFile: `${base}.sqlite`, lockFile: `${base}.lock`, ownerFile: `${base}.owner.json` };
  };
  if (choice === 'practice' || choice === 'mainnet' || choice === 'testnet') {
    const profile = choice === 'practice' ? null : parseProfile(builtInProfile(choice), choice);
    return { choice, name: choice, builtIn: true, profile, fingerprint: choice, ...filed(choice) };
  }
  const path = resolve(choice);
  const profile = readProfile(path);
  const { name } = profile;
  // A server chose this name, and must not get the history of one of the user's own profiles by it.
  const kind = dirname(path) === addedOperatorsFolder(dataDir) ? 'added' : 'custom';
  return {
    choice: path,
    name,
    builtIn: false,
    profile,
    fingerprint: fingerprintOf(profile),
    ...filed(`${kind}/${name}`),
  };
}

export function lastNetwork(settings: Settings, dataDir: string): Network {
  const { network } = settings.read();
  try {
    return resolveNetwork(network, dataDir);
  } catch (error) {
    if (!hasCode(error, 'invalidProfile')) throw error;
    throw new CausewayError(error.code, `The network last chosen in the app cannot be opened. ${error.message}`);
  }
}
