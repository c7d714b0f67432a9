import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { fillBacklog } from '../../bench/rig/backlog.ts';
import { startBridge } from '../../bench/rig/bridge.ts';
import { chainEntry } from '../../bench/rig/causeway.ts';
import { BLOCK_MS, Miner } from '../../bench/rig/chain.ts';
import { percentile } from '../../bench/rig/report.ts';
import { MULTICALL } from '../../src/practice/profile.ts';
import { EVENTS_PATH } from '../../src/shared/api/wire.ts';
import { chances } from '../support/random.ts';
import { type App, killableApp } from './app.ts';
import { startNode } from './nodes.ts';
import { report, trialFolder } from './trial.ts';

const ROUTING = 8000;
const PENDING = 2000;
const RUN_MS = 60 * 60_000;
const SAMPLES = 60;
const TURNOVER_MS = 2 * BLOCK_MS;

/** The last quarter's median may exceed the second's by this factor and this amount. The first quarter is the warm-up. */
const LEVEL = {
  heapMb: [1.05, 0],
  residentMb: [1.1, 0],
  timers: [1, 10],
  sockets: [1, 10],
  walMb: [1.1, 0],
} as const;
type Sample = Record<keyof typeof LEVEL, number>;

/** A window that is open for a minute, and then is loaded again. */
async function keepWindowOpen(app: App, until: number): Promise<void> {
  while (Date.now() < until) {
    const events = await fetch(new URL(EVENTS_PATH, await app.url()), { signal: AbortSignal.timeout(60_000) });
    const { transfers } = await app.call('transfers.list', {});
    await app.call('transfers.focus', { view: `${Date.now()}`, ids: transfers.map(({ id }) => id) });
    await events.body?.pipeTo(new WritableStream()).catch(() => {});
  }
}

test('an hour with 10,000 in flight leaves memory, timers, sockets and the WAL level', async () => {
  const dataDir = trialFolder();
  await using scope = new AsyncDisposableStack();
  const { lanes, pay, sendOneMore, apiUrl } = await startBridge(scope, ROUTING);
  const [first] = lanes;
  if (!first) throw new Error('The bridge has no chain.');
  const backlog = await fillBacklog(first.chain, PENDING);
  const chains = await Promise.all(
    lanes.map(async ({ id, chain: { url, rpc } }) => {
      const faulty = scope.use(await startNode({ id, url, head: async () => Number(await rpc('eth_blockNumber')) }, 0));
      return { ...chainEntry(id, url), rpc: [faulty.url, url], multicall: MULTICALL };
    }),
  );
  const contracts = Object.fromEntries(lanes.map(({ id, router }) => [id, { router: [router] }]));
  const probed = join(dataDir, 'samples.jsonl');
  const app = scope.use(
    killableApp(
      dataDir,
      { name: 'trial', chains, contracts, bridgeApi: apiUrl },
      {
        NODE_OPTIONS: `${process.env.NODE_OPTIONS} --require ${JSON.stringify(join(import.meta.dirname, 'hour', 'probe.cjs'))}`,
        PROBE_FILE: probed,
        PROBE_MS: `${RUN_MS / SAMPLES}`,
      },
    ),
  );
  const track = (chain: string, hashes: string[]) => app.call('transfers.track', { chain, text: hashes.join('\n') });
  for (const { id, hashes } of lanes) await track(id, hashes);
  await track(first.id, backlog.hashes);
  const miner = new Miner(
    scope,
    lanes.map(({ chain }) => chain),
  );

  // Transfers come and go at the same rate, since a leak is likeliest in what has ended.
  const [wal = ''] = globSync('**/*.sqlite-wal', { cwd: dataDir });
  const random = chances('hour');
  const unpaid = lanes.flatMap(({ hashes }) => hashes);
  const seen: { walMb: number; inFlight: number }[] = [];
  const end = Date.now() + RUN_MS;
  const watching = keepWindowOpen(app, end);
  let paid = 0;
  while (Date.now() < end) {
    for (const lane of lanes) {
      const hash = await sendOneMore(lane);
      await track(lane.id, [hash]);
      await pay(unpaid.splice(random.between(0, unpaid.length - 1), 1, hash)[0] ?? '');
      paid += 1;
    }
    seen.push({ walMb: statSync(join(dataDir, wal)).size / 2 ** 20, ...(await app.call('transfers.count', {})) });
    await sleep(TURNOVER_MS);
  }
  const samples = readFileSync(probed, 'utf8').trim().split('\n');
  await watching;
  await expect
    .poll(() => app.call('transfers.total', { state: 'arrived' }), { timeout: 300_000, interval: 2000 })
    .toEqual({ total: paid });
  await miner.stop();

  const valuesOf = (name: keyof Sample) =>
    name === 'walMb' ? seen.map(({ walMb }) => walMb) : samples.map((line) => (JSON.parse(line) as Sample)[name]);
  const quarters = (values: number[]) =>
    [0, 1, 2, 3].map((at) => percentile(values.slice((at * values.length) / 4, ((at + 1) * values.length) / 4), 50));
  const levels = Object.entries(LEVEL).map(([name, [factor, amount]]) => {
    const medians = quarters(valuesOf(name as keyof Sample));
    const [, second = Number.NaN, , last = Number.NaN] = medians;
    return { name, medians, isLevel: last <= second * factor + amount };
  });
  const inFlight = seen.map((count) => count.inFlight);
  report('An hour', {
    'In flight, least and most': [Math.min(...inFlight), Math.max(...inFlight)],
    Arrived: paid,
    ...Object.fromEntries(
      levels.map(({ name, medians }) => [`${name} by quarter`, medians.map((value) => Number(value.toFixed(1)))]),
    ),
  });
  expect(app.crashes).toEqual([]);
  expect(Math.min(...inFlight)).toBeGreaterThanOrEqual(ROUTING + PENDING);
  expect(levels.filter(({ isLevel }) => !isLevel)).toEqual([]);
});
