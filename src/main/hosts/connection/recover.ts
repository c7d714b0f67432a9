import { existsSync, renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import SQLite from 'better-sqlite3';
import type { Recovery } from '../../../shared/api/recovery.ts';
import { CausewayError } from '../../../shared/errors.ts';
import { archivePath, moveDatabase } from '../../store/archive.ts';
import { removeDatabase, usableBackupsOf } from '../../store/backups.ts';
import { openDatabase } from '../../store/database.ts';
import { cannotWrite, newerDatabase } from '../../store/faults.ts';
import { formatOf, MIGRATIONS } from '../../store/migrations.ts';
import { type ProcessLock, tryLock } from '../../store/process-lock.ts';
import { Salvage } from '../../store/salvage.ts';
import { openSettings } from '../../store/settings.ts';
import { settingsFile } from '../../store/settings-file.ts';
import { recoverSettings } from '../../store/settings-recovery.ts';
import { findDamage, knownDamage } from '../../store/soundness.ts';
import { lastNetwork, type Network, resolveNetwork } from './network.ts';

/** An engine that has met damage takes a moment to let go. */
const LOCK_PATIENCE_MS = 6000;

/** Zero if it cannot be read. */
function formatOfFile(file: string): number {
  let database: SQLite.Database | undefined;
  try {
    database = new SQLite(file, { readonly: true });
    return formatOf(database);
  } catch {
    return 0;
  } finally {
    database?.close();
  }
}

async function waitForLock({ lockFile, name }: Network): Promise<ProcessLock> {
  for (const began = performance.now(); performance.now() - began < LOCK_PATIENCE_MS; await sleep(100)) {
    const lock = tryLock(lockFile);
    if (lock) return lock;
  }
  const message = `The database of the network "${name}" needs recovering, and another Causeway has it open. Close that, then recover again. The database was left as it is.`;
  throw new CausewayError('notAllowed', message);
}

/** The old file is only read, and moves only when the new one is whole. */
async function rebuild({ databaseFile: file, key }: Network, dataDir: string, isNewer: boolean) {
  const backups = usableBackupsOf(file);
  const fresh = `${file}.recovering`;
  const counts = { salvaged: 0, fromBackup: 0 };
  try {
    removeDatabase(fresh);
    const database = openDatabase(fresh);
    try {
      const salvage = new Salvage(database);
      // This release could misread a newer one's records.
      if (!isNewer) counts.salvaged = await salvage.take(file, 'damaged');
      for (const backup of backups) counts.fromBackup += await salvage.take(backup.file, 'backup');
      // Closing would empty the log too, but keep quiet about a full disk.
      database.pragma('journal_mode = DELETE');
    } finally {
      database.close();
    }
    const name = `${key.replace('/', '-')}-${isNewer ? 'newer' : 'damaged'}`;
    // After a kill between these steps, the next recovery finds it among the backups.
    const whole = `${file}.recovered-${Date.now()}.backup`;
    renameSync(fresh, whole);
    const setAside = moveDatabase(file, archivePath(dataDir, name, 'sqlite'));
    renameSync(whole, file);
    return { setAside, ...counts, backupAt: backups[0]?.madeAt ?? null };
  } catch (error) {
    removeDatabase(fresh);
    throw error instanceof CausewayError ? error : cannotWrite(fresh, error);
  }
}

async function recoverDatabase(network: Network, dataDir: string, downgrade: boolean): Promise<Recovery['database']> {
  const file = network.databaseFile;
  let lock = tryLock(network.lockFile);
  try {
    const isKnown = knownDamage(file) !== null;
    const format = isKnown ? 0 : formatOfFile(file);
    const isNewer = format > MIGRATIONS.length;
    if (isNewer && !(downgrade && usableBackupsOf(file).length > 0)) throw newerDatabase(file, format);
    if (!isKnown && !isNewer && (!existsSync(file) || findDamage(file) === null)) return null;
    lock ??= await waitForLock(network);
    return await rebuild(network, dataDir, isNewer);
  } catch (error) {
    throw error instanceof CausewayError ? error : cannotWrite(file, error);
  } finally {
    lock?.release();
  }
}

/** The settings come first, as they name the network. It starts no engine, and leaves what is sound alone. */
export async function recoverStorage(
  dataDir: string,
  { network: choice, downgrade = false }: { network?: string; downgrade?: boolean },
): Promise<Recovery> {
  const settings = recoverSettings(dataDir);
  try {
    const network =
      choice === undefined
        ? lastNetwork(openSettings(dataDir, settingsFile), dataDir)
        : resolveNetwork(choice, dataDir);
    return { settings, database: await recoverDatabase(network, dataDir, downgrade) };
  } catch (error) {
    // What became of the settings must be told. The next start names the other trouble.
    if (settings) return { settings, database: null };
    throw error;
  }
}
