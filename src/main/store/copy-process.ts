// Copies a database and checks the copy, in a process of its own: both are single calls that can take minutes.
import { constants, setPriority } from 'node:os';
import SQLite from 'better-sqlite3';
import { writeCopy } from './backups.ts';
import { EXIT_DAMAGED } from './daily-copy.ts';
import { isCorruption } from './faults.ts';
import { findDamage } from './soundness.ts';

function copy(file: string): number {
  const database = new SQLite(file, { readonly: true });
  try {
    return findDamage(writeCopy(database)) === null ? 0 : EXIT_DAMAGED;
  } catch (error) {
    if (isCorruption(error)) return EXIT_DAMAGED;
    throw error;
  } finally {
    database.close();
  }
}

try {
  setPriority(constants.priority.PRIORITY_LOW);
} catch {
  // It then runs as any other.
}
process.exit(copy(process.argv[2] ?? ''));
