import type { Statement } from 'better-sqlite3';
import { addressKey } from '../../shared/token.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import type { Database } from './database.ts';
import { type Sql, statementsOf } from './statements.ts';
import { parseStored } from './stored-json.ts';
import { columnsOf } from './transfer-columns.ts';

type Row = Record<string, string | number | null>;

const FIND_GROUP = `SELECT id FROM transfer_groups
  WHERE (sender, words, source_chain, destination_chain, protocol, state, kind, hidden, symbol)
    = (@sender, @words, @source_chain, @destination_chain, @protocol, @state, @kind, @hidden, @symbol)`;

function parse(json: unknown): TransferRecord {
  return parseStored(json as string) as TransferRecord;
}

/**
 * The SQL of the transfers table. Features change records through the `Ledger`.
 * A look-up that runs for each row of a file binds with `+?`, which keeps SQLite from planning it again for each value.
 */
export class TransferRows {
  readonly sql: Sql;
  readonly #inserts = new Map<string, Statement>();

  constructor(database: Database) {
    this.sql = statementsOf(database);
  }

  /** `clause` is our own SQL; whatever comes from outside goes in `values`. */
  select(clause: string, ...values: unknown[]): TransferRecord[] {
    return this.sql(`SELECT record FROM transfers WHERE ${clause}`).pluck().all(values).map(parse);
  }

  count(clause: string, ...values: unknown[]): number {
    return Number(this.sql(`SELECT count(*) FROM transfers WHERE ${clause}`).pluck().get(values));
  }

  /** One at a time, so that ten thousand are never in memory together. */
  *followed(): Generator<TransferRecord> {
    for (const json of this.sql('SELECT record FROM transfers WHERE followed').pluck().iterate()) yield parse(json);
  }

  get(id: string): TransferRecord | undefined {
    return this.select('id = ?', id)[0];
  }

  /** The records of one source transaction, in order. */
  withHash(chain: string, hash: string): TransferRecord[] {
    return this.select('source_chain = +? AND source_hash = +? ORDER BY position', chain, hash);
  }

  withAlias(chain: string, hash: string): TransferRecord[] {
    const owners = `SELECT record FROM transfer_aliases CROSS JOIN transfers ON seq = transfer
      WHERE chain = +? AND hash = +? ORDER BY position`;
    return this.sql(owners).pluck().all(chain, hash).map(parse);
  }

  /** One account's records on a chain that tracking still follows. */
  unsettled(chain: string, sender: string | null): TransferRecord[] {
    return this.select('followed AND source_chain = ? AND sender = ?', chain, sender && addressKey(sender));
  }

  isCredited(chain: string, hash: string, place: number): boolean {
    return this.count('destination_chain = ? AND payout_hash = ? AND payout_place = ?', chain, hash, place) > 0;
  }

  /** Writes only the columns that changed, since SQLite rewrites every index on a column that is named. */
  save(record: TransferRecord): void {
    const stored = this.sql('SELECT * FROM transfers WHERE id = ?').get(record.id) as Row | undefined;
    if (!stored) {
      this.insert(record, []);
      return;
    }
    const changed = Object.entries(this.#rowOf(record)).filter(([name, value]) => stored[name] !== value);
    if (changed.length === 0) return;
    const update = `UPDATE transfers SET ${changed.map(([name]) => `${name} = ?`).join()} WHERE seq = ?`;
    this.sql(update).run(...changed.map(([, value]) => value), stored.seq);
    this.sql('DELETE FROM transfer_aliases WHERE transfer = ?').run(stored.seq);
    this.#addAliases(Number(stored.seq), record);
  }

  insert(record: TransferRecord, events: { at: number; text: string }[]): void {
    const seq = this.#insertInto('transfers', this.#rowOf(record));
    this.#addAliases(seq, record);
    for (const { at, text } of events) this.sql('INSERT INTO transfer_events VALUES (?, ?, ?)').run(seq, at, text);
  }

  delete(id: string): void {
    this.sql('DELETE FROM transfers WHERE id = ?').run(id);
  }

  addEvent(id: string, at: number, text: string): void {
    this.sql('INSERT INTO transfer_events SELECT seq, ?, ? FROM transfers WHERE id = ?').run(at, text, id);
  }

  events(id: string): { at: number; text: string }[] {
    const seq = this.sql('SELECT seq FROM transfers WHERE id = ?').pluck().get(id) as number | undefined;
    return seq === undefined ? [] : this.eventsOfRow(seq);
  }

  /** Ids are random, so a pass over all rows would read another page of their index for each. */
  eventsOfRow(seq: number): { at: number; text: string }[] {
    const events = this.sql('SELECT at, text FROM transfer_events WHERE transfer = +? ORDER BY rowid').raw().all(seq);
    return (events as [number, string][]).map(([at, text]) => ({ at, text }));
  }

  #rowOf(record: TransferRecord): Row {
    const { row, group } = columnsOf(record);
    const known = this.sql(FIND_GROUP).pluck().get(group) as number | undefined;
    return { ...row, group_id: known ?? this.#insertInto('transfer_groups', group) };
  }

  #insertInto(table: 'transfers' | 'transfer_groups', row: Row): number {
    let statement = this.#inserts.get(table);
    if (!statement) {
      const names = Object.keys(row);
      // Constraints are checked before the row is written, so there is nothing to undo, and FAIL keeps no journal for it.
      statement = this.sql(`INSERT OR FAIL INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`);
      this.#inserts.set(table, statement);
    }
    return Number(statement.run(Object.values(row)).lastInsertRowid);
  }

  #addAliases(seq: number, { aliases, chain }: TransferRecord): void {
    for (const alias of aliases)
      this.sql('INSERT OR IGNORE INTO transfer_aliases VALUES (?, ?, ?)').run(seq, chain, alias);
  }
}
