import { expect, onTestFinished, test } from 'vitest';
import type { Chains } from '../../../src/main/families/chains.ts';
import type { Sought } from '../../../src/main/families/fate.ts';
import { ServerClocks } from '../../../src/main/net/server-clocks.ts';
import { Cursors } from '../../../src/main/store/cursors.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { Ledger } from '../../../src/main/store/ledger.ts';
import { Tracker } from '../../../src/main/tracking/tracker.ts';
import { newRecord } from '../../../src/shared/transfer/record.ts';
import { startAnvil } from '../../support/anvil.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { engineOn, eventually, temporaryFolder } from '../../support/rig.ts';
import { hashOf, importInto } from './samples.ts';

/** A tracker on a chain that knows no transaction, or never answers well for those that are `unreadable`. */
function world(unreadable = (_hash: string) => false) {
  const clock = new FakeClock();
  const database = openDatabase(':memory:');
  const ledger = new Ledger(database, () => clock.now());
  const asked: string[] = [];
  const look = async ({ hash }: Sought) => {
    asked.push(hash ?? '');
    if (unreadable(hash ?? '')) throw new Error('A bad answer.');
    return { state: 'unknown' };
  };
  const chains = { canRead: () => true, get: (id: string) => ({ id, blockSeconds: 1 }), client: () => ({ look }) };
  const log = { info() {}, warn() {}, error() {} };
  const context = {
    ledger,
    cursors: new Cursors(database),
    followers: new Map(),
    clock,
    serverClocks: new ServerClocks(clock),
    log,
  };
  return {
    clock,
    ledger,
    asked,
    unchecked: () => ledger.rows.count("state = 'unchecked'"),
    add: (count: number) => {
      const record = (at: number) =>
        newRecord({ id: `${at}`, chain: 'X', hash: `${at}`, createdAt: at, imported: true });
      ledger.addMany(Array.from({ length: count }, (_, index) => ({ record: record(index), events: [] })));
    },
    track: () => {
      const tracker = new Tracker({ ...context, chains: chains as unknown as Chains });
      onTestFinished(() => tracker.stop());
      return tracker;
    },
  };
}

test('stored rows get their turn newest first, and those that no node knows then rest', async () => {
  const { clock, asked, unchecked, add, track } = world();
  add(200);
  track();
  await clock.advance(900);
  expect(asked.length).toBeGreaterThan(0);
  expect(asked.filter((hash) => Number(hash) < 150)).toEqual([]);

  await clock.advance(10 * 60_000);
  expect(unchecked()).toBe(0);
  asked.length = 0;
  await clock.advance(30 * 60_000);
  expect(asked).toEqual([]);
  await clock.advance(30 * 60_000);
  expect(new Set(asked).size).toBe(200);
});

test('rows that cannot be read give way, and one on screen goes at once', async () => {
  const { clock, ledger, asked, unchecked, add, track } = world((hash) => Number(hash) >= 50);
  const tracker = track();
  await clock.advance(1000);
  expect(clock.pending).toBe(0);
  add(120);
  tracker.focus('page', ['3']);
  await clock.advance(10_000);
  expect(ledger.require('3').lookup).toBe('missing');
  expect(new Set(asked).size).toBe(51);

  await clock.advance(120_000);
  expect(unchecked()).toBe(70);
});

test('a running engine fills in what is imported', async () => {
  const anvil = await startAnvil();
  const chain = { id: '31337', blockSeconds: 1, confirmations: 1, rpc: [anvil.url] };
  const engine = engineOn({ name: 'rig', chains: [chain] }, temporaryFolder());
  onTestFinished(async () => {
    await engine.close();
    await anvil.stop();
  });
  const [from] = await anvil.rpc<string[]>('eth_accounts');
  const hash = await anvil.rpc('eth_sendTransaction', [{ from, to: from }]);

  await importInto(engine, `${hash}\n${hashOf(1)}`, chain.id);

  await eventually(async () => {
    const { transfers } = await engine.call('transfers.list', { includeUnrecognised: true, descending: false });
    expect(transfers).toMatchObject([{ state: 'unrecognised', source: { hash } }, { notFound: true }]);
  });
  expect((await engine.call('transfers.list', {})).total).toBe(1);
});
