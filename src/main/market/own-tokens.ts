import { z } from 'zod';
import type { Output } from '../../shared/api/contract.ts';
import { CausewayError } from '../../shared/errors.ts';
import { plainSymbol } from '../../shared/format.ts';
import { addressKey, plainToken, sameAddress, type Token, token, tokenKey } from '../../shared/token.ts';
import type { Chains } from '../families/chains.ts';
import type { UserData } from '../store/user-data.ts';

const tokens = z.array(token).optional();

/** The user's say over token lists: those imported by address, and the list that was last accepted. */
export class OwnTokens {
  readonly #chains: Chains;
  readonly #userData: UserData;
  readonly #onChange: (chain: string) => void;

  constructor(chains: Chains, userData: UserData, onChange: (chain: string) => void) {
    this.#chains = chains;
    this.#userData = userData;
    this.#onChange = onChange;
  }

  imported(chain: string): Token[] {
    // A backup may bring any symbol.
    const stored = tokens.parse(this.#userData.get(`tokens/imported/${chain}`)) ?? [];
    return stored.map((one) => ({ ...one, symbol: plainSymbol(one.symbol) }));
  }

  async lookUp(chain: string, typed: string): Promise<Token> {
    const address = this.#chains.requireToken(chain, typed);
    const client = this.#chains.client(chain);
    const found = await client.tokens.describe(addressKey(address));
    if (!found) throw new CausewayError('unknownToken', `There is no token at that address on ${client.chain.name}.`);
    return found;
  }

  async import(chain: string, typed: string): Promise<Token> {
    const found = await this.lookUp(chain, typed);
    this.#store('imported', chain, [...this.#others(chain, found.address), found]);
    return found;
  }

  forget(chain: string, address: string): void {
    this.#store('imported', this.#chains.get(chain).id, this.#others(chain, address));
  }

  /** The first list seen is accepted as it is. */
  changesTo(chain: string, listed: Token[]): Output<'tokens.list'>['update'] {
    const accepted = tokens.parse(this.#userData.get(`tokens/accepted/${chain}`));
    if (!accepted) this.#userData.set(`tokens/accepted/${chain}`, listed.map(plainToken));
    const missingFrom = (those: Token[], these: Token[]) => {
      const keys = new Set(those.map(tokenKey));
      return these.filter((one) => !keys.has(tokenKey(one))).map(plainToken);
    };
    const [added, removed] = [missingFrom(accepted ?? listed, listed), missingFrom(listed, accepted ?? listed)];
    return added.length + removed.length > 0 ? { added, removed } : null;
  }

  accept(chain: string, listed: Token[]): void {
    this.#store('accepted', chain, listed.map(plainToken));
  }

  #others(chain: string, address: string | null): Token[] {
    return this.imported(chain).filter((one) => !sameAddress(one.address, address));
  }

  #store(list: 'imported' | 'accepted', chain: string, value: Token[]): void {
    this.#userData.set(`tokens/${list}/${chain}`, value);
    this.#onChange(chain);
  }
}
