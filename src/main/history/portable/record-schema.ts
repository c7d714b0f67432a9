import { z } from 'zod';
import { LONGEST_NOTE } from '../../../shared/api/history.ts';
import { baseUnits, MAX_DECIMALS, ROUTE_KINDS } from '../../../shared/token.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';
import { KINDS, POOL_OPERATIONS, PROVIDER_LABELS } from '../../../shared/transfer/transfer.ts';

const LAST_TIME = Date.UTC(9999, 11, 31);
const CENTURIES_MS = 10 ** 13;

const name = z.string().max(1000);
const key = name.min(1);
const sentences = z.string().max(20_000);
const bytes = z.string().max(1_000_000);
const id = z.string().regex(/^[\w.:-]{1,100}$/, 'must be an id');
const time = z.int().min(0).max(LAST_TIME);
const height = z.int();
const terms = z.record(name, z.union([bytes, z.number(), z.null()]));
const token = z.object({ symbol: name, address: name.nullable(), decimals: z.int().min(0).max(MAX_DECIMALS) });

const anchor = { height, blockHash: name, depth: z.enum(['new', 'confirmed', 'final']) };

const payment = z.object({
  hash: key,
  place: z.int(),
  amount: baseUnits.nullable(),
  token: token.nullable(),
  redeemable: z.boolean(),
  recipient: name.optional(),
});

const report = z.object({
  phase: z.enum([
    'waiting',
    'underway',
    'claimable',
    'paying',
    'done',
    'held',
    'failed',
    'refunding',
    'refunded',
    'expired',
  ]),
  status: name,
  label: z.enum(PROVIDER_LABELS),
  message: sentences,
  payoutHash: name.nullable(),
  payoutAmount: baseUnits.nullable(),
  depositHash: name.nullable().optional(),
  refundSeen: z.boolean().optional(),
  byChain: z.boolean().optional(),
  note: sentences.optional(),
  claimUrl: name.optional(),
  notBefore: z.number().optional(),
  terms: terms.optional(),
  final: z.boolean(),
  onlyWitness: z.boolean(),
});

const deposit = z.object({
  order: name,
  address: name,
  memo: name.nullable(),
  deadline: z.number().min(0).max(LAST_TIME),
  lapsed: z.boolean(),
  wrongClock: z.literal(true).optional(),
  needsHash: z.literal(true).optional(),
  refundTo: name.optional(),
  proof: bytes.optional(),
});

const described = z.object({
  protocol: name.nullable(),
  sender: name.nullable(),
  token: token.nullable(),
  amount: baseUnits.nullable(),
  toChain: key.nullable(),
  recipient: name.nullable(),
  expected: z.object({ token, amount: baseUnits.nullable(), minAmount: baseUnits.nullable() }).nullable(),
  terms,
  caveat: z.object({ text: sentences, isBlind: z.boolean() }).optional(),
});

// No recursion, so a file cannot nest without end.
const beneath = described.extend({ beneath: z.undefined('must not nest further').optional() });

export const recordSchema = described.extend({
  beneath: beneath.optional(),
  id,
  kind: z.enum(KINDS),
  parent: id.nullable(),
  createdAt: time,
  clockError: z.int().min(-CENTURIES_MS).max(CENTURIES_MS).optional(),
  updatedAt: time,
  chain: key,
  hash: key.nullable(),
  position: z.int().min(-100_000).max(100_000),
  aliases: z.array(key).max(1000),
  journal: z
    .object({ sender: name, target: name, data: bytes, value: baseUnits, lowestNonce: z.number(), head: height })
    .nullable(),
  deposit: deposit.nullable(),
  proposal: z.object({ id: name.nullable(), after: height }).nullable(),
  pool: z.object({ id: name, name, type: z.enum(ROUTE_KINDS), operation: z.enum(POOL_OPERATIONS) }).optional(),
  spender: name.nullable(),
  wallet: z
    .discriminatedUnion('answer', [
      z.object({ answer: z.literal('hash'), hash: name }),
      z.object({ answer: z.enum(['refused', 'silence']), reason: sentences }),
    ])
    .nullable(),
  lookup: z.enum(['never', 'due', 'found', 'missing']),
  trail: z.object({ sender: name, nonce: z.number(), exact: z.boolean(), intent: name, after: height }).nullable(),
  sought: z.object({ expiry: terms.nullable(), intents: z.array(bytes), aims: z.array(bytes) }).optional(),
  dead: z.object({ reason: sentences, replacement: name.nullable() }).optional(),
  unsent: sentences.optional(),
  mined: z
    .object({
      ...anchor,
      result: z.enum(['success', 'reverted', 'replaced']),
      replacement: name.nullable(),
      failure: sentences.optional(),
      time: time.nullable(),
    })
    .nullable(),
  altered: z.boolean(),
  registration: z
    .object({ state: z.enum(['pending', 'done', 'refused']), since: time, reason: sentences.nullable() })
    .nullable(),
  report: report.nullable(),
  arrivalAfter: height.nullable(),
  searched: z.union([height, z.literal('cursor')]).nullable(),
  payout: payment.extend({ ...anchor, time: time.optional() }).nullable(),
  shortfall: payment.nullable(),
  redeemedIn: name.nullable(),
  userNote: z.string().max(LONGEST_NOTE).optional(),
  valueUsd: z
    .string()
    .regex(/^\d{1,100}(\.\d{1,100})?$/, 'must be a decimal number')
    .optional(),
  imported: z.literal(true).optional(),
});

export const timelineSchema = z.array(z.object({ at: time, text: sentences })).max(20_000);

/** Every key made required, at every depth, so that a forgotten optional field counts too. */
type Spelled<T> = T extends object ? { [K in keyof T]-?: K extends 'beneath' ? true : Spelled<T[K]> } : T;
type Same<A, B> = [A, B, Spelled<A>, Spelled<B>] extends [B, A, Spelled<B>, Spelled<A>] ? true : false;

// This stops compiling when `TransferRecord` and the schema part ways.
true satisfies Same<Omit<z.infer<typeof recordSchema>, 'beneath'>, Omit<TransferRecord, 'beneath'>>;
