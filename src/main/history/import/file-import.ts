import type { Output } from '../../../shared/api/contract.ts';
import type { ImportResult } from '../../../shared/api/import.ts';
import { CausewayError, hasCode } from '../../../shared/errors.ts';
import { Intake } from '../portable/intake.ts';
import { Formats } from './formats.ts';
import { Hashes } from './hashes.ts';
import { Lines } from './lines.ts';
import type { Reading } from './reading.ts';
import type { ImportParts } from './store-rows.ts';
import { storeAndCount } from './store-rows.ts';

const MAX_BYTES = 500_000_000;
/** A row of ours holds a whole record and its timeline, so a million of them are several gigabytes. */
const MAX_OWN_BYTES = 10_000_000_000;

/** One file on its way in. It holds a batch of rows at most, whatever the file's size. */
export class FileImport {
  readonly #lines = new Lines();
  readonly #formats: Formats;
  readonly #tally = { added: 0, known: 0, skipped: [] as ImportResult['skipped'], skippedCount: 0, needsChain: false };
  readonly #intake: Intake<Reading>;
  readonly #announced: number;
  #received = 0;

  constructor(parts: ImportParts, bytes: number, chain: string | undefined) {
    this.#intake = new Intake(parts, (reading) => {
      this.#tally.needsChain ||= 'needsChain' in reading;
      storeAndCount(parts, reading, this.#tally);
    });
    this.#announced = bytes;
    this.#formats = new Formats(new Hashes(parts.chains, chain === undefined ? undefined : parts.chains.get(chain)));
  }

  async write(chunk: Buffer): Promise<Output<'import.write'>> {
    await this.#take(chunk, false);
    const { added, known, skippedCount } = this.#tally;
    return { added, known, skippedCount };
  }

  async end(isCancelled: boolean): Promise<ImportResult> {
    if (!isCancelled) await this.#take(Buffer.alloc(0), true);
    await this.#intake.flush();
    return { ...this.#tally, format: this.#formats.format };
  }

  async #take(chunk: Buffer, isLast: boolean): Promise<void> {
    this.#received += chunk.length;
    try {
      await this.#intake.take(this.#read(chunk, isLast), chunk.length);
      // Whether a large file is ours shows only in what becomes of its first rows.
      if (this.#tally.added + this.#tally.known === 0) await this.#intake.flush();
      this.#checkSize();
    } catch (error) {
      if (!hasCode(error, 'invalidFile')) throw error;
      await this.#intake.flush();
      this.#checkSize();
      const { added } = this.#tally;
      const kept = added > 0 ? ` The ${added} added before that are kept.` : '';
      throw new CausewayError(error.code, `${error.message}${kept}`);
    }
  }

  *#read(chunk: Buffer, isLast: boolean): Generator<Reading> {
    for (const line of this.#lines.read(chunk, isLast)) {
      for (const reading of this.#formats.read(line)) {
        this.#checkSize();
        yield reading;
      }
    }
    if (isLast) yield* this.#formats.end();
  }

  /** Only a file that has shown itself to be ours may be larger. */
  #checkSize(): void {
    const bytes = Math.max(this.#announced, this.#received);
    if (bytes <= MAX_BYTES) return;
    const { format } = this.#formats;
    const isOwn = format === 'csv' || format === 'json';
    if (isOwn && bytes <= MAX_OWN_BYTES && !this.#isAllBad()) return;
    const limit = bytes > MAX_OWN_BYTES && isOwn ? '10 GB' : '500 MB';
    throw new CausewayError('invalidFile', `The file is larger than ${limit}. Split it, and import the parts.`);
  }

  #isAllBad(): boolean {
    const { added, known, skippedCount } = this.#tally;
    return added + known === 0 && (skippedCount >= 100 || this.#received > 1_000_000);
  }
}
