import { mkdirSync, statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { cannotWrite } from './faults.ts';

export interface ProcessLock {
  release(): void;
}

/**
 * Takes the lock at `file`, or answers null while someone else holds it. It is SQLite's own file lock, which every
 * system drops when the holder dies: there is no stale lock to guess about. Keep a reference to the answer, as a
 * collected lock is released.
 */
export function tryLock(file: string): ProcessLock | null {
  let database: Database.Database | undefined;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    database = new Database(file, { timeout: 0 });
    database.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    // By its path: closing a descriptor of the file would drop the lock.
    utimesSync(file, new Date(), new Date());
    const held = database;
    return { release: () => void held.close() };
  } catch (error) {
    database?.close();
    if (error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY')) return null;
    throw cannotWrite(file, error);
  }
}

/** Differs from one holder to the next. */
export const lastTaken = (file: string) => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
