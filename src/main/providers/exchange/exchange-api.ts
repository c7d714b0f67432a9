import { z } from 'zod';
import { digitsOf } from '../../../shared/amounts/units.ts';
import { plainText } from '../../../shared/format.ts';
import type { Clock } from '../../net/clock.ts';
import { excessIn } from '../../net/json-bulk.ts';
import { Recent } from '../recent.ts';
import type { ResolvedPair } from '../route-source.ts';
import { apiChainId, type BridgeApi, pathOf, type Reply } from '../router/bridge-api.ts';

export const EXCHANGE = 'exchange';

const TERMS_GOOD_MS = 60_000;

/** The operator passes the exchange's own answer on as text. */
function embedded<T>(result: z.ZodType<T>) {
  const parsed = (data: unknown) => {
    try {
      return typeof data === 'string' && !excessIn(data) ? (JSON.parse(data) as unknown) : data;
    } catch {
      return data;
    }
  };
  return z.preprocess(parsed, z.object({ result })).transform((answer) => answer.result);
}

function first<T>(item: z.ZodType<T>) {
  return embedded(z.tuple([item], z.unknown())).transform(([value]) => value);
}

const decimal = z.union([z.string(), z.number().transform(digitsOf)]).pipe(z.string().regex(/^\d{1,40}(\.\d{1,60})?$/));
const hash = z
  .string()
  .regex(/^\w{40,100}$/)
  .nullable()
  .catch(null);
const ticker = z.string().max(100).catch('');

const pairCheck = z.union([
  z.object({ fromTicker: ticker, toTicker: ticker }),
  z.array(z.never()).transform(() => null),
]);
const limits = first(z.object({ minAmountFloat: decimal, maxAmountFloat: decimal }));
const estimate = first(z.object({ amountTo: decimal, networkFee: decimal }));
const order = embedded(
  z.object({
    id: z.string().regex(/^[\w-]{1,100}$/),
    payinAddress: z.string().max(200),
    payinExtraId: z
      .union([
        z
          .string()
          .max(200)
          .refine((memo) => memo === plainText(memo)),
        z.int().transform(String),
      ])
      .nullish(),
    payTill: z.iso.datetime({ offset: true }).transform(Date.parse).nullish(),
    amountExpectedFrom: decimal.nullish(),
    payoutAddress: z.string().nullish(),
  }),
);
const history = z.object({ info: z.object({ txid: hash, swaptx: hash, refundtx: hash }) });

export interface Terms {
  tickers: [from: string, to: string];
  limits: z.infer<typeof limits>;
}

/** The exchange's calls. Amounts are whole tokens, as decimal text. */
export class ExchangeApi {
  readonly #api: BridgeApi;
  readonly #terms: Recent<Terms | null>;

  constructor(api: BridgeApi, clock: Clock) {
    this.#api = api;
    this.#terms = new Recent(clock, TERMS_GOOD_MS);
  }

  badOrder(reason: string): Error {
    return this.#api.badAnswer('an order', reason);
  }

  /** Null if it does not serve the pair. */
  terms({ from, to, token, toToken }: ResolvedPair, options: { fresh: boolean }): Promise<Terms | null> {
    const path = pathOf(
      'ChangellyAvailablePairsCheckNetwork',
      token.symbol,
      apiChainId(from.id),
      toToken.symbol,
      apiChainId(to.id),
    );
    const ask = async (): Promise<Terms | null> => {
      const pair = await this.#api.read('a pair check', path, pairCheck);
      if (!pair?.fromTicker || !pair.toTicker) return null;
      const tickers: Terms['tickers'] = [pair.fromTicker, pair.toTicker];
      return { tickers, limits: await this.#api.read('limits', pathOf('getLimit', ...tickers), limits) };
    };
    return this.#terms.get(path, ask, options);
  }

  estimate({ tickers }: Terms, amount: string): Promise<z.infer<typeof estimate>> {
    return this.#api.read('a quote', pathOf('getExchangeAmount', ...tickers, amount), estimate);
  }

  create({ tickers }: Terms, amount: string, recipient: string): Promise<z.infer<typeof order>> {
    return this.#api.read('an order', pathOf('create', ...tickers, amount, recipient), order, { method: 'POST' });
  }

  register(parts: string[]): Promise<Reply> {
    return this.#api.ask('an answer', pathOf('register', ...parts), { method: 'POST' });
  }

  status(id: string, chain: string): Promise<string> {
    return this.#api.read('a status', pathOf('status', id, apiChainId(chain)), embedded(z.string().max(100)));
  }

  async hashes(id: string, chain: string): Promise<z.infer<typeof history>['info']> {
    return (await this.#api.read("an order's record", pathOf('historyById', id, apiChainId(chain)), history)).info;
  }
}
