import { z } from 'zod';
import { type Chain, coinOf } from '../../../shared/chains/chain.ts';
import { plainSymbol } from '../../../shared/format.ts';
import { checkShape } from '../../../shared/shape.ts';
import { addressKey, MAX_DECIMALS, sameAddress, tokenKey } from '../../../shared/token.ts';
import type { Chains } from '../../families/chains.ts';
import type { NamedToken } from '../route-source.ts';
import { ONE_CLICK, WRAPPED_NEAR } from './deployments.ts';

const row = z.object({
  assetId: z.string().min(1).max(300),
  blockchain: z.string(),
  symbol: z.string().min(1),
  decimals: z.number().int().min(0).max(MAX_DECIMALS),
  contractAddress: z.string().nullish(),
  coingeckoId: z
    .string()
    .regex(/^[\w.-]{1,100}$/)
    .nullish()
    .catch(null),
});
type Row = z.infer<typeof row>;

export interface Asset extends NamedToken {
  assetId: string;
  /** Set if it can be only one end of a swap. */
  only?: 'origin' | 'destination';
}

/** In its chain's spelling. Null for the coin, and undefined for a row that is neither that nor a token. */
function addressOf(chains: Chains, chain: Chain, { symbol, decimals, contractAddress }: Row) {
  // The list has no mark for a chain's own coin, so a token that merely lacks its address must not pass for it.
  if (!contractAddress)
    return symbol.toLowerCase() === chain.symbol.toLowerCase() && decimals === chain.decimals ? null : undefined;
  // Where a token is a code with its issuer, the list may give the issuer alone.
  const checked = [addressKey(contractAddress), `${symbol}/${contractAddress}`]
    .map((text) => chains.family(chain).checkToken(text, chain))
    .find(({ valid }) => valid);
  return checked?.valid ? addressKey(checked.address) : undefined;
}

/** The list is not signed. Many ids spell out their token's address, which the signed quote then binds. */
function addressInId({ assetId, blockchain }: Row): string | undefined {
  const pattern = blockchain === 'near' ? /nep141:([^:]+)$/ : /(0x[0-9a-f]{40})(?![0-9a-f])/i;
  return pattern.exec(assetId)?.[1];
}

function assetsOf(chains: Chains, chain: Chain, listed: Row): Asset[] {
  const { assetId, decimals } = listed;
  const [address, spelt] = [addressOf(chains, chain, listed), addressInId(listed)];
  if (address === undefined || (spelt && !sameAddress(spelt, address))) return [];
  const name = plainSymbol(listed.symbol);
  const asset = { assetId, symbol: name, name, address, decimals, priceId: listed.coingeckoId ?? null };
  if (assetId !== WRAPPED_NEAR || !spelt) return [asset];
  return [
    { ...asset, only: 'origin' },
    { ...asset, ...coinOf(chain), name: chain.symbol, only: 'destination' },
  ];
}

/** By chain id, for the profile's chains whose addresses can be checked. A row that cannot be trusted is left out. */
export function readAssets(chains: Chains, rows: unknown[]): Map<string, Asset[]> {
  const byName = Map.groupBy(
    rows.flatMap((one) => checkShape(row, one).data ?? []),
    ({ blockchain }) => blockchain,
  );
  const lists = chains.all.map((chain) => {
    const listed = byName.get(chains.knownAs(chain.id, ONE_CLICK) ?? '') ?? [];
    const assets = listed.flatMap((one) => assetsOf(chains, chain, one));
    const unambiguous = [...Map.groupBy(assets, tokenKey).values()].filter(({ length }) => length === 1);
    return [chain.id, unambiguous.flat()] as const;
  });
  return new Map(lists.filter(([, assets]) => assets.length > 0));
}
