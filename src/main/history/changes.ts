import type { ApiEvent } from '../../shared/api/contract.ts';
import { present, STUCK_AFTER_MS } from '../../shared/transfer/present.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import type { Clock } from '../net/clock.ts';
import type { Ledger } from '../store/ledger.ts';

const GATHER_MS = 25;
const STUCK_CHECK_MS = 15_000;
const FRESH_MS = { balances: 10_000, tokens: 61_000 };
const POOLS_FRESH_MS = 10_000;
const BALANCES_GATHER_MS = 300;

/** Pushes what has changed, gathered so that a burst is one event. */
export class Changes {
  readonly #clock: Clock;
  readonly #listeners = new Set<(event: ApiEvent) => void>();
  /** Null for one that was removed. */
  readonly #records = new Map<string, TransferRecord | null>();
  readonly #timers = new Map<string, () => void>();
  #isClosed = false;

  constructor(ledger: Ledger, clock: Clock) {
    this.#clock = clock;
    ledger.subscribe(({ record, removed, visible }) => {
      if (visible) this.#note(record, removed);
    });
    this.#watchForStuck(ledger, clock.now());
  }

  subscribe(listener: (event: ApiEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  emit(event: ApiEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  announce(type: 'wallet' | 'health' | 'preferences' | 'contacts' | 'providers' | 'search' | 'pools'): void {
    this.#once(type, GATHER_MS, () => this.emit({ type }));
  }

  /** What was asked for goes stale. A screen that still shows it asks again; otherwise it ends here. */
  expire(type: keyof typeof FRESH_MS, chain: string): void {
    this.#once(`${type} ${chain}`, FRESH_MS[type], () => this.emit({ type, chain }));
  }

  expirePools(): void {
    this.#once('stale pools', POOLS_FRESH_MS, () => this.emit({ type: 'pools' }));
  }

  close(): void {
    this.#isClosed = true;
    for (const cancel of this.#timers.values()) cancel();
    this.#flush();
  }

  #once(key: string, ms: number, action: () => void): void {
    if (this.#isClosed || this.#timers.has(key)) return;
    const cancel = this.#clock.after(ms, () => {
      this.#timers.delete(key);
      action();
    });
    this.#timers.set(key, cancel);
  }

  #note(record: TransferRecord, removed: boolean): void {
    if (this.#listeners.size === 0) return;
    this.#records.set(record.id, removed ? null : record);
    this.#once('transfers', GATHER_MS, () => this.#flush());
    const moved = [record.mined && record.chain, record.payout && record.toChain];
    for (const chain of moved) {
      if (chain) this.#once(`moved ${chain}`, BALANCES_GATHER_MS, () => this.emit({ type: 'balances', chain }));
    }
  }

  #flush(): void {
    if (this.#records.size === 0) return;
    const now = this.#clock.now();
    const changed = [...this.#records.values()].flatMap((record) => (record ? [present(record, now)] : []));
    const removed = [...this.#records].flatMap(([id, record]) => (record ? [] : [id]));
    this.#records.clear();
    this.emit({ type: 'transfers', changed, removed });
  }

  /** Being stuck follows from the time alone, so no write announces it. */
  #watchForStuck(ledger: Ledger, since: number): void {
    this.#once('stuck', STUCK_CHECK_MS, () => {
      const now = this.#clock.now();
      const crossed = 'in_flight AND started_at > ? AND started_at <= ?';
      // A clock that was set back takes it back.
      const [from, to] = [Math.min(since, now) - STUCK_AFTER_MS, Math.max(since, now) - STUCK_AFTER_MS];
      for (const record of ledger.rows.select(crossed, from, to)) {
        if (present(record, Math.max(since, now)).stuck) this.#note(record, false);
      }
      this.#watchForStuck(ledger, now);
    });
  }
}
