import type { Output } from '../../shared/api/contract.ts';
import type { Pair } from '../../shared/api/routes.ts';
import { CausewayError, type ErrorData, hasCode, toErrorData } from '../../shared/errors.ts';
import { plainText } from '../../shared/format.ts';
import { compareTokens, type ListedToken, plainToken, type Token, tokenKey } from '../../shared/token.ts';
import type { Chains } from '../families/chains.ts';
import type { NamedToken, ResolvedPair } from '../providers/route-source.ts';
import { distinct, isOpen, openWays, pick, tokensOn } from './listed.ts';
import type { Gathered, Listing, Listings } from './listings.ts';
import type { OwnTokens } from './own-tokens.ts';
import { resolvePair } from './resolve-pair.ts';

function operatorsTokens(listings: Listing[], chain: string): NamedToken[] | null {
  const operators = listings.filter(({ isOperators }) => isOperators);
  return operators.length > 0 ? tokensOn(operators, chain) : null;
}

/** What all providers together can move, and where to. */
export class TokenLists {
  readonly #chains: Chains;
  readonly #listings: Listings;
  readonly #own: OwnTokens;

  constructor(chains: Chains, listings: Listings, own: OwnTokens) {
    this.#chains = chains;
    this.#listings = listings;
    this.#own = own;
  }

  async listed(chain: string): Promise<NamedToken[]> {
    return tokensOn((await this.#gather(chain)).listings, chain);
  }

  async list(chain: string, patient = false): Promise<Output<'tokens.list'>> {
    const { listings, stale } = await this.#gather(chain, patient);
    const imported = this.#own.imported(chain);
    const waysOut = Map.groupBy(openWays(this.#chains, listings), ({ token }) => tokenKey(token));
    const markets = listings.flatMap(({ provider, market }) => {
      const keys = new Set(market?.tokens.get(chain)?.map(tokenKey));
      const reached = [...(market?.tokens.keys() ?? [])].filter(
        (id) => isOpen(this.#chains, id) && (id !== chain || market?.swapsOnOneChain),
      );
      return keys.size > 0 ? [{ provider, keys, reached }] : [];
    });
    const all = [...tokensOn(listings, chain), ...imported.map((token) => ({ ...token, name: token.symbol }))];
    const tokens = distinct(all, tokenKey).map(
      (token): ListedToken => ({
        ...plainToken(token),
        name: token.name,
        imported: imported.some(({ address }) => address === token.address),
        markets: markets.filter(({ keys }) => keys.has(tokenKey(token))).map(({ provider }) => provider),
        destinations: distinct(
          waysOut.get(tokenKey(token)) ?? [],
          (way) => `${way.toChain} ${tokenKey(way.toToken)}`,
        ).map(({ toChain, toToken, kind }) => ({ chain: toChain, ...plainToken(toToken), name: toToken.name, kind })),
      }),
    );
    // Public providers' lists change every day, and vouch for nothing.
    const operators = operatorsTokens(listings, chain);
    return {
      tokens: tokens.sort(compareTokens),
      markets: Object.fromEntries(markets.map(({ provider, reached }) => [provider, reached])),
      stale,
      update: operators && this.#own.changesTo(chain, operators),
    };
  }

  async acceptUpdate(chain: string): Promise<void> {
    const operators = operatorsTokens((await this.#gather(chain)).listings, chain);
    if (operators) this.#own.accept(chain, operators);
  }

  /**
   * Every token that is known on a chain, and why there is no list, if there is none. `obscure` has the keys of the
   * thousands that only a market lists, with no route of their own.
   */
  async known(
    chain: string,
    patient = false,
  ): Promise<{ tokens: Token[]; obscure: Set<string>; unlisted: ErrorData | null }> {
    try {
      const { tokens } = await this.list(chain, patient);
      const obscure = tokens.filter(
        ({ address, imported, destinations, markets }) =>
          address && !imported && destinations.length === 0 && markets.length > 0,
      );
      return { tokens: tokens.map(plainToken), obscure: new Set(obscure.map(tokenKey)), unlisted: null };
    } catch (error) {
      return { tokens: this.#own.imported(chain), obscure: new Set(), unlisted: toErrorData(error) };
    }
  }

  /** The listed or imported token that a symbol names. */
  async named(chain: string, name: string): Promise<Token> {
    const where = this.#chains.get(chain).name;
    for (const patient of [false, true]) {
      const token = pick((await this.known(chain, patient)).tokens, name, where);
      if (token) return token;
    }
    throw new CausewayError('unknownToken', `No token "${name}" is listed on ${where}. Name it by its address.`);
  }

  /** The first two of the form's checks, and whether there is a route at all. */
  async resolve(pair: Pair): Promise<ResolvedPair> {
    const from = this.#chains.get(pair.fromChain);
    if (plainText(pair.token) === '') throw new CausewayError('selectToken', 'Select a token.');
    if (pair.toChain.trim() === '') throw new CausewayError('selectChainId', 'Select a destination network.');
    let gathered = await this.#gather(from.id);
    for (;;) {
      try {
        return resolvePair(this.#chains, gathered.listings, { from, pair, imported: this.#own.imported(from.id) });
      } catch (error) {
        if (!hasCode(error, 'unknownToken', 'noRoute')) throw error;
        if (gathered.isComplete && gathered.stale)
          throw new CausewayError(error.code, `${error.message} ${gathered.stale.message}`);
        if (gathered.isComplete) throw error;
        gathered = await this.#gather(from.id, true);
      }
    }
  }

  #gather(chainId: string, patient = false): Promise<Gathered> {
    return this.#listings.of(this.#chains.get(chainId), { patient });
  }
}
