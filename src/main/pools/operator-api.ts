import { z } from 'zod';
import type { Output } from '../../shared/api/contract.ts';
import type { Pool, PoolQuery } from '../../shared/api/pools.ts';
import { CausewayError, type ErrorData, hasCode, toErrorData } from '../../shared/errors.ts';
import { plainSymbol, plainText } from '../../shared/format.ts';
import { addressKey, MAX_DECIMALS, ROUTE_KINDS } from '../../shared/token.ts';
import type { Chains } from '../families/chains.ts';
import type { Clock } from '../net/clock.ts';
import { type BridgeApi, pathOf } from '../providers/router/bridge-api.ts';
import type { Cache } from '../store/cache.ts';
import { chainsWithPools } from './context.ts';
import { both, pairOf, withoutFigures } from './pair.ts';

const COIN = `0x${'0'.repeat(40)}`;
const MAGNITUDES: Record<string, number> = { K: 1e3, M: 1e6, B: 1e9 };

/** Some servers shorten figures, as `1.2M`. */
const figure = z
  .union([
    z.number().min(0),
    z
      .string()
      .regex(/^\d{1,30}(\.\d{1,40})?[KMB]?$/)
      .transform((text) => Number.parseFloat(text) * (MAGNITUDES[text.slice(-1)] ?? 1)),
  ])
  .nullable();
const seconds = z.number().int().min(0).max(1e11);
const chainId = z.union([z.string().max(30), z.number().int().transform(String)]);

const listedToken = z.object({
  tokensymbol: z.string(),
  address: z.string().regex(/^0x[0-9a-fA-F]{40}$/),
  decimals: z.number().int().min(0).max(MAX_DECIMALS),
  swapFeeDollar: figure,
});
const row = z.object({
  id: z.string(),
  swaptype: z.enum(ROUTE_KINDS),
  complete: z.boolean(),
  fromChainId: chainId,
  toChainId: chainId,
  token0: listedToken,
  token1: listedToken,
  tvldollar: figure,
  volume1ddollar: figure,
  volume1wdollar: figure,
  volume1mdollar: figure,
  totalApr1w: figure,
  totalapr1wlastupdated: seconds,
});
const rows = z.array(row).max(1000);
const totalRecord = z.number().int().min(0);
const statistics = z.object({ data: rows, totalRecord });
const positions = z.object({ pairRecords: rows, drafts: rows, totalRecord });
const point = z.object({ time: seconds, tvldollar: figure, volumedollar: figure, feedollar: figure });
const detail = z.object({ pool: row, history: z.array(point).max(400), notServed: z.string().nullish() });
const supported = z.object({ ID: z.string().max(200).nullish(), price: figure.optional() });

function queryOf({ search, type, chains, sort, descending, limit, offset }: PoolQuery): string {
  const paging = { limit: `${limit}`, offset: `${offset}`, sort, order: descending ? 'desc' : 'asc' };
  const networks = chains.length > 0 && { networks: chains.join() };
  return `?${new URLSearchParams({ ...paging, searchWord: search.trim(), swapType: type, ...networks })}`;
}

/** The operator's calls about pools. Its figures are only shown; what is signed goes by the chains. */
export class PoolsApi {
  readonly #api: BridgeApi;
  readonly #parts: { chains: Chains; cache: Cache; clock: Clock };

  constructor(api: BridgeApi, parts: { chains: Chains; cache: Cache; clock: Clock }) {
    this.#api = api;
    this.#parts = parts;
  }

  list(query: PoolQuery): Promise<Output<'pools.list'>> {
    const page = statistics.transform(({ data, totalRecord: total }) => ({ pools: this.#pools(data), total }));
    return this.#read('a list of pools', '/statistics', query, page);
  }

  positions(account: string, query: PoolQuery) {
    const page = positions.transform(({ pairRecords, drafts, totalRecord: total }) => ({
      pools: this.#pools(pairRecords),
      drafts: this.#pools(drafts),
      total,
    }));
    return this.#read('positions', pathOf('MyPoolPositions', account), query, page);
  }

  /** Null for a pool that it does not know. */
  async pool(id: string): Promise<Pick<Output<'pools.get'>, 'pool' | 'history' | 'notServed'> | null> {
    const reply = await this.#api.ask('a pool', pathOf('pool', id));
    if (!reply.ok) return null;
    const answer = this.#api.check('a pool', detail, reply.data);
    const [pool] = this.#pools([answer.pool]);
    if (pool?.id !== id) throw this.#api.badAnswer('a pool', 'it is another one');
    const history = answer.history.map(({ time, tvldollar, volumedollar, feedollar }) => ({
      time: time * 1000,
      tvlUsd: tvldollar,
      volumeUsd: volumedollar,
      feesUsd: feedollar,
    }));
    return { pool, history, notServed: answer.notServed ? plainText(answer.notServed) : null };
  }

  /** `asset` is the same for one asset on every chain, and null for a token that it knows nothing of. */
  async supports(chain: string, address: string | null): Promise<{ asset: string | null; priceUsd: number | null }> {
    const reply = await this.#api.ask('a token', pathOf('supportedtokens', chain, address ?? COIN));
    if (!reply.ok)
      throw new CausewayError('unknownToken', `The operator does not take this token: ${plainText(reply.reason)}.`);
    const { ID, price } = this.#api.check('a token', supported, reply.data);
    return { asset: ID ?? null, priceUsd: price || null };
  }

  /** A page that was not searched for is kept, to stand in while the operator is down. */
  async #read<T>(
    subject: string,
    call: string,
    query: PoolQuery,
    schema: z.ZodType<T>,
  ): Promise<T & { stale: ErrorData | null }> {
    const { cache, clock } = this.#parts;
    const path = `${call}${queryOf(query)}`;
    try {
      const json = await this.#api.read(subject, path, z.unknown());
      const page = this.#api.check(subject, schema, json);
      if (query.search === '') cache.set(`pools${path}`, JSON.stringify(json), clock.now());
      return { ...page, stale: null };
    } catch (error) {
      const { data: page } = schema.safeParse(JSON.parse(cache.get(`pools${path}`)?.value ?? 'null'));
      if (!page || !hasCode(error, 'operatorDown', 'badAnswer', 'offline')) throw error;
      return { ...page, stale: toErrorData(error) };
    }
  }

  /** Without those on chains where the profile pins no pool contract. */
  #pools(listed: z.infer<typeof rows>): Pool[] {
    const { chains } = this.#parts;
    const usable = chainsWithPools(chains);
    return listed
      .filter(({ fromChainId, toChainId }) => usable.includes(fromChainId) && usable.includes(toChainId))
      .map(({ token0, token1, ...one }) => {
        const ends = [
          { chain: one.fromChainId, ...token0 },
          { chain: one.toChainId, ...token1 },
        ] as const;
        const sides = both(ends, ({ chain, tokensymbol, address, decimals }) => ({
          chain,
          token: {
            symbol: plainSymbol(tokensymbol),
            address: address === COIN ? null : addressKey(address),
            decimals,
          },
        }));
        const pair = pairOf(chains, one.swaptype, sides);
        if (pair.id !== one.id.toLowerCase()) throw this.#api.badAnswer('a pool', 'its id is not that of its tokens');
        const hasApr = one.totalapr1wlastupdated > 0;
        return {
          ...withoutFigures(pair, one.complete),
          tvlUsd: one.tvldollar,
          volumeUsd: { day: one.volume1ddollar, week: one.volume1wdollar, month: one.volume1mdollar },
          feesUsd:
            token0.swapFeeDollar === null || token1.swapFeeDollar === null
              ? null
              : token0.swapFeeDollar + token1.swapFeeDollar,
          aprPercent: hasApr ? one.totalApr1w : null,
          aprUpdatedAt: hasApr ? new Date(one.totalapr1wlastupdated * 1000).toISOString() : null,
        };
      });
  }
}
