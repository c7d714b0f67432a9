import { CausewayError } from '../../shared/errors.ts';
import { isQueued } from '../../shared/import-queue.ts';
import { advance, type Change } from '../../shared/transfer/advance.ts';
import { isFollowed } from '../../shared/transfer/needs.ts';
import { present } from '../../shared/transfer/present.ts';
import { CLOCK_TOLERANCE_MS, type TransferRecord } from '../../shared/transfer/record.ts';
import { standingOf } from '../../shared/transfer/standing.ts';
import { timelineEntry } from '../../shared/transfer/timeline.ts';
import type { Database } from './database.ts';
import { asStorageError } from './faults.ts';
import { indexQueuedText } from './search-index.ts';
import { TransferRows } from './transfer-rows.ts';

export interface LedgerUpdate {
  /** As it now stands, or as it was when `removed`. */
  record: TransferRecord;
  removed: boolean;
  /** Its public form changed. */
  visible: boolean;
}

function isEqual(left: unknown, right: unknown): boolean {
  return JSON.stringify(left) === JSON.stringify(right);
}

/** The only writer of transfers: it runs the state machine, commits, and only then tells its listeners. */
export class Ledger {
  readonly rows: TransferRows;
  readonly #database: Database;
  readonly #now: () => number;
  readonly #listeners = new Set<(update: LedgerUpdate) => void>();
  #uncommitted: Map<string, LedgerUpdate> | null = null;

  constructor(database: Database, now: () => number) {
    this.#database = database;
    this.#now = now;
    this.rows = new TransferRows(database);
  }

  subscribe(listener: (update: LedgerUpdate) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** All of `work` is committed, with one sync to disk, or none of it. */
  together<T>(work: () => T): T {
    if (this.#uncommitted) return work();
    const updates = new Map<string, LedgerUpdate>();
    let result: T;
    try {
      this.#uncommitted = updates;
      result = this.#database.transaction(() => {
        const done = work();
        if (updates.size > 0) indexQueuedText(this.rows.sql);
        return done;
      })();
    } catch (error) {
      throw asStorageError(error, this.#database.name);
    } finally {
      this.#uncommitted = null;
    }
    for (const update of updates.values()) for (const listener of this.#listeners) listener(update);
    return result;
  }

  require(id: string): TransferRecord {
    const record = this.rows.get(id);
    if (!record) throw new CausewayError('notFound', `No transfer has the id ${id}.`);
    return record;
  }

  add(record: TransferRecord, timeline: string): TransferRecord {
    return this.together(() => {
      this.rows.save(record);
      this.rows.addEvent(record.id, record.createdAt, timeline);
      this.#note({ record, removed: false, visible: true });
      return record;
    });
  }

  /** New records with their timelines, in one commit. */
  addMany(entries: { record: TransferRecord; events: { at: number; text: string }[] }[]): void {
    this.together(() => {
      for (const { record, events } of entries) {
        this.rows.insert(record, events);
        // A file can hold a million. One of each commit is enough to make lists ask again.
        const visible = !record.imported || this.#uncommitted?.size === 0 || (isFollowed(record) && !isQueued(record));
        this.#note({ record, removed: false, visible });
      }
    });
  }

  /** Does nothing for a record that was removed meanwhile. */
  apply(id: string, ...changes: Change[]): void {
    this.together(() => {
      const before = this.rows.get(id);
      if (!before) return;
      const now = this.#now();
      let record = before;
      for (const change of changes) {
        const next = advance(record, change, now);
        if (isEqual(next, record)) continue;
        const entry = timelineEntry(record, change);
        if (entry) this.rows.addEvent(id, now, entry);
        record = next;
      }
      if (record === before) return;
      // Screens have not heard of what the clock alone did to a deposit address.
      const visible = before.deposit !== record.deposit || !isEqual(present(before, now), present(record, now));
      const hasMoved = visible && changes.some(({ type }) => type !== 'annotated' && type !== 'valued');
      const wasAhead = record.updatedAt - now > CLOCK_TOLERANCE_MS;
      if (hasMoved) record = { ...record, updatedAt: wasAhead ? now : Math.max(now, record.updatedAt) };
      this.rows.save(record);
      this.#note({ record, removed: false, visible });
      if (record.parent) this.#syncRedemption(record.parent);
      if (record.payout?.redeemable && !before.payout) this.#syncRedemption(id);
    });
  }

  remove(record: TransferRecord): void {
    this.together(() => {
      this.rows.delete(record.id);
      this.#note({ record, removed: true, visible: true });
    });
  }

  /** A claim and its transfer change in one commit, in whichever order a reorganisation brings them back. */
  #syncRedemption(id: string): void {
    const claim = this.rows
      .select('parent = ?', id)
      .find((child) => !child.altered && standingOf(child).state === 'completed');
    this.apply(id, { type: 'redeemed', hash: claim?.hash ?? null });
  }

  #note(update: LedgerUpdate): void {
    const visible = update.visible || this.#uncommitted?.get(update.record.id)?.visible === true;
    this.#uncommitted?.set(update.record.id, { ...update, visible });
  }
}
