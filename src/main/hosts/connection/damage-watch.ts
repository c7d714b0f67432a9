import { damageIn } from '../../../shared/damage.ts';
import { hasCode, messageOf } from '../../../shared/errors.ts';
import { type Clock, systemClock } from '../../net/clock.ts';
import { asStorageError } from '../../store/faults.ts';
import type { Log } from '../../store/log.ts';
import { markDamaged } from '../../store/soundness.ts';

const TELL_EVERY_MS = 30_000;

/** Notices damage wherever an engine meets it: in a call, in a timer, or in background work, which logs its failures. */
export class DamageWatch {
  readonly #file: string;
  readonly #marked = Promise.withResolvers<void>();
  readonly damaged = this.#marked.promise;
  #isDamaged = false;
  #hasTimers = true;
  #toldAt = Number.NEGATIVE_INFINITY;

  readonly clock: Clock = {
    ...systemClock,
    after: (ms, action) =>
      systemClock.after(ms, () => {
        try {
          if (this.#hasTimers) action();
        } catch (error) {
          if (!damageIn(this.explain(error))) throw error;
        }
      }),
  };

  constructor(file: string) {
    this.#file = file;
  }

  /** A full disk takes the log too, so `tell` gets what else keeps background work from the database. */
  watching(log: Log, tell: (message: string) => void): Log {
    const at = (level: keyof Log) => (details: { err?: unknown }, message: string) => {
      log[level](details, message);
      const error = this.explain(details.err);
      if (!hasCode(error, 'storage') || damageIn(error) || performance.now() - this.#toldAt < TELL_EVERY_MS) return;
      this.#toldAt = performance.now();
      tell(error.message);
    };
    return { info: at('info'), warn: at('warn'), error: at('error') };
  }

  /** The error as people should get it. */
  explain(error: unknown): unknown {
    const file = this.#file;
    const explained = asStorageError(error, file);
    if (damageIn(explained)?.file === file) this.found(reasonOf(explained));
    return explained;
  }

  found(reason: string): void {
    if (this.#isDamaged) return;
    try {
      markDamaged(this.#file, reason);
      this.#isDamaged = true;
      this.#marked.resolve();
    } catch {
      // Without the mark the next engine would open it again, so this one may as well go on.
    }
  }

  /** For an engine that failed halfway through its start, and so cannot be closed. */
  stopTimers(): void {
    this.#hasTimers = false;
  }
}

const reasonOf = (error: unknown) => messageOf((error as Error).cause ?? 'a part of it cannot be read');
