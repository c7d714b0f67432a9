import { chmodSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { CausewayError, describeIssue, messageOf } from '../../shared/errors.ts';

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

/** `open` makes the store: `settingsFile` under plain Node, electron-store in Electron. */
export function openSettings(dataDir: string, open: OpenSettingsFile): Settings {
  const guarded = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      // A parser's message quotes the file, which can hold the proxy's password.
      const said = error instanceof SyntaxError ? 'it is not valid JSON' : messageOf(error);
      const reason = error instanceof z.ZodError ? describeIssue(error) : said;
      const message = `settings.json in ${dataDir} cannot be used: ${reason}. Mend it or move it away; history is not in it.`;
      throw new CausewayError('storage', message, { cause: error });
    }
  };
  if (process.platform !== 'win32') makePrivate(join(dataDir, 'settings.json'));
  const file = guarded(() => open({ cwd: dataDir, name: 'settings', configName: 'settings', configFileMode: PRIVATE }));
  return {
    read: () => guarded(() => schema.parse({ ...file.store })),
    write: (changes) =>
      guarded(() => {
        file.store = { ...file.store, ...changes };
      }),
  };
}
