import type { Api, ApiEvent, EngineMethod, Input, Method, Output } from '../../../shared/api/contract.ts';
import { CausewayError, hasCode } from '../../../shared/errors.ts';
import type { Log } from '../../store/log.ts';
import type { ProcessLock } from '../../store/process-lock.ts';
import { afterAbort, Listeners } from '../waiting.ts';
import { startWebHost, type WebHost } from '../web/web-host.ts';
import { type Attachment, type AttachOptions, asksWallet, cutShort, notStarted } from './attachment.ts';
import { publishOwner, withdrawOwner } from './owner-file.ts';
import { type RunningEngine, startEngine } from './running-engine.ts';

const HURRIED_DRAIN_MS = 3000;

/** Runs the engine in this process and lets other processes talk to it. Takes over `lock`, also when it fails. */
export async function own(lock: ProcessLock, options: AttachOptions): Promise<Attachment> {
  const { network, offline } = options;
  const loadLog = async () => (log ??= (await import('./log-file.ts')).openLog(options.dataDir));
  const asked = Promise.withResolvers<void>();
  const guests = new Listeners<ApiEvent>();
  const guestCalls = new Set<Promise<unknown>>();
  const started = Promise.withResolvers<void>();
  const ended = Promise.withResolvers<void>();
  let log: Log | undefined;
  let running: RunningEngine | undefined;
  let host: WebHost | undefined;
  let closing: Promise<void> | undefined;
  let drained = false;

  async function call<M extends EngineMethod>(method: M, input: Input<M>): Promise<Output<M>> {
    asked.resolve();
    await started.promise;
    if (closing || !running) throw notStarted();
    try {
      return await running.engine.call(method, input);
    } catch (error) {
      const explained = error instanceof CausewayError && !hasCode(error, 'internal');
      if (drained && !(explained && asksWallet(method))) throw cutShort(method, error);
      if (!explained) log?.error({ err: error, method }, 'A request failed unexpectedly');
      throw error;
    }
  }

  const guestApi: Api = {
    subscribe: (listener) => guests.add(listener),
    async call<M extends Method>(method: M, input: Input<M>) {
      const { hostMethods } = await import('../../../shared/api/contract.ts');
      if (Object.hasOwn(hostMethods, method)) throw new CausewayError('notAllowed', 'Only the app itself can do that.');
      const answer = call(method as EngineMethod, input as Input<EngineMethod>);
      guestCalls.add(answer);
      return (await answer.finally(() => guestCalls.delete(answer))) as Output<M>;
    },
  };

  async function shutDown(hurry: AbortSignal) {
    try {
      await Promise.race([Promise.allSettled(guestCalls), afterAbort(hurry, HURRIED_DRAIN_MS)]);
      drained = true;
      await running?.engine.close();
      withdrawOwner(network.ownerFile);
    } catch (error) {
      log?.error({ err: error }, 'The engine did not close cleanly');
    }
    lock.release();
    await host?.close();
    await running?.lease?.leave().catch((error: unknown) => log?.warn({ err: error }, 'Leaving practice failed'));
    ended.resolve();
  }
  const close = (hurry: AbortSignal) => (closing ??= shutDown(hurry));

  try {
    withdrawOwner(network.ownerFile);
    // Published first: others then wait for their answers, however long the practice network takes to start.
    if (!options.brief) {
      host = await startWebHost({ api: guestApi });
      const { port, secret } = host;
      publishOwner(network.ownerFile, { pid: process.pid, port, secret, fingerprint: network.fingerprint, offline });
    }
    running = await startEngine(options, async () => {
      await Promise.race([options.beforeEngine?.() ?? Promise.resolve(), asked.promise]);
      return loadLog();
    });
  } catch (error) {
    await loadLog().catch(() => undefined);
    log?.error({ err: error, network: network.key }, 'The engine could not start');
    started.resolve();
    await close(AbortSignal.abort());
    throw error;
  }

  running.engine.subscribe((event) => {
    options.emit(event);
    guests.emit(event);
  });
  void running.lease?.lost.then(() => {
    if (!closing) log?.warn({}, 'The practice network stopped, and will be started again');
    return close(AbortSignal.abort());
  });
  // Nothing more is written to a damaged file, and its lock is free for whoever recovers it.
  void running.damaged.then(() => close(AbortSignal.abort()));
  started.resolve();
  return { call, close, ended: ended.promise, isShared: () => (host?.readers() ?? 0) > 0 };
}
