import { createPrivateKey, createPublicKey } from 'node:crypto';
import { base58 } from '@scure/base';
import type { Chain } from '../../../shared/chains/chain.ts';
import { invalid, orNull, valid } from '../driver/support.ts';
import type { AddressCheck } from '../family.ts';

export const SYSTEM = '11111111111111111111111111111111';
export const INCINERATOR = '1nc1nerator11111111111111111111111111111111';
const PKCS8_ED25519 = Buffer.from('302e020100300506032b657004220420', 'hex');

/** The start of the genesis hash, as CAIP-2 has it. */
export const clusterOf = ({ testnet }: Chain) =>
  testnet ? 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1' : '5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp';

const decoded = (text: string) => (text.length > 88 ? null : orNull(() => base58.decode(text)));

export const is32Bytes = (text: string) => decoded(text)?.length === 32;

export function checkAddress(text: string): AddressCheck {
  if (!/^[1-9A-HJ-NP-Za-km-z]+$/.test(text)) return invalid('a Solana address is written in base58');
  return is32Bytes(text) ? valid(text) : invalid('a Solana address decodes to exactly 32 bytes');
}

/** Wallets export a secret key as 64 bytes of base58 too: the seed, then its public key. */
function isKeyPair(bytes: Uint8Array): boolean {
  const key = Buffer.concat([PKCS8_ED25519, bytes.subarray(0, 32)]);
  const publicKey = createPublicKey(createPrivateKey({ key, format: 'der', type: 'pkcs8' }));
  return publicKey.export({ format: 'der', type: 'spki' }).subarray(-32).equals(bytes.subarray(32));
}

export function checkHash(text: string): string | null {
  const bytes = decoded(text);
  return bytes?.length === 64 && !isKeyPair(bytes) ? text : null;
}
