import { chmodSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type Damage, utcMinute } from '../../shared/damage.ts';
import { CausewayError, describeIssue, messageOf } from '../../shared/errors.ts';
import { cannotWrite } from './faults.ts';

// Loose, so that what a newer release stored survives a run of this one.
const schema = z.looseObject({
  /** The network last chosen in the app: a built-in name or a profile's path. */
  network: z.string().default('practice'),
  /** Endpoints that the user set in place of a profile's, by network key and chain. */
  endpoints: z.record(z.string(), z.record(z.string(), z.array(z.string()))).default({}),
  /** Checked field by field where they are read, so that one bad value costs only itself. */
  preferences: z.record(z.string(), z.unknown()).default({}),
  networkPreferences: z.record(z.string(), z.record(z.string(), z.unknown())).default({}),
});
type Values = Pick<z.output<typeof schema>, keyof typeof schema.shape>;

export interface Settings {
  read(): Values;
  write(changes: Partial<Values>): void;
}

/** The part of electron-store that is used. */
interface SettingsFile {
  store: Record<string, unknown>;
}

const PRIVATE = 0o600;

/** It can hold the proxy's password, and one that was written by hand or copied in is open to others. */
function makePrivate(file: string): void {
  try {
    const { mode } = statSync(file);
    if (mode & 0o077) chmodSync(file, mode & PRIVATE);
  } catch {
    // There is none yet, or its disk or its owner allows no change.
  }
}

export type OpenSettingsFile = (options: {
  cwd: string;
  name: string;
  configName: string;
  configFileMode: number;
}) => SettingsFile;

export const settingsPath = (dataDir: string) => join(dataDir, 'settings.json');

/** What Causeway last wrote. Edits by hand are not in it. */
export function settingsBackup(dataDir: string): Damage['backup'] {
  const file = `${settingsPath(dataDir)}.backup`;
  const madeAt = statSync(file, { throwIfNoEntry: false })?.mtime.toISOString();
  return madeAt ? { file, madeAt } : null;
}

export const parseSettings = (values: unknown) => schema.parse(values);

/** Unlike the stores' own writers, it notices a write that a full disk cut short. */
export function writeSettingsFile(file: string, values: object): void {
  writeFileSync(file, JSON.stringify(values, undefined, '\t'), { mode: PRIVATE, flush: true });
}

function unreadable(dataDir: string, error: unknown): CausewayError {
  const file = settingsPath(dataDir);
  if ((error as NodeJS.ErrnoException).syscall)
    return new CausewayError('storage', `${file} cannot be read: ${messageOf(error)}.`, { cause: error });
  // A parser's message quotes the file, which can hold the proxy's password.
  const said = error instanceof SyntaxError ? 'it is not valid JSON' : messageOf(error);
  const reason = error instanceof z.ZodError ? describeIssue(error) : said;
  const backup = settingsBackup(dataDir);
  const from = backup ? `its backup of ${utcMinute(backup.madeAt)}` : 'the defaults';
  const message = `${file} is damaged: ${reason}. History is not in it. Mend it, or run \`causeway recover\`, which keeps the file and goes on from ${from}.`;
  return new CausewayError('storage', message, { details: { recover: 'settings', file, backup } satisfies Damage });
}

/** `open` makes the store: `settingsFile` under plain Node, electron-store in Electron. */
export function openSettings(dataDir: string, open: OpenSettingsFile): Settings {
  const path = settingsPath(dataDir);
  const guarded = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      throw unreadable(dataDir, error);
    }
  };
  if (process.platform !== 'win32') makePrivate(path);
  const file = guarded(() => open({ cwd: dataDir, name: 'settings', configName: 'settings', configFileMode: PRIVATE }));
  const read = () => guarded(() => parseSettings({ ...file.store }));
  // A damaged file stops the start, and not the first call that happens to read it.
  read();

  function write(changes: Partial<Values>): void {
    const values = { ...guarded(() => file.store), ...changes };
    const copy = `${path}.${process.pid}.partial`;
    try {
      // The copy comes first, so that a full disk is met before the settings themselves are touched.
      writeSettingsFile(copy, values);
      file.store = values;
    } catch (error) {
      rmSync(copy, { force: true });
      throw cannotWrite(path, error);
    }
    try {
      renameSync(copy, `${path}.backup`);
    } catch {
      // The settings are saved, and the last backup stays.
      rmSync(copy, { force: true });
    }
  }
  return { read, write };
}
