import type { Database } from './database.ts';
import { asStorageError } from './faults.ts';
import { parseStored } from './stored-json.ts';

/** Small things that the user made, kept with the network's history. Unlike the cache, it is never dropped. */
export class UserData {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  get(key: string): unknown {
    const json = this.#database.prepare<[string], string>('SELECT value FROM user_data WHERE key = ?').pluck().get(key);
    return json === undefined ? undefined : parseStored(json);
  }

  set(key: string, value: unknown): void {
    try {
      this.#database.prepare('INSERT OR REPLACE INTO user_data VALUES (?, ?)').run(key, JSON.stringify(value));
    } catch (error) {
      throw asStorageError(error, this.#database.name);
    }
  }

  delete(key: string): void {
    this.#database.prepare('DELETE FROM user_data WHERE key = ?').run(key);
  }
}
