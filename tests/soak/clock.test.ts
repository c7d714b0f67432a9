import { setTimeout as wait } from 'node:timers/promises';
import { parseUnits, toHex } from 'viem';
import { afterAll, describe, expect, test } from 'vitest';
import type { Review, RouteRequest } from '../../src/shared/api/routes.ts';
import { CausewayError } from '../../src/shared/errors.ts';
import type { Transfer } from '../../src/shared/transfer/transfer.ts';
import { encode, ME, stranger } from '../integration/practice/bridge-user.ts';
import { chances } from '../support/random.ts';
import { ALDER, BIRCH, CEDAR, eventually } from '../support/rig.ts';
import { sharePractice } from '../support/shared-practice.ts';
import { DAY, MINUTE, startWorld, type World, YEAR } from './clock/world.ts';
import { report, sized, tally } from './trial.ts';

const shared = sharePractice();
const figures: Record<string, unknown> = {};
afterAll(() => report('Clock jumps, sleep and a week offline', figures));

const EXCHANGE = { provider: 'exchange', token: 'USDC', toToken: 'ETH', amount: '30' };
const ONE_CLICK = { provider: 'oneclick', token: 'USDC', toToken: 'ETH', amount: '30' };
const WAYS: Partial<RouteRequest>[] = [
  { provider: 'router' },
  { provider: 'lifi', toToken: 'USDC' },
  { provider: 'cctp', token: 'USDC', toChain: CEDAR, amount: '30' },
  EXCHANGE,
  ONE_CLICK,
];
const ERRORS = [MINUTE, 20 * MINUTE, DAY, YEAR].flatMap((ms) => [ms, -ms]);
const WITHHELD = { state: 'awaiting-deposit', deposit: null, note: expect.stringMatching(/clock is wrong/) };
const EXPIRED = { state: 'expired', deposit: null };

const confirm = ({ rig }: World, { id, findings }: Review) =>
  rig.call('transfers.send', { reviewId: id, accept: findings.map(({ code }) => code) });
const review = ({ rig }: World, way: Partial<RouteRequest>) => rig.review({ ...way, recipient: stranger() });
const send = async (world: World, way: Partial<RouteRequest>) => confirm(world, await review(world, way));

/** An order to be paid by hand. */
async function order(world: World, way: Partial<RouteRequest>): Promise<Transfer> {
  const request = world.rig.route({ ...way, recipient: stranger() });
  const placed = await confirm(world, await world.rig.call('transfers.reviewDeposit', request));
  expect(placed.deposit).not.toBeNull();
  return placed;
}

/** Hurries time on, by half a minute at most, until the record has these values. */
async function comesTo({ rig, times }: World, { id }: Transfer, expected: object): Promise<void> {
  let hurried = 0;
  await eventually(async () => {
    if (hurried++ < 30) times.pass(1000);
    expect(await rig.call('transfers.get', { id })).toMatchObject(expected);
  });
}

function payByHand({ deposit, source }: Transfer): Promise<string> {
  const data = encode('transfer(address,uint256)', deposit?.address, parseUnits('30', 6));
  return shared.user.submit(ALDER, { from: ME, to: source.token?.address ?? '', data });
}

/** Each recipient is new, so its balance is what its transfer paid. */
const received = ({ destination: { chain, token, account } }: Transfer) =>
  shared.user.balance(chain ?? '', token?.address ?? 'ETH', account ?? '');

async function reconcile(world: World, sent: Transfer[]): Promise<void> {
  for (const transfer of sent) {
    const arrived = await world.rig.reaches(transfer, { state: 'arrived', evidence: 'chain', stuck: false });
    expect(`${await received(arrived)}`).toBe(arrived.destination.amount);
  }
  expect(await world.rig.all()).toHaveLength(sent.length);
}

describe('a deposit address', () => {
  test('goes when the clock is set back, and expires on time though every server is out of reach', async () => {
    const world = await startWorld(shared.practice);
    const placed = await order(world, EXCHANGE);
    const announced: string[] = [];
    world.open().subscribe((event) => event.type === 'transfers' && announced.push(event.changed[0]?.state ?? ''));
    await world.disconnect();
    world.times.pass(20 * MINUTE);
    world.times.error = -15 * MINUTE;
    await comesTo(world, placed, WITHHELD);

    world.times.pass(10 * MINUTE);
    await comesTo(world, placed, EXPIRED);
    await eventually(() => expect(announced).toContain('expired'));
  });

  test.each(['asleep', 'stopped'])('expires if the clock stood still while the app was %s', async (state) => {
    const world = await startWorld(shared.practice);
    const placed = await order(world, EXCHANGE);
    if (state === 'stopped') await world.rig.close();
    world.times.sleep(DAY);
    world.times.error = -DAY;
    world.open();
    await comesTo(world, placed, EXPIRED);
  });

  test('is not shown at a start, offline, with a clock from before its order', async () => {
    const world = await startWorld(shared.practice);
    const { id } = await order(world, EXCHANGE);
    await world.rig.close();
    world.times.error = -YEAR;
    expect(await world.rig.open({ clock: world.times, offline: true }).call('transfers.get', { id })).toMatchObject(
      WITHHELD,
    );
  });

  test('is not paid by the wallet after a sleep that the clock missed', async () => {
    const world = await startWorld(shared.practice);
    const reviewed = await review(world, {
      ...EXCHANGE,
      token: 'ETH',
      toChain: CEDAR,
      toToken: 'USDT',
      amount: '0.02',
    });
    world.times.sleep(DAY);
    world.times.error = -DAY;
    await expect(confirm(world, reviewed)).rejects.toMatchObject({ code: 'reviewExpired' });
    expect(world.rig.signatures()).toEqual([]);
  });

  test('comes back when a jump forward is taken back, and a payment made meanwhile arrives', async () => {
    const world = await startWorld(shared.practice);
    const orders = [await order(world, EXCHANGE), await order(world, ONE_CLICK)];
    const paid = await order(world, ONE_CLICK);
    const ids = [...orders, paid].map(({ id }) => id);
    await world.rig.call('transfers.focus', { view: 'trial', ids });
    await world.disconnect();
    world.times.error = YEAR;
    for (const placed of orders)
      await eventually(async () => expect(await world.rig.timeline(placed)).toMatch(/passed/));

    // The provider answers while the clock is still a year ahead.
    await world.reconnect();
    for (const placed of [...orders, paid])
      await comesTo(world, placed, { ...WITHHELD, provider: { label: 'Pending' } });
    await payByHand(paid);
    await comesTo(world, paid, { deposit: null, source: { hash: expect.any(String) } });

    world.times.error = 0;
    await world.restart();
    for (const placed of orders) await comesTo(world, placed, { deposit: placed.deposit });
    for (const placed of orders) await payByHand(placed);
    await reconcile(world, [...orders, paid]);
    for (const { updatedAt } of await world.rig.all()) expect(Date.parse(updatedAt)).toBeLessThan(Date.now() + DAY);
  });
});

test('a review outlives no sleep and gains nothing from a clock set back; a wrong clock is named', async () => {
  const world = await startWorld(shared.practice);
  const { rig, times } = world;
  const expired = { code: 'reviewExpired' };
  const beforeSetBack = await review(world, {});
  times.pass(11 * MINUTE);
  times.error = -5 * MINUTE;
  await expect(confirm(world, beforeSetBack)).rejects.toMatchObject(expired);
  const beforeSleep = await review(world, {});
  times.sleep(11 * MINUTE);
  await expect(confirm(world, beforeSleep)).rejects.toMatchObject(expired);

  const doubtsOf = async (way: Partial<RouteRequest>) =>
    (await review(world, way)).findings.filter(
      ({ code, level }) => ['wrongClock', 'destinationDown'].includes(code) && level !== 'passed',
    );
  for (const [error, said] of [
    [DAY, /24 hours ahead/],
    [-YEAR, /365 days behind/],
  ] as const) {
    times.error = error;
    const message = expect.stringMatching(said);
    expect(await doubtsOf({})).toEqual([{ code: 'wrongClock', level: 'warning', message }]);
    expect(await doubtsOf(EXCHANGE)).toEqual([{ code: 'wrongClock', level: 'refused', message }]);
  }
  // The chains' newest blocks stay where they are.
  times.sleep(DAY);
  expect(await doubtsOf({})).toContainEqual(expect.objectContaining({ code: 'destinationDown', level: 'refused' }));
  expect(rig.signatures()).toEqual([]);
});

test('transfers by every provider arrive while the clock jumps, and are dated by the real time', async () => {
  const world = await startWorld(shared.practice);
  const { times } = world;
  const random = chances('jumps');
  const jumps: number[] = [];
  const jump = () => jumps.push((times.error = random.happens(0.4) ? 0 : random.oneOf(ERRORS)));
  const sent: Transfer[] = [];
  const outcomes: string[] = [];
  const began = Date.now();
  let restarts = 0;
  while (sent.length < sized(WAYS.length, 8 * WAYS.length)) {
    jump();
    const way = WAYS[sent.length % WAYS.length] ?? {};
    // A clock that jumps after the review ends it, and one that jumps while the wallet has it must lose nothing.
    const timer = random.happens(0.3) ? setTimeout(jump, random.between(0, 1500)) : undefined;
    const outcome = await send(world, way).catch((error: unknown) => {
      if (!(error instanceof CausewayError) || (jumps.at(-1) === 0 && !timer)) throw error;
      return error.code;
    });
    clearTimeout(timer);
    if (typeof outcome !== 'string') sent.push(outcome);
    outcomes.push(typeof outcome === 'string' ? outcome : `sent by ${way.provider}`);
    if (!random.happens(0.15)) continue;
    restarts += 1;
    await world.restart();
  }
  const jumping = setInterval(jump, 700);
  await reconcile(world, sent).finally(() => clearInterval(jumping));

  const misdated = (await world.rig.all()).filter(({ sentAt }) => Math.abs(Date.parse(sentAt) - began) > 15 * MINUTE);
  expect(misdated).toEqual([]);
  Object.assign(figures, { jumps: jumps.length, restarts, outcomes: tally(outcomes) });
});

// Last, as it leaves the chains' clocks a week ahead.
test('after a week out of reach, running, asleep or stopped, tracking catches up', async () => {
  const users = [];
  for (const state of ['running', 'asleep', 'stopped']) {
    const world = await startWorld(shared.practice);
    const unpaid = await order(world, EXCHANGE);
    const sent: Transfer[] = [];
    for (const way of sized([ONE_CLICK], WAYS)) sent.push(await send(world, way));
    // The operator pays only what it has been told of.
    for (const transfer of sent.filter(({ registration }) => registration))
      await world.rig.reaches(transfer, { registration: 'done' });
    await world.disconnect();
    if (state === 'stopped') await world.rig.close();
    // The next user has the same account, and would count on an allowance that these are about to spend.
    for (const { source } of sent) await shared.user.mined(ALDER, source.hash ?? '');
    users.push({ state, world, unpaid, sent });
  }
  for (const { sent } of users)
    for (const transfer of sent) await eventually(async () => expect(await received(transfer)).toBeGreaterThan(0n));
  const blocks = sized(150, 1500);
  for (const chain of [ALDER, BIRCH, CEDAR])
    await shared.practice.rpc(chain, 'anvil_mine', [toHex(blocks), toHex(Math.ceil((7 * DAY) / 1000 / blocks))]);

  const caughtUpSeconds: Record<string, number> = {};
  for (const { state, world, unpaid, sent } of users) {
    if (state !== 'running') world.times.sleep(7 * DAY);
    for (let day = 0; state === 'running' && day < 7; day += 1) {
      world.times.pass(DAY);
      await wait(sized(50, 1500));
    }
    world.open();
    const offline = await world.rig.call('transfers.get', { id: sent.at(-1)?.id ?? '' });
    expect(offline, 'age alone ends nothing').toMatchObject({ stuck: true, destination: { hash: null } });
    expect(await world.rig.call('transfers.get', { id: unpaid.id })).toMatchObject(EXPIRED);

    await world.reconnect();
    const back = world.times.elapsed();
    for (const transfer of sent) await comesTo(world, transfer, { state: 'arrived' });
    caughtUpSeconds[state] = Math.round((world.times.elapsed() - back) / 1000);
    for (const { id } of sent) {
      const arrived = await world.rig.call('transfers.get', { id });
      expect(arrived).toMatchObject({ evidence: 'chain', destination: { amount: `${await received(arrived)}` } });
    }
    expect(await world.rig.call('transfers.get', { id: unpaid.id })).toMatchObject(EXPIRED);
  }
  Object.assign(figures, {
    blocksInTheWeek: blocks,
    sentBeforeIt: users.flatMap(({ sent }) => sent).length,
    caughtUpSeconds,
  });
});
