import { messageOf } from '../../shared/errors.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import { timeLeft } from '../net/clock.ts';
import type { StatusSource } from '../providers/follower.ts';
import { soonest, type TrackingContext } from './context.ts';
import { Loop } from './loop.ts';

const FIRST_RETRY_MS = 3000;
const QUICK_RETRIES_MS = 30_000;
const SLOWEST_MS = 60_000;
const GAP_MS = 50;
/** A server that is down gets this much rest between two tries, however many transfers wait. */
const FAILING_GAP_MS = 500;
const MOST_AT_ONCE = 4;

/** The wait after a failed try: 3 s, then a second for 30 s, then doubling up to a minute. */
function retryDelay(sinceQueued: number): number {
  if (sinceQueued < FIRST_RETRY_MS) return FIRST_RETRY_MS - Math.max(0, sinceQueued);
  return Math.min(SLOWEST_MS, Math.max(1000, sinceQueued - FIRST_RETRY_MS - QUICK_RETRIES_MS));
}

type Register = NonNullable<StatusSource['register']>;

interface Queued {
  id: string;
  since: number;
  triedAt: number;
}

/** Tells one provider's server about transfers. The queue is the records' own `registration`, so it outlasts restarts. */
export class Registrar {
  readonly #context: TrackingContext;
  readonly #register: Register;
  readonly #queue = new Map<string, Queued>();
  readonly #trying = new Map<string, Promise<void>>();
  readonly #loop: Loop;
  #calledAt = 0;
  #isFailing = false;

  constructor(context: TrackingContext, register: Register) {
    this.#context = context;
    this.#register = register;
    this.#loop = new Loop(context.clock, { delay: () => this.#delay(), step: () => this.#step() });
  }

  update({ id, registration }: TransferRecord, needsRegistration: boolean): void {
    if (!needsRegistration || !registration) return void this.#queue.delete(id);
    if (this.#queue.get(id)?.since !== registration.since)
      this.#queue.set(id, { id, since: registration.since, triedAt: 0 });
    this.#loop.poke();
  }

  /** What has only just been queued still gets its first try, as a command may end right after sending. */
  async stop(): Promise<void> {
    await this.#loop.stop();
    const now = this.#context.clock.now();
    const isNew = ({ triedAt, since }: Queued) => triedAt === 0 && timeLeft(now, since, FIRST_RETRY_MS) > 0;
    for (const queued of this.#queue.values().filter(isNew).take(MOST_AT_ONCE)) this.#start(queued);
    await Promise.all(this.#trying.values());
  }

  #delayOf({ id, since, triedAt }: Queued, now: number): number | null {
    if (this.#trying.has(id)) return null;
    return triedAt === 0 ? 0 : timeLeft(now, triedAt, retryDelay(triedAt - since));
  }

  #delay(): number | null {
    if (this.#trying.size >= MOST_AT_ONCE) return null;
    const now = this.#context.clock.now();
    const delay = soonest(this.#queue.values().map((queued) => this.#delayOf(queued, now)));
    return delay === null
      ? null
      : Math.max(delay, timeLeft(now, this.#calledAt, this.#isFailing ? FAILING_GAP_MS : GAP_MS));
  }

  #step(): void {
    const now = this.#context.clock.now();
    let next: Queued | undefined;
    for (const queued of this.#queue.values()) {
      if (this.#delayOf(queued, now) === 0 && queued.triedAt <= (next?.triedAt ?? Infinity)) next = queued;
    }
    if (next) this.#start(next);
  }

  #start(queued: Queued): void {
    queued.triedAt = this.#calledAt = this.#context.clock.now();
    const trying = this.#try(queued.id)
      .catch((error: unknown) =>
        this.#context.log.error({ transfer: queued.id, err: error }, 'A registration was not stored'),
      )
      .finally(() => {
        this.#trying.delete(queued.id);
        this.#loop.poke();
      });
    this.#trying.set(queued.id, trying);
  }

  async #try(id: string): Promise<void> {
    const { ledger } = this.#context;
    const record = ledger.require(id);
    const answer = await this.#register(record).catch((error: unknown) => ({ failure: messageOf(error) }));
    this.#isFailing = 'failure' in answer;
    const current = ledger.rows.get(id);
    if (current?.hash !== record.hash || current.registration?.state !== 'pending') return;
    if ('failure' in answer)
      return ledger.apply(id, { type: 'registration', state: 'pending', reason: answer.failure });
    // A server cannot judge a transaction that was not mined when it was asked.
    if (answer.refusal !== null && !record.mined) return;
    ledger.apply(id, {
      type: 'registration',
      state: answer.refusal === null ? 'done' : 'refused',
      reason: answer.refusal,
    });
  }
}
