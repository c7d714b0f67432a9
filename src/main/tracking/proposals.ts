import { addressKey, sameAddress } from '../../shared/token.ts';
import { type Description, descriptionOf, isOwn, type TransferRecord } from '../../shared/transfer/record.ts';
import type { Execution, Mined } from '../families/reader.ts';
import { timeLeft } from '../net/clock.ts';
import { absorb } from './absorb.ts';
import type { SourceContext } from './block-matching.ts';
import { backOff, soonest } from './context.ts';
import { recognise } from './settle.ts';

const SLOWEST_MS = 2 * 60_000;
const PER_STEP = 4;

interface Proposed {
  createdAt: number;
  lookedAt: number;
}

/** A log does not tell a coin from its wrapped form, so the token is left to the wallet's id, which binds the call. */
function isAsReviewed(record: TransferRecord, found: Description): boolean {
  const { protocol, amount, toChain, sender, recipient } = record;
  const isSameWay = found.protocol === protocol && found.toChain === toChain && found.amount === amount;
  return isSameWay && sameAddress(found.sender, sender) && sameAddress(found.recipient, recipient);
}

/** Requests that a contract wallet, such as a Safe, has yet to execute. They are found by the wallet's own logs. */
export class Proposals {
  readonly #context: SourceContext;
  readonly #proposed = new Map<string, Proposed>();

  constructor(context: SourceContext) {
    this.#context = context;
  }

  get size(): number {
    return this.#proposed.size;
  }

  update({ id, proposal, createdAt }: TransferRecord, isUnmined: boolean): void {
    if (proposal && isUnmined) this.#proposed.set(id, this.#proposed.get(id) ?? { createdAt, lookedAt: 0 });
    else this.#proposed.delete(id);
  }

  delay(): number | null {
    return soonest(this.#proposed.values().map((proposed) => this.#delayOf(proposed)));
  }

  rewindTo(fork: number): void {
    const { ledger } = this.#context;
    for (const id of this.#proposed.keys()) {
      if ((ledger.require(id).proposal?.after ?? 0) > fork) ledger.apply(id, { type: 'unexecuted', after: fork });
    }
  }

  async step(tip: number): Promise<void> {
    const due = [...this.#proposed].filter(([, proposed]) => this.#delayOf(proposed) === 0).slice(0, PER_STEP);
    for (const [id, proposed] of due) {
      proposed.lookedAt = this.#context.clock.now();
      if (await this.#search(this.#context.ledger.require(id), tip)) proposed.lookedAt = 0;
    }
  }

  #delayOf({ createdAt, lookedAt }: Proposed): number {
    const now = this.#context.clock.now();
    return timeLeft(now, lookedAt, backOff(now - createdAt, 1000, SLOWEST_MS));
  }

  /** True if there are more blocks to search. */
  async #search(record: TransferRecord, tip: number): Promise<boolean> {
    const { reader, ledger } = this.#context;
    const { proposal, sender, journal } = record;
    if (!proposal || !sender || proposal.after >= tip) return false;
    const to = Math.min(tip, proposal.after + reader.eventSpan());
    const [executions, direct] = await Promise.all([
      reader.executions(addressKey(sender), proposal.after + 1, to),
      // Some contract wallets wait for the execution, and answer with its real hash.
      proposal.id ? reader.mined(proposal.id, tip) : null,
    ]);
    if (direct && direct.height <= to && direct.height > (journal?.head ?? 0)) {
      const success = executions.every(({ hash, success: succeeded }) => hash !== direct.hash || succeeded);
      await this.#settle(record, direct, { success, isNamed: true });
      return false;
    }
    // A wallet that never answered gave no id, so each of its executions is held against the review.
    const named = new Set(ledger.rows.unsettled(record.chain, sender).map((other) => other.proposal?.id));
    const isCandidate = ({ id, success }: Execution) =>
      proposal.id ? id === proposal.id : success && record.kind === 'transfer' && !named.has(id);
    for (const { hash, success } of executions.filter(isCandidate)) {
      const mined = await reader.mined(hash, to);
      if (!mined) throw new Error(`No receipt for ${hash}`);
      if (await this.#settle(record, mined, { success, isNamed: proposal.id !== null })) return false;
    }
    // An id that came meanwhile has to be looked for in these blocks too, and so has one that is still to come.
    const current = ledger.require(record.id);
    if (current.proposal?.id === proposal.id && (current.wallet !== null || to < tip))
      ledger.apply(record.id, { type: 'unexecuted', after: to });
    return to < tip;
  }

  async #settle(
    record: TransferRecord,
    mined: Mined,
    execution: { success: boolean; isNamed: boolean },
  ): Promise<boolean> {
    const context = this.#context;
    const { ledger, heads } = context;
    const success = execution.success && mined.success;
    const isTransfer = success && record.kind === 'transfer';
    const found = isTransfer ? await recognise(context, record.chain, mined) : [];
    const time = mined.time ?? (await heads.header(mined.height))?.time ?? null;
    const outcome = {
      ...heads.anchorOf(mined),
      result: success ? 'success' : 'reverted',
      replacement: null,
      time,
    } as const;

    return ledger.together(() => {
      const holders = ledger.rows.withHash(record.chain, mined.hash);
      const isFree = (position: number) => !holders.some((holder) => holder.position === position && isOwn(holder));
      const placeOf = (fits: (description: Description) => boolean) =>
        found.findIndex((one, position) => fits(one) && isFree(position));
      const asReviewed = placeOf((one) => isAsReviewed(record, one));
      if (asReviewed === -1 && !execution.isNamed) return false;
      // Some routes leave no log to go by. Only a log of this wallet that says otherwise overrules the review.
      const place = asReviewed === -1 ? placeOf((one) => sameAddress(one.sender, record.sender)) : asReviewed;
      const altered = place !== asReviewed;
      // One transaction can execute several requests. Those that are none of its logged transfers count down from -1.
      const position = place === -1 ? Math.min(0, ...holders.map((holder) => holder.position)) - 1 : place;
      for (const holder of holders) if (holder.position === position) absorb(ledger, record.id, holder);
      const { terms, beneath, caveat } = found[place] ?? record;
      const reviewed = descriptionOf({ ...record, terms: { ...record.terms, ...terms }, beneath, caveat });
      const description = (altered && found[place]) || reviewed;
      ledger.apply(
        record.id,
        { type: 'executed', hash: mined.hash, position },
        { type: 'described', description, altered },
        { type: 'mined', outcome },
      );
      return true;
    });
  }
}
