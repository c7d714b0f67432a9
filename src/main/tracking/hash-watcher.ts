import type { Chain } from '../../shared/chains/chain.ts';
import type { Side } from '../../shared/transfer/advance.ts';
import type { Needs } from '../../shared/transfer/needs.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import type { Fate, Sought } from '../families/fate.ts';
import { timeLeft } from '../net/clock.ts';
import { AFTER_FAILURE_MS, backOff, clamp, commitAll, soonest, type TrackingContext, type Write } from './context.ts';
import { namedPayout } from './crediting.ts';
import { readPayoutFate, readSourceFate } from './fates.ts';
import { Loop } from './loop.ts';

/** With the gap after a full step, this caps what a chain costs, however many transfers wait. */
const LOOKS_PER_STEP = 20;
const SHORTEST_GAP_MS = 50;
const SLOWEST_MS = 10 * 60_000;

interface Watched {
  id: string;
  side: Side;
  sought: Sought;
  /** What was last known of it. Each change makes it young again. */
  phase: string;
  since: number;
  askedAt: number;
  isUnanswered: boolean;
  createdAt: number;
  lastFate: Fate['state'] | null;
}

/** Does all the tracking of a chain that is followed by hashes. It sleeps while there is none. */
export class HashWatcher {
  readonly #context: TrackingContext;
  readonly #chain: Chain;
  readonly #look: (sought: Sought) => Promise<Fate>;
  readonly #watched = new Map<string, Watched>();
  readonly #loop: Loop;
  readonly #quickestMs: number;
  #rest = { since: 0, ms: 0 };
  #isFailing = false;

  constructor(context: TrackingContext, chainId: string, look: (sought: Sought) => Promise<Fate>) {
    this.#context = context;
    this.#chain = context.chains.get(chainId);
    this.#look = look;
    this.#quickestMs = clamp(this.#chain.blockSeconds * 500, 500, 15_000);
    this.#loop = new Loop(context.clock, { delay: () => this.#delay(), step: () => this.#step() });
  }

  /** `needs` is null for a record that was removed. */
  update(record: TransferRecord, needs: Needs | null): void {
    const { hash, sender, payout, position } = record;
    const expiry = record.sought?.expiry ?? null;
    // The first record of a transaction stands for all of them.
    const isSource = record.chain === this.#chain.id && position === 0 && (needs?.source || needs?.sourceAnchor);
    const isSought = isSource && (hash !== null || expiry !== null);
    this.#watch(
      record,
      'source',
      isSought ? { hash, sender, expiry } : null,
      `${record.lookup} ${record.mined?.depth}`,
    );

    const isDestination = record.toChain === this.#chain.id && (needs?.arrival || needs?.payoutAnchor);
    const paidIn = isDestination ? (payout?.hash ?? namedPayout(this.#context, this.#chain, record)) : null;
    const sought = paidIn === null ? null : { hash: paidIn, sender: null, expiry: null };
    this.#watch(record, 'destination', sought, `${record.report?.phase} ${payout?.depth}`);
    this.#loop.poke();
  }

  stop(): Promise<void> {
    return this.#loop.stop();
  }

  #watch({ id, createdAt }: TransferRecord, side: Side, sought: Sought | null, phase: string): void {
    const key = `${side} ${id}`;
    if (!sought) return void this.#watched.delete(key);
    const known = this.#watched.get(key);
    const before = known?.sought.hash === sought.hash ? known : undefined;
    const since = before?.phase === phase ? before.since : this.#context.clock.now();
    this.#watched.set(
      key,
      Object.assign(before ?? { askedAt: 0, isUnanswered: false, lastFate: null }, {
        id,
        side,
        sought,
        phase,
        since,
        createdAt,
      }),
    );
  }

  #delayOf({ since, askedAt, isUnanswered }: Watched, now: number): number {
    const slowest = isUnanswered ? AFTER_FAILURE_MS : SLOWEST_MS;
    return timeLeft(now, askedAt, backOff(now - since, this.#quickestMs, slowest));
  }

  #delay(): number | null {
    const now = this.#context.clock.now();
    const delay = soonest(this.#watched.values().map((watched) => this.#delayOf(watched, now)));
    return delay === null ? null : Math.max(delay, timeLeft(now, this.#rest.since, this.#rest.ms));
  }

  async #step(): Promise<void> {
    const { clock, log } = this.#context;
    const now = clock.now();
    const due = [...this.#watched.values()].filter((watched) => this.#delayOf(watched, now) === 0);
    // Half go to the newest, and half to those that have waited longest, so that neither starves the other.
    const newest = due.sort((left, right) => right.createdAt - left.createdAt).splice(0, LOOKS_PER_STEP / 2);
    const looks = [...newest, ...due.sort((left, right) => left.askedAt - right.askedAt).slice(0, LOOKS_PER_STEP / 2)];
    for (const watched of looks) watched.askedAt = now;

    const errors: unknown[] = [];
    const onFailure = (_watched: unknown, error: unknown) => void errors.push(error);
    await commitAll(this.#context, looks, (watched) => this.#read(watched), onFailure).catch((error) =>
      onFailure(null, error),
    );
    if (errors.length > 0 && !this.#isFailing)
      log.warn({ chain: this.#chain.id, err: errors[0] }, 'A chain could not be followed');
    this.#isFailing = errors.length > 0;
    const isFull = looks.length === LOOKS_PER_STEP || errors.length === looks.length;
    this.#rest = { since: clock.now(), ms: isFull ? Math.max(2000, this.#quickestMs) : SHORTEST_GAP_MS };
  }

  async #read(watched: Watched): Promise<Write | null> {
    const { id, side, sought } = watched;
    watched.isUnanswered = true;
    const fate = await this.#look(sought);
    watched.isUnanswered = false;
    const answer = { id, hash: sought.hash, fate, isRepeated: fate.state === watched.lastFate };
    watched.lastFate = fate.state;
    return (side === 'source' ? readSourceFate : readPayoutFate)(this.#context, answer);
  }
}
