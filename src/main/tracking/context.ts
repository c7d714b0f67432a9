import type { Chains } from '../families/chains.ts';
import type { Clock } from '../net/clock.ts';
import type { ServerClocks } from '../net/server-clocks.ts';
import type { Follower } from '../providers/follower.ts';
import type { Cursors } from '../store/cursors.ts';
import type { Ledger } from '../store/ledger.ts';
import type { Log } from '../store/log.ts';

export interface TrackingContext {
  ledger: Ledger;
  cursors: Cursors;
  chains: Chains;
  /** By protocol. */
  followers: ReadonlyMap<string, Follower>;
  clock: Clock;
  serverClocks: ServerClocks;
  log: Log;
}

/** What was read from the network, ready to be written. Many are committed with one sync to disk. */
export type Write = () => void;

/** Commits what the readings that succeeded have found, and hands each failure to `onFailure`. */
export async function commitAll<T>(
  { ledger }: TrackingContext,
  items: T[],
  read: (item: T) => Promise<Write | null>,
  onFailure: (item: T, error: unknown) => void,
): Promise<void> {
  const writes = await Promise.all(
    items.map((item) =>
      read(item).catch((error: unknown) => {
        onFailure(item, error);
        return null;
      }),
    ),
  );
  if (writes.some(Boolean)) ledger.together(() => writes.forEach((write) => write?.()));
}

/** What could not be asked is tried again this soon, however old it is, so that the end of an outage is noticed. */
export const AFTER_FAILURE_MS = 30_000;

/** The older something is, the less often it is asked about: a tenth of its age, within bounds. */
export function backOff(age: number, least: number, most: number): number {
  return clamp(age / 10, least, most);
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

export function soonest(delays: Iterable<number | null>): number | null {
  let least: number | null = null;
  for (const delay of delays) if (delay !== null && (least === null || delay < least)) least = delay;
  return least;
}
