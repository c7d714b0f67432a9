// What the token programs keep in their accounts.

import { base58 } from '@scure/base';
import { smaller } from '../../../shared/amounts/units.ts';
import { CausewayError } from '../../../shared/errors.ts';
import { shorten } from '../../../shared/format.ts';
import { orNull } from '../driver/support.ts';
import { TOKEN_PROGRAMS } from './programs.ts';
import type { Account } from './rpc.ts';

export const TOKEN_ACCOUNT_SIZE = 165;
const MULTISIG_SIZE = 355;
const KINDS = { mint: { size: 82, tag: 1 }, holding: { size: TOKEN_ACCOUNT_SIZE, tag: 2 } };
const EXTENSIONS = { transferFee: 1, requiredMemo: 8, metadata: 19 };
const FROZEN = 2;

export interface Mint {
  program: string;
  decimals: number;
  data: Buffer;
}

export interface Holding {
  mint: string;
  owner: string;
  amount: bigint;
  isFrozen: boolean;
  /** Wrapped SOL, whose amount is part of the account's lamports. */
  isNative: boolean;
  needsMemo: boolean;
  delegate: string | null;
  delegated: bigint;
  closer: string | null;
}

function dataOf(account: Account | null | undefined, kind: keyof typeof KINDS): Buffer | null {
  if (!account || !TOKEN_PROGRAMS.includes(account.owner)) return null;
  const { data } = account;
  const isExtended = data.length !== MULTISIG_SIZE && data[TOKEN_ACCOUNT_SIZE] === KINDS[kind].tag;
  return data.length === KINDS[kind].size || isExtended ? data : null;
}

function extension(data: Buffer, name: keyof typeof EXTENSIONS): Buffer | null {
  for (let at = TOKEN_ACCOUNT_SIZE + 1; at + 4 <= data.length; at += 4 + data.readUInt16LE(at + 2)) {
    if (data.readUInt16LE(at) === EXTENSIONS[name]) return data.subarray(at + 4, at + 4 + data.readUInt16LE(at + 2));
  }
  return null;
}

export const addressAt = (data: Buffer, at: number) => base58.encode(data.subarray(at, at + 32));
const optionalAddressAt = (data: Buffer, at: number) => (data[at] === 0 ? null : addressAt(data, at + 4));

export function asMint(account: Account | null | undefined): Mint | null {
  const data = dataOf(account, 'mint');
  return account && data?.[45] === 1 ? { program: account.owner, decimals: data.readUInt8(44), data } : null;
}

export function requireMint(account: Account | null | undefined, address: string): Mint {
  const mint = asMint(account);
  if (!mint) throw new CausewayError('unknownToken', `There is no token at ${shorten(address)} on Solana.`);
  return mint;
}

export function asHolding(account: Account | null | undefined): Holding | null {
  const data = dataOf(account, 'holding');
  if (!data || data[108] === 0) return null;
  return {
    mint: addressAt(data, 0),
    owner: addressAt(data, 32),
    amount: data.readBigUInt64LE(64),
    delegate: optionalAddressAt(data, 72),
    isFrozen: data[108] === FROZEN,
    isNative: data[109] === 1,
    delegated: data.readBigUInt64LE(121),
    closer: optionalAddressAt(data, 129),
    needsMemo: extension(data, 'requiredMemo')?.[0] === 1,
  };
}

/** A mint keeps two rates, and the newer one holds from its epoch on. */
export function transferFee({ data }: Mint, amount: bigint, epoch: bigint): bigint {
  const config = extension(data, 'transferFee');
  if (!config) return 0n;
  const rate = config.subarray(epoch >= config.readBigUInt64LE(90) ? 90 : 72);
  const most = rate.readBigUInt64LE(8);
  const fee = (amount * BigInt(rate.readUInt16LE(16)) + 9999n) / 10_000n;
  return smaller(fee, most);
}

/** From Token-2022's own metadata, or else from Metaplex's. Both have two addresses, the name, and then the symbol. */
export function symbolOf({ data }: Mint, metaplex: Account | null | undefined): string | null {
  const texts = (extension(data, 'metadata') ?? metaplex?.data.subarray(1))?.subarray(64);
  if (!texts) return null;
  return orNull(() => {
    const symbol = texts.subarray(4 + texts.readUInt32LE(0));
    return symbol.toString('utf8', 4, 4 + symbol.readUInt32LE(0));
  });
}
