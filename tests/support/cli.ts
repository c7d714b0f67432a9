import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { ErrorData } from '../../src/shared/errors.ts';
import { brokenPromises } from '../fixtures/shapes.ts';

const ROOT = join(import.meta.dirname, '..', '..');
/** With CAUSEWAY_FROM_SOURCE=1, tests need no build after a change in `src/main`. */
const ENTRY = join(ROOT, process.env.CAUSEWAY_FROM_SOURCE ? 'src/main/hosts/cli/main.ts' : 'bin/causeway.cjs');

type Line = Record<string, unknown>;

export interface CliOptions {
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** A command that takes Node's as its last arguments, and becomes it. */
  wrapper?: string[];
}

export interface CliResult<Item = Line> {
  /** Null when a signal ended it. */
  code: number | null;
  /** Standard output, parsed. Empty without `--json`. */
  lines: Item[];
  /** From the last line, if that is an error. */
  error: ErrorData | undefined;
  stdout: string;
  stderr: string;
}

export interface RunningCli<Item = Line> {
  child: ChildProcess;
  /** Those printed so far. */
  lines: Item[];
  /** The first line that matches, printed already or yet to come. Rejects if the command ends without one. */
  line(matches?: (line: Item) => boolean): Promise<Item>;
  /** Waits until standard error matches. */
  said(pattern: RegExp): Promise<string>;
  ended: Promise<CliResult<Item>>;
  stop(signal?: NodeJS.Signals): Promise<CliResult<Item>>;
}

const running = new Set<Pick<RunningCli<unknown>, 'stop'>>();

/**
 * Starts the built command line. Under `--json`, a line of output fails the test if it is not JSON, or lacks a field
 * that an earlier release printed.
 */
export function startCli<Item = Line>(args: string[], { env, cwd, wrapper = [] }: CliOptions = {}): RunningCli<Item> {
  const [program = '', ...words] = [...wrapper, process.execPath, ENTRY, ...args];
  const child = spawn(program, words, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const lines: Item[] = [];
  const checks = new Set<() => void>();
  const recheck = () => checks.forEach((check) => check());
  let stdout = '';
  let stderr = '';

  createInterface({ input: child.stdout }).on('line', (line) => {
    stdout += `${line}\n`;
    if (args.includes('--json')) lines.push(JSON.parse(line) as Item);
    recheck();
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    stderr += text;
    recheck();
  });
  const ended = new Promise<CliResult<Item>>((resolve, reject) => {
    child.on('close', (code) => {
      running.delete(cli);
      const broken = brokenPromises(args, lines);
      if (broken.length > 0) reject(new Error(`In the output of causeway ${args.join(' ')}: ${broken.join('; ')}.`));
      resolve({ code, lines, error: (lines.at(-1) as { error?: ErrorData } | undefined)?.error, stdout, stderr });
    });
  });

  function until<T>(find: () => T | undefined): Promise<T> {
    return new Promise((resolve, reject) => {
      const check = () => {
        const found = find();
        if (found === undefined) return;
        checks.delete(check);
        resolve(found);
      };
      checks.add(check);
      check();
      void ended.then(({ code }) => reject(new Error(`causeway ${args.join(' ')} ended with ${code}:\n${stderr}`)));
    });
  }

  const cli: RunningCli<Item> = {
    child,
    lines,
    ended,
    line(matches = () => true) {
      let next = 0;
      return until(() => {
        for (const line of lines.slice(next)) if (matches(line)) return line;
        next = lines.length;
        return undefined;
      });
    },
    said: (pattern) => until(() => pattern.exec(stderr)?.[0]),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
  running.add(cli);
  return cli;
}

export function runCli<Item = Line>(args: string[], options?: CliOptions): Promise<CliResult<Item>> {
  return startCli<Item>(args, options).ended;
}

/** For `afterEach`: stops whatever this test file has left running. */
export async function stopAllCli(): Promise<void> {
  await Promise.all([...running].map((cli) => cli.stop()));
}
