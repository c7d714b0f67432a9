import { CausewayError } from '../../shared/errors.ts';
import { addressKey, type Token, tokenKey } from '../../shared/token.ts';
import type { Chains } from '../families/chains.ts';
import type { NamedToken, Way } from '../providers/route-source.ts';
import type { Listing } from './listings.ts';

export function distinct<T>(items: T[], keyOf: (item: T) => string): T[] {
  return [...Map.groupBy(items, keyOf).values()].flatMap((same) => same.slice(0, 1));
}

/** The one token that a symbol, an address or a key names. */
export function pick<T extends Token>(candidates: T[], name: string, where: string): T | undefined {
  const tokens = distinct(candidates, tokenKey);
  const byKey = tokens.find((token) => tokenKey(token) === addressKey(name));
  const bySymbol = tokens.filter(({ symbol }) => symbol.toLowerCase() === name.toLowerCase());
  if (byKey || bySymbol.length < 2) return byKey ?? bySymbol[0];
  const choices = bySymbol.map(tokenKey).join(' or ');
  throw new CausewayError(
    'ambiguousToken',
    `${name} fits more than one token on ${where}. Name it by address: ${choices}.`,
  );
}

/** Each once, as its first provider has it, and with a price id if any has one. */
export function tokensOn(listings: Listing[], chain: string): NamedToken[] {
  const all = listings.flatMap(({ ways, market }) => [
    ...ways.map(({ token }) => token),
    ...(market?.tokens.get(chain) ?? []),
  ]);
  return [...Map.groupBy(all, tokenKey).values()].flatMap(([first, ...rest]) =>
    first ? [{ ...first, priceId: first.priceId ?? rest.find(({ priceId }) => priceId)?.priceId ?? null }] : [],
  );
}

/** Bridges before swaps, and among them each provider's default first. */
export function openWays(chains: Chains, listings: Listing[]): Way[] {
  return listings
    .flatMap(({ ways }) => ways)
    .filter(({ toChain }) => isOpen(chains, toChain))
    .sort((left, right) => left.kind.localeCompare(right.kind));
}

/** A chain that is closing or retired can be left, and is no destination. */
export function isOpen(chains: Chains, chain: string): boolean {
  return chains.describe(chain)?.state === 'live';
}
