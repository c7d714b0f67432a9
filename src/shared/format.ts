import { toDecimal } from './amounts/units.ts';
import type { Token } from './token.ts';

function group(whole: string): string {
  return whole.replace(/\B(?=(\d{3})+$)/g, ',');
}

/** Every digit, with thousands separators: for anything that a person is about to sign. */
export function formatExact(amount: bigint | string, decimals: number): string {
  const [whole = '0', fraction] = toDecimal(amount, decimals).split('.');
  return fraction ? `${group(whole)}.${fraction}` : group(whole);
}

/** Cut short, never rounded up: six decimals under 0.01, four under 1, otherwise `digits` at most. */
export function formatAmount(amount: bigint | string, decimals: number, digits = 8): string {
  const [whole = '0', fraction = ''] = toDecimal(amount, decimals).split('.');
  if (whole === '0' && fraction.startsWith('00000000')) return '<0.00000001';
  const small = fraction.startsWith('000000') ? 8 : fraction.startsWith('00') ? 6 : 4;
  const kept = fraction.slice(0, whole === '0' ? small : digits).replace(/0+$/, '');
  return kept ? `${group(whole)}.${kept}` : group(whole);
}

const SUFFIXES = ['', 'K', 'M', 'B', 'T'];

/** 1,234,567 is `1.23M`. */
export function formatCompact(amount: bigint | string, decimals: number): string {
  const [whole = '0'] = toDecimal(amount, decimals).split('.');
  const step = Math.min(Math.floor((whole.length - 1) / 3), SUFFIXES.length - 1);
  return `${formatAmount(amount, decimals + 3 * step, 2)}${SUFFIXES[step]}`;
}

/** `1,234.5 USDC`, exact. */
export function formatTokens(amount: bigint | string, token: Pick<Token, 'symbol' | 'decimals'>): string {
  return `${formatExact(amount, token.decimals)} ${shortSymbol(token.symbol)}`;
}

export function formatPayment({ amount, token }: { amount: string | null; token: Token | null }): string {
  return amount !== null && token ? formatTokens(amount, token) : 'an unknown amount';
}

/** Printable ASCII, and what real symbols use that passes for none of it: CJK, currency signs and emoji. */
const MAY_DISGUISE = /[^ -~…ー가-힣☀-⛿\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{Sc}\p{Emoji_Presentation}]/gu;

function undisguised(symbol: string): string {
  const codeOf = (letter: string) => (letter.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
  return symbol.replace(MAY_DISGUISE, (letter) => `[U+${codeOf(letter)}]`);
}

/** A token's symbol from a chain or a server. A letter that could pass for a Latin one is spelt out: `USD[U+0421]`. */
export function plainSymbol(text: string): string {
  const visible = plainText(text).replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  // Cutting can leave half an emoji.
  return plainText(undisguised(visible), 60).replace('\ufffd', '');
}

/** A record from a file may have any symbol. */
export function shortSymbol(stored: string): string {
  const symbol = /^[ -~]*$/.test(stored) ? stored : plainSymbol(stored);
  return symbol.length > 20 ? `${symbol.slice(0, 4)}…${symbol.slice(-5)}` : symbol;
}

/** An address or a hash, by its two ends. */
export function shorten(text: string, start = 6, end = 4): string {
  return text.length <= start + end + 1 ? text : `${text.slice(0, start)}…${text.slice(-end)}`;
}

/** Other people's text on one line, without the control and direction marks that could disguise it or what follows. */
export function plainText(text: string, maxLength = 200): string {
  const line = text
    .slice(0, maxLength * 4)
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cf}]/gu, '')
    .trim();
  return (line.length > maxLength ? `${line.slice(0, maxLength - 1)}…` : line).toWellFormed();
}
