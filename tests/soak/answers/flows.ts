import { SIMULATED } from '../../../src/practice/families/list.ts';
import { OPERATOR_LISTS } from '../../../src/shared/api/operator-history.ts';
import type { RouteRequest } from '../../../src/shared/api/routes.ts';
import { ACCOUNTS } from '../../support/practice.ts';
import { ALDER, BIRCH, CEDAR } from '../../support/rig.ts';
import type { Replay } from './replay.ts';
import type { Sent } from './stage.ts';

/** What a user does in one go. */
export interface Flow {
  name: string;
  database?: Buffer;
  /** On true answers it ends with a transfer that has arrived. */
  arrives?: boolean;
  /** It drafts a transaction on a chain that is not EVM. */
  drafts?: boolean;
  run(replay: Replay): Promise<unknown>;
}

const [ME, recipient] = ACCOUNTS;
const way = (provider: string, fromChain: string, token: string, toChain: string, toToken: string, amount: string) => ({
  provider,
  fromChain,
  token,
  toChain,
  toToken,
  amount,
  recipient,
});

export const USDT_BRIDGE = way('router', ALDER, 'USDT', BIRCH, 'USDT', '30');
const ETH_BRIDGE = way('router', ALDER, 'ETH', BIRCH, 'ETH', '0.01');
const SWAP = way('router', ALDER, 'USDC', BIRCH, 'ETH', '100');

/** One through each provider, and one from and one to each of these chains. */
export function transfersWith(families: { chain: string; token: string }[]): RouteRequest[] {
  return [
    USDT_BRIDGE,
    way('exchange', BIRCH, 'ETH', ALDER, 'USDC', '0.02'),
    way('lifi', BIRCH, 'ETH', CEDAR, 'ETH', '0.02'),
    way('oneclick', BIRCH, 'ETH', ALDER, 'USDC', '0.03'),
    { ...way('cctp', CEDAR, 'USDC', ALDER, 'USDC', '30'), variant: 'fast' },
    ...families.flatMap(({ chain, token }) => [
      way('router', chain, token, ALDER, token, '200'),
      { ...way('router', ALDER, token, chain, token, '200'), recipient: undefined },
    ]),
  ];
}

const FOLLOWING_MS = 40_000;

const aSecondOn = (clock: Replay['clock']) => new Promise<void>((resolve) => clock.after(1000, resolve));

export async function follow({ call, clock }: Replay): Promise<void> {
  for (let waited = 0; waited < FOLLOWING_MS && (await call('transfers.count', {})).inFlight > 0; waited += 1000)
    await aSecondOn(clock);
  await call('transfers.list', {});
}

function flowsOf({ request, transfer: { source, order }, database }: Sent): Flow[] {
  const { provider, fromChain: chain, toChain } = request;
  const about = `${provider} from ${chain} to ${toChain}`;
  const byHash: Flow = {
    name: `a hash of ${about}`,
    arrives: true,
    run: (replay) => replay.call('transfers.track', { chain, text: source.hash ?? '' }).then(() => follow(replay)),
  };
  return [
    { name: `a review of ${about}`, drafts: chain in SIMULATED, run: ({ call }) => call('transfers.review', request) },
    { name: `following ${about}`, database, arrives: true, run: follow },
    // A payment to a deposit address does not show what it is for.
    ...(order === null ? [byHash] : []),
  ];
}

async function sendOnce({ call }: Replay): Promise<void> {
  const { id: reviewId, findings } = await call('transfers.review', ETH_BRIDGE);
  if ((await call('transfers.list', {})).transfers.length === 0)
    await call('transfers.send', { reviewId, accept: findings.map(({ code }) => code) });
  await call('transfers.list', {});
}

async function pools({ call }: Replay): Promise<void> {
  const [pool] = (await call('pools.list', { search: 'USDC', chains: [ALDER], limit: 2 })).pools;
  await call('pools.positions', { limit: 2 });
  await call('pools.verifyToken', { chain: ALDER, token: 'USDC' });
  if (pool) await call('pools.get', { id: pool.id });
  if (pool) await call('pools.review', { id: pool.id, chain: ALDER, operation: 'add', amount: '0.5' });
}

async function search(replay: Replay): Promise<void> {
  await replay.call('search.start', { address: ME, days: 1, chain: BIRCH });
  while ((await replay.call('search.status', {})).search?.state === 'running') await aSecondOn(replay.clock);
  await follow(replay);
}

export function allFlows(sent: Sent[]): Flow[] {
  const chains = new Set(sent.map(({ request }) => request.fromChain).filter((id) => id !== BIRCH && id !== CEDAR));
  const balances = [...chains].map(
    (chain): Flow => ({
      name: `tokens and balances on ${chain}`,
      run: ({ call }) => call('tokens.list', { chain, patient: true }).then(() => call('balances.list', { chain })),
    }),
  );
  const merges = OPERATOR_LISTS.map(
    (list): Flow => ({
      name: `the operator's history: ${list}`,
      run: (replay) => replay.call('history.merge', { list }).then(() => follow(replay)),
    }),
  );
  const anyone = { ...way('', ALDER, 'USDC', CEDAR, 'USDC', '500'), provider: undefined };
  return [
    ...balances,
    ...sent.flatMap(flowsOf),
    ...merges,
    { name: 'prices', run: ({ call }) => call('prices.list', { chain: ALDER }) },
    { name: "a swap's chart", run: ({ call }) => call('prices.chart', { ...SWAP, range: '1D' }) },
    { name: "a coin's chart", run: ({ call }) => call('prices.chart', { ...ETH_BRIDGE, range: '1D' }) },
    { name: 'quotes of all providers', run: ({ call }) => call('routes.quote', anyone) },
    { name: "a route's terms", run: ({ call }) => call('routes.terms', SWAP).then(() => call('routes.max', SWAP)) },
    { name: 'a review of a swap', run: ({ call }) => call('transfers.review', SWAP) },
    { name: 'allowances', run: ({ call }) => call('allowances.list', {}) },
    { name: 'the doctor', run: ({ call }) => call('network.doctor', {}) },
    { name: 'pools', run: pools },
    { name: "the search for an address's transfers", run: search },
    { name: 'sending', run: sendOnce },
  ];
}
