import { z } from 'zod';
import { type Chain, coinOf } from '../../../shared/chains/chain.ts';
import { plainSymbol, plainText } from '../../../shared/format.ts';
import { checkShape } from '../../../shared/shape.ts';
import { addressKey, tokenKey } from '../../../shared/token.ts';
import type { Chains } from '../../families/chains.ts';
import type { ProviderContext } from '../provider.ts';
import type { NamedToken } from '../route-source.ts';
import type { Service } from '../service.ts';
import { StoredList } from '../stored-list.ts';
import { address, chainId, decimals, text, withQuery } from './api.ts';
import { assetOf } from './calldata.ts';
import { isOutsideEvm, isServed, mannerOf } from './manners.ts';

const MAX_BYTES = 32 * 1024 * 1024;
const TIMEOUT_MS = 60_000;

/** CoinGecko's ids, by LI.FI's `coinKey`. */
const PRICE_IDS = new Map([
  ['ETH', 'ethereum'],
  ['WETH', 'weth'],
  ['USDC', 'usd-coin'],
  ['USDT', 'tether'],
  ['DAI', 'dai'],
  ['WBTC', 'wrapped-bitcoin'],
  ['BNB', 'binancecoin'],
  ['SOL', 'solana'],
  ['BTC', 'bitcoin'],
  ['TRX', 'tron'],
  ['AVAX', 'avalanche-2'],
  ['POL', 'polygon-ecosystem-token'],
]);

const row = z.object({ chainId, address: text, symbol: text, name: text, decimals, coinKey: text.nullish() });
type Row = z.infer<typeof row>;
const answer = z.object({ tokens: z.record(z.string(), z.unknown()) });

export type TokensByChain = Map<string, NamedToken[]>;

/** The rows that can be used, without the fields that make up most of the answer. */
function rowsOf(chains: Chains, listed: unknown, chain: Chain): Row[] {
  const { apiId, coin } = mannerOf(chains, chain.id);
  const isWellFormed = isOutsideEvm(chains, chain.id)
    ? (named: string) => named === coin || chains.family(chain).checkToken(named, chain).valid
    : (named: string) => address.safeParse(named).success;
  const rows = (Array.isArray(listed) ? listed : []).flatMap((each) => checkShape(row, each).data ?? []);
  return rows.filter(
    (each) =>
      each.chainId === apiId &&
      isWellFormed(each.address) &&
      plainSymbol(each.symbol) !== '' &&
      (assetOf(each.address) !== null || each.decimals === chain.decimals),
  );
}

function tokensOf(rows: Row[], chain: Chain): NamedToken[] {
  const distinct = [...new Map(rows.map((each) => [tokenKey({ address: assetOf(each.address) }), each])).values()];
  const byCoinKey = Map.groupBy(distinct, ({ coinKey }) => coinKey);
  return distinct.map((each) => {
    // Of two tokens that claim to be USDC, neither is given its price.
    const isOnlyOne = byCoinKey.get(each.coinKey)?.length === 1;
    const priceId = (isOnlyOne && PRICE_IDS.get(each.coinKey ?? '')) || null;
    const token =
      assetOf(each.address) === null
        ? coinOf(chain)
        : {
            symbol: plainSymbol(each.symbol),
            address: addressKey(each.address),
            decimals: each.decimals,
          };
    return { ...token, name: plainText(each.name, 80), priceId };
  });
}

/** The tokens of the profile's chains that LI.FI serves. */
export function tokenList(context: ProviderContext, service: Service): StoredList<TokensByChain> {
  const { chains } = context;
  const served = chains.all.filter((chain) => chain.state !== 'retired' && isServed(chains, chain));
  const apiIdOf = ({ id }: Chain) => mannerOf(chains, id).apiId;
  const ids = served.map(apiIdOf).join(',');
  // Left out, this would mean the EVM.
  const chainTypes = [...new Set(served.map(({ id }) => mannerOf(chains, id).chainType))].join(',');
  const types = chainTypes === 'EVM' ? null : { chainTypes };
  const question = { subject: 'a token list', schema: answer, maxBytes: MAX_BYTES, timeoutMs: TIMEOUT_MS };

  return new StoredList(context, {
    key: `lifi/tokens/${ids}`,

    async fetch() {
      if (served.length === 0) return { tokens: {} };
      const said = await service.ask({ ...question, path: withQuery('/tokens', { chains: ids, ...types }) });
      // One chain that LI.FI has dropped would have the whole question refused.
      const path = types ? withQuery('/tokens', types) : '/tokens';
      const { tokens } = said.ok ? said.data : await service.require({ ...question, path });
      return {
        tokens: Object.fromEntries(served.map((chain) => [chain.id, rowsOf(chains, tokens[apiIdOf(chain)], chain)])),
      };
    },

    read(json) {
      const { tokens } = answer.parse(json);
      const listed = served
        .map((chain) => [chain.id, tokensOf(rowsOf(chains, tokens[chain.id], chain), chain)] as const)
        .filter(([, ofChain]) => ofChain.length > 0);
      if (listed.length === 0 && served.length > 0)
        throw service.badAnswer(question.subject, "it has no token on any of the profile's chains");
      return new Map(listed);
    },
  });
}
