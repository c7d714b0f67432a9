import { expect, test } from 'vitest';
import { COINS } from '../../../src/practice/market/coins.ts';
import { priceHistory } from '../../../src/practice/market/history.ts';
import { signingRecord, USDC } from '../../support/records.ts';
import { BOTH, ETH, openWorld, paid, sentAt } from './world.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const ONE_ETH = { token: ETH, amount: `${10n ** 18n}`, expected: null };

/** A whole hour some days ago, and the stand-in's price of ETH then. */
function daysAgo(days: number): [time: number, price: number] {
  const ether = COINS.get('ethereum');
  const point = ether && priceHistory(ether, days * 24, Date.now())[0];
  if (!point) throw new Error('The stand-in has no price for ETH.');
  return point;
}

test('recent transfers take the current price, in one request, once they are sent', async () => {
  const world = openWorld();
  const [ether, dollars] = [sentAt(Date.now(), ONE_ETH), sentAt(Date.now(), { amount: '1234567' })];
  const own = signingRecord({ createdAt: Date.now() });
  world.add(ether, dollars, own);
  await world.settle();
  expect([ether, dollars, own].map(world.valueOf)).toEqual(['3000', '1.234567', undefined]);

  world.ledger.apply(own.id, { type: 'signed', hash: '0xown' });
  await world.settle();
  expect(world.valueOf(own)).toBe('100');
  expect(world.asked.map(({ path }) => path)).toEqual(['/coingecko/coins/markets']);
});

test.each([
  ['DefiLlama', { defillama: BOTH.defillama }, 900],
  ['CoinGecko', { coingecko: BOTH.coingecko }, 200],
])('an old transfer takes the price of its hour from %s', async (_, prices, days) => {
  const world = openWorld({ prices });
  const [time, price] = daysAgo(days);
  const record = sentAt(time + 10 * 60_000, ONE_ETH);
  world.add(record);
  await world.settle();
  expect(Math.abs(price - 3000)).toBeGreaterThan(1);
  expect(Number(world.valueOf(record))).toBeCloseTo(price, 4);
});

test("an order from the exchange's list takes the price of its block's time, not of the day it was merged", async () => {
  const world = openWorld();
  const [time, price] = daysAgo(200);
  const { mined } = sentAt(time, ONE_ETH);
  const deposit = { order: 'order', address: '0xdeposit', memo: null, deadline: Date.now(), lapsed: true };
  const record = sentAt(Date.now(), { ...ONE_ETH, journal: null, deposit, mined: null });
  world.add(record);
  await world.settle();
  expect(world.valueOf(record)).toBeUndefined();

  if (mined) world.ledger.apply(record.id, { type: 'mined', outcome: mined });
  await world.settle();
  expect(Number(world.valueOf(record))).toBeCloseTo(price, 4);
});

test('it stays unknown without a past price, a time or a price id', async () => {
  const world = openWorld({ prices: { coingecko: BOTH.coingecko } });
  const records = [
    sentAt(Date.now() - 400 * DAY, ONE_ETH),
    sentAt(Date.now(), { mined: null }),
    sentAt(Date.now(), { token: { ...USDC, address: '0xnamesake' } }),
    sentAt(Date.now(), { ...ONE_ETH, chain: '11155111' }),
    sentAt(Date.now(), { kind: 'approval' }),
  ];
  world.add(...records);
  await world.settle();
  expect(records.map(world.valueOf).filter((value) => value !== undefined)).toEqual([]);
  expect(world.asked).toEqual([]);
});

test('requests grow with the fortnights and not the transfers, and are spaced out', async () => {
  const world = openWorld();
  const records = Array.from({ length: 150 }, (_, index) => sentAt(Date.now() - 30 * DAY - index * 4 * HOUR));
  world.add(...records);
  await world.settle();
  expect(records.filter((record) => world.valueOf(record) === undefined)).toEqual([]);
  expect([2, 3]).toContain(world.asked.length);
  const [first, second] = world.asked;
  expect(Number(second?.at) - Number(first?.at)).toBeGreaterThanOrEqual(1000);
});

test('a service that refuses is left alone, and opening the overview tries again', async () => {
  const world = openWorld();
  world.refusing.add('coingecko').add('defillama');
  const records = [30, 60, 90].map((days) => sentAt(Date.now() - days * DAY));
  world.add(...records);
  await world.settle();
  expect([world.asked.length, ...records.map(world.valueOf)]).toEqual([2, undefined, undefined, undefined]);

  world.refusing.delete('coingecko');
  world.clock.jump(6 * 60_000);
  expect((await world.overview()).total).toMatchObject({ valueUsd: null, unvalued: 3 });
  await world.settle();
  expect((await world.overview()).total.unvalued).toBe(0);
});

test.each([
  ['offline', { offline: true }],
  ['with no price service', { prices: {} }],
])('%s, nothing is asked and no timer is set', async (_, options) => {
  const world = openWorld(options);
  world.add(sentAt(Date.now()), sentAt(Date.now() - 9 * DAY));
  expect((await world.overview()).total.unvalued).toBe(2);
  expect([world.clock.pending, world.asked, world.listsRead]).toEqual([0, [], []]);
});

test('after a start only the newest rows are looked at, until the overview is opened', async () => {
  const world = openWorld({ stored: Array.from({ length: 650 }, () => sentAt(Date.now() - 3 * DAY)) });
  await world.clock.advance(15_000);
  await world.settle();
  expect((await world.overview()).total.unvalued).toBe(550);
  await world.settle();
  expect((await world.overview()).total.unvalued).toBe(0);
});

test('a swap has its fee from the prices of both tokens', async () => {
  const world = openWorld();
  world.add(sentAt(Date.now(), { ...ONE_ETH, ...paid('2991500000') }));
  await world.settle();
  expect((await world.overview()).total).toMatchObject({ valueUsd: '3000', feesUsd: '8.5', feesUnknown: 0 });
});

test('closing ends the work without a request, and leaves no timer', async () => {
  const world = openWorld();
  world.add(sentAt(Date.now()), sentAt(Date.now() - 9 * DAY));
  await world.close();
  expect([world.clock.pending, world.asked]).toEqual([0, []]);
});
