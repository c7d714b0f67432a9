import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import SQLite from 'better-sqlite3';
import { CausewayError, messageOf } from '../../shared/errors.ts';
import { MIGRATIONS } from './migrations.ts';

export type Database = SQLite.Database;

/** SQLite's own errors get a sentence; any other passes through. */
export function asStorageError(error: unknown, file: string): unknown {
  if (!(error instanceof SQLite.SqliteError)) return error;
  const message = `The database ${file} cannot be used: ${error.message}. It was left as it is.`;
  return new CausewayError('storage', message, { cause: error, details: { sqlite: error.code } });
}

function migrate(database: Database, migrations: readonly string[]): void {
  const version = Number(database.pragma('user_version', { simple: true }));
  if (version > migrations.length) {
    const message = `The database ${database.name} is from a newer Causeway (format ${version}). Update Causeway to open it; it was left as it is.`;
    throw new CausewayError('databaseTooNew', message);
  }
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  if (version > 0 && version < migrations.length) {
    const backup = `${database.name}.format-${version}.backup`;
    rmSync(backup, { force: true });
    database.prepare('VACUUM INTO ?').run(backup);
  }
  for (const [index, migration] of migrations.entries()) {
    if (index < version) continue;
    database.transaction(() => database.exec(`${migration}; PRAGMA user_version = ${index + 1}`))();
  }
}

/**
 * Rows are read once and indexed in memory, so a large page cache usually sits idle. A commit of hundreds of rows needs
 * one that holds every page it changes, and would write each insert's statement journal to a temporary file.
 * Its writer empties the write-ahead log itself, in a turn of its own.
 */
export function setBulkWriting(database: Database, isBulk: boolean): void {
  if (!database.open) return;
  database.pragma(`cache_size = ${isBulk ? -32_000 : -4000}`);
  database.pragma(`temp_store = ${isBulk ? 'MEMORY' : 'DEFAULT'}`);
  database.pragma(`wal_autocheckpoint = ${isBulk ? 0 : 1000}`);
}

export function openDatabase(file: string, migrations = MIGRATIONS): Database {
  let database: Database | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    database = new SQLite(file);
    migrate(database, migrations);
    database.pragma('foreign_keys = ON');
    setBulkWriting(database, false);
    return database;
  } catch (error) {
    database?.close();
    const known = asStorageError(error, file);
    if (known instanceof CausewayError) throw known;
    throw new CausewayError('storage', `The database ${file} cannot be opened: ${messageOf(error)}.`, { cause: error });
  }
}
