import type { Token } from '../token.ts';
import type { Kind, Leg, ProviderLabel, Transfer } from './transfer.ts';

/** A protocol's own facts, which only its provider reads. */
export type Terms = Record<string, string | number | null>;

/** Where a transaction sits on its chain. Until it is `final`, a reorganisation is watched for. */
export interface Anchor {
  height: number;
  blockHash: string;
  depth: 'new' | 'confirmed' | 'final';
}

/** What the wallet is about to get. It is on disk before the wallet is asked. */
export interface Journal {
  sender: string;
  target: string;
  data: string;
  value: string;
  lowestNonce: number;
  head: number;
}

/** How to know the source transaction under any hash, and from where to look for it. */
export interface Trail {
  sender: string;
  /** The transaction's nonce if `exact`, else the lowest that it can have. */
  nonce: number;
  exact: boolean;
  /** A digest of target, data and value. */
  intent: string;
  /** It is in no block up to this one. */
  after: number;
}

export interface SourceOutcome extends Anchor {
  /** `replaced`: another transaction, `replacement`, used the nonce. */
  result: 'success' | 'reverted' | 'replaced';
  replacement: string | null;
  /** Why it reverted, where the chain says. */
  failure?: string;
  /** The block's time, in milliseconds. */
  time: number | null;
}

export interface Payment {
  hash: string;
  /** Tells the payments of one transaction apart. */
  place: number;
  /** Null where the logs prove the delivery, and do not say what was delivered. */
  amount: string | null;
  token: Token | null;
  /** The pool was short, and its token came in place of the one asked for. */
  redeemable: boolean;
  /** Whom it paid, where a change that the sender signed sent it elsewhere. */
  recipient?: string;
}

export interface Payout extends Payment, Anchor {
  /** Its block's time, in milliseconds, where that is known. */
  time?: number;
}

/** How a transfer stands on its way. Unless `byChain` it is a provider's word: a claim, and never evidence. */
export interface Report {
  phase:
    | 'waiting'
    | 'underway'
    | 'claimable'
    | 'paying'
    | 'done'
    | 'held'
    | 'failed'
    | 'refunding'
    | 'refunded'
    | 'expired';
  status: string;
  label: ProviderLabel;
  message: string;
  payoutHash: string | null;
  payoutAmount: string | null;
  /** The transaction that paid a deposit address, as the provider saw it. */
  depositHash?: string | null;
  /** The source chain shows the refund that it reports. */
  refundSeen?: boolean;
  /** It was read from the bridge's contracts, and is nobody's word. */
  byChain?: boolean;
  /** Whole sentences for the record's note, in place of the phase's usual ones. */
  note?: string;
  /** With `claimable`: the page where it is claimed, if Causeway cannot do that itself. */
  claimUrl?: string;
  /** Nothing is due before this time, so the transfer is not stuck. */
  notBefore?: number;
  /** Facts that came with it, which only its provider reads. */
  terms?: Terms;
  /** The provider will not change its word. */
  final: boolean;
}

/** A provider's order, which waits for a payment to its own address. */
export interface Deposit {
  order: string;
  address: string;
  memo: string | null;
  deadline: number;
  /** The deadline has been seen to pass with no payment known. */
  lapsed: boolean;
  /** Servers say that time is left, and that this computer's clock cannot count it down. */
  wrongClock?: true | undefined;
  /** The provider does not watch the address, and has to be told the payment's hash. */
  needsHash?: true;
  /** Where the provider returns the funds if it cannot deliver. */
  refundTo?: string;
  /** Why the address is the provider's: its signed promise, verified against the profile's key, or what it was derived from. */
  proof?: string;
}

/** A contract wallet executes a request later, inside a transaction that someone else sends. */
export interface Proposal {
  /** What the wallet answered in place of a hash. */
  id: string | null;
  /** It was executed in no block up to this one. */
  after: number;
}

export interface Registration {
  state: 'pending' | 'done' | 'refused';
  since: number;
  /** Why it was refused, or why the last try failed. */
  reason: string | null;
}

/** What a transfer is meant to do: from the review, or from the logs of a transaction made elsewhere. */
export interface Description {
  protocol: string | null;
  sender: string | null;
  token: Token | null;
  amount: string | null;
  toChain: Leg['chain'];
  recipient: string | null;
  expected: { token: Token; amount: string | null; minAmount: string | null } | null;
  terms: Terms;
  /** For an aggregator's transfer: the bridge that carries it. */
  beneath?: Description | undefined;
  /** What its logs cannot tell, in whole sentences. `isBlind`: that includes whether it arrives. */
  caveat?: { text: string; isBlind: boolean } | undefined;
}

/** The facts known about one transfer, as stored. Its state is never set: `standingOf` derives it from these. */
export interface TransferRecord extends Description {
  id: string;
  kind: Kind;
  parent: string | null;
  createdAt: number;
  /** How far the servers found this computer's clock ahead at `createdAt`. */
  clockError?: number | undefined;
  updatedAt: number;
  chain: string;
  hash: string | null;
  position: number;
  aliases: string[];
  /** Null for a transaction made elsewhere. */
  journal: Journal | null;
  deposit: Deposit | null;
  proposal: Proposal | null;
  pool?: NonNullable<Transfer['pool']>;
  /** The contract whose allowance it sets or spends. */
  spender: string | null;
  wallet: { answer: 'hash'; hash: string } | { answer: 'refused' | 'silence'; reason: string } | null;
  /** What nodes last said of the hash. `due`: they have to be asked again. */
  lookup: 'never' | 'due' | 'found' | 'missing';
  trail: Trail | null;
  /** On a chain that is followed by hashes: what proves it dead, what it does, and whom it pays, by which a sped-up copy is known. */
  sought?: { expiry: Terms | null; intents: string[]; aims: string[] } | undefined;
  /** The chain has shown that it can never be included. `reason` is a clause. */
  dead?: { reason: string; replacement: string | null } | undefined;
  /** Why its broadcast failed. */
  unsent?: string | undefined;
  mined: SourceOutcome | null;
  /** The mined transaction does something else than what was reviewed. */
  altered: boolean;
  registration: Registration | null;
  /** `onlyWitness`: the profile cannot read the destination at all. */
  report: (Report & { onlyWitness: boolean }) | null;
  /** The destination's head before the transfer was sent: the payout is in a later block. */
  arrivalAfter: number | null;
  /** How far the destination was searched: a height, or as far as that chain's stored cursor. */
  searched: number | 'cursor' | null;
  payout: Payout | null;
  /** A payout for this transfer that is under the minimum, and so is no arrival. */
  shortfall: Payment | null;
  /** The hash of the transaction that turned the pool token into the token asked for. */
  redeemedIn: string | null;
  userNote?: string | undefined;
  /** The dollar value of the amount sent, at the time, as a decimal string. */
  valueUsd?: string | undefined;
  /** It came from a file, so its deposit address is never offered for payment. */
  imported?: true | undefined;
}

/** With the clock further off than this, no deposit address is offered. */
export const CLOCK_TOLERANCE_MS = 2 * 60_000;

export const UNDESCRIBED: Description = {
  protocol: null,
  sender: null,
  token: null,
  amount: null,
  toChain: null,
  recipient: null,
  expected: null,
  terms: {},
  beneath: undefined,
  caveat: undefined,
};

export function descriptionOf(described: Description): Description {
  const { protocol, sender, token, amount, toChain, recipient, expected, terms, beneath, caveat } = described;
  return { protocol, sender, token, amount, toChain, recipient, expected, terms, beneath, caveat };
}

export function newRecord(
  known: Pick<TransferRecord, 'id' | 'chain' | 'createdAt'> & Partial<TransferRecord>,
): TransferRecord {
  return {
    ...UNDESCRIBED,
    kind: 'transfer',
    parent: null,
    updatedAt: known.createdAt,
    hash: null,
    position: 0,
    aliases: [],
    journal: null,
    deposit: null,
    proposal: null,
    spender: null,
    wallet: null,
    lookup: 'never',
    trail: null,
    mined: null,
    altered: false,
    registration: null,
    report: null,
    arrivalAfter: null,
    searched: null,
    payout: null,
    shortfall: null,
    redeemedIn: null,
    ...known,
  };
}

/** The source transaction succeeded and is a transfer, so something is owed on the destination. */
export function hasLeft(record: TransferRecord): boolean {
  return record.kind === 'transfer' && record.protocol !== null && record.mined?.result === 'success';
}

/** Its deposit address is to be paid by hand, and no payment is known yet. */
export function awaitsDeposit({ deposit, journal, hash }: TransferRecord): boolean {
  return deposit !== null && journal === null && hash === null;
}

/** It was made here, and not only added by its hash. */
export function isOwn({ journal, deposit }: TransferRecord): boolean {
  return journal !== null || deposit !== null;
}

/** What a server's list tells of a transaction, as far as the chain bears it out. */
export type Identity = Partial<Description & Pick<TransferRecord, 'kind' | 'deposit' | 'pool'>>;

/** It was added by its hash, it succeeded, and the chain alone does not tell what it was for. */
export function isUnexplained(record: TransferRecord): boolean {
  return record.kind === 'transfer' && record.protocol === null && record.mined?.result === 'success' && !isOwn(record);
}

/** When it was recorded, in a time that can be held against a block's. */
export function recordedAt({ createdAt, clockError = 0 }: TransferRecord): number {
  return createdAt - clockError;
}

/** When the money was sent, as far as is known. */
export function startedAt(record: TransferRecord): number {
  return record.journal ? recordedAt(record) : Math.min(recordedAt(record), record.mined?.time ?? Infinity);
}
