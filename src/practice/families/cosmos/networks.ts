import { hash } from 'node:crypto';
import { ripemd160 } from '@noble/hashes/legacy.js';
import { bech32 } from '@scure/base';

export interface TestNetwork {
  chainId: string;
  prefix: string;
  denom: string;
  /** The least that the node takes, in base units for a million gas. */
  gasPrice: bigint;
  /** Where the price follows the load: the path that tells it, and the answer's member. */
  market?: [path: string, member: string];
  /** How its one token is kept. */
  tokens: 'ibc' | 'factory' | 'issued' | 'cw20';
  symbol: string;
  /** Before SDK 0.50: events in base64, and other query parameters. */
  isOld?: true;
  /** In millionths. */
  burnTax?: bigint;
}

const TERRA = { prefix: 'terra', denom: 'uluna', tokens: 'cw20' } as const;

// biome-ignore format: a table
export const TEST_NETWORKS: Record<string, TestNetwork> = {
  ATOM_TEST: { chainId: 'provider', prefix: 'cosmos', denom: 'uatom', gasPrice: 5000n, market: ['/feemarket/v1/gas_price/uatom', 'price'], tokens: 'ibc', symbol: 'USDC' },
  SEI_TEST: { chainId: 'atlantic-2', prefix: 'sei', denom: 'usei', gasPrice: 20_000n, tokens: 'factory', symbol: 'USDC', isOld: true },
  COREUM_TEST: { chainId: 'coreum-testnet-1', prefix: 'testcore', denom: 'utestcore', gasPrice: 31_250n, market: ['/coreum/feemodel/v1/min_gas_price', 'min_gas_price'], tokens: 'issued', symbol: 'USDC' },
  TERRA_TEST: { ...TERRA, chainId: 'pisco-1', gasPrice: 12_500n, symbol: 'PISCO' },
  TERRA_CLASSIC_TEST: { ...TERRA, chainId: 'rebel-2', gasPrice: 28_325_000n, symbol: 'REBEL', burnTax: 5000n },
};

export const sha256 = (data: string | Uint8Array) => new Uint8Array(hash('sha256', data, 'buffer'));
export const addressOf = ({ prefix }: TestNetwork, bytes: Uint8Array) => bech32.encode(prefix, bech32.toWords(bytes));
export const addressOfKey = (network: TestNetwork, key: Uint8Array) => addressOf(network, ripemd160(sha256(key)));
/** As a module's address is made. */
export const namedAddress = (network: TestNetwork, name: string) => addressOf(network, sha256(name).subarray(0, 20));

export function isAddress({ prefix }: TestNetwork, text: string): boolean {
  return bech32.decodeUnsafe(text)?.prefix === prefix;
}

export function tokenOf(network: TestNetwork): string {
  const issuer = namedAddress(network, 'issuer');
  return {
    ibc: `ibc/${hash('sha256', 'transfer/channel-0/uusdc').toUpperCase()}`,
    factory: `factory/${issuer}/uusdc`,
    issued: `uusdc-${issuer}`,
    cw20: addressOf(network, sha256(network.symbol)),
  }[network.tokens];
}
