import type { Database } from './database.ts';
import { asStorageError } from './faults.ts';

/** Stored answers of servers. They may be dropped at any time, and whoever reads one checks it again. */
export class Cache {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get(key: string): { value: string; storedAt: number } | undefined {
    return this.#database
      .prepare<[string], { value: string; storedAt: number }>(
        'SELECT value, stored_at AS storedAt FROM cache WHERE key = ?',
      )
      .get(key);
  }

  set(key: string, value: string, now: number): void {
    this.setAll([[key, value]], now);
  }

  /** With one sync to disk. */
  setAll(entries: [key: string, value: string][], now: number): void {
    try {
      const insert = this.#database.prepare('INSERT OR REPLACE INTO cache VALUES (?, ?, ?)');
      this.#database.transaction(() => entries.forEach(([key, value]) => insert.run(key, value, now)))();
    } catch (error) {
      throw asStorageError(error, this.#database.name);
    }
  }
}
