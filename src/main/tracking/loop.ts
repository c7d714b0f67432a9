import type { Clock } from '../net/clock.ts';

/** Timers stand still during a sleep, so a longer wait is worked out again this often. */
const LONGEST_TIMER_MS = 15_000;

export interface Job {
  /** Milliseconds until the next step, or null while there is nothing to do. */
  delay(): number | null;
  /** It must not throw. */
  step(): Promise<void> | void;
}

/** Runs a job's steps one after another, and holds no timer while the job is idle. */
export class Loop {
  readonly #clock: Clock;
  readonly #job: Job;
  #cancel: (() => void) | null = null;
  #running: Promise<void> | null = null;
  #isPoked = false;
  #isStopped = false;

  constructor(clock: Clock, job: Job) {
    this.#clock = clock;
    this.#job = job;
  }

  /** The job's work has changed. However often this is called in one turn, the delay is worked out once. */
  poke(): void {
    if (this.#isPoked) return;
    this.#isPoked = true;
    queueMicrotask(() => {
      this.#isPoked = false;
      this.#schedule();
    });
  }

  /** Resolves when the step under way has ended. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    this.#cancel?.();
    await this.#running;
  }

  #schedule(): void {
    if (this.#running || this.#isStopped) return;
    this.#cancel?.();
    const delay = this.#job.delay();
    if (delay === null) this.#cancel = null;
    else if (delay > LONGEST_TIMER_MS) this.#cancel = this.#clock.after(LONGEST_TIMER_MS, () => this.#schedule());
    else this.#cancel = this.#clock.after(delay, () => this.#run());
  }

  #run(): void {
    this.#running = Promise.resolve(this.#job.step()).finally(() => {
      this.#running = null;
      this.#schedule();
    });
  }
}
