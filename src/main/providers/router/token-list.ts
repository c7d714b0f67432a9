import { z } from 'zod';
import { digitsOf, fromDecimal } from '../../../shared/amounts/units.ts';
import { describeIssue } from '../../../shared/errors.ts';
import { plainSymbol, plainText } from '../../../shared/format.ts';
import { checkShape } from '../../../shared/shape.ts';
import { addressKey, MAX_DECIMALS, type RouteKind, type Token } from '../../../shared/token.ts';
import type { RouterCall } from '../../families/intent.ts';
import type { NamedToken, Way } from '../route-source.ts';
import { API_CHAIN_IDS } from './bridge-api.ts';
import { type FeeRule, PERCENT_DECIMALS } from './fees.ts';

/** A pair that the list names, whether or not a pool serves it. */
export interface ListedPair extends Way {
  /** Only the third-party exchange takes the source token. */
  isProviderToken: boolean;
}

export interface Route extends ListedPair {
  /** The destination as the contract takes it. */
  wireChain: string;
  /** The operator's name for a swap's pair, by which it gives the rate. */
  ticker: string | null;
  /** Dollars for one source token, as a decimal number. */
  price: string | null;
  call: RouterCall;
  /** What is called, or the deposit address. */
  contract: string;
  spender: string | null;
  /** The pool token, or the token itself where there is no pool. Null for a coin with no pool. */
  poolToken: string | null;
  toPoolToken: string | null;
  /** The contract that names the fee to be paid on top. */
  anycall: string | null;
  /** The list's word for the route; it decides whether the recipient is passed as an address or as text. */
  type: string;
  /** The list's word for the source token. */
  tokenType: string | null;
  /** It is to be offered as a link into a wallet app too. */
  asksForLink: boolean;
  fee: FeeRule | null;
  minimum: bigint | null;
  maximum: bigint | null;
  delayedAbove: bigint | null;
  sortId: number;
}

/** Lists mix numbers and strings, and leave what does not apply empty or out. */
function optional<T>(schema: z.ZodType<T>) {
  return z.preprocess(
    (value) => (value === '' || value === null || value === false ? undefined : value),
    schema.optional(),
  );
}

const numeric = z.union([z.string(), z.number().transform(digitsOf)]);
const decimal = optional(numeric.pipe(z.string().regex(/^\d{1,40}(\.\d{1,60})?$/, 'must be a decimal number')));
const label = z.string().transform((text) => plainText(text, 60));
const address = z.string().min(1).max(200).transform(addressKey);
/** Lists give a coin its symbol for an address. */
const COIN_ADDRESS = /^[a-z]{1,10}$/i;
const holderAddress = address.transform((text) => (COIN_ADDRESS.test(text) ? null : text));
const holder = optional(z.object({ address: holderAddress }));

/** The type of a token, and of a route, that only the third-party exchange serves. */
const PROVIDER_TYPE = 'CHANGELLY';

const tokenFields = z.object({
  address,
  symbol: z.string().transform(plainSymbol).pipe(z.string().min(1)),
  name: optional(label),
  decimals: numeric.pipe(z.string().regex(/^\d+$/)).transform(Number).pipe(z.number().max(MAX_DECIMALS)),
  tokenType: optional(z.string()),
  coingeckoid: z
    .string()
    .regex(/^[\w.-]{1,100}$/)
    .nullable()
    .catch(null),
  price: decimal.catch(undefined),
  /** In the older shape of the list, this is the pool token. */
  underlying: holder,
});

const sourceToken = tokenFields.extend({ destChains: z.record(z.string(), z.record(z.string(), z.unknown())) });

const routeFields = tokenFields.extend({
  chainId: optional(numeric),
  type: z.string().default(''),
  routerABI: optional(z.string()),
  routerAbi: optional(z.string()),
  router: optional(address),
  routerToken: optional(address),
  DepositAddress: optional(address),
  spender: optional(address),
  anycall: optional(address),
  isApprove: z.boolean().nullish(),
  isDisabled: z.boolean().nullish(),
  deepLink: z.boolean().nullish(),
  anytoken: holder,
  fromanytoken: optional(z.object({ address: holderAddress, ticker: optional(z.string().max(200)) })),
  MinimumSwap: decimal,
  MaximumSwap: decimal,
  BigValueThreshold: decimal,
  MinimumSwapFee: decimal,
  MaximumSwapFee: decimal,
  SwapFeeRatePerMillion: decimal,
  BaseFeePercent: optional(numeric.pipe(z.string().regex(/^(-\d{1,2}|\d{1,4})(\.\d{1,20})?$/, 'must be a percentage'))),
  sortId: optional(z.coerce.number()),
});

type TokenFields = z.output<typeof tokenFields>;
type RouteFields = z.output<typeof routeFields>;

function toToken({ address: listed, symbol, name, decimals, tokenType, coingeckoid }: TokenFields): NamedToken {
  // The older shape has no tokenType.
  const isCoin = tokenType && tokenType !== PROVIDER_TYPE ? tokenType === 'NATIVE' : COIN_ADDRESS.test(listed);
  return { symbol, address: isCoin ? null : listed, decimals, name: name ?? symbol, priceId: coingeckoid };
}

/** `routerABI` is a label, tested by substring in this order. The older shape has none, and goes by the route's type. */
function callOf(route: RouteFields, token: Token, poolToken: string | null): RouterCall | null {
  const abi = route.routerABI ?? route.routerAbi;
  if (abi === undefined ? /^swap(in|out)$/.test(route.type) : /transfer|sendTransaction|Swapout/.test(abi)) {
    return route.type === 'swapin' ? 'deposit' : 'swapout';
  }
  if (abi === undefined) return token.address === null ? 'native' : poolToken === token.address ? 'burn' : 'underlying';
  if (abi.includes('anySwapOutNative')) return 'native';
  if (abi.includes('anySwapOutUnderlying')) return 'underlying';
  if (abi.includes('anySwapOut')) return 'burn';
  return abi.includes('swapout(swapout,token,amount,receiver,toChainId,flags)') ? 'anycall' : null;
}

function percent(text: string): bigint {
  return text.startsWith('-') ? -percent(text.slice(1)) : fromDecimal(text, PERCENT_DECIMALS, 'up');
}

/** Zero means no limit. */
function limit(text: string | undefined, decimals: number, rounding?: 'up'): bigint | null {
  return text === undefined || !/[1-9]/.test(text) ? null : fromDecimal(text, decimals, rounding);
}

function feeRule(route: RouteFields, decimals: number): FeeRule | null {
  const { SwapFeeRatePerMillion: rate, BaseFeePercent: base } = route;
  if (rate === undefined)
    return base === undefined || base.startsWith('-') ? null : { kind: 'flat', percent: percent(base) };
  return {
    kind: 'clamped',
    // Despite its name, the list gives it in percent.
    percent: percent(rate),
    minimum: limit(route.MinimumSwapFee, decimals) ?? 0n,
    maximum: limit(route.MaximumSwapFee, decimals),
    surcharge: percent(base ?? '0'),
  };
}

function toPair(source: TokenFields, chainKey: string, route: RouteFields, listKind: RouteKind): ListedPair {
  const isSameAsset = !route.fromanytoken?.ticker && route.symbol === source.symbol && route.type !== PROVIDER_TYPE;
  return {
    token: toToken(source),
    toToken: toToken(route),
    toChain: Object.keys(API_CHAIN_IDS).find((id) => API_CHAIN_IDS[id] === chainKey) ?? chainKey,
    kind: isSameAsset ? 'bridge' : listKind,
    isProviderToken: source.tokenType === PROVIDER_TYPE,
  };
}

/** A route, or why it cannot be used. */
function toRoute(pair: ListedPair, source: TokenFields, chainKey: string, route: RouteFields): Route | string {
  const { token, toToken: destination } = pair;
  const poolToken = (route.fromanytoken ?? source.underlying)?.address ?? token.address;
  const call = callOf(route, token, poolToken);
  if (call === null) return 'its routerABI names no call that Causeway knows';
  const contract =
    call === 'deposit' ? route.DepositAddress : call === 'swapout' ? poolToken : (route.router ?? route.routerToken);
  if (!contract) return 'it names no contract or deposit address';
  const isTaken = call !== 'deposit' && token.address !== null && (route.isApprove ?? poolToken !== token.address);
  return {
    ...pair,
    ticker: route.fromanytoken?.ticker ?? null,
    price: source.price ?? null,
    wireChain: route.chainId ?? chainKey,
    call,
    contract,
    spender: isTaken ? (call === 'swapout' ? contract : (route.spender ?? contract)) : null,
    poolToken,
    toPoolToken: (route.anytoken ?? route.underlying)?.address ?? destination.address,
    anycall: route.type === 'PERMISSONLESS' ? (route.anycall ?? null) : null,
    type: route.type,
    tokenType: source.tokenType ?? null,
    asksForLink: route.deepLink === true,
    fee: feeRule(route, token.decimals),
    minimum: limit(route.MinimumSwap, token.decimals, 'up'),
    maximum: limit(route.MaximumSwap, token.decimals),
    delayedAbove: limit(route.BigValueThreshold, token.decimals),
    sortId: route.sortId ?? 0,
  };
}

export interface TokenList {
  /** Default first. */
  routes: Route[];
  /** Pairs that have no route of the operator's own. */
  exchangeOnly: ListedPair[];
  /** What was left out: one bad entry does not hide the others. */
  problems: string[];
}

export function readTokenList(body: unknown, kind: RouteKind = 'bridge'): TokenList {
  const wrapped = z.object({ TokenInfo: z.unknown() }).safeParse(body).data?.TokenInfo;
  const entries = z.record(z.string(), z.unknown()).safeParse(wrapped ?? body);
  const list: TokenList = {
    routes: [],
    exchangeOnly: [],
    problems: entries.success ? [] : ['it is not a map of tokens'],
  };

  const add = (source: TokenFields, chainKey: string, way: unknown): string | null => {
    const fields = checkShape(routeFields, way);
    if (!fields.success) return describeIssue(fields.error);
    if (fields.data.isDisabled) return null;
    const pair = toPair(source, chainKey, fields.data, kind);
    const isForExchange = pair.isProviderToken || fields.data.type === PROVIDER_TYPE;
    const route = isForExchange ? null : toRoute(pair, source, chainKey, fields.data);
    if (typeof route === 'string') return route;
    if (route) list.routes.push(route);
    else list.exchangeOnly.push(pair);
    return null;
  };

  for (const [key, entry] of Object.entries(entries.data ?? {})) {
    const source = checkShape(sourceToken, entry);
    if (!source.success) {
      list.problems.push(`token ${plainText(key, 60)}: ${plainText(describeIssue(source.error))}`);
      continue;
    }
    for (const [chainKey, ways] of Object.entries(source.data.destChains)) {
      for (const problem of Object.values(ways).map((way) => add(source.data, chainKey, way))) {
        if (problem) list.problems.push(`${source.data.symbol} to ${plainText(chainKey, 30)}: ${problem}`);
      }
    }
  }
  list.routes.sort((left, right) => left.sortId - right.sortId);
  return list;
}
