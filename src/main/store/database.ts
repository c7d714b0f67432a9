import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import SQLite from 'better-sqlite3';
import { CausewayError } from '../../shared/errors.ts';
import { backUpFormat } from './backups.ts';
import { asStorageError, cannotWrite, damagedDatabase, newerDatabase } from './faults.ts';
import { formatOf, MIGRATIONS } from './migrations.ts';
import { findDamage, knownDamage } from './soundness.ts';

export type Database = SQLite.Database;

function migrate(database: Database, migrations: readonly string[]): void {
  const version = formatOf(database);
  if (version > migrations.length) throw newerDatabase(database.name, version);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  if (version > 0 && version < migrations.length) backUpFormat(database, version);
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
    const damage = knownDamage(file);
    if (damage) throw damagedDatabase(file, damage);
    database = new SQLite(file);
    migrate(database, migrations);
    // The newest rows are the likeliest to be damaged, and the engine's background work begins with them.
    database.prepare('SELECT max(seq) FROM transfers').get();
    database.pragma('foreign_keys = ON');
    setBulkWriting(database, false);
    return database;
  } catch (error) {
    database?.close();
    // Some damage is a plain error to SQLite: a garbled row in a migration, or a header that names an unknown format.
    const damage = error instanceof SQLite.SqliteError && error.code === 'SQLITE_ERROR' && findDamage(file);
    if (damage) throw damagedDatabase(file, damage, error);
    const known = asStorageError(error, file);
    throw known instanceof CausewayError ? known : cannotWrite(file, error);
  }
}
