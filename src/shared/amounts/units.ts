export const MAX_AMOUNT_LENGTH = 79;

/** Exact, with no exponent, separator or trailing zero: 1500000n at 6 decimals is `1.5`. */
export function toDecimal(amount: bigint | string, decimals: number): string {
  const digits = amount.toString().padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  const fraction = digits.slice(point).replace(/0+$/, '');
  return fraction ? `${digits.slice(0, point)}.${fraction}` : digits.slice(0, point);
}

/** From a plain decimal such as `1.5`. Digits past `decimals` are dropped, or round up when asked. */
export function fromDecimal(text: string, decimals: number, rounding: 'down' | 'up' = 'down'): bigint {
  const [whole = '', fraction = ''] = text.split('.');
  const amount = BigInt(`0${whole}${fraction.slice(0, decimals).padEnd(decimals, '0')}`);
  return rounding === 'up' && /[1-9]/.test(fraction.slice(decimals)) ? amount + 1n : amount;
}

/** The same value at other decimals; any remainder is dropped. */
export function rescale(amount: bigint, from: number, to: number): bigint {
  return to >= from ? amount * 10n ** BigInt(to - from) : amount / 10n ** BigInt(from - to);
}

export function smaller(left: bigint, right: bigint): bigint {
  return left < right ? left : right;
}

export function larger(left: bigint, right: bigint): bigint {
  return left > right ? left : right;
}

/** `bps` is in hundredths of a percent. */
export function lessSlippage(amount: bigint, bps: number): bigint {
  return (amount * BigInt(10_000 - bps)) / 10_000n;
}

const plainNumber = new Intl.NumberFormat('en', { useGrouping: false, maximumFractionDigits: 40 });

/** The digits of a number that a server sent as one, never with an exponent. */
export function digitsOf(value: number): string {
  return plainNumber.format(value);
}
