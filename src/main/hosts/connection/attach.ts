import { setTimeout as sleep } from 'node:timers/promises';
import { CausewayError } from '../../../shared/errors.ts';
import { lastTaken, tryLock } from '../../store/process-lock.ts';
import type { Attachment, AttachOptions } from './attachment.ts';
import { visit } from './guest.ts';
import { type Owner, readOwner } from './owner-file.ts';

/** For one holder. Short commands that stand in line may take longer together. */
const PATIENCE_MS = 30_000;
const RETRY_MS = 50;

function objection(owner: Owner, { network, offline, brief }: AttachOptions): CausewayError | null {
  const other = `Another Causeway (process ${owner.pid})`;
  if (owner.fingerprint !== network.fingerprint) {
    const message = `${other} is using a different profile named "${network.name}", and so the same database. Stop it, or give this profile another name.`;
    return new CausewayError('profileInUse', message);
  }
  if (owner.offline && !offline && !brief) {
    const message = `${other} has the network "${network.name}" open with --offline, and this needs to go online. Close it, or start it without --offline.`;
    return new CausewayError('offline', message);
  }
  return null;
}

/** Becomes the owner of a network's database, or a guest of the process that is. */
export async function attach(options: AttachOptions): Promise<Attachment> {
  const { network, signal } = options;
  let deadline = performance.now() + PATIENCE_MS;
  let holder = lastTaken(network.lockFile);
  while (performance.now() < deadline) {
    signal.throwIfAborted();
    const lock = tryLock(network.lockFile);
    if (lock) {
      const { own } = await import('./owner.ts').catch((error: unknown) => {
        lock.release();
        throw error;
      });
      return own(lock, options);
    }

    const owner = readOwner(network.ownerFile);
    const problem = owner && objection(owner, options);
    const guest = owner && (await visit(owner, (event) => !problem && options.emit(event)));
    if (guest) {
      if (!problem) return guest;
      await guest.close(signal);
      throw problem;
    }
    const taken = lastTaken(network.lockFile);
    if (taken !== holder) [holder, deadline] = [taken, performance.now() + PATIENCE_MS];
    // Two that try at the same instant can both be refused, so they must not keep step.
    await sleep(RETRY_MS * (1 + Math.random()));
  }
  const message = `Another Causeway holds the database of the network "${network.name}" and does not answer. A long \`export\` or \`backup\` command does that until it is done. Try again then, or stop it.`;
  throw new CausewayError('engineGone', message);
}
