import type { Clock } from '../clock.ts';
import type { Endpoint } from './endpoint.ts';

/** An endpoint that keeps reporting a lower head for this long has really gone back. */
export const SETTLE_MS = 3000;
/** How long the word of an endpoint that has fallen silent outweighs those that still answer. */
const SILENT_CLAIM_MS = 600_000;
const CONTEST_GAP_MS = 180_000;
/** A lead of more blocks than this has to be shown, not just claimed. */
const LEAP_BLOCKS = 100;

interface Sighting {
  height: number;
  at: number;
}

interface Claim {
  peak: Sighting;
  lowerSince: number | null;
  contested: { since: number; last: number } | null;
  shown: Sighting | null;
}

/** The heights that a chain's endpoints have claimed, and what follows from them. It asks nobody. */
export class Heads {
  /** Endpoints this many blocks apart are both in step with the chain. */
  readonly slack: number;
  readonly #blockMs: number;
  readonly #clock: Clock;
  readonly #claims = new Map<Endpoint, Claim>();
  /** The last head that was either compared with other endpoints or ahead of schedule. */
  #anchor: Sighting | null = null;

  constructor(blockSeconds: number, clock: Clock) {
    this.#blockMs = blockSeconds * 1000;
    this.#clock = clock;
    this.slack = Math.max(2, Math.ceil(2 / blockSeconds));
  }

  get cold(): boolean {
    return this.#anchor === null;
  }

  report(endpoint: Endpoint, height: number, askedAt: number): void {
    const at = this.#clock.now();
    endpoint.health.height = height;
    const claim = this.#claims.get(endpoint);
    const settled = at - (claim?.lowerSince ?? at) >= SETTLE_MS;
    if (!claim || height >= claim.peak.height || settled) {
      const shown = claim?.shown ?? null;
      this.#claims.set(endpoint, { peak: { height, at }, lowerSince: null, contested: null, shown });
    } else if (askedAt >= claim.peak.at || at < claim.peak.at) {
      // Otherwise this answer was merely overtaken by a later one.
      claim.lowerSince = Math.min(claim.lowerSince ?? at, at);
    }
    for (const [other, rival] of this.#claims) {
      if (rival.peak.height <= height || other === endpoint) continue;
      // Time in which nobody was asked, as during sleep, is not silence.
      const since =
        rival.contested && Math.abs(at - rival.contested.last) < CONTEST_GAP_MS ? rival.contested.since : at;
      rival.contested = { since, last: at };
      if (at - since >= SILENT_CLAIM_MS) this.forget(other);
    }
  }

  forget(endpoint: Endpoint): void {
    this.#claims.delete(endpoint);
  }

  /** The highest head that some endpoint stands by. */
  top(except?: Endpoint): number {
    let top = 0;
    for (const [endpoint, { peak }] of this.#claims) if (endpoint !== except) top = Math.max(top, peak.height);
    return top;
  }

  /** How many blocks an answer is behind, given the top and the time when it was asked for. */
  lag(endpoint: Endpoint, height: number, asked: Sighting): number {
    const knownBefore = Math.min(asked.height, this.top());
    if (height < knownBefore) return knownBefore - height;
    const others = this.top(endpoint);
    return others > this.#project({ height, at: asked.at }) + this.slack ? others - height : 0;
  }

  /** False when the chain should be further on by now: either it is slow, or this endpoint is. */
  onSchedule(height: number): boolean {
    return this.#anchor !== null && height + this.slack >= this.#project(this.#anchor);
  }

  accept(height: number, compared: boolean): void {
    const at = this.#clock.now();
    if (compared || !this.#anchor || at < this.#anchor.at || height > this.#project(this.#anchor)) {
      this.#anchor = { height, at };
    }
  }

  /** The claims that are far ahead of some other evidence and have not been shown to be true. */
  leaps(): { endpoint: Endpoint; height: number }[] {
    const evidence = [...this.#claims.values()].map(({ peak }) => peak).concat(this.#anchor ?? []);
    const lowest = Math.min(...evidence.map((sighting) => this.#project(sighting)));
    return [...this.#claims]
      .filter(([, { peak, shown }]) => peak.height > Math.max(lowest, shown ? this.#project(shown) : 0) + LEAP_BLOCKS)
      .map(([endpoint, { peak }]) => ({ endpoint, height: peak.height }));
  }

  shown(endpoint: Endpoint, height: number): void {
    const claim = this.#claims.get(endpoint);
    if (claim) claim.shown = { height, at: this.#clock.now() };
  }

  #project({ height, at }: Sighting): number {
    return height + Math.max(0, this.#clock.now() - at) / this.#blockMs;
  }
}
