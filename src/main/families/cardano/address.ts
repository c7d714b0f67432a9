import { base58, bech32, hex } from '@scure/base';
import type { Chain } from '../../../shared/chains/chain.ts';
import { invalid, orNull, valid } from '../driver/support.ts';
import type { AddressCheck } from '../family.ts';

const MAX_LENGTH = 150;
const CREDENTIAL_BYTES = 28;
const BYRON_TYPE = 8;

/** In lovelace. The router credits an output of ADA less this. */
export const ROUTER_SURCHARGE = 2_000_000n;

export const networkOf = ({ testnet }: Chain) => (testnet ? { id: 0, magic: 1 } : { id: 1, magic: 764_824_073 });

const typeOf = (bytes: Uint8Array) => (bytes[0] ?? 0) >> 4;
const networkIn = (bytes: Uint8Array) => (bytes[0] ?? 0) & 0x0f;
const prefixOf = (network: number) => (network === 1 ? 'addr' : 'addr_test');

/** For an address that has been checked. */
export const bytesOf = (address: string) =>
  bech32.fromWords(bech32.decode(address as `${string}1${string}`, MAX_LENGTH).words);
export const isScript = (address: string) => typeOf(bytesOf(address)) % 2 === 1;
/** The hash of the key or script that can spend from it. */
export const credentialOf = (address: string) => hex.encode(bytesOf(address).subarray(1, 1 + CREDENTIAL_BYTES));

export function spell(bytes: Uint8Array): string {
  if (typeOf(bytes) === BYRON_TYPE) return base58.encode(bytes);
  return bech32.encode(prefixOf(networkIn(bytes)), bech32.toWords(bytes), false);
}

/** A slot and two indexes, in seven bits to a byte. Each ends at a byte under 128, and has no leading zero. */
function isPointer(bytes: Uint8Array): boolean {
  const numbers: number[] = [];
  let number = 0;
  for (const byte of bytes) {
    if (number === 0 && byte === 128) return false;
    number = number * 128 + (byte % 128);
    if (byte >= 128) continue;
    numbers.push(number);
    number = 0;
  }
  return number === 0 && numbers.length === 3 && numbers.every((one, at) => one < 2 ** (at === 0 ? 32 : 16));
}

function hasItsLength(bytes: Uint8Array): boolean {
  const staking = bytes.length - 1 - CREDENTIAL_BYTES;
  if (typeOf(bytes) < 4) return staking === CREDENTIAL_BYTES;
  if (typeOf(bytes) > 5) return staking === 0;
  return isPointer(bytes.subarray(1 + CREDENTIAL_BYTES));
}

export function checkAddress(text: string, chain: Chain): AddressCheck {
  const { id } = networkOf(chain);
  const prefix = /^(addr|stake)(_test)?(?=1)/i.exec(text)?.[0].toLowerCase();
  if (/^(Ae2|DdzFF)/.test(text)) return invalid('it is a Byron-era address, which Causeway does not pay');
  if (!prefix) return invalid(`an address on ${chain.name} starts with ${prefixOf(id)}1`);
  const bytes = orNull(() => bytesOf(text));
  if (!bytes) return invalid('its checksum does not match, so a character is wrong or missing');
  if (prefix.startsWith('stake') || typeOf(bytes) >= 14) return invalid('it is a stake address, which cannot be paid');
  if (!text.toLowerCase().startsWith(`${prefixOf(id)}1`) || networkIn(bytes) !== id)
    return invalid('it belongs to another Cardano network');
  const isWhole = typeOf(bytes) < BYRON_TYPE && hasItsLength(bytes) && spell(bytes) === text.toLowerCase();
  return isWhole ? valid(spell(bytes)) : invalid('it is not a payment address');
}

export function checkToken(text: string): AddressCheck {
  return /^[0-9a-f]{56}\.([0-9a-f]{2}){0,32}$/i.test(text)
    ? valid(text.toLowerCase())
    : invalid("a Cardano token is its policy's 56 hex digits, a full stop, and its name in hex");
}
