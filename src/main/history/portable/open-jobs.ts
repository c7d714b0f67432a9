import { randomUUID } from 'node:crypto';
import { CausewayError } from '../../../shared/errors.ts';

interface Options<Job> {
  /** A window that was closed never ends its job, so the one that has waited longest gives way. */
  most: number;
  /** Says what to do about a job that is not open. */
  gone: string;
  release?: (job: Job) => void;
}

/** Exports, imports, backups or restores that callers drive a step at a time. */
export class OpenJobs<Job extends object> {
  readonly #options: Options<Job>;
  readonly #jobs = new Map<string, Job>();
  readonly #busy = new WeakSet<Job>();

  constructor(options: Options<Job>) {
    this.#options = options;
  }

  open(job: Job): string {
    const id = randomUUID();
    this.#jobs.set(id, job);
    const [oldest = id] = this.#jobs.keys();
    if (this.#jobs.size > this.#options.most) this.close(oldest);
    return id;
  }

  /** Two steps never mix. One that throws ends the job, as going on would leave a gap. */
  async step<T>(id: string, work: (job: Job) => T | Promise<T>, isLast?: (answer: T) => boolean): Promise<T> {
    const job = this.#jobs.get(id);
    if (!job || this.#busy.has(job)) throw new CausewayError('notFound', this.#options.gone);
    this.#jobs.delete(id);
    this.#jobs.set(id, job);
    this.#busy.add(job);
    try {
      const answer = await work(job);
      if (isLast?.(answer)) this.close(id);
      return answer;
    } catch (error) {
      this.close(id);
      throw error;
    } finally {
      this.#busy.delete(job);
    }
  }

  lastStep<T>(id: string, work: (job: Job) => T | Promise<T>): Promise<T> {
    return this.step(id, work, () => true);
  }

  close(id: string): void {
    const job = this.#jobs.get(id);
    this.#jobs.delete(id);
    if (job) this.#options.release?.(job);
  }

  closeAll(): void {
    for (const id of this.#jobs.keys()) this.close(id);
  }
}
