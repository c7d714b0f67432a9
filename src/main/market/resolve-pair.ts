import type { Pair } from '../../shared/api/routes.ts';
import type { Chain } from '../../shared/chains/chain.ts';
import { CausewayError } from '../../shared/errors.ts';
import { plainText } from '../../shared/format.ts';
import { plainToken, type Token, tokenKey } from '../../shared/token.ts';
import type { Chains } from '../families/chains.ts';
import type { ResolvedPair } from '../providers/route-source.ts';
import { isOpen, openWays, pick, tokensOn } from './listed.ts';
import type { Listing } from './listings.ts';

function noRoute(token: Token, from: Chain, to: Chain, toName: string): CausewayError {
  const way = `${token.symbol} on ${from.name} to ${toName ? `${toName} on ` : ''}${to.name}`;
  return new CausewayError('noRoute', `No pair exists from ${way}.${to.state === 'live' ? '' : ` ${to.notice}`}`);
}

function unserved({ name, notice }: Chain): CausewayError {
  const message = `No route exists: no provider of this network serves ${name}. ${notice ?? ''}`.trim();
  return new CausewayError(
    'noRoute',
    `${message} Its balances can be read, and its transactions tracked, where the profile has a node.`,
  );
}

/** The tokens and the way that a request names. Throws `unknownToken`, `ambiguousToken` or `noRoute`. */
export function resolvePair(
  chains: Chains,
  listings: Listing[],
  { from, pair, imported }: { from: Chain; pair: Pair; imported: Token[] },
): ResolvedPair {
  const name = plainText(pair.token);
  const onSource = tokensOn(listings, from.id);
  const listed = pick(onSource, name, from.name);
  const token = listed ?? pick(imported, name, from.name);
  if (onSource.length === 0) throw unserved(from);
  if (!token) throw new CausewayError('unknownToken', `No token "${name}" is listed on ${from.name}.`);

  const isToken = (other: Token) => tokenKey(other) === tokenKey(token);
  const swaps = listings.flatMap(({ market }) => {
    const isServed = market?.tokens.get(from.id)?.some(isToken) && (pair.toChain !== from.id || market.swapsOnOneChain);
    const there = isServed && isOpen(chains, pair.toChain) ? (market?.tokens.get(pair.toChain) ?? []) : [];
    return there
      .filter((toToken) => pair.toChain !== from.id || !isToken(toToken))
      .map((toToken) => ({ toToken, kind: 'swap' as const }));
  });
  const open = [
    ...openWays(chains, listings).filter((way) => isToken(way.token) && way.toChain === pair.toChain),
    ...swaps,
  ];
  const to = (open.length > 0 && chains.describe(pair.toChain)) || chains.get(pair.toChain);
  const toName = plainText(pair.toToken ?? '');
  const named = toName
    ? pick(
        open.map(({ toToken }) => toToken),
        toName,
        to.name,
      )
    : undefined;
  // Another asset is never chosen unasked.
  const bridges = open.filter(({ kind }) => kind === 'bridge');
  const byDefault = bridges.find(({ toToken }) => toToken.symbol === token.symbol) ?? bridges[0];
  const way = toName ? open.find(({ toToken }) => toToken === named) : byDefault;
  const isReached = ({ ways, market }: Listing) =>
    market?.tokens.has(to.id) || ways.some(({ toChain }) => toChain === to.id);
  // An operator's list tells only where this chain's tokens go.
  if (!way && !listings.some((listing) => listing.isOperators || isReached(listing))) throw unserved(to);
  if (!way) throw noRoute(token, from, to, toName || (open.length > 0 ? token.symbol : ''));
  // A stranger's pool can pair a real token with a namesake of their own, so it wins nothing by being first.
  if (!toName && 'byAnyone' in way && way.byAnyone)
    pick(
      bridges.map(({ toToken }) => toToken),
      way.toToken.symbol,
      to.name,
    );
  const priceIds = { token: listed?.priceId ?? null, toToken: way.toToken.priceId };
  return { from, to, token: plainToken(token), toToken: plainToken(way.toToken), kind: way.kind, priceIds };
}
