// What Horizon tells of the network and of its accounts.
import { z } from 'zod';
import { fromDecimal, larger, smaller } from '../../../shared/amounts/units.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { CausewayError } from '../../../shared/errors.ts';
import { integer, type NodeLine } from '../../net/nodes/line.ts';
import { accountOf, type IssuedAsset, readToken } from './address.ts';

export const DECIMALS = 7;
export const MAX_AMOUNT = 2n ** 63n - 1n;

export const passphraseOf = ({ testnet }: Chain) =>
  testnet ? 'Test SDF Network ; September 2015' : 'Public Global Stellar Network ; September 2015';

export const stroops = z
  .string()
  .regex(/^\d{1,30}(\.\d{1,7})?$/)
  .transform((text) => fromDecimal(text, DECIMALS));
export const instant = z.iso.datetime().transform((text) => Date.parse(text));
export const pageOf = <T>(record: z.ZodType<T>) =>
  z.object({ _embedded: z.object({ records: z.array(record) }) }).transform(({ _embedded }) => _embedded.records);

/** For what every Horizon has. */
export async function getPresent<T>(node: NodeLine, path: string, schema: z.ZodType<T>): Promise<T> {
  const found = await node.get(path, schema);
  if (found === null) throw node.unusable('it answered HTTP 404');
  return found;
}

const root = z.object({
  network_passphrase: z.string(),
  history_latest_ledger: z.int(),
  history_latest_ledger_closed_at: instant,
  history_elder_ledger: z.int(),
});
export const readRoot = (node: NodeLine) => getPresent(node, '/', root);

const ledger = z.object({ sequence: z.int(), closed_at: instant, base_reserve_in_stroops: integer });
export type Ledger = z.infer<typeof ledger>;

export async function latestLedger(node: NodeLine): Promise<Ledger> {
  const [latest] = await getPresent(node, '/ledgers?order=desc&limit=1', pageOf(ledger));
  if (!latest) throw node.unusable('it has no ledger');
  return latest;
}

const held = z.object({ balance: stroops, buying_liabilities: stroops, selling_liabilities: stroops });
const coinLine = held.extend({ asset_type: z.literal('native') });
const trustLine = held.extend({
  asset_type: z.enum(['credit_alphanum4', 'credit_alphanum12']),
  asset_code: z.string(),
  asset_issuer: z.string(),
  limit: stroops,
  is_authorized: z.boolean(),
});
export type TrustLine = z.infer<typeof trustLine>;
const poolShare = z.object({ asset_type: z.literal('liquidity_pool_shares') });

const account = z.object({
  sequence: integer,
  subentry_count: integer,
  num_sponsoring: integer,
  num_sponsored: integer,
  balances: z.array(z.discriminatedUnion('asset_type', [coinLine, trustLine, poolShare])),
  data: z.record(z.string(), z.string()),
});
export type Account = z.infer<typeof account>;

/** Null if it is not funded. Any other server's 404 says nothing of the account. */
export async function readAccount(node: NodeLine, address: string): Promise<Account | null> {
  const { status, json } = await node.request({ path: `/accounts/${encodeURIComponent(accountOf(address))}` });
  if (status === 200) return node.check(account, json);
  if (status === 404 && z.object({ type: z.string().endsWith('not_found') }).safeParse(json).success) return null;
  throw node.unusable(`it answered HTTP ${status}`);
}

export function assetOf(token: string): IssuedAsset {
  const asset = readToken(token);
  if (!asset) throw new CausewayError('unknownToken', 'A token on Stellar is named CODE/ISSUER.');
  return asset;
}

export function trustLineOf({ balances }: Account, { code, issuer }: IssuedAsset): TrustLine | undefined {
  return balances
    .filter((line) => 'limit' in line)
    .find((line) => line.asset_code === code && line.asset_issuer === issuer);
}

export const minimumBalance = ({ base_reserve_in_stroops }: Ledger, entries = 0n) =>
  (2n + entries) * base_reserve_in_stroops;

export function spendableCoin(holder: Account, latest: Ledger): bigint {
  const coin = holder.balances.find((line) => line.asset_type === 'native');
  if (!coin) throw new CausewayError('badAnswer', "The node left out the account's XLM balance.");
  const entries = holder.subentry_count + holder.num_sponsoring - holder.num_sponsored;
  const free = coin.balance - coin.selling_liabilities - minimumBalance(latest, entries);
  return larger(free, 0n);
}

export const spendableToken = (line: TrustLine | undefined) =>
  line?.is_authorized ? line.balance - line.selling_liabilities : 0n;

const feeStats = z.object({ last_ledger_base_fee: integer, fee_charged: z.object({ p90: integer }) });
/** 0.1 XLM. */
const HIGHEST_BID = 1_000_000n;

/** The network charges the going rate and not the bid, so a generous one costs nothing until ledgers are full. */
export async function feeBid(node: NodeLine): Promise<bigint> {
  const { last_ledger_base_fee: base, fee_charged } = await getPresent(node, '/fee_stats', feeStats);
  const bid = 100n * base + 2n * fee_charged.p90;
  return smaller(bid, HIGHEST_BID);
}
