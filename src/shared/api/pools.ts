import { z } from 'zod';
import { errorData } from '../errors.ts';
import { baseUnits, ROUTE_KINDS, token } from '../token.ts';
import { POOL_OPERATIONS } from '../transfer/transfer.ts';
import { review } from './routes.ts';

const text = z.string().max(300);
/** Null where a token has no price. */
const dollars = z.number().nullable();
const pairOf = <T extends z.ZodType>(one: T) => z.tuple([one, one]);

const poolSide = z.object({ chain: z.string(), token });

/** The figures are the operator's. */
export const pool = z.object({
  /** The same on both chains. It follows from the type and the two tokens, and is checked against them. */
  id: z.string(),
  name: z.string(),
  type: z.enum(ROUTE_KINDS),
  /** In the order of `sides`: the one created first, then the other. */
  chains: pairOf(z.string()),
  sides: pairOf(poolSide),
  /** Both sides exist, so it can carry transfers. */
  isComplete: z.boolean(),
  tvlUsd: dollars,
  volumeUsd: z.object({ day: dollars, week: dollars, month: dollars }),
  /** Of the last day, on both sides. */
  feesUsd: dollars,
  /** The last week's fees, as a yearly share of the TVL. Null until there is one. */
  aprPercent: z.number().nullable(),
  aprUpdatedAt: z.string().nullable(),
});
export type Pool = z.infer<typeof pool>;

/** A pool that the user set out to create, kept until both sides exist and the operator lists it. */
export const poolDraft = z.object({
  id: z.string(),
  name: z.string(),
  type: z.enum(ROUTE_KINDS),
  account: z.string(),
  /** With both sides done: the operator's reason for not serving it. */
  notServed: z.string().optional(),
  sides: pairOf(
    poolSide.extend({
      /** What is to go in, or did. Null where only the chain knows of the draft: ask for one. */
      amount: baseUnits.nullable(),
      /** `underWay`: its transaction is with the wallet or not yet confirmed. */
      status: z.enum(['todo', 'underWay', 'done']),
    }),
  ),
});
export type PoolDraft = z.infer<typeof poolDraft>;

/** One side as its chain has it now. The last five are the account's, and null without one. */
const sideState = z.object({
  exists: z.boolean(),
  totalShares: baseUnits,
  /** What it can pay out. */
  liquidity: baseUnits,
  /** What recipients who were paid in its pool token can still redeem. They come before providers. */
  owed: baseUnits,
  /** A share is a claim on one base unit. */
  shares: baseUnits.nullable(),
  withdrawable: baseUnits.nullable(),
  earned: baseUnits.nullable(),
  claimed: baseUnits.nullable(),
  balance: baseUnits.nullable(),
});
export type SideState = z.infer<typeof sideState>;

export const POOL_SORT_KEYS = [
  'name',
  'network',
  'type',
  'tvl',
  'volume1d',
  'volume1w',
  'volume1m',
  'fees',
  'apr',
] as const;

const poolQuery = z.object({
  search: text.default(''),
  type: z.enum(['all', ...ROUTE_KINDS]).default('all'),
  /** Pools with a side on any of these. None: all. */
  chains: z.array(text).max(200).default([]),
  sort: z.enum(POOL_SORT_KEYS).default('tvl'),
  descending: z.boolean().default(true),
  limit: z.number().int().min(1).max(100).default(10),
  offset: z.number().int().min(0).default(0),
});
export type PoolQuery = z.infer<typeof poolQuery>;

/** `token` is an address, `native` or a listed symbol. `amount` is whole tokens as a person types them. */
const plannedSide = z.object({ chain: text, token: text, amount: text });

/** All throw `noOperator` on a network without one, or whose profile pins no `pools` contract. */
export const poolMethods = {
  /** Complete pools. `stale` says why a stored page stands in for the operator's. */
  'pools.list': {
    input: poolQuery,
    output: z.object({ pools: z.array(pool), total: z.number(), stale: errorData.nullable() }),
  },
  /** Drafts are given with every page and under every filter, also while the operator is down. */
  'pools.positions': {
    input: poolQuery.extend({ account: text.optional() }),
    output: z.object({
      account: z.string(),
      pools: z.array(pool),
      total: z.number(),
      drafts: z.array(poolDraft),
      stale: errorData.nullable(),
    }),
  },
  /** Also for a draft, and from the chains alone while the operator is down. Default account: the connected one. */
  'pools.get': {
    input: z.object({ id: text, account: text.optional() }),
    output: z.object({
      pool,
      /** A decimal number, such as `0.2`. A transfer pays it to the providers of the side that it leaves from. */
      feePercent: z.string(),
      account: z.string().nullable(),
      /** In the order of `pool.sides`. `state` is null where the chain could not be read, and `problem` says why. */
      sides: pairOf(z.object({ state: sideState.nullable(), problem: errorData.nullable() })),
      /** The operator's reason, if it says that it carries no transfers through this pool. */
      notServed: z.string().nullable(),
      /** One point a day for the last 30, oldest first. */
      history: z.array(z.object({ time: z.number(), tvlUsd: dollars, volumeUsd: dollars, feesUsd: dollars })),
      stale: errorData.nullable(),
    }),
  },
  /** What the chain says of a token, if the operator supports it. Throws `unknownToken` with the reason. */
  'pools.verifyToken': {
    input: plannedSide.omit({ amount: true }),
    output: z.object({ token, priceUsd: dollars, balance: baseUnits.nullable() }),
  },
  /**
   * Checks a new pool, and stores it before anything is signed. For a stored draft it replaces the amounts: on a side
   * that is done, the new one goes on top of what is there, and may be empty. `steps` is what is left to review, in order.
   */
  'pools.saveDraft': {
    input: z.object({
      /** Default: what the tokens make it. */
      type: z.enum(ROUTE_KINDS).optional(),
      sides: pairOf(plannedSide),
      /** False: a side that is done is left as it is, whatever its amount. */
      topUp: z.boolean().default(true),
    }),
    output: z.object({
      draft: poolDraft,
      steps: z.array(z.object({ chain: z.string(), operation: z.enum(['create', 'add']), amount: z.string() })),
    }),
  },
  /** Only while nothing of the user's is in it. */
  'pools.discardDraft': { input: z.object({ id: text }), output: z.object({}) },
  /**
   * A review of one transaction, which `transfers.send` carries out. Its record has the kind `pool`, and is `completed`
   * once mined. `amount` is whole tokens, `max` or a percentage such as `25%`: of the balance, or to remove, of the
   * share. `create` takes the draft's amount by default, and `claim` takes none.
   */
  'pools.review': {
    input: z.object({ id: text, chain: text, operation: z.enum(POOL_OPERATIONS), amount: text.optional() }),
    output: review,
  },
  /** The amount that `pools.review` would read, or why it would refuse it. */
  'pools.amount': {
    input: z.object({ id: text, chain: text, operation: z.enum(['add', 'remove']), amount: text }),
    output: z.object({ amount: baseUnits.nullable(), text: z.string().nullable(), problem: errorData.nullable() }),
  },
} as const;
