import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { clearMark } from './soundness.ts';

/** A new path in the data folder's `archive/`, from which nothing is ever deleted. */
export function archivePath(dataDir: string, name: string, extension: string): string {
  const path = join(dataDir, 'archive', `${name}-${new Date().toISOString().replace(/[:.]/g, '-')}.${extension}`);
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  return path;
}

/** The caller holds its lock. Answers `archive`, or null if there was no such database. */
export function moveDatabase(file: string, archive: string): string | null {
  const wasThere = existsSync(file);
  if (wasThere) renameSync(file, archive);
  // After a kill, the newest rows are only in the write-ahead log.
  if (existsSync(`${file}-wal`)) renameSync(`${file}-wal`, `${archive}-wal`);
  rmSync(`${file}-shm`, { force: true });
  clearMark(file);
  return wasThere ? archive : null;
}
