import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Clock } from '../../src/main/net/clock.ts';

/** A clock that moves only when a test moves it. */
export class FakeClock implements Clock {
  readonly #timers = new Set<{ due: number; action: () => void }>();
  #elapsed = 0;
  #epoch: number;

  constructor(now = Date.UTC(2026, 0, 1)) {
    this.#epoch = now;
  }

  /** How many timers are waiting. */
  get pending(): number {
    return this.#timers.size;
  }

  now(): number {
    return this.#epoch + this.#elapsed;
  }

  elapsed(): number {
    return this.#elapsed;
  }

  after(ms: number, action: () => void): () => void {
    const timer = { due: this.#elapsed + Math.max(0, ms), action };
    this.#timers.add(timer);
    return () => void this.#timers.delete(timer);
  }

  /** Runs the timers that fall due, in order, and lets promises settle after each. It does not wait for real I/O. */
  async advance(ms: number): Promise<void> {
    const end = this.#elapsed + ms;
    for (;;) {
      await setImmediate();
      const [next] = [...this.#timers].filter(({ due }) => due <= end).sort((a, b) => a.due - b.due);
      if (!next) break;
      this.#timers.delete(next);
      this.#elapsed = Math.max(this.#elapsed, next.due);
      next.action();
    }
    this.#elapsed = Math.max(this.#elapsed, end);
  }

  /** Changes the time of day without running timers, as sleep or a person setting the clock does. */
  jump(ms: number): void {
    this.#epoch += ms;
  }

  /** Advances in steps, with a moment for real I/O between them, until `work` settles. */
  async advanceUntil<T>(work: Promise<T>, stepMs = 100): Promise<T> {
    const settled = Promise.allSettled([work]);
    while (!(await Promise.race([settled, setTimeout(10, false)]))) await this.advance(stepMs);
    return work;
  }
}
