import type { Database } from './database.ts';
import { parseStored } from './stored-json.ts';

/** How far a chain has been read. A cursor that lags only costs a second reading. */
export interface Cursor {
  /** The newest block seen; if the chain has another at that height later, it reorganised meanwhile. */
  tip: { height: number; hash: string } | null;
  /** No pending transaction is in a block up to this one. */
  sources: number | null;
  /** No awaited payout is in a block up to this one. */
  arrivals: number | null;
}

export class Cursors {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get(chain: string): Cursor {
    const stored = this.#database
      .prepare<[string], string>('SELECT cursor FROM cursors WHERE chain = ?')
      .pluck()
      .get(chain);
    return stored ? (parseStored(stored) as Cursor) : { tip: null, sources: null, arrivals: null };
  }

  set(chain: string, cursor: Cursor): void {
    this.#database.prepare('INSERT OR REPLACE INTO cursors VALUES (?, ?)').run(chain, JSON.stringify(cursor));
  }
}
