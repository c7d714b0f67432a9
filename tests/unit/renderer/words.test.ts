import { expect, test } from 'vitest';
import '../../../src/renderer/text/i18n.ts';
import { tipsFor } from '../../../src/renderer/form/tips.ts';
import { headlineOf } from '../../../src/renderer/transfer/headline.ts';
import { briefTokens } from '../../../src/renderer/transfer/words.ts';
import { CATALOGUE } from '../../../src/shared/chains/catalogue.ts';
import { aTransfer } from './transfers.ts';

const token = { symbol: 'USDC', address: '0xa', decimals: 18 };
const source = { chain: '1', hash: 'abcdef0123456789', account: null, amount: '5', token };

test("a toast names a setup in its family's words, and says that funds were kept only when they were", () => {
  const setup = aTransfer({ kind: 'setup', state: 'completed', source });
  expect(['stellar', 'near', 'flow'].map((family) => headlineOf(setup, family))).toEqual([
    'Set Trustlines Success, hash: abcdef…6789',
    'Deposit storage success.',
    'Setup success.',
  ]);
  expect(headlineOf({ ...setup, state: 'failed' }, 'solana')).toBe('Create failure.');
  expect(headlineOf(aTransfer({ kind: 'approval', state: 'failed', source }))).toBe('Trx not approved against USDC!');
  expect(headlineOf(aTransfer({ state: 'failed', funds: 'kept' }))).toMatch(/^Txns failure.*Only its gas/);
  expect(headlineOf(aTransfer({ state: 'failed', funds: 'unknown' }))).toBe('Failed');
});

test('FRAX without a pool, and Ethereum Classic on either side, get a tip', () => {
  const [ethereum, optimism, classic] = ['1', '10', '61'].map((id) => CATALOGUE.get(id));
  const side = { chain: '10', token: { ...token, symbol: 'FRAX' }, pooled: false, holds: null, share: null };
  expect(tipsFor(ethereum, optimism, [side])).toEqual([expect.stringContaining('may not be native FRAX')]);
  for (const other of [{ pooled: true }, { token }, { chain: '1' }]) {
    expect(tipsFor(ethereum, optimism, [{ ...side, ...other }])).toEqual([]);
  }
  expect([...tipsFor(classic, ethereum, []), ...tipsFor(ethereum, classic, [])]).toEqual([
    expect.stringMatching(/100 confirmations.*21 min/),
    expect.stringMatching(/100 confirmations.*21 min/),
  ]);
});

test("History's amounts are cut, and never to zero", () => {
  const amounts = ['1999999999999999999', '4000000000000000', '1'];
  expect(amounts.map((amount) => briefTokens(amount, token, 2))).toEqual([
    '1.99 USDC',
    '0.004 USDC',
    '<0.00000001 USDC',
  ]);
  expect(briefTokens('1999999999999999999', token, 8)).toBe('1.99999999 USDC');
});
