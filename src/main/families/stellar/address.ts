import { base32nopad } from '@scure/base';
import type { Chain } from '../../../shared/chains/chain.ts';
import { invalid, orNull, valid } from '../driver/support.ts';
import type { AddressCheck } from '../family.ts';

const KEY_BYTES = 32;
/** A strkey's first byte, and the length of what follows it. */
const ACCOUNT = { version: 6 << 3, size: KEY_BYTES };
const MUXED = { version: 12 << 3, size: KEY_BYTES + 8 };
const CONTRACT = { version: 2 << 3, size: KEY_BYTES };
type Kind = typeof ACCOUNT;

/** CRC-16/XMODEM, low byte first. */
function checksum(bytes: Uint8Array): number[] {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return [crc & 0xff, crc >> 8];
}

function encode({ version }: Kind, payload: Uint8Array): string {
  const body = Uint8Array.of(version, ...payload);
  return base32nopad.encode(Uint8Array.of(...body, ...checksum(body)));
}

function decode(kind: Kind, text: string): Uint8Array | null {
  const payload = text.length < 70 ? orNull(() => base32nopad.decode(text).slice(1, -2)) : null;
  return payload?.length === kind.size && encode(kind, payload) === text ? payload : null;
}

/** In CAIP-2. */
export const chainIdOf = ({ testnet }: Chain) => (testnet ? 'stellar:testnet' : 'stellar:pubnet');

export const accountOfKey = (key: Uint8Array) => encode(ACCOUNT, key);
export const isMuxed = (address: string) => decode(MUXED, address) !== null;

/** The account that holds the funds of a muxed address. Any other text stays as it is. */
export function accountOf(address: string): string {
  const payload = decode(MUXED, address);
  return payload ? accountOfKey(payload.slice(0, KEY_BYTES)) : address;
}

/** Null unless `account` is a plain account. */
export function withId(account: string, id: bigint): string | null {
  const key = decode(ACCOUNT, account);
  if (!key) return null;
  const payload = new Uint8Array(MUXED.size);
  payload.set(key);
  new DataView(payload.buffer).setBigUint64(KEY_BYTES, id);
  return encode(MUXED, payload);
}

export function checkAddress(text: string): AddressCheck {
  if (decode(ACCOUNT, text) || isMuxed(text)) return valid(text);
  if (decode(CONTRACT, text)) return invalid('it is a contract, which a Stellar payment cannot reach');
  return /^(G[A-Z2-7]{55}|M[A-Z2-7]{68})$/.test(text)
    ? invalid('its checksum is wrong, so a character is mistyped')
    : invalid('it must be 56 capital letters and digits that start with G, or 69 that start with M');
}

export const isVoid = (address: string) => decode(ACCOUNT, accountOf(address))?.every((byte) => byte === 0) ?? false;

export interface IssuedAsset {
  code: string;
  issuer: string;
}

export const tokenOf = ({ code, issuer }: IssuedAsset) => `${code}/${issuer}`;

export function readToken(text: string): IssuedAsset | null {
  const [, code, issuer] = /^([A-Za-z0-9]{1,12})[/:-](\w{56})$/.exec(text) ?? [];
  return code && issuer && decode(ACCOUNT, issuer) ? { code, issuer } : null;
}

export function checkToken(text: string): AddressCheck {
  const asset = readToken(text);
  return asset
    ? valid(tokenOf(asset))
    : invalid("it must be CODE/ISSUER: up to 12 letters and digits, then the issuer's G address");
}
