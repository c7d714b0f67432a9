import { z } from 'zod';
import { baseUnits, ROUTE_KINDS, token } from '../token.ts';

export const OPEN_STATES = [
  'unchecked',
  'signing',
  'awaiting-deposit',
  'pending',
  'confirming',
  'routing',
  'held',
  'claimable',
  'refunding',
] as const;
const ENDED_STATES = ['arrived', 'refunded', 'failed', 'cancelled', 'expired', 'completed', 'unrecognised'] as const;
export const STATES = [...OPEN_STATES, ...ENDED_STATES] as const;
export type State = (typeof STATES)[number];

export const KINDS = ['transfer', 'approval', 'pool', 'claim', 'setup'] as const;
export type Kind = (typeof KINDS)[number];

export const POOL_OPERATIONS = ['create', 'add', 'remove', 'claim'] as const;
export type PoolOperation = (typeof POOL_OPERATIONS)[number];

/** The names under which a provider's own status is shown. */
export const PROVIDER_LABELS = [
  'Pending',
  'Confirming',
  'Routing',
  'Success',
  'Failure',
  'Big Amount',
  'Hold',
  'Refunded',
  'OverDue',
] as const;
export type ProviderLabel = (typeof PROVIDER_LABELS)[number];

/** How far a transfer has come, in order. One that failed or is held stays at the stage that it reached. */
export const STAGES = ['wallet', 'sent', 'mined', 'confirmed', 'paying', 'paid', 'done'] as const;
export type Stage = (typeof STAGES)[number];

export const leg = z.object({
  chain: z.string().nullable(),
  hash: z.string().nullable(),
  account: z.string().nullable(),
  amount: baseUnits.nullable(),
  token: token.nullable(),
});
export type Leg = z.infer<typeof leg>;

/** The public record. Scripts rely on it: add freely, never rename or remove. What is not known is null. */
export const transfer = z.object({
  id: z.string(),
  kind: z.enum(KINDS),
  protocol: z.string().nullable(),
  state: z.enum(STATES),
  evidence: z.enum(['chain', 'provider', 'none']),
  action: z.enum(['deposit', 'claim', 'redeem', 'register', 'support']).nullable(),
  funds: z.enum(['kept', 'taken', 'unknown']).nullable(),
  /** What happened, where the funds are and what to do next, when the state alone does not say. */
  note: z.string().nullable(),
  source: leg.extend({ chain: z.string() }),
  /** `amount` and `token` are what really arrived; until then `amount` is null and `token` is the one asked for. */
  destination: leg,
  createdAt: z.string(),
  /** For a transfer made elsewhere, its block's time once that is known. Otherwise `createdAt`. */
  sentAt: z.string(),
  updatedAt: z.string(),
  /** Its place among the transfers of the source transaction, from 0. */
  position: z.number(),
  /** Hashes that the source transaction had before it was replaced. */
  aliases: z.array(z.string()),
  /** What was asked for and quoted. */
  expected: z.object({ token, amount: baseUnits.nullable(), minAmount: baseUnits.nullable() }).nullable(),
  stage: z.enum(STAGES),
  /** Unfinished after 30 minutes. */
  stuck: z.boolean(),
  /** No node knows the source transaction. */
  notFound: z.boolean(),
  /** It was only added by its hash and was never mined, so `transfers.remove` takes it. */
  removable: z.boolean(),
  /** The provider's last word, which may disagree with the chain. */
  provider: z.object({ status: z.string(), label: z.enum(PROVIDER_LABELS), message: z.string() }).nullable(),
  registration: z.enum(['pending', 'done', 'refused']).nullable(),
  /** While it is `awaiting-deposit`, and never after the deadline: what to pay. A memo has to go with the payment. */
  deposit: z.object({ address: z.string(), memo: z.string().nullable(), deadline: z.string() }).nullable(),
  /** The provider's id for its order, which its support asks for. */
  order: z.string().nullable(),
  /** A contract wallet's own id for the transaction, such as a Safe's, which is no hash on the chain. */
  proposal: z.string().nullable(),
  /** For a claim, the transfer that it belongs to. */
  parent: z.string().nullable(),
  /** For an aggregator's transfer, the protocol of the bridge beneath it, where Causeway knows that one. */
  via: z.string().nullable(),
  /** With the action `claim`: the page where it is claimed. Null if Causeway claims it itself. */
  claimUrl: z.string().nullable(),
  /** Where the provider returns a deposit that it cannot deliver. */
  refundTo: z.string().nullable(),
  /** For the kind `pool`. `source` has the token and the amount, whichever way they went. */
  pool: z
    .object({ id: z.string(), name: z.string(), type: z.enum(ROUTE_KINDS), operation: z.enum(POOL_OPERATIONS) })
    .nullable(),
  /** The user's own words. */
  userNote: z.string().nullable(),
  /** The dollar value of the amount sent, at the time, as a decimal string. */
  valueUsd: z.string().nullable(),
  /** It came from a file. Such a record never has a `deposit`. */
  imported: z.boolean(),
});
export type Transfer = z.infer<typeof transfer>;

export function hasEnded(state: State): boolean {
  return ENDED_STATES.some((ended) => ended === state);
}

/** When `--wait` returns. */
export function isAtRest({ state, action }: Pick<Transfer, 'state' | 'action'>): boolean {
  return hasEnded(state) || action !== null;
}

/** When `send --wait` succeeds. */
export function arrivedAsAsked({ state, destination, expected }: Transfer): boolean {
  const asked = expected?.token.address?.toLowerCase();
  return state === 'arrived' && (expected === null || destination.token?.address?.toLowerCase() === asked);
}
