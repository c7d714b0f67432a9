import type { ApiEvent } from '../../shared/api/contract.ts';
import type { Profile } from '../../shared/profile.ts';
import type { Chains } from '../families/chains.ts';
import type { Contacts } from '../market/contacts.ts';
import type { OwnTokens } from '../market/own-tokens.ts';
import type { Prices } from '../market/prices.ts';
import type { TokenLists } from '../market/token-lists.ts';
import type { Clock } from '../net/clock.ts';
import type { ServerClocks } from '../net/server-clocks.ts';
import type { Provider } from '../providers/provider.ts';
import type { Ledger } from '../store/ledger.ts';
import type { Log } from '../store/log.ts';
import type { PreferenceStore } from '../store/preferences.ts';
import type { Wallets } from '../wallets/wallets.ts';

export interface TransferContext {
  profile: Profile;
  chains: Chains;
  providers: Provider[];
  tokenLists: TokenLists;
  ownTokens: OwnTokens;
  prices: Prices;
  contacts: Contacts;
  preferences: PreferenceStore;
  wallets: Wallets;
  ledger: Ledger;
  clock: Clock;
  serverClocks: ServerClocks;
  log: Log;
  emit(event: ApiEvent): void;
  /** Aborted when the engine closes. */
  closing: AbortSignal;
}
