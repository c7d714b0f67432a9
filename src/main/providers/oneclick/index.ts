import { type Token, tokenKey } from '../../../shared/token.ts';
import { depositFollowing } from '../deposit-route.ts';
import type { ProviderContext, ProviderEntry, ProviderParts } from '../provider.ts';
import { StoredList } from '../stored-list.ts';
import { OneClickApi } from './api.ts';
import { type Asset, readAssets } from './assets.ts';
import { deployments, ONE_CLICK, TITLE } from './deployments.ts';
import { oneClickOffer } from './offer.ts';
import { oneClickServer } from './status.ts';

function create(context: ProviderContext): ProviderParts {
  const { chains, profile } = context;
  // It swaps the amount of the quote or nothing, and returns the rest.
  const following = depositFollowing(chains, (quoted) => quoted);
  const base = profile.providers[ONE_CLICK];
  if (!base) return { follower: following };

  const api = new OneClickApi(context, base);
  const assets = new StoredList(context, {
    key: `${ONE_CLICK}/tokens`,
    fetch: () => api.tokens(),
    read(json) {
      const read = readAssets(chains, Array.isArray(json) ? json : []);
      if (read.size === 0) throw api.service.badAnswer('a token list', "it has no token of this network's chains");
      return read;
    },
  });
  return {
    follower: { ...following, server: oneClickServer(context, api) },
    keyBenefit: 'Lowers its fee from 0.25% to 0.2% or less.',
    probe: async () => `It lists tokens on ${(await assets.fetch()).size} of the profile's chains`,
    routes: {
      isOperators: false,
      async market() {
        const { list, stale } = await assets.get();
        return { tokens: list, swapsOnOneChain: true, stale };
      },
      async offers(pair) {
        const { list } = await assets.get();
        const idOf = (end: Asset['only'], chain: string, token: Token) =>
          list.get(chain)?.find((asset) => tokenKey(asset) === tokenKey(token) && (asset.only ?? end) === end)?.assetId;
        const originAsset = idOf('origin', pair.from.id, pair.token);
        const destinationAsset = idOf('destination', pair.to.id, pair.toToken);
        if (!originAsset || !destinationAsset || originAsset === destinationAsset) return [];
        return [oneClickOffer(context, { api, pair, assets: { originAsset, destinationAsset } })];
      },
    },
  };
}

/** NEAR Intents 1Click: a signed quote names a deposit address, which any wallet can pay. */
export const oneClick: ProviderEntry = { name: ONE_CLICK, title: TITLE, deployments, create };
