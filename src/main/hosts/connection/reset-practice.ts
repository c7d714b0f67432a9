import { renameSync } from 'node:fs';
import { CausewayError } from '../../../shared/errors.ts';
import { archivePath, moveDatabase } from '../../store/archive.ts';
import { backupFilesOf } from '../../store/backups.ts';
import { tryLock } from '../../store/process-lock.ts';
import { resolveNetwork } from './network.ts';

export function practiceInUse(): CausewayError {
  const message = 'Another Causeway is using the practice network. Close it, then reset again. Nothing was changed.';
  return new CausewayError('practiceInUse', message);
}

function archiveDatabase(databaseFile: string, dataDir: string): string | null {
  const archive = archivePath(dataDir, 'practice', 'sqlite');
  // Its backups go along, or the old history could come back from them.
  for (const backup of backupFilesOf(databaseFile)) renameSync(backup, archive + backup.slice(databaseFile.length));
  return moveDatabase(databaseFile, archive);
}

/** Answers the file that now holds the practice history, or null if there was none. */
export async function resetPracticeNetwork(dataDir: string): Promise<string | null> {
  const { resetPractice } = await import('../../../practice/client.ts');
  const { lockFile, databaseFile } = resolveNetwork('practice', dataDir);
  const lock = tryLock(lockFile);
  if (!lock) throw practiceInUse();
  let archive: string | null = null;
  try {
    await resetPractice(dataDir, () => {
      archive = archiveDatabase(databaseFile, dataDir);
    });
  } finally {
    lock.release();
  }
  return archive;
}
