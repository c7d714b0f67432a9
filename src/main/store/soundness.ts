import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import SQLite from 'better-sqlite3';
import { backupFilesOf } from './backups.ts';
import { isCorruption } from './faults.ts';
import { GARBLED } from './stored-json.ts';

const JSON_COLUMNS = { transfers: 'record', user_data: 'value', cursors: 'cursor' };

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size;
const markOf = (file: string) => `${file}.damaged`;

/** Damage deep in a file does not show at a start. With this mark, no process opens it until it has been recovered. */
export function markDamaged(file: string, reason: string): void {
  writeFileSync(markOf(file), reason);
}

export function clearMark(file: string): void {
  rmSync(markOf(file), { force: true });
}

/** What is known without opening it. SQLite would take a file that was emptied or lost for a new history. */
export function knownDamage(file: string): string | null {
  const size = sizeOf(file);
  if (!size && (sizeOf(`${file}-wal`) || backupFilesOf(file).length > 0))
    return size === 0 ? 'it is empty' : 'it is missing';
  if (!statSync(markOf(file), { throwIfNoEntry: false })) return null;
  if (size) return readFileSync(markOf(file), 'utf8') || 'a part of it cannot be read';
  clearMark(file);
  return null;
}

function garbledText(database: SQLite.Database): string | null {
  const has = (query: string, ...values: string[]) => database.prepare(query).get(values) !== undefined;
  const isGarbled = ([table, column]: [string, string]) =>
    has('SELECT 1 FROM sqlite_schema WHERE name = ?', table) &&
    has(`SELECT 1 FROM ${table} WHERE NOT json_valid(${column})`);
  return Object.entries(JSON_COLUMNS).some(isGarbled) ? GARBLED : null;
}

/** Reads the whole file, and changes nothing. Answers what is wrong with it, or null. */
export function findDamage(file: string): string | null {
  const database = new SQLite(file, { readonly: true });
  try {
    const isIntact = () => database.pragma('integrity_check(1)', { simple: true }) === 'ok';
    return garbledText(database) ?? (isIntact() ? null : 'it fails the integrity check');
  } catch (error) {
    // A header that names an unknown format is a plain error to SQLite.
    if (isCorruption(error) || (error instanceof SQLite.SqliteError && error.code === 'SQLITE_ERROR'))
      return error.message;
    throw error;
  } finally {
    database.close();
  }
}
