import { flushCompileCache } from 'node:module';
import type { Api } from '../../../../shared/api/contract.ts';
import { damageIn } from '../../../../shared/damage.ts';
import { messageOf } from '../../../../shared/errors.ts';
import { packageFile, runsFromSource } from '../../../store/package-files.ts';
import { afterAbort, unlessAborted } from '../../waiting.ts';
import { startWebHost } from '../../web/web-host.ts';
import type { Context } from '../context.ts';

/** The engine's loading blocks this process, so a browser gets this long to fetch the page's files first. */
const HEAD_START_MS = 500;

interface Serving {
  url: string;
  /** Settles when the engine has answered, or has failed to start. */
  running: Promise<unknown>;
}

interface ServingOptions {
  port?: number;
  /** Someone will look at the page, so damage that it can recover from does not end the command. */
  offersRecovery?: boolean;
}

/** Serves the page once nothing stands in the engine's way; undefined if stopped before that. Calls wait for the engine. */
export async function startServing(
  context: Context,
  { port, offersRecovery }: ServingOptions,
): Promise<Serving | undefined> {
  const cleared = Promise.withResolvers<void>();
  const needed = Promise.withResolvers<void>();
  context.onClose(async () => needed.resolve());
  const connection = await context.connect({
    beforeEngine() {
      cleared.resolve();
      setTimeout(needed.resolve, HEAD_START_MS);
      return needed.promise;
    },
  });
  const api: Api = {
    subscribe: (listener) => connection.subscribe(listener),
    call(method, input) {
      needed.resolve();
      return connection.call(method, input);
    },
  };
  // `npm run dev` restarts this process at each change, and the open page must keep its address.
  const secret = runsFromSource ? process.env.CAUSEWAY_DEV_SECRET : undefined;
  const host = await startWebHost({ api, port, secret, pageFolder: packageFile('out', 'renderer') });
  context.onClose(() => host.close());
  const running = connection.call('app.info', {}).catch((error: unknown) => {
    if (!offersRecovery || !damageIn(error)) throw error;
    context.output.say(messageOf(error));
  });
  await unlessAborted(context.stop, Promise.race([cleared.promise, running]));
  return context.stop.aborted ? undefined : { url: host.url, running };
}

export async function announceUntilStopped({ output, stop }: Context, { url, running }: Serving): Promise<void> {
  output.print([{ url }], () => [`Causeway is at ${url}`]);
  output.say('Keep this address to yourself: it opens your wallet connection. Ctrl-C stops Causeway.');
  await unlessAborted(stop, running);
  // Node writes it only at a clean exit, which a process that runs for days may never have.
  flushCompileCache();
  await afterAbort(stop);
}

export async function serve(context: Context, { port }: { port?: number }): Promise<void> {
  const serving = await startServing(context, { port });
  if (serving) await announceUntilStopped(context, serving);
}
