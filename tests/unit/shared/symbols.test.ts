import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTokens, plainSymbol, plainText } from '../../../src/shared/format.ts';

test.each(['USDC.e', 'USD₮0', 'yvCurve-3Crv (v2)', '币安人生', 'ドージ', '🐸'])('the symbol %s stays', (symbol) => {
  expect(plainSymbol(symbol)).toBe(symbol);
});

test.each([
  ['USD\u0421', 'USD[U+0421]'],
  ['LIN\u212a', 'LIN[U+212A]'],
  ['U\u017fDC', 'U[U+017F]DC'],
  ['\u{1d5b4}SDC', '[U+1D5B4]SDC'],
  ['USDC\u2800', 'USDC[U+2800]'],
  ['US\u200bD\u3164C\ufe0f', 'USDC'],
  ['\u202eCDSU', 'CDSU'],
])('the symbol %j is shown as %s', (symbol, shown) => {
  expect(plainSymbol(symbol)).toBe(shown);
});

test('a stored symbol is spelt out where an amount is shown', () => {
  expect(formatTokens(5n, { symbol: 'USD\u0421', decimals: 0 })).toBe('5 USD[U+0421]');
});

test('a symbol that was made plain stays as it is, so it can be typed back', async () => {
  await fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 80 }), (text) => {
      expect(plainSymbol(plainSymbol(text))).toBe(plainSymbol(text));
    }),
  );
});

test('text is never cut into something that no URL can carry', () => {
  expect([plainText('🐸🐸🐸', 4), plainText('\ud800')].map((text) => text.isWellFormed())).toEqual([true, true]);
});
