import { closeSync, fsyncSync, openSync, readdirSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import SQLite from 'better-sqlite3';
import type { Damage } from '../../shared/damage.ts';
import { formatOf, MIGRATIONS } from './migrations.ts';

export type Backup = NonNullable<Damage['backup']>;

export const dailyBackupOf = (file: string) => `${file}.daily.backup`;
export const formatBackupOf = (file: string, format: number) => `${file}.format-${format}.backup`;
/** A copy gets a backup's name only when it is whole and on disk. */
export const partialCopyOf = (file: string) => `${file}.partial`;

/** The copies that lie beside a database, readable or not. */
export function backupFilesOf(file: string): string[] {
  const start = `${basename(file)}.`;
  return readdirSync(dirname(file))
    .filter((name) => name.startsWith(start) && name.endsWith('.backup'))
    .map((name) => join(dirname(file), name));
}

function isUsable(backup: string): boolean {
  let database: SQLite.Database | undefined;
  try {
    database = new SQLite(backup, { readonly: true });
    database.prepare('SELECT record FROM transfers LIMIT 1').get();
    return formatOf(database) <= MIGRATIONS.length;
  } catch {
    return false;
  } finally {
    database?.close();
  }
}

/** Those that this release can open, newest first. */
export function usableBackupsOf(file: string): Backup[] {
  return backupFilesOf(file)
    .filter(isUsable)
    .map((backup) => ({ file: backup, madeAt: statSync(backup).mtime.toISOString() }))
    .sort((left, right) => right.madeAt.localeCompare(left.madeAt));
}

export function removeDatabase(file: string): void {
  for (const ending of ['', '-journal', '-wal', '-shm']) rmSync(file + ending, { force: true });
}

/** Leaves `partialCopyOf` the database on disk, dated by the moment that it shows, or else nothing. */
export function writeCopy(database: SQLite.Database): string {
  const copy = partialCopyOf(database.name);
  const now = new Date();
  try {
    removeDatabase(copy);
    database.prepare('VACUUM INTO ?').run(copy);
    utimesSync(copy, now, now);
    const descriptor = openSync(copy, 'r+');
    try {
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    return copy;
  } catch (error) {
    removeDatabase(copy);
    throw error;
  }
}

export function backUpFormat(database: SQLite.Database, format: number): void {
  renameSync(writeCopy(database), formatBackupOf(database.name, format));
}
