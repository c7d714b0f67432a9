import { setImmediate } from 'node:timers/promises';
import { CausewayError } from '../../../shared/errors.ts';
import { setBulkWriting } from '../../store/database.ts';
import { asStorageError } from '../../store/faults.ts';
import type { HistoryParts } from '../parts.ts';

/** Rows of one commit share its syncs and many of its pages, so a chunk's rows wait for those of the next. */
const BATCH_ROWS = 400;
const MOST_HELD_BYTES = 2_000_000;
/** On a slow computer a batch is cut short after this long, so that tracking and other calls get their turn. */
const STORE_MS = 70;
const IDLE_MS = 2000;

type Parts = Pick<HistoryParts, 'ledger' | 'database' | 'clock' | 'closing'>;

/** Stores the rows of a file in order, a batch to a commit. */
export class Intake<Row> {
  readonly #parts: Parts;
  readonly #store: (row: Row) => void;
  readonly #held: Row[] = [];
  #heldBytes = 0;
  #stopWaiting: (() => void) | undefined;

  constructor(parts: Parts, store: (row: Row) => void) {
    this.#parts = parts;
    this.#store = store;
  }

  /** `rows` come from `bytes` of the file. If reading them throws, those before are stored. */
  async take(rows: Iterable<Row>, bytes: number): Promise<void> {
    try {
      for (const row of rows) {
        if (this.#held.push(row) < BATCH_ROWS) continue;
        this.#enterBulk();
        await this.#commit();
        this.#heldBytes = 0;
        await this.#checkpoint();
      }
    } catch (error) {
      await this.flush();
      throw error;
    }
    this.#heldBytes += bytes;
    if (this.#heldBytes > MOST_HELD_BYTES) await this.flush();
  }

  async flush(): Promise<void> {
    this.#leaveBulk();
    while (this.#held.length > 0) await this.#commit();
    this.#heldBytes = 0;
  }

  async #commit(): Promise<void> {
    const { ledger, closing } = this.#parts;
    await setImmediate();
    // If the commit fails, none of them is tried again.
    const rows = this.#held.splice(0).values();
    if (closing.aborted) throw new CausewayError('engineGone', 'Causeway is closing.');
    const until = performance.now() + STORE_MS;
    ledger.together(() => {
      for (let next = rows.next(); !next.done; next = rows.next()) {
        this.#store(next.value);
        if (performance.now() > until) return;
      }
    });
    this.#held.push(...rows);
  }

  async #checkpoint(): Promise<void> {
    const { database } = this.#parts;
    await setImmediate();
    try {
      if (database.open) database.pragma('wal_checkpoint(PASSIVE)');
    } catch (error) {
      throw asStorageError(error, database.name);
    }
    await setImmediate();
  }

  #enterBulk(): void {
    this.#stopWaiting?.();
    setBulkWriting(this.#parts.database, true);
    this.#stopWaiting = this.#parts.clock.after(IDLE_MS, () => this.#leaveBulk());
  }

  #leaveBulk(): void {
    if (!this.#stopWaiting) return;
    this.#stopWaiting();
    this.#stopWaiting = undefined;
    setBulkWriting(this.#parts.database, false);
  }
}
