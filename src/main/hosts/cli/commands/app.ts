import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CausewayError } from '../../../../shared/errors.ts';
import { plainText } from '../../../../shared/format.ts';
import { packageFile } from '../../../store/package-files.ts';
import { hashRoute, isLink } from '../../link.ts';
import { afterAbort } from '../../waiting.ts';
import { openBrowser } from '../browser.ts';
import type { Context } from '../context.ts';
import { findElectron } from '../electron-binary.ts';

/** A failure sooner than this means that no window ever showed, as where Chromium's sandbox is not allowed. */
const START_MS = 10_000;

/** Runs the app in Electron until it is closed. Answers why not, if it could not. */
async function runElectron(context: Context, link: string | undefined, compact: boolean): Promise<string | null> {
  const { output, stop } = context;
  const { network, dataDir, offline } = context.options;
  // A bad profile or data folder is reported here, and not in a dialog after a download.
  await context.connect();
  const found = await findElectron({ download: !offline, say: (line) => output.say(line), signal: stop });
  if ('reason' in found) return found.reason;

  const args = [
    network && `--network=${network}`,
    dataDir && `--data-dir=${dataDir}`,
    offline && '--offline',
    compact && '--compact',
    link,
  ];
  const startedAt = performance.now();
  const child = spawn(found.binary, [packageFile(), ...args.filter((arg) => typeof arg === 'string')], {
    stdio: ['ignore', 2, 2],
    // Terminals inside Electron-based editors set this, and it would turn Electron into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  void afterAbort(stop).then(() => child.kill());
  const [code] = await once(child, 'exit').catch(() => [1]);
  if (code === 0 || stop.aborted) return null;
  if (performance.now() - startedAt < START_MS) return 'Electron could not start';
  throw new CausewayError(
    'internal',
    'The window closed unexpectedly. Every transfer is stored; start Causeway again.',
  );
}

export async function app(
  context: Context,
  link: string | undefined,
  { browser = false, compact = false }: { browser?: boolean; compact?: boolean },
): Promise<void> {
  const { output, stop } = context;
  if (link !== undefined && !isLink(link)) {
    const message = `"${plainText(link, 60)}" is neither a command nor a causeway:// link. See causeway --help.`;
    throw new CausewayError('usage', message);
  }
  if (!browser) {
    const reason = await runElectron(context, link, compact);
    if (reason === null || stop.aborted) return;
    output.say(`${reason}, so Causeway opens in your browser.`);
  }

  const { announceUntilStopped, startServing } = await import('./serve.ts');
  const serving = await startServing(context, { offersRecovery: true });
  if (serving === undefined) return;
  const url = `${serving.url}${hashRoute(link, compact)}`;
  openBrowser(url, () => output.say('No browser could be opened. Open the address above in one.'));
  await announceUntilStopped(context, { ...serving, url });
}
