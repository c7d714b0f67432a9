// What each family's addresses are made of, and whose word says that one is valid.
import { hash } from 'node:crypto';
import { blake2b } from '@noble/hashes/blake2.js';
import { sha3_256 } from '@noble/hashes/sha3.js';
import { base32nopad, base58, base58xrp, bech32, bech32m } from '@scure/base';
import type { FamilyName } from '../../../src/shared/chains/chain.ts';
import type { Edit } from './mutations.ts';

/** Edits the bytes of an address and gives them a right checksum, so that the checks behind that one are reached. */
type Reseal = (address: string, edit: Edit<Buffer>) => string;

interface Spelling {
  chain: string;
  addresses: string[];
  tokens?: string[];
  hash: string;
  reseal?: Reseal;
  /** The maker's SDK, where one is installed. It may throw for a no. */
  judge?: () => Promise<(address: string) => unknown>;
  /** For a family that carries memos: whether its chain takes this one. */
  takesMemo?: (memo: string) => boolean;
}

/** Base 58 takes time by the square of the length. */
const shortened = (bytes: Buffer) => bytes.subarray(0, 120);

function checksummed(code: typeof base58, size: number, sum: (body: Buffer) => Uint8Array): Reseal {
  return (address, edit) => {
    const body = shortened(edit(Buffer.from(code.decode(address).slice(0, -size))));
    return code.encode(Buffer.concat([body, sum(body).subarray(0, size)]));
  };
}

const twice = (body: Buffer) => hash('sha256', hash('sha256', body, 'buffer'), 'buffer');

function crc16(body: Buffer): Uint8Array {
  const step = (crc: number) => (crc & 0x8000 ? (crc << 1) ^ 0x11021 : crc << 1);
  const sum = body.reduce((crc, byte) => Array.from({ length: 8 }).reduce<number>(step, crc ^ (byte << 8)), 0);
  return Uint8Array.of(sum, sum >> 8);
}

const inBech32: Reseal = (address, edit) => {
  const text = address as `${string}1${string}`;
  const code = bech32.decodeUnsafe(text, false) ? bech32 : bech32m;
  const { prefix, words } = code.decode(text, false);
  return code.encode(
    prefix,
    Array.from(shortened(edit(Buffer.from(words))), (word) => word % 32),
    false,
  );
};

const inBase58 = checksummed(base58, 4, twice);
const upTo = (bytes: number) => (memo: string) => new TextEncoder().encode(memo).length <= bytes;

const HEX = 'c0ffee12'.repeat(8);
const EVM = ['0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48', '0xdac17f958d2ee523a2206206994597c13d831ec7'];
const MOVE_TYPES = [`0x${HEX}::usdc::USDC`, '0x1::pool::LP<0x1::coin::A, vector<u8>>'];
const STELLAR = 'GA5ZSEJYB37JRC5AVCIA5MOP4RHTM335X2KGX3IHOJAPP5RE34K4KZVN';
const XRP = 'rvYAfWj5gh67oV6fW32ZzP3Aw4Eubs59B';
const bech = (prefix: string, hex: string) => bech32.encode(prefix, bech32.toWords(Buffer.from(hex, 'hex')), false);

export const SPELLINGS: Record<FamilyName, Spelling> = {
  evm: { chain: '1', addresses: EVM, hash: `0x${HEX}`, judge: async () => (await import('viem')).isAddress },
  solana: {
    chain: 'SOL',
    addresses: ['EPjFWdd5AufqSSqeM2qN1xzybapC8G4wEGGkZwyTDt1v'],
    hash: base58.encode(Buffer.from(HEX + HEX, 'hex')),
    async judge() {
      const { PublicKey } = await import('@solana/web3.js');
      return (address) => new PublicKey(address).toBase58() === address;
    },
    takesMemo: upTo(566),
  },
  near: { chain: 'NEAR', addresses: ['usdt.tether-token.near', HEX], hash: base58.encode(Buffer.from(HEX, 'hex')) },
  tron: {
    chain: 'TRX',
    addresses: ['TR7NHqjeKQxGTCi8q8ZY4pL8otSzgjLj6t'],
    hash: HEX,
    reseal: inBase58,
    judge: async () => (await import('tronweb')).utils.address.isAddress,
    takesMemo: upTo(500 * 1024),
  },
  stellar: {
    chain: 'XLM',
    addresses: [STELLAR, 'MA7QYNF7SOWQ3GLR2BGMZEHXAVIRZA4KVWLTJJFC7MGXUA74P7UJUAAAAAAAAAAAACJUQ'],
    tokens: [`USDC/${STELLAR}`, `yXLM:${STELLAR}`],
    hash: HEX,
    reseal: checksummed(base32nopad, 2, crc16),
    async judge() {
      const { StrKey } = await import('@stellar/stellar-sdk');
      return (address) => StrKey.isValidEd25519PublicKey(address) || StrKey.isValidMed25519PublicKey(address);
    },
    takesMemo: upTo(28),
  },
  aptos: {
    chain: 'APT',
    addresses: [`0x${HEX}`],
    tokens: [`0x${HEX}`, ...MOVE_TYPES],
    hash: `0x${HEX}`,
    async judge() {
      const { AccountAddress } = await import('@aptos-labs/ts-sdk');
      return (address) => AccountAddress.fromStringStrict(address);
    },
  },
  cosmos: {
    chain: 'ATOM',
    addresses: [bech('cosmos', HEX.slice(0, 40)), bech('cosmos', HEX)],
    tokens: [`ibc/${HEX.toUpperCase()}`, 'uusdc'],
    hash: HEX,
    reseal: inBech32,
    takesMemo: upTo(512),
  },
  xrp: {
    chain: 'XRP',
    addresses: [XRP, `${XRP}:4711`, 'X7AcgcsBL6XDcUb289X4mJ8djcdyKaGZMhc9YTE92ehJ2Fu'],
    tokens: [`USD/${XRP}`, `524C555344${'0'.repeat(30)}/${XRP}`],
    hash: HEX,
    reseal: (address, edit) => checksummed(base58xrp, 4, twice)(address.replace(/:.*/, ''), edit),
    async judge() {
      const { classicAddressToXAddress } = await import('xrpl');
      return (address) => {
        const [account = '', tag] = address.split(':');
        return classicAddressToXAddress(account, tag !== undefined && Number(tag), false);
      };
    },
    takesMemo: (memo) => `${Number(memo) >>> 0}` === memo,
  },
  bitcoin: {
    chain: 'BTC',
    addresses: [
      '1BvBMSEYstWetqTFn5Au4m4GFg7xJaNVN2',
      '3J98t1WpEZ73CNmQviecrnyiWrnqRhWNLy',
      'bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4',
      'bc1p0xlxvlhemja6c4dqv22uapctqupfhlxm9h8z3k2e72q4k9hcz7vqzk5jj0',
    ],
    tokens: [],
    hash: HEX,
    reseal: (address, edit) => (address.startsWith('bc1') ? inBech32 : inBase58)(address, edit),
    async judge() {
      const { Address } = await import('@scure/btc-signer');
      return (address) => Address().decode(address);
    },
    takesMemo: upTo(80),
  },
  cardano: {
    chain: 'ADA',
    addresses: [`01${HEX}${HEX.slice(16)}`, `61${HEX.slice(8)}`, `41${HEX.slice(8)}8198bd431b03`].map((hex) =>
      bech('addr', hex),
    ),
    tokens: [`${HEX.slice(8)}.55534443`],
    hash: HEX,
    reseal: inBech32,
    async judge() {
      const { Address } = await import('@emurgo/cardano-serialization-lib-nodejs');
      return (address) => Address.from_bech32(address).to_bech32() === address;
    },
  },
  flow: {
    chain: 'FLOW',
    addresses: ['0xf233dcee88fe0abe', '0x1654653399040a61'],
    tokens: ['A.b19436aae4d94622.FiatToken.Vault'],
    hash: HEX,
  },
  reef: {
    chain: 'REEF',
    addresses: ['5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY'],
    tokens: EVM,
    hash: `0x${HEX}`,
    reseal: checksummed(base58, 2, (body) => blake2b(Buffer.concat([Buffer.from('SS58PRE'), body]))),
    async judge() {
      const { getSs58AddressInfo } = await import('@polkadot-api/substrate-bindings');
      return (address) => {
        const info = getSs58AddressInfo(address);
        return info.isValid && info.ss58Format === 42 && info.publicKey.length === 32;
      };
    },
  },
  nebulas: {
    chain: 'NAS',
    addresses: ['n1FF1nz6tarkDVwWQkMnnwFPuPKUaQTdptE', 'n1etmdwczuAUCnMMvpGasfi8kwUbb2ddvRJ'],
    hash: HEX,
    reseal: checksummed(base58, 4, sha3_256),
  },
  iota: {
    chain: 'IOTA',
    addresses: [`0x${HEX}`],
    tokens: MOVE_TYPES,
    hash: base58.encode(Buffer.from(HEX, 'hex')),
    judge: async () => (await import('@iota/iota-sdk/utils')).isValidIotaAddress,
  },
};
