import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { practiceFiles } from '../../src/practice/files.ts';
import { CHAINS, type ChainId } from '../../src/practice/profile.ts';
import { KINDS, type Transfer } from '../../src/shared/transfer/transfer.ts';
import { withGenesis } from '../support/practice.ts';
import { chances } from '../support/random.ts';
import { type App, killableApp } from './app.ts';
import { startChain } from './kills/chains.ts';
import { openRecords } from './kills/open-records.ts';
import { claimAll, placeOrders } from './kills/orders.ts';
import { startProviders } from './kills/providers.ts';
import { reconcile } from './kills/reconcile.ts';
import { startWallet, type TrialWallet } from './kills/wallet.ts';
import { startNode } from './nodes.ts';
import { IS_FULL, report, sized, tally, trialFolder } from './trial.ts';

const TRANSFERS = sized(20, 1000);
/** A chain can drop a transaction whose hash the app never heard, and that is not counted as a transfer. */
const SPARE_TRANSFERS = sized(2, 25);
const KILLS = TRANSFERS / 5;
const KILLS_PER_PROVIDER_RESTART = sized(3, 10);
const REORGANISATIONS_PER_BLOCK = sized(0.1, 0.05);
const SETTLING_MS = sized(4, 15) * 60_000;

/** Half of the kills fall at any moment. The others fall where a kill does the most harm, which chance would seldom hit. */
const MOMENTS = ['after the broadcast', 'any', 'at the wallet', 'any', 'during the start', 'any'] as const;

async function killOften(app: App, wallet: TrialWallet, sending: Promise<unknown>, restartProviders: () => unknown) {
  const random = chances('kills');
  let isSending = true;
  void sending.finally(() => (isSending = false));
  const moments: string[] = [];
  for (let kill = 0; kill < KILLS; kill++) {
    const moment = MOMENTS[kill % MOMENTS.length] ?? 'any';
    const sentBefore = ((kill + 0.5) * TRANSFERS) / KILLS - 2;
    if (moment !== 'during the start') while (isSending && wallet.transfersSent() < sentBefore) await sleep(20);
    if (moment === 'any') await sleep(random.between(0, 1500));
    else if (moment === 'during the start') await sleep(random.between(0, 1000));
    else await Promise.race([once(wallet.events, moment === 'at the wallet' ? 'asked' : 'sent'), sending]);
    moments.push(isSending ? moment : 'any');
    await app.killAndRestart();
    if (kill % KILLS_PER_PROVIDER_RESTART === 1) await restartProviders();
  }
  return moments;
}

async function allRecords(app: App): Promise<Transfer[]> {
  const pages = KINDS.map((kind) => app.call('transfers.list', { kind, limit: 10_000, includeUnrecognised: true }));
  return (await Promise.all(pages)).flatMap(({ transfers }) => transfers);
}

/** Waits until nothing has been open for a few blocks, as the last reorganisation may not have been noticed yet. */
async function settle(app: App, dataDir: string): Promise<void> {
  const deadline = Date.now() + SETTLING_MS;
  for (let quiet = 0; quiet < 4 && Date.now() < deadline; await sleep(1000)) {
    await claimAll(app);
    quiet = openRecords(dataDir, await app.call('transfers.inFlight', {})).unfinished.length > 0 ? 0 : quiet + 1;
  }
}

test(`${TRANSFERS} transfers outlast ${KILLS} kills, faulty nodes, reorganisations and providers' restarts`, async () => {
  const dataDir = withGenesis(trialFolder());
  await using scope = new AsyncDisposableStack();
  const chains = await Promise.all(
    CHAINS.map(async ({ id }) => scope.use(await startChain(practiceFiles(dataDir), id, REORGANISATIONS_PER_BLOCK))),
  );
  const nodes = await Promise.all(
    chains.map((chain) => Promise.all([0, 1].map(async (place) => scope.use(await startNode(chain, place))))),
  );
  const urls = Object.fromEntries(chains.map(({ id, url }) => [id, url])) as Record<ChainId, string>;
  const providers = scope.use(await startProviders(dataDir, urls));
  const wallet = scope.use(await startWallet(chains));
  const app = scope.use(
    killableApp(dataDir, {
      ...providers.profile,
      name: 'trial',
      chains: providers.profile.chains.map((chain, at) => ({ ...chain, rpc: nodes[at]?.map(({ url }) => url) })),
      practiceWallet: wallet.url,
    }),
  );
  // Without a key, LI.FI gives 75 quotes in two hours.
  await app.call('providers.setKey', { provider: 'lifi', key: 'trial' });

  const began = Date.now();
  const isEnough = () => wallet.transfersSent() >= TRANSFERS + SPARE_TRANSFERS || app.crashes.length > 0;
  const sending = Promise.all(CHAINS.map(({ id }) => placeOrders(app, id, isEnough)));
  let restarts = Promise.resolve(0);
  const kills = await killOften(app, wallet, sending, () => {
    restarts = restarts.then((count) => providers.restart().then(() => count + 1));
  });
  const orders = (await sending).flat();
  await Promise.all([restarts, wallet.idle()]);
  for (const part of [...chains, ...nodes.flat()]) part.calm();
  const calmed = Date.now();
  await settle(app, dataDir);

  const records = await allRecords(app);
  const open = openRecords(dataDir, records);
  const { mined, faults } = await reconcile(chains, records, open, orders, wallet.asked);
  const transfers = records.filter((record) => record.kind === 'transfer' && record.source.hash !== null);
  const protocols = tally(transfers.map(({ protocol }) => protocol ?? 'none'));
  report('Kills', {
    'Transfers by provider': protocols,
    'Transfers by end': tally(transfers.map(({ state, evidence }) => `${state} (${evidence})`)),
    'Transactions mined': mined,
    'Requests never answered nor sent': open.unanswered.length,
    'Dropped before a node had shown them': open.dropped.length,
    Orders: tally(orders.map(({ outcome }) => outcome)),
    Wallet: tally(wallet.asked.map(({ fate }) => fate)),
    Kills: tally(kills),
    "Providers' restarts": await restarts,
    "Nodes' faults": tally(nodes.flat().flatMap((node) => node.faults)),
    Reorganisations: chains.map(({ counts }) => counts),
    'Seconds with faults, and to settle': [calmed - began, Date.now() - calmed].map((ms) => Math.round(ms / 1000)),
  });

  expect({ crashes: app.crashes, ...faults }).toEqual({
    crashes: [],
    lost: [],
    doubled: [],
    sentTwice: [],
    notBorneOut: [],
    unfinished: [],
    unexplained: [],
  });
  expect(transfers.length).toBeGreaterThanOrEqual(TRANSFERS);
  if (IS_FULL) expect(Object.keys(protocols)).toEqual(['cctp', 'exchange', 'lifi', 'oneclick', 'router']);
});
