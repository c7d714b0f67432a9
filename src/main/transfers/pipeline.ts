import type { CheckedInput } from '../../shared/api/contract.ts';
import { needsAcceptance, type Review } from '../../shared/api/routes.ts';
import { CausewayError, hasCode } from '../../shared/errors.ts';
import { addressKey, sameAddress } from '../../shared/token.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import { standingOf } from '../../shared/transfer/standing.ts';
import { hasEnded } from '../../shared/transfer/transfer.ts';
import type { ApprovalStep, Unsigned } from '../families/sender.ts';
import { timeLeft } from '../net/clock.ts';
import { clamp } from '../tracking/context.ts';
import { checkDuplicate } from './cautions.ts';
import { checkClaimable } from './claims.ts';
import type { TransferContext } from './context.ts';
import { checkFee } from './fee-bound.ts';
import { usesAllowance } from './rehearsal.ts';
import { renewed } from './renewal.ts';
import type { Reviewed } from './review-call.ts';
import { addRecord, isTooLateToPay, Signer } from './signer.ts';
import { Turns } from './turns.ts';
import { waitForRecord } from './waiting.ts';

/** Well past a review's life, so that a repeated `send` still finds what the first one did. */
const REVIEW_KEPT_MS = 2 * 60 * 60_000;
/** The most that the deadline setting allows. More is a clock that was set back during the review. */
const LONGEST_LIFE_MS = 60 * 60_000;
/** A perishable quote is stale after about a minute, and the wallet takes some of that. */
const QUOTE_GOOD_MS = 45_000;
const MINING_PATIENCE_MS = 10 * 60_000;

type Step = Review['steps'][number]['kind'];
type Consent = CheckedInput<'transfers.send'>;

interface Held extends Reviewed {
  madeAt: number;
  /** Its age, whatever was done to the time of day. */
  age: () => number;
  hasApproved?: true;
  /** The id of its record. It stays set unless nothing can have been sent, so that one review sends once. */
  sent: Promise<string> | null;
}

/** Carries out reviews: approvals first, each mined before the next step, then the transfer. */
export class Pipeline {
  readonly #context: TransferContext;
  readonly #signer: Signer;
  readonly #reviews = new Map<string, Held>();
  /** Exact approvals overwrite each other, so one account's transfers of a chain go one after another. */
  readonly #turns = new Turns();

  constructor(context: TransferContext) {
    this.#context = context;
    this.#signer = new Signer(context);
  }

  hold(reviewed: Reviewed): Review {
    const { clock, serverClocks } = this.#context;
    for (const [id, { age }] of this.#reviews) if (age() >= REVIEW_KEPT_MS) this.#reviews.delete(id);
    this.#reviews.set(reviewed.review.id, {
      ...reviewed,
      madeAt: clock.now(),
      age: serverClocks.stopwatch(),
      sent: null,
    });
    return reviewed.review;
  }

  async approve(consent: Consent): Promise<void> {
    const held = this.#consented(consent);
    await (held.sent ?? this.#inTurn(held, () => this.#approve(held)));
  }

  /** Answers the id of the transfer's record. */
  send(consent: Consent): Promise<string> {
    const held = this.#consented(consent);
    held.sent ??= this.#inTurn(held, () => this.#send(held, consent)).catch((error: unknown) => {
      if (!hasCode(error, 'walletSilent', 'notBroadcast')) held.sent = null;
      throw error;
    });
    return held.sent;
  }

  #consented({ reviewId, accept }: Consent): Held {
    const held = this.#reviews.get(reviewId);
    if (!held) throw expired();
    const { findings } = held.review;
    const refusals = findings.filter(({ level }) => level === 'refused');
    const open = findings.filter((finding) => needsAcceptance(finding) && !accept.includes(finding.code));
    const stoppers = refusals.length > 0 ? refusals : open;
    if (stoppers.length === 0) return held;
    const said = stoppers.map(({ message }) => message).join(' ');
    const details = { findings: [...new Set(stoppers.map(({ code }) => code))] };
    throw refusals.length > 0
      ? new CausewayError('reviewRefused', `${said} Nothing was sent.`, { details })
      : new CausewayError(
          'reviewNotAccepted',
          `${said} Nothing was sent. To go on, accept: ${details.findings.join(',')}.`,
          { details },
        );
  }

  #inTurn<T>({ facts, review }: Held, work: () => Promise<T>): Promise<T> {
    return this.#turns.take(`${facts.chain} ${addressKey(review.sender)}`, work);
  }

  /** A record from a file may never settle, and must not keep its account from sending. */
  #unsettled(chain: string, sender: string): TransferRecord[] {
    return this.#context.ledger.rows.unsettled(chain, sender).filter(({ imported }) => !imported);
  }

  #announce(held: Held, step: Step, status: 'wallet' | 'mining' | 'done'): void {
    this.#context.emit({ type: 'progress', reviewId: held.review.id, step, status });
  }

  /** Only the time of day shows a sleep before any server has answered. */
  #isOlderThan({ madeAt, age }: Held, ms: number): boolean {
    return timeLeft(this.#context.clock.now(), madeAt, ms) === 0 || age() >= ms;
  }

  #checkLife(held: Held): void {
    const life = Math.min(LONGEST_LIFE_MS, Date.parse(held.review.expiresAt) - held.madeAt);
    if (this.#isOlderThan(held, life) || isTooLateToPay(this.#context, held.facts)) throw expired();
  }

  async #sign(held: Held, step: Step, transaction: Unsigned, facts: Reviewed['facts']): Promise<TransferRecord> {
    const { wallets, chains } = this.#context;
    if (chains.client(facts.chain).sender.takesTurns) {
      const earlier = this.#unsettled(facts.chain, transaction.sender);
      // One that no node took is not waited for. Should it turn up, only one of the two can be included.
      for (const record of earlier)
        if (record.hash !== null && !record.unsent) await this.#untilMined(record, 'An earlier transaction');
    }
    // A claim or a setup is signed by whichever connected account it concerns.
    const active =
      facts.kind === 'claim' || facts.kind === 'setup'
        ? transaction.sender
        : await wallets.requireAccount(chains.get(facts.chain));
    if (!sameAddress(active, transaction.sender)) {
      throw new CausewayError(
        'noWallet',
        'The account has changed since the review, so nothing more was signed. Review it again.',
      );
    }
    this.#checkLife(held);
    return this.#signer.sign(transaction, facts, ({ networkFee }) => {
      this.#checkLife(held);
      if (step === 'send') checkFee(held.review, networkFee);
      this.#announce(held, step, 'wallet');
    });
  }

  /** Two reviews that were opened before either was sent are both clean. */
  #checkNoTwin({ facts, review: { quote, sender, recipient } }: Held, { accept }: Consent): void {
    if (facts.kind !== 'transfer' || accept.includes('duplicate')) return;
    const { fromChain: chain, toChain, token, amountIn: amount } = quote;
    const twin = checkDuplicate(this.#context.ledger, {
      chain,
      sender: sender || null,
      token,
      amount,
      toChain,
      recipient,
    });
    if (twin)
      throw new CausewayError('reviewNotAccepted', `${twin.message} Nothing was sent. Review it again.`, {
        details: { findings: ['duplicate'] },
      });
  }

  async #send(held: Held, consent: Consent): Promise<string> {
    const { transaction, facts } = held;
    this.#checkNoTwin(held, consent);
    if (!transaction) {
      this.#checkLife(held);
      return addRecord(this.#context, facts, 'Recorded, and waiting for a deposit').id;
    }
    if (facts.parent) checkClaimable(this.#context, facts.parent);
    await this.#approve(held);
    this.#checkLife(held);
    const isStale = held.hasApproved || this.#isOlderThan(held, QUOTE_GOOD_MS);
    const current = isStale ? await renewed(held, consent.accept) : held;
    const record = await this.#sign(held, 'send', current.transaction ?? transaction, current.facts);
    // The transfer that it mends is reviewed next, and that reads the chain.
    if (facts.kind === 'setup') {
      this.#announce(held, 'send', 'mining');
      await waitForRecord(this.#context, record.id, (now) => hasEnded(standingOf(now).state), {
        ms: MINING_PATIENCE_MS,
      });
    }
    this.#announce(held, 'send', 'done');
    return record.id;
  }

  async #approve(held: Held): Promise<void> {
    const { kind, chain, token, spender, amount } = held.facts;
    if (kind === 'approval' || !spender || !token?.address || !amount) return;
    const allowance = { token: token.address, owner: held.review.sender, spender };
    const stepsLeft = () => this.#context.chains.client(chain).sender.approvals(allowance, BigInt(amount));

    // The allowance on chain says nothing while an earlier transaction is about to set or spend it.
    const earlier = this.#unsettled(chain, allowance.owner);
    for (const record of earlier) {
      if (usesAllowance(record, spender, token.address) && record.hash !== null)
        await this.#untilMined(record, 'An earlier transaction for this token');
    }

    const steps = await stepsLeft();
    for (const step of steps) await this.#signApproval(held, step);
    if (steps.length > 0) held.hasApproved = true;
    if (steps.length > 0 && (await stepsLeft()).length > 0) {
      throw new CausewayError(
        'approvalFailed',
        `The allowance is still too small; the wallet may have changed it. No ${token.symbol} was sent.`,
      );
    }
  }

  async #signApproval(held: Held, { amount, transaction }: ApprovalStep): Promise<void> {
    const { chain, protocol, token, spender } = held.facts;
    const step = amount === 0n ? 'reset' : 'approve';
    const facts = { kind: 'approval', chain, protocol, token, spender, amount: `${amount}` } as const;
    const record = await this.#sign(held, step, transaction, facts);
    this.#announce(held, step, 'mining');
    const { mined } = await this.#untilMined(record, 'The approval');
    if (mined?.result !== 'success') {
      const fate = mined ? mined.result : 'dropped';
      throw new CausewayError('approvalFailed', `The approval was ${fate}. No ${token?.symbol} was sent.`);
    }
    this.#announce(held, step, 'done');
  }

  /** Also ends when no node has known the transaction for a while: a sped-up one goes missing for a moment, too. */
  async #untilMined({ id }: TransferRecord, subject: string): Promise<TransferRecord> {
    const isMined = ({ mined, dead }: TransferRecord) => mined !== null || dead !== undefined;
    const context = this.#context;
    let record = await waitForRecord(context, id, (now) => isMined(now) || now.lookup === 'missing', {
      ms: MINING_PATIENCE_MS,
    });
    if (record.lookup === 'missing') {
      const { blockSeconds } = context.chains.get(record.chain);
      const ms = timeLeft(context.clock.now(), record.updatedAt, clamp(5000 * blockSeconds, 15_000, 60_000));
      record = await waitForRecord(context, id, isMined, { ms });
    }
    if (isMined(record) || record.lookup === 'missing') return record;
    const state = record.proposal ? "waits for the wallet's other owners to sign" : 'is not mined yet';
    throw new CausewayError(
      'approvalFailed',
      `${subject} ${state}, so this transfer was not sent. Try again once it is mined.`,
      { details: { transfer: id } },
    );
  }
}

function expired(): CausewayError {
  return new CausewayError('reviewExpired', 'The review has expired, and the transfer was not sent. Review it again.');
}
