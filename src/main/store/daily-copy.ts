import { renameSync, statfsSync, statSync } from 'node:fs';
import { type Clock, timeLeft } from '../net/clock.ts';
import { dailyBackupOf, partialCopyOf, removeDatabase } from './backups.ts';
import type { Log } from './log.ts';
import { packageFile, runsFromSource } from './package-files.ts';
import { launchScript, type ScriptProcess } from './script-process.ts';

export const EXIT_DAMAGED = 3;

const AFTER_START_MS = 10 * 60_000;
const LOOK_EVERY_MS = 60 * 60_000;
const DAY_MS = 24 * 60 * 60_000;
/** A copy must never be what fills the disk. */
const SPARE_BYTES = 200 * 1024 * 1024;

interface Options {
  file: string;
  /** Takes what the copying process prints, if it crashes. */
  logFile: string;
  clock: Clock;
  log: Log;
  onDamage: () => void;
}

/** Keeps a checked copy of the database, a day old at most. The caller holds its lock until it has called the answer. */
export function keepDailyCopy({ file, logFile, clock, log, onDamage }: Options): () => void {
  const [backup, partial] = [dailyBackupOf(file), partialCopyOf(file)];
  let copying: ScriptProcess | undefined;
  let cancel = clock.after(AFTER_START_MS, look);

  function logging(action: () => void): void {
    try {
      action();
    } catch (error) {
      log.warn({ err: error }, 'The daily copy of the database was not made');
    }
  }

  function finish(how: number | string): void {
    if (!copying) return;
    copying = undefined;
    if (how === 0) return renameSync(partial, backup);
    removeDatabase(partial);
    if (how !== EXIT_DAMAGED) throw new Error(`Its process ended with ${how}.`);
    onDamage();
  }

  function begin(): void {
    const madeAt = statSync(backup, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (copying || timeLeft(clock.now(), madeAt, DAY_MS) > 0) return;
    removeDatabase(partial);
    const { bavail, bsize } = statfsSync(file);
    if (bavail * bsize < statSync(file).size + SPARE_BYTES) throw new Error('The disk has no room for it.');
    const script = runsFromSource
      ? packageFile('src', 'main', 'store', 'copy-process.ts')
      : packageFile('out', 'main', 'copy.js');
    copying = launchScript({ file: script, args: [file], logFile, onEnd: (how) => logging(() => finish(how)) });
  }

  function look(): void {
    cancel = clock.after(LOOK_EVERY_MS, look);
    logging(begin);
  }

  return () => {
    cancel();
    if (!copying) return;
    copying.kill();
    copying = undefined;
    logging(() => removeDatabase(partial));
  };
}
