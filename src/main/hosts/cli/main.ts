import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { CausewayError, hasCode, toErrorData } from '../../../shared/errors.ts';
import { afterAbort } from '../waiting.ts';
import { Context, TimedOut } from './context.ts';
import { Output } from './output.ts';
import { buildServeProgram } from './serve-program.ts';

const EXIT = { done: 0, failed: 1, usage: 2, timedOut: 3 };
/** After a request to stop. Every record is on disk by then, so leaving anyway loses nothing. */
const CLOSE_LIMIT_MS = 15_000;

// One burst, such as reading 10,000 records, would grow V8's young generation to 128 MB. This keeps it as it is.
setFlagsFromString('--semi-space-growth-factor=1');

const args = process.argv.slice(2);
// Read ahead of the parser, whose own errors must be JSON too.
const output = new Output(args.includes('--json'));
const stopping = new AbortController();
const context = new Context(output, stopping.signal);
let readerLeft = false;

function report(error: unknown): number {
  if (error instanceof CommanderError) {
    if (error.exitCode === 0) return EXIT.done;
    const reason = error.message
      .replace(/^error: (.)/, (_, first: string) => first.toUpperCase())
      .replace(/\.?\n/, '. ');
    return report(new CausewayError('usage', `${reason.replace(/(?<![.)])$/, '.')} See causeway --help.`));
  }
  if (error instanceof TimedOut) {
    output.say(error.message);
    return EXIT.timedOut;
  }
  const data = toErrorData(error);
  if (!readerLeft) output.say(`Error: ${data.message.replace(/\s+/g, ' ')} (${data.code})`);
  output.print([{ error: data }], () => []);
  return hasCode(error, 'usage') ? EXIT.usage : EXIT.failed;
}

const crashed = new Promise<never>((_, reject) => process.on('uncaughtException', reject));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stopping.abort());
process.stderr.on('error', () => undefined);
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (readerLeft) return;
  readerLeft = true;
  if (error.code !== 'EPIPE') {
    output.say(`Error: The output could not be written: ${error.message}.`);
    process.exitCode = EXIT.failed;
  }
  stopping.abort();
});

async function runCommand(): Promise<void> {
  const build = args[0] === 'serve' ? buildServeProgram : (await import('./program.ts')).buildProgram;
  await build(context).parseAsync(args, { from: 'user' });
}

async function run(): Promise<never> {
  const code = await Promise.race([runCommand(), crashed]).then(() => EXIT.done, report);
  const closed = context
    .close(code === EXIT.timedOut ? AbortSignal.abort() : stopping.signal)
    .catch((error: unknown) => output.say(toErrorData(error).message))
    .then(() => output.flush());
  await Promise.race([closed, afterAbort(stopping.signal, CLOSE_LIMIT_MS)]);
  process.exit(process.exitCode ?? code);
}

// Not awaited: a chunk that is loaded later may import this module, and would wait for it for ever.
void run();
