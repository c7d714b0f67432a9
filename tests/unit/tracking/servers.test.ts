import { describe, expect, onTestFinished, test } from 'vitest';
import { Chains } from '../../../src/main/families/chains.ts';
import { Changes } from '../../../src/main/history/changes.ts';
import { HostBudgets } from '../../../src/main/net/budget.ts';
import { offlineHttp } from '../../../src/main/net/http.ts';
import { ServerClocks } from '../../../src/main/net/server-clocks.ts';
import type { Follower } from '../../../src/main/providers/follower.ts';
import { Cursors } from '../../../src/main/store/cursors.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { Tracker } from '../../../src/main/tracking/tracker.ts';
import type { ApiEvent } from '../../../src/shared/api/contract.ts';
import { parseProfile } from '../../../src/shared/profile.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { minedChange, signingRecord } from '../../support/records.ts';

const MINUTE = 60_000;

/** A tracker with no chain to read, so that only its calls to the provider's server are seen. */
function world({ arrival, more = [] }: { arrival?: Follower['arrival']; more?: object[] } = {}) {
  const clock = new FakeClock();
  const database = openDatabase(':memory:');
  const ledger = new Ledger(database, () => clock.now());
  const network = { http: offlineHttp, clock, budgets: new HostBudgets(clock), onHealthChange: () => {} };
  const chains = new Chains(
    parseProfile({ name: 'none', chains: [{ id: '1', rpc: [] }, ...more] }, 'none'),
    network,
    () => undefined,
  );
  const start = clock.now();
  const calls = { status: [] as string[], register: [] as number[] };
  const server: Follower['server'] = {
    statusCallsPerSecond: 2,
    status: async ({ id }) => {
      calls.status.push(id);
      return {
        phase: 'underway',
        status: '5',
        label: 'Confirming',
        message: '',
        payoutHash: null,
        payoutAmount: null,
        final: false,
      };
    },
    register: async () => {
      calls.register.push((clock.now() - start) / 1000);
      throw new Error('The operator is down.');
    },
  };
  const log = { info() {}, warn() {}, error() {} };
  const track = () => {
    const followers = new Map([['router', { server, arrival } as Follower]]);
    const serverClocks = new ServerClocks(clock);
    const tracker = new Tracker({
      ledger,
      cursors: new Cursors(database),
      chains,
      followers,
      clock,
      serverClocks,
      log,
    });
    onTestFinished(() => tracker.stop());
    return tracker;
  };
  const send = (id: string, ageMs = 0) => {
    ledger.add(signingRecord({ id, createdAt: clock.now() - ageMs }), 'Recorded');
    ledger.apply(id, { type: 'signed', hash: `0x${id}` }, minedChange('success', 'final'));
  };
  const route = (count: number, ageMs: (index: number) => number) =>
    ledger.together(() => {
      for (let index = 0; index < count; index += 1) {
        send(`${index}`, ageMs(index));
        ledger.apply(`${index}`, { type: 'registration', state: 'done', reason: null });
      }
    });
  return { clock, ledger, calls, track, send, route };
}

test('a stored record that its provider cannot read stops neither the start nor the others', async () => {
  const unread: string[] = [];
  const { clock, calls, track, route } = world({
    more: [{ id: '10', rpc: ['http://127.0.0.1:8545'] }],
    arrival({ id }) {
      if (id !== '0') return null;
      unread.push(id);
      throw new Error('Its terms are damaged.');
    },
  });
  route(2, () => 0);
  track();
  await clock.advance(MINUTE);
  expect(unread).toContain('0');
  expect(calls.status).toContain('1');
});

describe('registration', () => {
  test('is tried at once, after 3 s, every second for 30 s, and then ever more slowly up to a minute', async () => {
    const { clock, calls, track, send } = world();
    track();
    send('a');
    await clock.advance(5 * MINUTE);

    const everySecond = Array.from({ length: 33 }, (_, index) => 3 + index);
    expect(calls.register).toEqual([0, ...everySecond, 37, 41, 49, 65, 97, 157, 217, 277]);
  });

  test('keeps its pace across a restart', async () => {
    const { clock, calls, track, send } = world();
    send('a');
    clock.jump(10 * MINUTE);
    track();
    await clock.advance(2 * MINUTE);

    expect(calls.register).toEqual([600, 660, 720]);
  });

  test('spares a server that is down, however many transfers wait', async () => {
    const { clock, ledger, calls, track, send } = world();
    ledger.together(() => Array.from({ length: 300 }, (_, index) => send(`${index}`)));
    track();
    await clock.advance(10_000);

    expect(calls.register.length).toBeLessThanOrEqual(21);
  });
});

describe('status calls', () => {
  test('cost the same for 400 transfers as for 20', async () => {
    const counts: number[] = [];
    for (const count of [20, 400]) {
      const { clock, calls, track, route } = world();
      route(count, () => 0);
      track();
      await clock.advance(20_000);
      counts.push(calls.status.length);
    }
    expect(counts).toEqual([41, 41]);
  });

  test('go first to what is on screen, then to what is young, and still reach the old', async () => {
    const { clock, calls, track, route } = world();
    route(12, (index) => (index < 8 ? index : 60 * MINUTE + index));
    track().focus('details', ['11']);
    await clock.advance(30_000);

    expect(calls.status.slice(0, 3)).toEqual(['11', '0', '1']);
    const times = (id: string) => calls.status.filter((asked) => asked === id).length;
    expect(times('11')).toBeGreaterThanOrEqual(9);
    expect(times('0')).toBeGreaterThan(times('9'));
    expect(times('9')).toBe(1);
  });

  test('for an old transfer are made soon after a sleep, though its timer stood still', async () => {
    const { clock, calls, track, route } = world();
    route(1, () => 24 * 60 * MINUTE);
    track();
    await clock.advance(MINUTE);
    clock.jump(8 * 60 * MINUTE);
    await clock.advance(15_000);
    expect(calls.status).toHaveLength(2);
  });

  test('go on after the clock was set back, and an idle tracker holds no timer', async () => {
    const { clock, ledger, calls, track, route } = world();
    route(1, () => 0);
    track();
    await clock.advance(1000);
    clock.jump(-24 * 60 * MINUTE);
    await clock.advance(4000);
    expect(calls.status.length).toBeGreaterThan(1);

    ledger.remove(ledger.require('0'));
    await clock.advance(4000);
    expect(clock.pending).toBe(0);
  });
});

test('a transfer that becomes stuck is announced, once', async () => {
  const { clock, ledger, send } = world();
  send('a');
  const events: ApiEvent[] = [];
  new Changes(ledger, clock).subscribe((event) => event.type === 'transfers' && events.push(event));

  await clock.advance(29 * MINUTE);
  expect(events).toEqual([]);
  await clock.advance(10 * MINUTE);
  expect(events).toMatchObject([{ changed: [{ id: 'a', state: 'routing', stuck: true }] }]);
});
