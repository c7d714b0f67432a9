import type { Change } from '../../shared/transfer/advance.ts';
import {
  awaitsDeposit,
  CLOCK_TOLERANCE_MS,
  type Report,
  startedAt,
  type TransferRecord,
} from '../../shared/transfer/record.ts';
import { timeLeft } from '../net/clock.ts';
import type { StatusSource } from '../providers/follower.ts';
import { AFTER_FAILURE_MS, backOff, soonest, type TrackingContext } from './context.ts';
import { attachDeposit } from './deposits.ts';
import { Loop } from './loop.ts';

const FRESH_MS = 3000;
const SLOWEST_MS = 10 * 60_000;
/** For a failure that an operator can mend, and a "done" that the chain has not borne out. */
const SETTLED_MS = 30_000;
const MOST_AT_ONCE = 4;
/** Every fourth call goes to whoever has waited longest, so that the old are not starved by the young. */
const OLDEST_TURN = 4;
/** An operator may take this long to list what it has just registered. */
const REGISTER_AGAIN_MS = 30_000;

interface Asked {
  id: string;
  startedAt: number;
  isSettled: boolean;
  askedAt: number;
}

/** Asks one provider's server about its transfers, within one budget: what is on screen first, then what is young. */
export class StatusScheduler {
  readonly #context: TrackingContext;
  readonly #server: StatusSource;
  readonly #isOnScreen: (id: string) => boolean;
  readonly #transfers = new Map<string, Asked>();
  readonly #asking = new Map<string, Promise<void>>();
  readonly #unanswered = new Set<string>();
  readonly #loop: Loop;
  #calledAt = 0;
  #calls = 0;
  #isFailing = false;

  constructor(context: TrackingContext, server: StatusSource, isOnScreen: (id: string) => boolean) {
    this.#context = context;
    this.#server = server;
    this.#isOnScreen = isOnScreen;
    this.#loop = new Loop(context.clock, { delay: () => this.#delay(), step: () => this.#step() });
  }

  update(record: TransferRecord, needsStatus: boolean): void {
    const { id, report } = record;
    if (!needsStatus) {
      this.#transfers.delete(id);
      return void this.#unanswered.delete(id);
    }
    const isSettled =
      report?.phase === 'failed' ||
      report?.phase === 'done' ||
      report?.phase === 'expired' ||
      (report?.phase === 'refunding' && report.byChain === true);
    this.#transfers.set(id, {
      id,
      startedAt: startedAt(record),
      isSettled,
      askedAt: this.#transfers.get(id)?.askedAt ?? 0,
    });
    this.#loop.poke();
  }

  screenChanged(): void {
    this.#loop.poke();
  }

  async stop(): Promise<void> {
    await this.#loop.stop();
    await Promise.all(this.#asking.values());
  }

  #delayOf({ id, startedAt, isSettled, askedAt }: Asked, now: number): number | null {
    if (this.#asking.has(id)) return null;
    const slowest = this.#unanswered.has(id) ? AFTER_FAILURE_MS : SLOWEST_MS;
    const usual = backOff(now - startedAt, isSettled ? SETTLED_MS : FRESH_MS, slowest);
    return timeLeft(now, askedAt, this.#isOnScreen(id) ? FRESH_MS : usual);
  }

  #delay(): number | null {
    if (this.#transfers.size === 0 || this.#asking.size >= MOST_AT_ONCE) return null;
    const now = this.#context.clock.now();
    const gap = timeLeft(now, this.#calledAt, this.#isFailing ? FRESH_MS : 1000 / this.#server.statusCallsPerSecond);
    return gap > 0 ? gap : soonest(this.#transfers.values().map((asked) => this.#delayOf(asked, now)));
  }

  #next(now: number): Asked | undefined {
    const isOldestTurn = this.#calls % OLDEST_TURN === OLDEST_TURN - 1;
    const rank = ({ id, startedAt, askedAt }: Asked) => {
      if (isOldestTurn) return -askedAt;
      // Among those on screen, whoever has waited longest; any of them comes before the youngest of the rest.
      return this.#isOnScreen(id) ? 3 * now - askedAt : startedAt;
    };
    let best: Asked | undefined;
    for (const asked of this.#transfers.values()) {
      if (this.#delayOf(asked, now) === 0 && (!best || rank(asked) > rank(best))) best = asked;
    }
    return best;
  }

  #step(): void {
    const now = this.#context.clock.now();
    const asked = this.#next(now);
    if (!asked) return;
    asked.askedAt = now;
    this.#calledAt = now;
    this.#calls += 1;
    const asking = this.#ask(asked.id).finally(() => {
      this.#asking.delete(asked.id);
      this.#loop.poke();
    });
    this.#asking.set(asked.id, asking);
  }

  async #ask(id: string): Promise<void> {
    const { ledger, log } = this.#context;
    this.#unanswered.delete(id);
    try {
      const asked = ledger.require(id);
      const report = await this.#server.status(asked);
      const record = ledger.rows.get(id);
      const change = record?.hash === asked.hash ? this.#changeFor(record, report) : null;
      if (change) ledger.apply(id, change);
      this.#isFailing = false;
      if (report?.depositHash && record && awaitsDeposit(record)) {
        await attachDeposit(this.#context, id, report.depositHash).catch((error: unknown) =>
          log.warn({ transfer: id, err: error }, 'The deposit that a provider names is not on chain'),
        );
      }
    } catch (error) {
      if (!this.#isFailing) log.warn({ transfer: id, err: error }, 'A status could not be read');
      this.#isFailing = true;
      if (this.#transfers.has(id)) this.#unanswered.add(id);
    }
  }

  #changeFor({ protocol, toChain, registration, payout }: TransferRecord, report: Report | null): Change | null {
    const { chains, clock, serverClocks } = this.#context;
    if (report) {
      // Only this computer's clock can have ended the wait for a deposit that the provider is still waiting for.
      const isInDoubt = report.phase === 'waiting' && (serverClocks.error(protocol) ?? Infinity) > CLOCK_TOLERANCE_MS;
      const final = report.final && !isInDoubt;
      return { type: 'reported', report: { ...report, final, onlyWitness: !chains.canRead(toChain ?? '') } };
    }
    // The server does not know it: it was made elsewhere and never registered, or the server has lost it.
    const isForgotten =
      registration?.state === 'done' && timeLeft(clock.now(), registration.since, REGISTER_AGAIN_MS) === 0;
    return this.#server.register && !payout && (!registration || isForgotten)
      ? { type: 'registration', state: 'pending', reason: null }
      : null;
  }
}
