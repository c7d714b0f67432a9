import { expect, it } from 'vitest';
import { HostBudgets } from '../../../src/main/net/budget.ts';
import type { Http } from '../../../src/main/net/http.ts';
import { NodePool } from '../../../src/main/net/nodes/node-pool.ts';
import { FakeClock } from '../../support/fake-clock.ts';

function spend(budgets: HostBudgets, url: string): number {
  let spent = 0;
  while (budgets.take(url) === 0) spent++;
  return spent;
}

it('shares one budget between the paths of a host and refills it over time', async () => {
  const clock = new FakeClock();
  const budgets = new HostBudgets(clock);
  expect(spend(budgets, 'https://rpc.example/eth')).toBe(20);
  expect(budgets.take('https://rpc.example/bsc')).toBe(100);
  expect(budgets.take('https://other.example')).toBe(0);
  await clock.advance(500);
  expect(spend(budgets, 'https://rpc.example/bsc')).toBe(5);
});

it('neither hoards during sleep nor starves when the clock is set back', async () => {
  const clock = new FakeClock();
  const budgets = new HostBudgets(clock);
  spend(budgets, 'https://rpc.example');
  clock.jump(86_400_000);
  expect(spend(budgets, 'https://rpc.example')).toBe(20);
  clock.jump(-3_600_000);
  await clock.advance(budgets.take('https://rpc.example'));
  expect(spend(budgets, 'https://rpc.example')).toBe(1);
});

it.each([
  ['https://api.mainnet-beta.solana.com', 40, 10_000],
  ['https://api.devnet.solana.com', 40, 10_000],
  ['https://api.trongrid.io/wallet/getblock', 3, 1000],
  ['https://api.shasta.trongrid.io', 3, 1000],
])('asks %s at most %i times in %i ms', async (url, most, windowMs) => {
  const clock = new FakeClock();
  const budgets = new HostBudgets(clock);
  let spent = spend(budgets, url);
  for (let step = 0; step < 20; step++) {
    await clock.advance(windowMs / 20);
    spent += spend(budgets, url);
  }
  expect(spent).toBeLessThanOrEqual(most);
  expect(spent).toBeGreaterThan(most / 2);
});

it('sends nothing that was waiting for its budget once the host has answered 429', async () => {
  const clock = new FakeClock();
  const asked: string[] = [];
  const request = async ({ url }: { url: string }) => {
    asked.push(new URL(url).pathname);
    return { status: 429, headers: { 'retry-after': '30' }, text: '' };
  };
  const pool = new NodePool({
    chain: { name: 'Tron', blockSeconds: 3 },
    urls: ['https://api.trongrid.io'],
    http: { request } as unknown as Http,
    clock,
    budgets: new HostBudgets(clock),
    onHealthChange() {},
    probe: async () => ({ height: 1 }),
  });
  const calls = Promise.allSettled(['/a', '/b', '/c'].map((path) => pool.ask((node) => node.request({ path }))));
  await clock.advance(5000);
  expect(await calls).toMatchObject(Array(3).fill({ reason: { code: 'chainUnreachable' } }));
  expect(asked).toEqual(['/a']);
  pool.close();
});

it('is generous on loopback', () => {
  expect(spend(new HostBudgets(new FakeClock()), 'http://127.0.0.1:8545')).toBeGreaterThan(10_000);
});
