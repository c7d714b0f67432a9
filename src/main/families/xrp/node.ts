import { z } from 'zod';
import { larger, smaller } from '../../../shared/amounts/units.ts';
import { type NodeLine, refusal } from '../../net/nodes/line.ts';
import { RpcError } from '../../net/rpc/errors.ts';
import type { Head } from '../driver/driver.ts';
import { splitToken } from './address.ts';
import { decimalText, drops, toUnits } from './amounts.ts';

/** 2000-01-01, from which the ledger counts its seconds. */
const EPOCH_SECONDS = 946_684_800;
/** A fee is burnt whole, so a spike is waited out in the queue and not paid. */
const MAX_FEE = 100_000n;
/** These tell of the server, and not of the ledger. */
const SERVER_TROUBLES = new Set([
  'amendmentBlocked',
  'dbDeserialization',
  'failedToForward',
  'internal',
  'lgrNotFound',
  'noClosed',
  'noCurrent',
  'noNetwork',
  'notEnabled',
  'notReady',
  'notSynced',
  'slowDown',
  'tooBusy',
  // Clio's, when the server to which it hands fees and submissions fails it.
  'connectionError',
  'invalidResponse',
  'requestError',
  'timeout',
]);

const ACCOUNT_FLAGS = {
  requireDestTag: 0x2_0000,
  requireAuth: 0x4_0000,
  disallowXrp: 0x8_0000,
  disableMaster: 0x10_0000,
  globalFreeze: 0x40_0000,
  depositAuth: 0x100_0000,
};
/** The transfer rate that takes no fee. */
export const PAR_RATE = 1_000_000_000n;

export const uint32 = z.int().min(0).max(0xffff_ffff);
const envelope = z.object({
  result: z.looseObject({
    error: z.string().optional(),
    error_code: z.number().optional(),
    error_message: z.string().nullish(),
  }),
});

/** Throws an `RpcError`, with the whole result as its `data`, for the node's refusal. */
export async function call<T>(node: NodeLine, method: string, params: object, schema: z.ZodType<T>): Promise<T> {
  const { result } = await node.post('', { method, params: [{ ...params, api_version: 2 }] }, envelope);
  const { error, error_code: code = 0, error_message: said } = result;
  if (error === undefined) return node.check(schema, result);
  if (SERVER_TROUBLES.has(error)) throw node.unusable(`it answered ${error}`);
  throw refusal(method, { code, message: said ? `${error}, ${said}` : error, data: result });
}

const refusedResult = z.object({ error: z.string(), searched_all: z.boolean().optional() });

/** The node's result if it is one of these errors. Anything else is thrown again. */
export function expectError(error: unknown, ...names: string[]): z.infer<typeof refusedResult> {
  const result = error instanceof RpcError ? refusedResult.safeParse(error.data).data : undefined;
  if (result && names.includes(result.error)) return result;
  throw error;
}

export const nullOn =
  (...names: string[]) =>
  (error: unknown): null => {
    expectError(error, ...names);
    return null;
  };

const ledger = z.object({
  ledger: z.object({ close_time: uint32 }),
  ledger_index: uint32,
  validated: z.literal(true),
});

export async function validatedHead(node: NodeLine): Promise<Head> {
  const answer = await call(node, 'ledger', { ledger_index: 'validated' }, ledger);
  return { height: answer.ledger_index, time: (answer.ledger.close_time + EPOCH_SECONDS) * 1000 };
}

// `server_state` has these in drops, but Clio servers lack it. A number's shortest text is the one that the node wrote.
const inXrp = z
  .number()
  .nonnegative()
  .transform((xrp) => toUnits(String(xrp)));
const serverInfo = z.object({
  info: z.object({
    // A node of the main network need not be configured with its id.
    network_id: uint32.default(0),
    validated_ledger: z.object({ reserve_base_xrp: inXrp, reserve_inc_xrp: inXrp }),
  }),
});

export interface Reserves {
  base: bigint;
  perObject: bigint;
}

export async function readServer(node: NodeLine): Promise<{ networkId: number; reserves: Reserves }> {
  const { network_id: networkId, validated_ledger: last } = (await call(node, 'server_info', {}, serverInfo)).info;
  return { networkId, reserves: { base: last.reserve_base_xrp, perObject: last.reserve_inc_xrp } };
}

const fees = z.object({ drops: z.object({ base_fee: drops, open_ledger_fee: drops }) });

export async function readFee(node: NodeLine): Promise<bigint> {
  const { base_fee: base, open_ledger_fee: open } = (await call(node, 'fee', {}, fees)).drops;
  const fee = (larger(open, base) * 12n) / 10n;
  return smaller(fee, MAX_FEE);
}

const accountRoot = z.object({
  Balance: drops,
  Flags: uint32,
  OwnerCount: uint32,
  Sequence: uint32,
  RegularKey: z.string().optional(),
  TransferRate: uint32.optional(),
});
export type AccountRoot = z.infer<typeof accountRoot>;
const accountInfo = z.object({ account_data: accountRoot });

/** Null if it is not funded. */
export function readAccount(
  node: NodeLine,
  account: string,
  at: 'validated' | 'current' = 'validated',
): Promise<AccountRoot | null> {
  return call(node, 'account_info', { account, ledger_index: at }, accountInfo).then(
    (answer) => answer.account_data,
    nullOn('actNotFound'),
  );
}

export const hasFlag = ({ Flags }: AccountRoot, flag: keyof typeof ACCOUNT_FLAGS) =>
  (Flags & ACCOUNT_FLAGS[flag]) !== 0;

export const rateOf = (issuer: AccountRoot) => BigInt(issuer.TransferRate ?? 0) || PAR_RATE;

export function spendableOf(account: AccountRoot | null, { base, perObject }: Reserves): bigint {
  const free = account ? account.Balance - base - perObject * BigInt(account.OwnerCount) : 0n;
  return larger(free, 0n);
}

const flag = z.boolean().default(false);
const trustLine = z.object({
  account: z.string(),
  currency: z.string(),
  balance: decimalText,
  limit: decimalText,
  freeze: flag,
  freeze_peer: flag,
  peer_authorized: flag,
  no_ripple_peer: flag,
});
export type TrustLine = z.infer<typeof trustLine>;
const linesPage = z.object({ lines: z.array(trustLine), ledger_index: uint32, marker: z.unknown().optional() });
const MAX_LINE_PAGES = 50;

/** A page can be empty and still have a next one, as the node filters by issuer after paging. */
export async function readLine(node: NodeLine, account: string, token: string): Promise<TrustLine | null> {
  const { currency, issuer } = splitToken(token);
  let place: object = { ledger_index: 'validated' };
  for (let count = 0; count < MAX_LINE_PAGES; count++) {
    const params: object = { account, peer: issuer, limit: 400, ...place };
    const page = await call(node, 'account_lines', params, linesPage).catch(nullOn('actNotFound'));
    const line = page?.lines.find((one) => one.account === issuer && one.currency === currency);
    if (line || !page?.marker) return line ?? null;
    place = { ledger_index: page.ledger_index, marker: page.marker };
  }
  throw refusal('account_lines', { code: 0, message: 'the account has too many trust lines to read' });
}
