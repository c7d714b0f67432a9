import type { Clock } from './clock.ts';
import { isLoopback } from './url.ts';

const PUBLIC = { burst: 20, perSecond: 10 };
const LOOPBACK = { burst: 20_000, perSecond: 10_000 };
/** Hosts that allow less without a key. A burst and the refill together stay within the host's window. */
const STRICTER = [
  // 40 calls of one method in 10 s.
  { hosts: /^api\.[\w-]+\.solana\.com$/, burst: 10, perSecond: 3 },
  // 3 a second, and then it refuses all for a while.
  { hosts: /\.trongrid\.io$/, burst: 1, perSecond: 2 },
];

function budgetOf(url: URL) {
  return isLoopback(url) ? LOOPBACK : (STRICTER.find(({ hosts }) => hosts.test(url.hostname)) ?? PUBLIC);
}

/** A token bucket per host. One operator often serves many chains from one host, so all pools share it. */
export class HostBudgets {
  readonly #clock: Clock;
  readonly #buckets = new Map<string, { tokens: number; at: number }>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Spends one request and returns 0, or spends nothing and returns the milliseconds until one is free. */
  take(url: string): number {
    const parsed = URL.parse(url);
    if (!parsed) return 0;
    const { burst, perSecond } = budgetOf(parsed);
    const now = this.#clock.now();
    const last = this.#buckets.get(parsed.host) ?? { tokens: burst, at: now };
    const tokens = Math.min(burst, last.tokens + (Math.max(0, now - last.at) * perSecond) / 1000);
    this.#buckets.set(parsed.host, { tokens: tokens >= 1 ? tokens - 1 : tokens, at: now });
    return tokens >= 1 ? 0 : Math.ceil(((1 - tokens) * 1000) / perSecond);
  }
}
