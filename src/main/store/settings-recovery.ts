import { copyFileSync, readFileSync, renameSync, rmSync } from 'node:fs';
import type { Recovery } from '../../shared/api/recovery.ts';
import { damageIn } from '../../shared/damage.ts';
import { archivePath } from './archive.ts';
import { cannotWrite } from './faults.ts';
import { openSettings, parseSettings, settingsBackup, settingsPath, writeSettingsFile } from './settings.ts';
import { settingsFile } from './settings-file.ts';

/** No address, and so a proxy that cannot be used: nothing is contacted until the user has decided. */
const UNKNOWN_PROXY = 'unknown';
const NAMES_A_PROXY = /proxy\W*(https?|socks)/i;

function isDamaged(dataDir: string): boolean {
  try {
    openSettings(dataDir, settingsFile);
    return false;
  } catch (error) {
    if (damageIn(error)) return true;
    throw error;
  }
}

function readBackup(dataDir: string) {
  try {
    const backup = settingsBackup(dataDir);
    return backup && { ...backup, values: parseSettings(JSON.parse(readFileSync(backup.file, 'utf8'))) };
  } catch {
    return null;
  }
}

/** Null if they are sound. At no moment is there no file, which would mean no proxy. */
export function recoverSettings(dataDir: string): Recovery['settings'] {
  if (!isDamaged(dataDir)) return null;
  const file = settingsPath(dataDir);
  const fresh = `${file}.recovering`;
  const backup = readBackup(dataDir);
  const values = backup?.values ?? parseSettings({});
  try {
    // One that was added by hand is not in the backup.
    const proxyUnknown = !backup || (!values.preferences.proxy && NAMES_A_PROXY.test(readFileSync(file, 'latin1')));
    if (proxyUnknown) values.preferences = { ...values.preferences, proxy: UNKNOWN_PROXY };
    writeSettingsFile(fresh, values);
    const setAside = archivePath(dataDir, 'settings-damaged', 'json');
    copyFileSync(file, setAside);
    renameSync(fresh, file);
    return { setAside, backupAt: backup?.madeAt ?? null, proxyUnknown };
  } catch (error) {
    rmSync(fresh, { force: true });
    throw cannotWrite(file, error);
  }
}
