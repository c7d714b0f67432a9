import { z } from 'zod';
import { appPreferences, networkPreferences, preferences } from '../../../shared/api/preferences.ts';
import { serviceUrl } from '../../../shared/profile.ts';
import { checkShape, validFields } from '../../../shared/shape.ts';
import type { HistoryParts } from '../parts.ts';

type Values = Record<string, unknown>;

const urls = z.array(serviceUrl).min(1).max(20);
const union = (own: string[] = [], given: string[] = []) => [...new Set([...own, ...given])];

function validIn(shape: Record<string, z.ZodType>, given: Values) {
  return preferences.partial().parse(validFields(shape, given));
}

/** Takes the preferences that were never set here. Answers how many. */
export function restoreAppPreferences(parts: HistoryParts, given: Values): number {
  const stored = parts.settings.read().preferences;
  // Starting at login is about one computer.
  const { startAtLogin: _startAtLogin, ...valid } = validIn(appPreferences.shape, given);
  const unset = Object.entries(valid).filter(([name]) => stored[name] === undefined);
  if (unset.length > 0) parts.preferences.set(Object.fromEntries(unset));
  return unset.length;
}

/** Adds the stars, and the endpoints of chains that have none of the user's. Answers how many. */
export function restoreNetworkSettings(parts: HistoryParts, given: { preferences: Values; endpoints: Values }): number {
  const { chains, endpoints } = parts;
  const own = parts.preferences.get();
  const valid = validIn(networkPreferences.shape, given.preferences);
  const tokens = Object.entries(valid.starredTokens ?? {}).filter(([chain]) =>
    chains.all.some(({ id }) => id === chain),
  );
  const stars = validIn(networkPreferences.shape, {
    starredChains: union(own.starredChains, valid.starredChains),
    starredTokens: {
      ...own.starredTokens,
      ...Object.fromEntries(tokens.map(([chain, keys]) => [chain, union(own.starredTokens[chain], keys)])),
    },
  });
  const count = ({ starredChains, starredTokens }: typeof own) =>
    starredChains.length + Object.values(starredTokens).flat().length;
  let added = count(parts.preferences.set(stars)) - count(own);

  for (const chain of chains.all) {
    const restored = checkShape(urls, given.endpoints[chain.id]).data;
    if (!restored || endpoints.of(chain.id)) continue;
    endpoints.set(chain.id, restored);
    chains.opened(chain.id)?.endpoints.replace(chains.endpointsOf(chain));
    parts.tracker?.reload();
    added += 1;
  }
  return added;
}
