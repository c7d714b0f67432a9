import {
  type Anchor,
  awaitsDeposit,
  type Description,
  hasLeft,
  type Identity,
  isUnexplained,
  type Payment,
  type Payout,
  type Registration,
  type SourceOutcome,
  type Terms,
  type Trail,
  type TransferRecord,
} from './record.ts';

/** Everything that can be learnt about a transfer. */
export type Change =
  // From the wallet
  | { type: 'signed'; hash: string }
  | { type: 'expiring'; expiry: Terms | null }
  | { type: 'unsent'; reason: string }
  | { type: 'proposed'; id: string }
  | { type: 'refused'; reason: string }
  | { type: 'silent'; reason: string }
  // From the source chain
  | { type: 'seen'; hash: string; trail: Trail }
  | { type: 'found'; hash: string; sender: string; sought: NonNullable<TransferRecord['sought']> }
  | { type: 'dead'; reason: string; replacement: string | null }
  | { type: 'missing' }
  | { type: 'unexecuted'; after: number }
  | { type: 'executed'; hash: string; position: number }
  | { type: 'trailed'; nonce: number; after: number }
  | { type: 'disowned'; trail: Trail }
  | { type: 'mined'; outcome: SourceOutcome }
  | { type: 'described'; description: Description; altered: boolean }
  | { type: 'deepened'; side: Side; depth: Anchor['depth'] }
  | { type: 'reorganised'; side: Side }
  // From the provider
  | { type: 'registration'; state: Registration['state']; reason: string | null }
  | { type: 'reported'; report: NonNullable<TransferRecord['report']> }
  | { type: 'lapsed' }
  | { type: 'clockChecked'; isWrong: boolean }
  | { type: 'identified'; identity: Identity; minedAt: number }
  // From the destination chain
  | { type: 'searched'; through: number | 'cursor' }
  | { type: 'paid'; payout: Payout }
  | { type: 'underpaid'; payment: Payment }
  | { type: 'redeemed'; hash: string | null }
  // From the user and the price services
  | { type: 'annotated'; text: string | null }
  | { type: 'valued'; valueUsd: string };

export type Side = 'source' | 'destination';

type Facts = Partial<TransferRecord>;

/** What was learnt under one hash says nothing about another. */
function underHash(record: TransferRecord, hash: string | null, now: number): Facts {
  if (hash === record.hash) return {};
  return {
    hash,
    lookup: 'due',
    dead: undefined,
    unsent: undefined,
    mined: null,
    report: null,
    payout: null,
    shortfall: null,
    searched: null,
    redeemedIn: null,
    registration: record.registration && { state: 'pending', since: now, reason: null },
  };
}

function foundAs(record: TransferRecord, hash: string, sender: string, now: number): Facts {
  const hashes = record.hash === null ? record.aliases : [...record.aliases, record.hash];
  const aliases = hashes.filter((other) => other !== hash);
  return { ...underHash(record, hash, now), aliases, lookup: 'found', sender: record.sender ?? sender };
}

/** A payment by hand that failed leaves its order open for another. */
function reopened(record: TransferRecord, now: number): Facts {
  return { ...underHash(record, null, now), aliases: [], trail: null, sought: undefined, sender: null };
}

function fromWallet(record: TransferRecord, answer: 'refused' | 'silence', reason: string): Facts {
  // Once the chain has shown the transaction, nothing that the wallet says takes it back.
  return record.journal && record.hash === null && record.wallet?.answer !== 'refused'
    ? { wallet: { answer, reason } }
    : {};
}

function deepened<T extends Anchor>(anchor: T | null, depth: Anchor['depth']): T | null {
  return anchor && anchor.depth !== 'final' && depth !== 'new' ? { ...anchor, depth } : anchor;
}

function learnt(record: TransferRecord, change: Change, now: number): Facts {
  switch (change.type) {
    case 'signed':
      return {
        wallet: { answer: 'hash', hash: change.hash },
        ...(record.hash === null && underHash(record, change.hash, now)),
      };
    case 'proposed':
      return record.proposal
        ? { proposal: { ...record.proposal, id: change.id }, wallet: { answer: 'hash', hash: change.id } }
        : {};
    case 'unexecuted':
      return record.proposal ? { proposal: { ...record.proposal, after: change.after } } : {};
    case 'executed':
      return record.proposal && !record.mined
        ? { ...underHash(record, change.hash, now), position: change.position }
        : {};
    case 'lapsed':
      return record.deposit && awaitsDeposit(record) ? { deposit: { ...record.deposit, lapsed: true } } : {};
    case 'clockChecked':
      return record.deposit && awaitsDeposit(record)
        ? { deposit: { ...record.deposit, lapsed: false, wrongClock: change.isWrong || undefined } }
        : {};
    case 'refused':
      return fromWallet(record, 'refused', change.reason);
    case 'silent':
      return fromWallet(record, 'silence', change.reason);
    case 'expiring':
      return record.sought ? { sought: { ...record.sought, expiry: change.expiry } } : {};
    case 'unsent':
      return record.lookup === 'found' ? {} : { unsent: change.reason };
    case 'seen':
      return record.mined ? {} : { ...foundAs(record, change.hash, change.trail.sender, now), trail: change.trail };
    case 'found': {
      // What was reviewed stays the measure of a copy.
      const own = record.journal && record.sought;
      const sought = { ...(own || change.sought), expiry: change.sought.expiry ?? record.sought?.expiry ?? null };
      return record.mined ? {} : { ...foundAs(record, change.hash, change.sender, now), sought, unsent: undefined };
    }
    case 'dead':
      if (record.mined) return {};
      return record.deposit && !record.journal
        ? reopened(record, now)
        : { dead: { reason: change.reason, replacement: change.replacement } };
    case 'missing':
      return record.hash === null || record.mined ? {} : { lookup: 'missing' };
    case 'trailed': {
      const { trail } = record;
      return trail ? { trail: { ...trail, nonce: trail.exact ? trail.nonce : change.nonce, after: change.after } } : {};
    }
    case 'disowned': {
      const hash = record.wallet?.answer === 'hash' ? record.wallet.hash : null;
      return record.journal ? { ...underHash(record, hash, now), aliases: [], trail: change.trail } : {};
    }
    case 'mined':
      if (record.deposit && !record.journal && change.outcome.result !== 'success') return reopened(record, now);
      return record.hash === null ? {} : { mined: change.outcome, lookup: 'found' };
    case 'described': {
      const isRerouted = change.description.toChain !== record.toChain;
      const { amount, token } = change.description;
      const isOtherValue = amount !== record.amount || token?.address !== record.token?.address;
      return {
        ...change.description,
        altered: change.altered,
        ...(isOtherValue && record.valueUsd !== undefined && { valueUsd: undefined }),
        ...(isRerouted && { arrivalAfter: null, searched: null }),
      };
    }
    case 'deepened':
      return change.side === 'source'
        ? { mined: deepened(record.mined, change.depth) }
        : { payout: deepened(record.payout, change.depth) };
    case 'reorganised':
      if (change.side === 'destination') return { payout: null, searched: null, redeemedIn: null };
      if (record.proposal && record.mined) {
        // Anyone may execute it again, under any hash.
        return { ...underHash(record, null, now), proposal: { ...record.proposal, after: record.journal?.head ?? 0 } };
      }
      return record.mined ? { mined: null, lookup: 'due', report: null, searched: null } : {};
    case 'registration': {
      const since = record.registration?.state === change.state ? record.registration.since : now;
      return { registration: { state: change.state, since, reason: change.reason } };
    }
    case 'reported': {
      if (awaitsDeposit(record)) return { report: change.report };
      if (!hasLeft(record)) return {};
      // A provider that reports on a transfer knows it, whatever became of our registration.
      const known = record.registration && record.registration.state !== 'done';
      return { report: change.report, ...(known && { registration: { state: 'done', since: now, reason: null } }) };
    }
    case 'identified':
      return record.mined && isUnexplained(record)
        ? { ...change.identity, mined: { ...record.mined, time: record.mined.time ?? change.minedAt } }
        : {};
    case 'searched':
      return { searched: change.through };
    case 'paid':
      return hasLeft(record) && !record.payout ? { payout: change.payout, shortfall: null } : {};
    case 'underpaid':
      return hasLeft(record) && !record.payout ? { shortfall: change.payment } : {};
    case 'redeemed':
      return record.payout?.redeemable ? { redeemedIn: change.hash } : {};
    case 'annotated':
      return { userNote: change.text?.trim() || undefined };
    case 'valued':
      return { valueUsd: change.valueUsd };
  }
}

/** The state machine's one transition. It is pure and total: a change that does not apply changes nothing. */
export function advance(record: TransferRecord, change: Change, now: number): TransferRecord {
  return { ...record, ...learnt(record, change, now) };
}
