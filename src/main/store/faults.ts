import SQLite from 'better-sqlite3';
import { type Damage, utcMinute } from '../../shared/damage.ts';
import { CausewayError, messageOf } from '../../shared/errors.ts';
import { usableBackupsOf } from './backups.ts';

/** By the start of the system's or SQLite's code. A quota reaches SQLite as a failed write, and not as a full disk. */
const CAUSES: [code: RegExp, cause: string, remedy: string][] = [
  [/^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL)/, 'the disk is full', 'Free some space'],
  [/^SQLITE_IOERR_(WRITE|FSYNC|TRUNCATE|SHMSIZE|SHMOPEN)/, 'the disk is full or failing', 'Free some space'],
  [
    /^(EACCES|EPERM|EROFS|SQLITE_(READONLY|CANTOPEN|PERM))/,
    'it or its folder is read-only, or closed to this user',
    'Allow writing there',
  ],
  [/^ENOTDIR/, 'a file stands where its folder should be', 'Move that file'],
];

const codeOf = (error: unknown) => (error as { code?: unknown } | null)?.code;

function knownCause(error: unknown) {
  return CAUSES.find(([code]) => code.test(String(codeOf(error))));
}

export function cannotWrite(file: string, error: unknown): CausewayError {
  const [, cause = messageOf(error), remedy = 'Check the disk'] = knownCause(error) ?? [];
  const message = `${file} cannot be written: ${cause}. ${remedy}, then try again; what is stored is safe.`;
  const details = error instanceof SQLite.SqliteError ? { sqlite: error.code } : undefined;
  return new CausewayError('storage', message, { cause: error, details });
}

export function isCorruption(error: unknown): error is Error & { code: `SQLITE_${string}` } {
  if (!(error instanceof SQLite.SqliteError)) return false;
  // Only JSON that Causeway wrote is ever parsed by SQLite.
  return /^SQLITE_(CORRUPT|NOTADB)/.test(error.code) || error.message === 'malformed JSON';
}

function damageOf(file: string): Damage {
  return { recover: 'database', file, backup: usableBackupsOf(file)[0] ?? null };
}

export function damagedDatabase(file: string, reason: string, cause?: unknown): CausewayError {
  const damage = damageOf(file);
  const backup = damage.backup ? `, and with its backup of ${utcMinute(damage.backup.madeAt)}` : '; it has no backup';
  const message = `The database ${file} is damaged: ${reason}. Run \`causeway recover\` on this network. That keeps the file, and goes on with what can still be read from it${backup}.`;
  const details = isCorruption(cause) ? { ...damage, sqlite: cause.code } : damage;
  return new CausewayError('storage', message, { cause, details });
}

export function newerDatabase(file: string, format: number): CausewayError {
  const damage = damageOf(file);
  const message = `The database ${file} is from a newer Causeway (format ${format}). Update Causeway to open it; it was left as it is.`;
  if (!damage.backup) return new CausewayError('databaseTooNew', message);
  const offer = `Or run \`causeway recover --downgrade\` on this network. That keeps the file, and goes on from its backup of ${utcMinute(damage.backup.madeAt)}.`;
  return new CausewayError('databaseTooNew', `${message} ${offer}`, { details: damage });
}

/** SQLite's own errors get a sentence; any other passes through. */
export function asStorageError(error: unknown, file: string): unknown {
  if (!(error instanceof SQLite.SqliteError)) return error;
  if (isCorruption(error)) return damagedDatabase(file, error.message, error);
  if (knownCause(error)) return cannotWrite(file, error);
  const message = `The database ${file} cannot be used: ${error.message}. It was left as it is.`;
  return new CausewayError('storage', message, { cause: error, details: { sqlite: error.code } });
}
