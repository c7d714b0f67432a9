import { z } from 'zod';
import type { Token } from '../../../shared/token.ts';
import { splitToken } from './address.ts';

/** The ledger's tokens have no base unit, only 16 significant digits. Causeway counts them in millionths, like XRP. */
const DECIMALS = 6;
const SIGNIFICANT_DIGITS = 16;
/** Enough decimals for the smallest value that the ledger holds. */
const ALL_DECIMALS = 96;
const DECIMAL = /^(-?)(\d{1,100})(?:\.(\d{1,120}))?(?:e([+-]?\d{1,3}))?$/i;

export const decimalText = z.string().regex(DECIMAL);
export const drops = z
  .string()
  .regex(/^\d{1,18}$/)
  .transform((digits) => BigInt(digits));
export const issuedAmount = z.object({ currency: z.string(), issuer: z.string(), value: decimalText });
export const wireAmount = z.union([drops, issuedAmount]);
export type WireAmount = z.infer<typeof wireAmount>;

/** Cut towards zero. */
export function toUnits(value: string, decimals = DECIMALS): bigint {
  const [, sign, whole, fraction = '', exponent = '0'] = DECIMAL.exec(value) ?? [];
  if (whole === undefined) throw new RangeError('The value is not a decimal number.');
  const digits = BigInt(`${sign}${whole}${fraction}`);
  const shift = decimals + Number(exponent) - fraction.length;
  return shift >= 0 ? digits * 10n ** BigInt(shift) : digits / 10n ** BigInt(-shift);
}

const FINE = 10n ** BigInt(ALL_DECIMALS - DECIMALS);

/** Cut only after subtracting, so that dust in the balance counts against the limit. */
export function roomIn({ limit, balance }: { limit: string; balance: string }): bigint {
  return (toUnits(limit, ALL_DECIMALS) - toUnits(balance, ALL_DECIMALS)) / FINE;
}

export function isWholeUnits(amount: WireAmount): boolean {
  return typeof amount === 'bigint' || toUnits(amount.value, ALL_DECIMALS) % FINE === 0n;
}

export function readAmount(amount: WireAmount): { token: string | null; amount: bigint } {
  return typeof amount === 'bigint'
    ? { token: null, amount }
    : { token: `${amount.currency}/${amount.issuer}`, amount: toUnits(amount.value) };
}

/** Null if the ledger could not hold it without rounding. */
export function writeAmount(token: string | null, amount: bigint): z.input<typeof wireAmount> | null {
  if (token === null) return `${amount}`;
  if (`${amount}`.replace(/0+$/, '').length > SIGNIFICANT_DIGITS) return null;
  const digits = `${amount}`.padStart(DECIMALS + 1, '0');
  const value = `${digits.slice(0, -DECIMALS)}.${digits.slice(-DECIMALS)}`.replace(/\.?0*$/, '');
  return { ...splitToken(token), value };
}

/** A long code is shown as the word that it spells, unless that could pass for the coin. */
export function tokenOf(address: string): Token {
  const { currency } = splitToken(address);
  const word = currency.length === 40 ? Buffer.from(currency, 'hex').toString('latin1').replace(/\0+$/, '') : currency;
  return { address, symbol: /^[!-~]+$/.test(word) && word !== 'XRP' ? word : currency, decimals: DECIMALS };
}
