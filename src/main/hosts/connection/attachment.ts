import type { Api, ApiEvent, EngineMethod, Method } from '../../../shared/api/contract.ts';
import { CausewayError, hasCode } from '../../../shared/errors.ts';
import type { Settings } from '../../store/settings.ts';
import type { Vault } from '../../store/vault.ts';
import type { Network } from './network.ts';

/** A hold on one engine, in this process or in another. It lasts until that engine ends. */
export interface Attachment extends Pick<Api<EngineMethod>, 'call'> {
  ended: Promise<void>;
  /** Whether another process uses the same engine. */
  isShared(): boolean;
  /** An owner first finishes the calls of other processes; once `hurry` is aborted, only for a moment longer. */
  close(hurry: AbortSignal): Promise<void>;
}

export interface AttachOptions {
  network: Network;
  dataDir: string;
  offline: boolean;
  /** For a moment's reading: an engine opened for it is offline, and other processes wait instead of talking to it. */
  brief: boolean;
  vault?: Vault | null;
  settings(): Promise<Settings>;
  /** Called when the lock, settings, profile and database have been found good. The engine's loading waits for it. */
  beforeEngine?: () => Promise<void>;
  emit(event: ApiEvent): void;
  /** Aborted when the attachment is not wanted any more. */
  signal: AbortSignal;
}

export function asksWallet(method: Method): boolean {
  return method === 'transfers.send' || method === 'transfers.approve';
}

/** The engine never began this call. */
export function notStarted(): CausewayError {
  return new CausewayError('engineGone', 'The engine is stopping. Nothing was done.', { details: { started: false } });
}

/** The engine ended during this call, which may or may not have had its effect. */
export function cutShort(method: Method, cause: unknown): CausewayError {
  const message = asksWallet(method)
    ? 'The Causeway process that was sending has stopped, and the wallet may have signed. Check `causeway history` before you send again.'
    : 'The Causeway process that was answering has stopped.';
  return new CausewayError('engineGone', message, { cause });
}

/** The next engine would not know the review, and its `reviewExpired` would wrongly say that nothing was sent. */
export function mayRepeat(method: Method, error: unknown): boolean {
  return hasCode(error, 'engineGone') && (error.details?.started === false || !asksWallet(method));
}
