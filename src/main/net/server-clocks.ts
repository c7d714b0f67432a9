import type { Clock } from './clock.ts';
import type { Http } from './http.ts';
import { hostOf } from './url.ts';

/** The time of day and the running time part by more than this only through a jump or a sleep. */
const JUMP_MS = 2000;
/** A Date header is cut to whole seconds. Rounding it up errs towards a deadline having passed. */
const ROUNDING_MS = 1000;
const LAST_TIME = Date.UTC(2100, 0);

interface Reading {
  /** What the server's clock showed, less the running time at that moment. */
  lead: number;
  /** The same for this computer's clock. */
  ownLead: number;
}

/**
 * What time the servers say it is, from the Date headers of answers that come anyway. This computer's clock may be
 * wrong, and a deposit address dies by its provider's.
 */
export class ServerClocks {
  readonly #clock: Clock;
  readonly #serverOf: (protocol: string) => string | undefined;
  readonly #readings = new Map<string, Reading>();

  /** `serverOf` answers the URL of a protocol's server. */
  constructor(clock: Clock, serverOf: (protocol: string) => string | undefined = () => undefined) {
    this.#clock = clock;
    this.#serverOf = serverOf;
  }

  /** The same client, whose answers are also read for the time. */
  listeningTo(http: Http): Http {
    return {
      close: () => http.close(),
      request: async (request) => {
        const ownLead = this.#ownLead();
        const answer = await http.request(request);
        // Some caches pass on the date of the answer that they stored, and others write their own.
        if (Number(answer.headers.age ?? 0) !== 0) return answer;
        const time = Date.parse(answer.headers.date ?? '');
        const reading = { lead: time + ROUNDING_MS - this.#clock.elapsed(), ownLead };
        if (time > 0 && time < LAST_TIME && this.#isCurrent(reading)) this.#readings.set(hostOf(request.url), reading);
        return answer;
      },
    };
  }

  /**
   * How far this computer's clock is ahead: of the protocol's own server, or else of most servers. Null if too few have
   * answered since the last jump or sleep.
   */
  error(protocol: string | null = null): number | null {
    const errorBy = ({ lead, ownLead }: Reading) => Math.round(ownLead - lead);
    const own = this.#readingOf(protocol);
    if (own && this.#isCurrent(own)) return errorBy(own);
    const errors = [...this.#readings.values()].filter((reading) => this.#isCurrent(reading)).map(errorBy);
    if (errors.length < 2) return null;
    // This computer has a vote and wins a tie, so no single server sets the time.
    const votes = [0, ...errors].sort((left, right) => left - right);
    const [lower = 0, upper = lower] = votes.slice(Math.floor(errors.length / 2), Math.ceil(errors.length / 2) + 1);
    return Math.abs(lower) < Math.abs(upper) ? lower : upper;
  }

  /** The time by most servers, or else by this computer. */
  now(): number {
    return this.#clock.now() - (this.error() ?? 0);
  }

  /** The latest that any witness makes it. A reading from before a jump or a sleep still tells what time it is at least. */
  latest(protocol: string | null): number {
    const carriedOn = (this.#readingOf(protocol)?.lead ?? -Infinity) + this.#clock.elapsed();
    return Math.max(carriedOn, this.#clock.now() - Math.min(0, this.error(protocol) ?? 0));
  }

  /** Answers the running time since now, plus any sleep that two servers' clocks have shown since. */
  stopwatch(): () => number {
    const start = this.#clock.elapsed();
    const before = [...this.#readings];
    return () => {
      const leaps = before.map(([host, { lead }]) => (this.#readings.get(host)?.lead ?? lead) - lead);
      const [, confirmed = 0] = leaps.sort((left, right) => right - left);
      return this.#clock.elapsed() - start + Math.max(0, confirmed);
    };
  }

  #readingOf(protocol: string | null): Reading | undefined {
    const url = protocol === null ? undefined : this.#serverOf(protocol);
    return url === undefined ? undefined : this.#readings.get(hostOf(url));
  }

  #ownLead(): number {
    return this.#clock.now() - this.#clock.elapsed();
  }

  #isCurrent({ ownLead }: Reading): boolean {
    return Math.abs(this.#ownLead() - ownLead) < JUMP_MS;
  }
}
