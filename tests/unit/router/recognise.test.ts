import { expect, test } from 'vitest';
import type { Mined } from '../../../src/main/families/reader.ts';
import type { RouterContext } from '../../../src/main/providers/router/context.ts';
import { recognise } from '../../../src/main/providers/router/recognise.ts';

function withoutList(payoutKinds: string[]) {
  const swapOut = {
    call: 'burn',
    contract: 'router',
    token: null,
    toChain: '2',
    sender: 'a',
    recipient: 'b',
    amount: 1n,
  };
  const chains = {
    pinned: () => ['router'],
    byRouterId: (id: string) => ({ id }),
    describe: () => undefined,
    canRead: () => true,
    client: () => ({ chain: { symbol: 'ETH', decimals: 18 }, router: { payoutKinds, swapOutsIn: () => [swapOut] } }),
  };
  const lists = { of: () => Promise.reject(new Error('No list')) };
  return recognise({ chains, lists } as unknown as RouterContext, '1', {} as Mined);
}

test('without the list, a transfer is recognised only if its payout will name it', async () => {
  expect(await withoutList(['swapIn'])).toMatchObject([{ amount: '1', expected: null }]);
  await expect(withoutList([])).rejects.toThrow('No list');
});
