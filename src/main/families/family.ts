import type { ChainHealth } from '../../shared/api/contract.ts';
import type { Chain } from '../../shared/chains/chain.ts';
import type { Token } from '../../shared/token.ts';
import type { HostBudgets } from '../net/budget.ts';
import type { Clock } from '../net/clock.ts';
import type { Http } from '../net/http.ts';
import type { Fate, Sought } from './fate.ts';
import type { RouterCall, SwapOutIntent } from './intent.ts';
import type { PoolAccess } from './pool-access.ts';
import type { ChainReader } from './reader.ts';
import type { RouterAccess } from './router-access.ts';
import type { Sender } from './sender.ts';

export type AddressCheck = { valid: true; address: string } | { valid: false; reason: string };

/** Everything that differs between kinds of chain. One folder implements it, and one line in `registry.ts` adds it. */
export interface Family {
  /** By real decoding. A valid address comes back in its usual spelling. The reason never repeats the text. */
  checkAddress(text: string, chain: Chain): AddressCheck;
  /** The same for a token's address, which on some chains is a denomination, a type, or a code with its issuer. */
  checkToken(text: string, chain: Chain): AddressCheck;
  /** Why a payment cannot carry this memo or tag, as a clause. Null if it can. */
  memoProblem(memo: string, chain: Chain): string | null;
  /** For a server that has no field for a tag: the address in a spelling that holds its tag. Others stay as they are. */
  inOneWord?(address: string, chain: Chain): string;
  /** Its addresses look like other chains' or like a secret key, so one is never taken for it unless the chain is named. */
  isAmbiguous?: true;
  /** A well-formed address, for a price that is asked in nobody's name. Nothing is ever sent to it. */
  placeholder(chain: Chain): string;
  /** An address that nobody holds, though it is well formed. */
  isVoid(address: string): boolean;
  /** The hash in its usual spelling, or null. */
  checkHash(text: string): string | null;
  /** For messages, such as "0x and 64 hex digits". */
  hashFormat: string;
  /** How far a block's time can be from the true one, where that is more than seconds. */
  timeSlackMs?: number;
  router: RouterManner;
  /** Absent where WalletConnect has no methods for the family. `chainId` is CAIP-2. */
  walletConnect?: {
    chainId(chain: Chain): string | null;
    methods: string[];
    /** Where wallets put more than the address in an account. */
    addressIn?: (account: string) => string;
  };
  /** Contacts nothing until it is used. */
  open(chain: Chain, network: NetworkAccess): ChainClient;
}

/** How the router protocol differs on a family's chains. */
export interface RouterManner {
  /** Calls name a pool token, and may need an approval. Otherwise they name the token that is sent. */
  hasPoolTokens?: true;
  /** A `deposit` route's payment names no recipient, so it pays its sender's own address. */
  depositPaysSender?: true;
  /** Without pool tokens: whether a listed token is burnt, and by whose call. Default: it is handed to the router. */
  burner?(listed: { call: RouterCall; tokenType: string | null }): 'router' | 'token' | null;
  /** Where a `deposit` route is paid at an address of each recipient's own. Null if this recipient can have none. */
  deriveDeposit?(chain: Chain, depositAddress: string, recipient: string): string | null;
  /** A link that asks a wallet app to make this swap-out by itself. Null if a link cannot say it. */
  deepLink?(chain: Chain, swapOut: SwapOutIntent): string | null;
  /** Paid in the coin on top of a swap-out of this token. */
  surcharge?(token: string | null): { name: string; amount: bigint } | null;
}

/** What is about to reach an address. A null token is the coin. */
export interface Receipt {
  address: string;
  token: string | null;
  amount: bigint;
}

export interface Objection {
  /** Scripts accept a warning by it: see docs/chains.md. */
  code: 'badRecipient' | 'recipientNotReady' | 'memoRequired' | 'newRecipient' | 'belowMinimum';
  level: 'refused' | 'warning' | 'note';
  /** What would happen to the funds, and what to do. */
  message: string;
  /** A `setup` transaction mends it. `label` is for its button, such as "Create the token account". */
  remedy?: { label: string; signer: 'recipient' | 'anyone' };
}

export interface NetworkAccess {
  http: Http;
  clock: Clock;
  budgets: HostBudgets;
  onHealthChange: () => void;
}

export interface ChainClient {
  chain: Chain;
  tokens: TokenReader;
  reader: ChainReader;
  sender: Sender;
  router: RouterAccess;
  /** Absent for a family that has no pool contracts. */
  pools?: PoolAccess;
  /** Set for a chain whose transactions are followed by their hashes, and not by reading its blocks. */
  look?: (sought: Sought) => Promise<Fate>;
  endpoints: Endpoints;
}

export interface TokenReader {
  /** In the order asked; null where one could not be read. */
  balances(account: string, tokens: Pick<Token, 'address'>[]): Promise<(bigint | null)[]>;
  /** What the chain itself says; null if there is no token at that address. */
  describe(address: string): Promise<Token | null>;
  /** In the order asked; null where one could not be read. */
  allowances(owner: string, grants: { token: string; spender: string }[]): Promise<(bigint | null)[]>;
  /** What `to` would really get of a transfer. Null if no node can simulate that. */
  received(transfer: { token: string; from: string; to: string; amount: bigint }): Promise<bigint | null>;
  /** An account that has only delegated to code is no contract. */
  isContract(address: string): Promise<boolean>;
  /** The chain's own reasons why the funds could be lost or stuck there. */
  objections(receipt: Receipt): Promise<Objection[]>;
}

export interface Endpoints {
  health(): ChainHealth['endpoints'];
  /** Throws unless the URL answers, as this chain. */
  check(url: string): Promise<void>;
  replace(urls: string[]): void;
  close(): void;
}
