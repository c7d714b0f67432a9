import { shorten } from '../../shared/format.ts';
import { addressKey } from '../../shared/token.ts';
import type { Change, Side } from '../../shared/transfer/advance.ts';
import { awaitsDeposit, isOwn, recordedAt, type TransferRecord } from '../../shared/transfer/record.ts';
import { type ChainTransaction, type Fate, minedOf } from '../families/fate.ts';
import { aimOfIntent, aimOfPayment, keyOfIntent } from '../families/intent.ts';
import { timeLeft } from '../net/clock.ts';
import { absorb } from './absorb.ts';
import type { TrackingContext, Write } from './context.ts';
import { credit } from './crediting.ts';
import type { Placing } from './heads.ts';
import { applyToTransaction, settle } from './settle.ts';
import { SPREAD_MS } from './trails.ts';

/** For this long after it would have been final, nodes can be expected to know a transaction. */
const REMEMBERED_MS = 60 * 60_000;
const CLOCK_MARGIN_MS = 60_000;

/** These chains say themselves how final a transaction is, and when it was included. */
const AS_TOLD: Placing = {
  anchorOf: ({ height, blockHash, effects }) => ({ height, blockHash, depth: effects?.depth ?? 'new' }),
  header: () => Promise.resolve(null),
};

/** What a node said when it was asked for a record's transaction. */
export interface Answer {
  id: string;
  hash: string | null;
  fate: Fate;
  /** The answer before said the same. One "no" from a balancer's lagging node is not believed. */
  isRepeated: boolean;
}

export function foundChange({ hash, sender, expiry, intents }: ChainTransaction): Change {
  const aims = intents.filter((intent) => intent.kind !== 'payment' || intent.to !== sender).map(aimOfIntent);
  return { type: 'found', hash, sender, sought: { expiry, intents: intents.map(keyOfIntent), aims } };
}

/** What becomes of a place in a block, now that a node has been asked again. */
function anchorChange(
  { chains, clock }: TrackingContext,
  record: TransferRecord,
  side: Side,
  answer: Answer,
): Change | null {
  const { fate, hash, isRepeated } = answer;
  const anchor = side === 'source' ? record.mined : record.payout;
  if (fate.state === 'known') {
    const inclusion = fate.transaction.hash === hash ? fate.transaction.inclusion : null;
    const stands = inclusion !== null && inclusion.blockHash === anchor?.blockHash;
    return stands ? { type: 'deepened', side, depth: inclusion.depth } : { type: 'reorganised', side };
  }
  if (!isRepeated) return null;
  const { finality, blockSeconds } = chains.get(side === 'source' ? record.chain : (record.toChain ?? ''));
  const isOld = clock.now() - record.updatedAt > finality * blockSeconds * 1000 + REMEMBERED_MS;
  if (fate.state === 'dead' || !isOld) return { type: 'reorganised', side };
  // That nodes have dropped an old transaction says nothing against it, and nothing for one that was never confirmed.
  if (anchor?.depth === 'confirmed') return { type: 'deepened', side, depth: 'final' };
  return side === 'source' ? null : { type: 'reorganised', side };
}

/** A sped-up copy, or the transaction of a wallet that never answered, unless a transfer sent from here has it. */
function isStandIn({ ledger }: TrackingContext, record: TransferRecord, transaction: ChainTransaction): boolean {
  const { hash, otherHash = hash, intents } = transaction;
  const paysTheSame = intents.some((intent) => record.sought?.aims.includes(aimOfIntent(intent)));
  return paysTheSame && ![hash, otherHash].some((one) => ledger.rows.withHash(record.chain, one).some(isOwn));
}

/** For a transaction added by its hash: the transfer made here that has been waiting for just that one. */
function claimantOf({ ledger, chains }: TrackingContext, chain: string, transaction: ChainTransaction) {
  const { sender, intents, inclusion } = transaction;
  if (inclusion?.failure) return undefined;
  const slack = CLOCK_MARGIN_MS + (chains.family(chains.get(chain)).timeSlackMs ?? 0);
  const isFor = (record: TransferRecord) => {
    const { deposit, token, sought, journal } = record;
    if (deposit?.needsHash && token && awaitsDeposit(record))
      return intents.map(aimOfIntent).includes(aimOfPayment(deposit.address, token.address));
    return (
      addressKey(journal?.sender ?? '') === addressKey(sender) &&
      intents.some((one) => sought?.intents.includes(keyOfIntent(one)))
    );
  };
  // An order made here goes before one from a file, or it would go on asking to be paid.
  return ledger.rows
    .select('followed AND source_chain = ? AND source_hash IS NULL ORDER BY created_at', chain)
    .sort((left, right) => Number(left.imported === true) - Number(right.imported === true))
    .find((record) => (inclusion?.time ?? Infinity) + slack >= recordedAt(record) && isFor(record));
}

/** Reads what an answer means for a record's source transaction. */
export async function readSourceFate(context: TrackingContext, answer: Answer): Promise<Write | null> {
  const { ledger, clock } = context;
  const { id, hash, fate, isRepeated } = answer;
  const record = ledger.rows.get(id);
  if (record?.hash !== hash) return null;
  // A wallet's answer can change the record's hash until the write.
  const isUnchanged = (one: TransferRecord) => ledger.rows.get(one.id)?.hash === one.hash;
  const applying = (change: Change | null) =>
    change && (() => isUnchanged(record) && applyToTransaction(context, id, change));

  if (record.mined) return applying(anchorChange(context, record, 'source', answer));
  if (fate.state === 'dead')
    return applying(isRepeated ? { type: 'dead', reason: fate.reason, replacement: null } : null);
  if (fate.state === 'unknown') {
    const isSpreading =
      record.journal && record.lookup === 'due' && timeLeft(clock.now(), record.updatedAt, SPREAD_MS) > 0;
    return applying(isSpreading ? null : { type: 'missing' });
  }

  const { transaction } = fate;
  const mined = minedOf(transaction);
  if (transaction.hash !== hash && !isStandIn(context, record, transaction)) {
    const reason = `${shorten(transaction.hash)} has taken its place`;
    const isSettled = mined?.effects && mined.effects.depth !== 'new';
    return applying(isSettled ? { type: 'dead', reason, replacement: transaction.hash } : { type: 'missing' });
  }
  const owner =
    (!isOwn(record) && transaction.hash === hash && claimantOf(context, record.chain, transaction)) || record;
  const settling = mined && (await settle(context, AS_TOLD, owner.id, mined));
  return () => {
    if (!isUnchanged(owner)) return;
    const twins = transaction.otherHash ? ledger.rows.withHash(record.chain, transaction.otherHash) : [];
    // Added by its second hash, it is followed already.
    if (!isOwn(record) && twins[0]) return absorb(ledger, twins[0].id, record);
    const namesakes = owner.hash === transaction.hash ? [] : ledger.rows.withHash(record.chain, transaction.hash);
    const others = [...namesakes, ...twins.filter((twin) => !isOwn(twin))];
    if (others.some(isOwn)) return;
    // The same transaction, added by its hash: the older record carries on for both.
    for (const other of others) absorb(ledger, owner.id, other);
    applyToTransaction(context, owner.id, foundChange(transaction));
    settling?.();
  };
}

/** Reads what an answer means for the payout that a record has, or that its provider names. */
export async function readPayoutFate(context: TrackingContext, answer: Answer): Promise<Write | null> {
  const { ledger } = context;
  const { id, hash, fate } = answer;
  const record = ledger.rows.get(id);
  if (record?.payout) {
    const change = record.payout.hash === hash ? anchorChange(context, record, 'destination', answer) : null;
    return change && (() => ledger.apply(id, change));
  }
  const mined = fate.state === 'known' ? minedOf(fate.transaction) : null;
  return mined && credit(context, AS_TOLD, [id], mined);
}
