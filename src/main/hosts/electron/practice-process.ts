import { appendFileSync } from 'node:fs';
import { basename } from 'node:path';
import type * as Electron from 'electron';
import { setLauncher } from '../../store/script-process.ts';

/**
 * With the RunAsNode fuse off, starting our own executable would open the app again. So the practice network and the
 * daily copy each run as a utility process, which Electron can fork once it is ready, and which ends with the app.
 */
export function launchAsUtilityProcess(electron: Pick<typeof Electron, 'utilityProcess'>): void {
  setLauncher(({ file, args, logFile, onEnd }) => {
    const log = (text: Buffer | string) => {
      try {
        appendFileSync(logFile, text, { mode: 0o600 });
      } catch {
        // A log that cannot be written must not end the app.
      }
    };
    const child = electron.utilityProcess.fork(file, args, {
      serviceName: `Causeway ${basename(file, '.js')}`,
      stdio: 'pipe',
    });
    child.stdout?.on('data', log);
    child.stderr?.on('data', log);
    // An exit follows. The report that comes with the error lists the environment, so it stays out of the log.
    child.on('error', (type, location) => log(`${type} at ${location}\n`));
    child.on('exit', (code) => onEnd(code));
    return {
      get pid() {
        return child.pid;
      },
      kill() {
        if (child.pid === undefined) child.once('spawn', () => child.kill());
        else child.kill();
      },
    };
  });
}
