import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileSync } from 'atomically';
import type { OpenSettingsFile } from './settings.ts';

/** The file that electron-store keeps, for plain Node. Its own core, `conf`, would load a schema compiler at every start. */
export const settingsFile: OpenSettingsFile = ({ cwd, configName, configFileMode }) => {
  const path = join(cwd, `${configName}.json`);
  const read = () => {
    try {
      return JSON.parse(readFileSync(path, 'utf8')) as Record<string, unknown>;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return {};
      throw error;
    }
  };
  // A damaged file stops the start, and not the first call that happens to read it.
  read();
  return {
    get store() {
      return read();
    },
    set store(values) {
      writeFileSync(path, JSON.stringify(values, undefined, '\t'), { mode: configFileMode });
    },
  };
};
