import { fork } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { practiceFiles } from '../../../src/practice/files.ts';
import type { PracticeProfile } from '../../../src/practice/profile.ts';
import type { ProvidersSetup } from './providers-process.ts';

async function launch(setup: ProvidersSetup) {
  const log = openSync(practiceFiles(setup.dataDir).log, 'a');
  const child = fork(join(import.meta.dirname, 'providers-process.ts'), [JSON.stringify(setup)], {
    execArgv: [],
    stdio: ['ignore', log, log, 'ipc'],
  });
  const exited = once(child, 'exit');
  const [ready] = await Promise.race([once(child, 'message'), exited]);
  if (child.exitCode !== null) throw new Error(`The providers did not start: exit code ${child.exitCode}.`);
  async function kill() {
    child.kill('SIGKILL');
    await exited;
  }
  return { ...(ready as { profile: PracticeProfile; ports: ProvidersSetup['ports'] }), kill };
}

/** Everyone who pays out, in one process that comes back at the same addresses after a kill. */
export async function startProviders(dataDir: string, urls: ProvidersSetup['urls']) {
  let running = await launch({ dataDir, urls, ports: {} });
  const { profile, ports } = running;
  return {
    profile,
    async restart() {
      // Another program can take a port for a moment while it is free.
      do {
        await running.kill();
        running = await launch({ dataDir, urls, ports });
      } while (!isDeepStrictEqual(running.profile, profile));
    },
    [Symbol.asyncDispose]: () => running.kill(),
  };
}
