import { expect, test } from 'vitest';
import { ServerClocks } from '../../../src/main/net/server-clocks.ts';
import { FakeClock } from '../../support/fake-clock.ts';

const HOUR = 3_600_000;

function world() {
  const clock = new FakeClock();
  const clocks = new ServerClocks(clock, (protocol) => `https://${protocol}.test/v1`);
  const answer = (host: string, headers: Record<string, string>, meanwhile = () => {}) => {
    const request = async () => {
      meanwhile();
      return { status: 200, headers, text: '' };
    };
    return clocks.listeningTo({ request, close: async () => {} }).request({ url: `https://${host}.test/` });
  };
  /** The header of a server whose clock is this far ahead, in the last moment of its second. */
  const dated = (aheadMs: number) => ({ date: new Date(clock.now() + aheadMs - 1000).toUTCString() });
  return { clock, clocks, answer, dated };
}

test.each([
  [[HOUR], null],
  [[HOUR, 0], 0],
  [[HOUR, -HOUR], 0],
  [[HOUR, 2 * HOUR], -HOUR],
  [[HOUR, HOUR, 0], 0],
  [[-HOUR, -HOUR, -HOUR, 900 * HOUR], HOUR],
])('servers that are ahead by %j put the error at %s', async (aheads, error) => {
  const { clocks, answer, dated } = world();
  for (const [index, ahead] of aheads.entries()) await answer(`node${index}`, dated(ahead));
  expect(clocks.error()).toBe(error);
});

test("an order goes by its provider's clock, which is carried on past a jump", async () => {
  const { clock, clocks, answer, dated } = world();
  const start = clock.now();
  for (const host of ['a', 'b']) await answer(host, dated(0));
  await answer('exchange', dated(HOUR));
  expect([clocks.error('exchange'), clocks.error('other'), clocks.now()]).toEqual([-HOUR, 0, start]);

  clock.jump(-24 * HOUR);
  await clock.advance(HOUR);
  expect([clocks.error('exchange'), clocks.latest('exchange')]).toEqual([null, start + 2 * HOUR]);
});

test("a stopwatch counts a sleep that two servers show, and not one server's leap", async () => {
  const { clocks, answer, dated } = world();
  for (const host of ['a', 'b', 'c']) await answer(host, dated(0));
  const age = clocks.stopwatch();
  await answer('a', dated(2 * HOUR));
  expect(age()).toBe(0);
  await answer('b', dated(HOUR));
  expect(age()).toBe(HOUR);
});

test("a cache's answer, an absurd date or an answer from before a sleep is no reading", async () => {
  const { clock, clocks, answer, dated } = world();
  for (const ahead of [-HOUR, 0]) await answer('cached', { ...dated(ahead), age: '3600' });
  expect(clocks.error('cached')).toBeNull();

  await answer('odd', dated(0), () => clock.jump(HOUR));
  for (const date of ['', 'soon', 'Fri, 31 Dec 9999 23:59:59 GMT']) await answer('odd', { date });
  await answer('odd', { ...dated(0), age: '1e300' });
  expect([clocks.error('odd'), clocks.latest('odd')]).toEqual([null, clock.now()]);
});
