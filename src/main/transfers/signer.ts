import { randomUUID } from 'node:crypto';
import { CausewayError, hasCode, messageOf } from '../../shared/errors.ts';
import { newRecord, type TransferRecord } from '../../shared/transfer/record.ts';
import type { Prepared, Signed, Unsigned } from '../families/sender.ts';
import { takeWalletHash, trailFromJournal, trailOf } from '../tracking/trails.ts';
import type { TransferContext } from './context.ts';
import { DEPOSIT_MARGIN_MS, type Reviewed } from './review-call.ts';
import { Turns } from './turns.ts';
import { waitForRecord } from './waiting.ts';

/** After this the caller is told of the silence. An answer that comes later is still taken. */
const WALLET_PATIENCE_MS = 5 * 60_000;
const NODE_PATIENCE_MS = 2000;
/** Less can be a slow answer, and is within the margins for chains' clocks. */
const NOTED_ERROR_MS = 30_000;

/** Puts a new record on disk, queued for its provider's server where there is one to tell. */
export function addRecord(
  { ledger, clock, serverClocks, providers }: TransferContext,
  facts: Reviewed['facts'],
  timeline: string,
): TransferRecord {
  const createdAt = clock.now();
  const isTold =
    facts.kind !== 'claim' &&
    providers.some(({ name, follower }) => name === facts.protocol && follower.server?.register !== undefined);
  const registration = isTold ? ({ state: 'pending', since: createdAt, reason: null } as const) : null;
  const error = serverClocks.error() ?? 0;
  const dating = Math.abs(error) > NOTED_ERROR_MS && { clockError: error };
  return ledger.add(newRecord({ ...facts, id: randomUUID(), createdAt, ...dating, registration }), timeline);
}

export function isTooLateToPay({ serverClocks }: TransferContext, { protocol, deposit }: Reviewed['facts']): boolean {
  return !!deposit && serverClocks.latest(protocol ?? null) >= deposit.deadline - DEPOSIT_MARGIN_MS;
}

/** The one way to a signature: simulate, record, and only then ask the wallet. */
export class Signer {
  readonly #context: TransferContext;
  /** A wallet is on one chain at a time, and shows one prompt at a time. */
  readonly #turns = new Turns();

  constructor(context: TransferContext) {
    this.#context = context;
    // The answers that the last run was still owed will never come.
    for (const { id, wallet, imported } of context.ledger.rows.select('followed AND source_hash IS NULL'))
      if (!wallet && !imported) this.#noteFailure(id, new Error('Causeway stopped before the wallet answered.'));
  }

  /** Answers the record once the wallet has taken it. `lastCheck` runs when nothing but the signature is left, and may throw. */
  async sign(
    transaction: Unsigned,
    facts: Reviewed['facts'],
    lastCheck: (prepared: Prepared) => void,
  ): Promise<TransferRecord> {
    const context = this.#context;
    const { sender } = context.chains.client(facts.chain);
    const wallet = await context.wallets.holderOf(transaction.sender);
    return this.#turns.take(wallet.id, async () => {
      await sender.readyWallet(wallet.request, transaction.sender);
      const prepared = await sender.prepare(transaction, wallet.request);
      lastCheck(prepared);
      if (context.closing.aborted) throw new CausewayError('engineGone', 'Causeway is closing. Nothing was sent.');
      const { id } = this.#journal(prepared, facts);

      let failure: unknown = new CausewayError('walletSilent', 'The wallet has not answered.');
      let isBroadcasting = false;
      const answered = sender
        .submit(wallet.request, prepared, (signed) => {
          isBroadcasting = true;
          this.#takeSignature(id, signed);
        })
        .then((hash) => {
          if (prepared.byContract) return context.ledger.apply(id, { type: 'proposed', id: hash });
          if (takeWalletHash(context.ledger, id, hash)) return;
          throw new CausewayError('walletSilent', 'The wallet answered with the hash of an earlier transfer.');
        })
        .catch((error: unknown) => {
          failure = error;
          this.#noteFailure(id, error);
        });
      const record = await waitForRecord(context, id, ({ hash }) => hash !== null && !isBroadcasting, {
        ms: WALLET_PATIENCE_MS,
        sooner: answered,
      });
      if (hasCode(failure, 'notBroadcast') && record.lookup !== 'found') {
        const message = `${failure.message} It could still be included, so look at its record before you send again.`;
        throw new CausewayError('notBroadcast', message, { details: { transfer: id }, cause: failure });
      }
      if (record.sought && record.hash !== null) return record;
      if (record.proposal && (record.proposal.id || record.hash)) return record;
      if (record.hash !== null) return this.#withNonce(record, record.hash, prepared.head);

      this.#noteFailure(id, failure);
      const isRefusal = hasCode(failure, 'walletRejected', 'walletUnavailable');
      const search = record.sought
        ? 'If the wallet shows it as sent, track its hash'
        : 'Causeway keeps looking for it on chain';
      const outcome = isRefusal
        ? 'Nothing was sent.'
        : `It may have been sent all the same. ${search}: check History before you send again.`;
      const code = hasCode(failure, 'walletRejected', 'walletUnavailable') ? failure.code : 'walletSilent';
      throw new CausewayError(code, `${messageOf(failure)} ${outcome}`, { details: { transfer: id }, cause: failure });
    });
  }

  /** Where Causeway broadcasts, the hash is on disk before any node sees the transaction. Throws to keep it from them. */
  #takeSignature(id: string, { hash, expiry }: Signed): void {
    const { ledger, closing } = this.#context;
    if (closing.aborted) throw new CausewayError('walletUnavailable', 'Causeway is closing.');
    ledger.together(() => {
      const record = ledger.require(id);
      if (record.dead || isTooLateToPay(this.#context, record))
        throw new CausewayError('walletRejected', 'It had expired before the wallet signed it.');
      if (!takeWalletHash(ledger, id, hash))
        throw new CausewayError(
          'walletRejected',
          'The wallet signed the very transaction of an earlier transfer. Try again.',
        );
      ledger.apply(id, { type: 'expiring', expiry });
    });
  }

  /** Only a node that has the transaction tells its nonce, which proves a later cancel. The app may close right now. */
  async #withNonce(record: TransferRecord, hash: string, head: number): Promise<TransferRecord> {
    const { chains, ledger } = this.#context;
    const asking = record.trail?.exact ? Promise.resolve(null) : chains.client(record.chain).reader.broadcast(hash);
    const noted = asking.then((broadcast) => {
      if (broadcast?.height !== null || ledger.require(record.id).hash !== hash) return;
      ledger.apply(record.id, { type: 'seen', hash, trail: trailOf(broadcast, head) });
    });
    // Tracking asks again, so a failure here loses nothing.
    return waitForRecord(this.#context, record.id, ({ trail }) => trail?.exact === true, {
      ms: NODE_PATIENCE_MS,
      sooner: noted.catch(() => {}),
    });
  }

  #journal({ transaction, lowestNonce, head, byContract, sought }: Prepared, facts: Reviewed['facts']): TransferRecord {
    const { sender, target, data, value } = transaction;
    const journal = { sender, target, data, value: `${value}`, lowestNonce, head };
    // A contract's nonce says nothing of its requests.
    const byNonce = byContract ? { proposal: { id: null, after: head } } : { trail: trailFromJournal(journal) };
    const search = sought ? { sought } : byNonce;
    return addRecord(this.#context, { ...facts, sender, journal, ...search }, 'Recorded, and handed to the wallet');
  }

  #noteFailure(id: string, failure: unknown): void {
    const doubt = hasCode(failure, 'notBroadcast') ? 'unsent' : 'silent';
    const type = hasCode(failure, 'walletRejected', 'walletUnavailable') ? 'refused' : doubt;
    try {
      this.#context.ledger.apply(id, { type, reason: messageOf(failure) });
    } catch (error) {
      // The record stays `signing`, and is looked for on chain.
      this.#context.log.error({ transfer: id, err: error }, "A wallet's answer was not stored");
    }
  }
}
