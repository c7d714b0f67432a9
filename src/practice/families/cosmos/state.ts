import type { Payment } from '../simulation.ts';
import type { TestNetwork } from './networks.ts';
import type { Tx } from './wire.ts';

export const MILLION = 1_000_000n;

export interface Account {
  number: bigint;
  sequence: bigint;
  key: Uint8Array | null;
  module?: string;
  /** Of the coin. It is held, and cannot be spent. */
  vesting?: bigint;
}

export interface TxEvent {
  type: string;
  attributes: Record<string, string>;
}

export interface Outcome {
  code: number;
  codespace: string;
  log: string;
  events: TxEvent[];
  /** With the amounts that arrived. */
  payments: Payment[];
}

export interface Included extends Outcome {
  tx: Tx;
  sender: string;
  height: number;
}

/** By address, then by denomination or CW20 contract. */
export type Balances = Map<string, Map<string, bigint>>;

/** What Coreum's issuer has set for the token. Amounts are by address. */
export interface IssuerSettings {
  isFrozen: boolean;
  frozen: Map<string, bigint>;
  whitelist: Map<string, bigint> | null;
  /** In millionths, on top of each transfer. */
  burnRate: bigint;
}

export interface State {
  accounts: Map<string, Account>;
  balances: Balances;
  contracts: Set<string>;
  issuer: IssuerSettings;
  /** In millionths. */
  burnTax: bigint;
  /** The price of gas under load, in place of the network's. */
  surgePrice?: bigint;
  waiting: Tx[];
  included: Included[];
  /** The node has no transaction below this height. Null if it indexes none at all. */
  indexedFrom: number | null;
}

export interface World {
  network: TestNetwork;
  /** The chain's one token. */
  token: string;
  state: State;
}

export const gasPriceOf = ({ network, state }: World) => state.surgePrice ?? network.gasPrice;

export const held = (balances: Balances, address: string, asset: string) => balances.get(address)?.get(asset) ?? 0n;

export const supplyOf = (balances: Balances, asset: string) =>
  [...balances.values()].reduce((sum, own) => sum + (own.get(asset) ?? 0n), 0n);

export function credit(balances: Balances, address: string, asset: string, amount: bigint): void {
  const own = balances.get(address) ?? new Map<string, bigint>();
  balances.set(address, own.set(asset, held(balances, address, asset) + amount));
}

export function unvested({ network, state }: World, address: string, denom: string): bigint {
  const locked = denom === network.denom ? (state.accounts.get(address)?.vesting ?? 0n) : 0n;
  const free = held(state.balances, address, denom) - locked;
  return free > 0n ? free : 0n;
}

export function ensureAccount({ accounts }: State, address: string): Account {
  const account = accounts.get(address) ?? { number: BigInt(accounts.size + 1), sequence: 0n, key: null };
  accounts.set(address, account);
  return account;
}

export const decimalOf = (millionths: bigint) =>
  `${millionths / MILLION}.${`${millionths % MILLION}`.padStart(6, '0').padEnd(18, '0')}`;
