import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync as writeAtomically } from 'atomically';
import type { OpenSettingsFile } from './settings.ts';

/** The file that electron-store keeps, for plain Node. Its own core, `conf`, would load a schema compiler at every start. */
export const settingsFile: OpenSettingsFile = ({ cwd, configName, configFileMode }) => {
  const path = join(cwd, `${configName}.json`);
  const read = () => {
    try {
      // The decoder drops the byte order mark that some editors write.
      const values: unknown = JSON.parse(new TextDecoder().decode(readFileSync(path)));
      if (typeof values !== 'object' || values === null || Array.isArray(values))
        throw new Error('it is not a JSON object');
      return values as Record<string, unknown>;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return {};
      throw error;
    }
  };
  return {
    get store() {
      return read();
    },
    set store(values) {
      const text = JSON.stringify(values, undefined, '\t');
      try {
        writeAtomically(path, text, { mode: configFileMode });
      } catch (error) {
        // In a redirected folder, Windows can refuse even a rename within it.
        if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
        writeFileSync(path, text, { mode: configFileMode });
      }
    },
  };
};
