import { statSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import SQLite from 'better-sqlite3';
import { awaitsDeposit, type TransferRecord } from '../../shared/transfer/record.ts';
import { type Database, setBulkWriting } from './database.ts';
import { looseRows } from './loose-rows.ts';
import { indexQueuedText } from './search-index.ts';
import { columnsOf } from './transfer-columns.ts';
import { TransferRows } from './transfer-rows.ts';

const BATCH_ROWS = 400;
/** Past so many failures in a row, the rest is left to the reading of loose pages. */
const LONGEST_GAP = 2000;

/** Undefined if the damage is in the way. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function openLeniently(file: string): Database | undefined {
  // SQLite would delete the write-ahead log of an empty file.
  if (!statSync(file, { throwIfNoEntry: false })?.size) return undefined;
  const database = attempt(() => new SQLite(file, { readonly: true }).unsafeMode());
  // With this, SQLite reads a file that is cut short, or whose schema is damaged in part.
  attempt(() => database?.pragma('writable_schema = ON'));
  return database;
}

/** Every row that can be reached, and null for each try that failed. A plain scan would end at the first bad page. */
function* rowsOf<Row>(source: Database, table: string, columns: string): Generator<(Row & { at: number }) | null> {
  const query = `SELECT rowid AS at, ${columns} FROM ${table} WHERE rowid >= ? ORDER BY rowid LIMIT 1`;
  const next = attempt(() => source.prepare<[number], Row & { at: number }>(query));
  if (!next) return yield null;
  for (let at = 1, failures = 0; failures < LONGEST_GAP; at++) {
    const row = attempt(() => next.get(at) ?? null);
    if (row === null) return;
    failures = row && row.at >= at && Number.isSafeInteger(row.at) ? 0 : failures + 1;
    yield row && failures === 0 ? row : null;
    if (row && failures === 0) at = row.at;
  }
}

function recordIn(json: string): TransferRecord {
  const record = JSON.parse(json) as TransferRecord;
  // The first format had neither.
  record.deposit ??= null;
  record.proposal ??= null;
  // The cursors are left behind.
  if (record.searched === 'cursor') record.searched = null;
  // Throws for one that could not be stored.
  columnsOf(record);
  return record;
}

/** Its deposit address may have been paid since, and so is never offered again. */
const asOutdated = (record: TransferRecord): TransferRecord =>
  awaitsDeposit(record) ? { ...record, imported: true } : record;

/** Null for a step that gave no record. */
type Found = { record: TransferRecord; rowid: number } | null;

function found(json: string, rowid: number): Found {
  const record = attempt(() => recordIn(json));
  return record ? { record, rowid } : null;
}

function* recordsOf(source: Database): Generator<Found> {
  for (const row of rowsOf<{ record: string }>(source, 'transfers', 'record')) yield row && found(row.record, row.at);
}

function* looseRecordsOf(file: string): Generator<Found> {
  for (const rows of looseRows(file)) {
    yield null;
    // A row of transfers begins with the id that its record has too.
    for (const { rowid, texts } of rows) {
      const json = texts.findLast((text) => text.startsWith('{') && text.includes(`"id":"${texts[0]}"`));
      if (json) yield found(json, rowid);
    }
  }
}

/** Loose pages could then only bring back what the user removed. */
const isWhole = (source: Database) => attempt(() => source.pragma('quick_check(transfers)', { simple: true })) === 'ok';

/**
 * Fills a new database from a damaged one, and then from its backups. A record that SQLite reads from the damaged one
 * stands. Of any other, the latest version wins. Cursors and caches are left behind: tracking reads the chains again.
 */
export class Salvage {
  readonly #target: Database;
  readonly #rows: TransferRows;
  /** The rows up to this one stand. */
  #lastCurrent = 0;
  #hasAllUserData = false;

  constructor(target: Database) {
    this.#target = target;
    this.#rows = new TransferRows(target);
    setBulkWriting(target, true);
  }

  /** Answers how many records it added. */
  async take(file: string, kind: 'damaged' | 'backup'): Promise<number> {
    const before = this.#rows.count('1');
    const source = openLeniently(file);
    try {
      if (source) {
        this.#takeUserData(source);
        await this.#takeAll(recordsOf(source), source, kind === 'damaged' ? (record) => record : asOutdated);
      }
      if (kind === 'damaged') this.#lastCurrent = this.#rows.count('1');
      if (!source || !isWhole(source)) await this.#takeAll(looseRecordsOf(file), source, asOutdated);
    } finally {
      source?.close();
    }
    return this.#rows.count('1') - before;
  }

  /** Once all has been read, an older file could only bring back what the user removed. */
  #takeUserData(source: Database): void {
    if (this.#hasAllUserData) return;
    this.#hasAllUserData = true;
    for (const row of rowsOf<{ key: unknown; value: string }>(source, 'user_data', 'key, value')) {
      const isReadable = typeof row?.key === 'string' && attempt(() => JSON.parse(row.value)) !== undefined;
      if (isReadable) this.#rows.sql('INSERT OR IGNORE INTO user_data VALUES (?, ?)').run(row.key, `${row.value}`);
      else this.#hasAllUserData = false;
    }
  }

  async #takeAll(
    all: Iterator<Found>,
    source: Database | undefined,
    adapt: (record: TransferRecord) => TransferRecord,
  ): Promise<void> {
    const old = source && new TransferRows(source);
    for (let isDone = false; !isDone; await setImmediate()) {
      this.#target.transaction(() => {
        for (let taken = 0; taken < BATCH_ROWS && !isDone; taken++) {
          const next = all.next();
          if (next.done) isDone = true;
          else if (next.value) this.#add(adapt(next.value.record), next.value.rowid, old);
        }
        indexQueuedText(this.#rows.sql);
      })();
      this.#target.pragma('wal_checkpoint(PASSIVE)');
    }
  }

  #add(record: TransferRecord, rowid: number, old: TransferRows | undefined): void {
    const timeline = () =>
      (attempt(() => old?.eventsOfRow(rowid)) ?? []).filter(
        ({ at, text }) => Number.isSafeInteger(at) && typeof text === 'string',
      );
    const seq = this.#rows.sql('SELECT seq FROM transfers WHERE id = ?').pluck().get(record.id) as number | undefined;
    try {
      if (seq === undefined) return this.#rows.insert(record, timeline());
      if (this.#rows.eventsOfRow(seq).length === 0)
        for (const { at, text } of timeline()) this.#rows.addEvent(record.id, at, text);
      if (seq > this.#lastCurrent && record.updatedAt > (this.#rows.get(record.id)?.updatedAt ?? 0))
        this.#rows.save(record);
    } catch (error) {
      // Its transaction or its payment belongs to a record that was taken before.
      if (!(error instanceof SQLite.SqliteError && error.code.startsWith('SQLITE_CONSTRAINT'))) throw error;
    }
  }
}
