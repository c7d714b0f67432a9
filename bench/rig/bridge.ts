import { Interface, MaxUint256, parseUnits } from 'ethers';
import { Hono } from 'hono';
import { operatorAccount, walletAccounts } from '../../src/practice/genesis/accounts.ts';
import { deploy } from '../../src/practice/genesis/deploy.ts';
import { operatorConfig } from '../../src/practice/genesis/routes.ts';
import { listen } from '../../src/practice/listen.ts';
import { type Route, wireToken } from '../../src/practice/operator/config.ts';
import { payoutOf } from '../../src/practice/operator/fees.ts';
import { STATUS } from '../../src/practice/operator/status.ts';
import { tokenList } from '../../src/practice/operator/token-list.ts';
import { CHAINS, type ChainId } from '../../src/practice/profile.ts';
import { connectRpc } from '../../src/practice/rpc.ts';
import { MIN_FINALITY_BLOCKS } from '../../src/shared/chains/catalogue.ts';
import type { Anvil } from '../../tests/support/anvil.ts';
import { hex, range, type Scope } from './bench.ts';
import { FEES, mineMany, startChain } from './chain.ts';

const PER_BLOCK = 50;
const config = operatorConfig({});
const sender = walletAccounts[2]?.address;
const calls = new Interface([
  'function approve(address spender, uint256 amount)',
  'function anySwapOutUnderlying(address token, address to, uint256 amount, uint256 toChainID)',
  'function anySwapInAuto(bytes32 txhash, address token, address to, uint256 amount, uint256 fromChainID)',
]);

/** A practice chain, and the transfers that leave it for the next in a ring. */
interface Lane {
  id: ChainId;
  chain: Anvil;
  router: string;
  route: Route;
  amount: bigint;
  /** The call that makes one more. */
  data: string;
  hashes: string[];
}

function send(chain: Anvil, request: { from?: string; to: string; data: string; nonce?: string }): Promise<string> {
  return chain.rpc('eth_sendTransaction', [{ ...request, gas: hex(300_000), ...FEES }]);
}

async function openLane(scope: Scope, id: ChainId, toChain: string | undefined, count: number): Promise<Lane> {
  const route = config.routes.find(
    ({ from, to }) => from.chain === id && to.chain === toChain && from.symbol === 'USDC',
  );
  const router = config.chains.find((chain) => chain.id === id)?.router;
  if (!route || !router) throw new Error(`The practice network has no USDC route from ${id} to ${toChain}.`);
  const chain = await startChain(scope, id);
  await deploy(connectRpc(chain.url), id);
  const approval = calls.encodeFunctionData('approve', [router, MaxUint256]);
  await send(chain, { from: sender, to: route.from.address, data: approval });
  await chain.rpc('evm_mine');

  const amount = parseUnits('10', route.from.decimals);
  const data = calls.encodeFunctionData('anySwapOutUnderlying', [
    wireToken(route.from).address,
    sender,
    amount,
    toChain,
  ]);
  const hashes: string[] = [];
  while (hashes.length < count) {
    const nonces = range(Math.min(PER_BLOCK, count - hashes.length)).map((index) => hex(1 + hashes.length + index));
    hashes.push(...(await Promise.all(nonces.map((nonce) => send(chain, { from: sender, to: router, data, nonce })))));
    await chain.rpc('evm_mine');
  }
  await mineMany(chain, MIN_FINALITY_BLOCKS);
  return { id, chain, router, route, amount, data, hashes };
}

/** Three practice chains with `size` final transfers, and an operator that pays only those that it is told to. */
export async function startBridge(scope: Scope, size: number) {
  const lanes = await Promise.all(
    CHAINS.map(({ id }, index) =>
      openLane(scope, id, CHAINS[(index + 1) % CHAINS.length]?.id, Math.ceil((size - index) / CHAINS.length)),
    ),
  );
  const payouts = new Map<string, { swaptx: string; swapvalue: string }>();
  const success = (data: unknown) => Response.json({ msg: 'Success', data });
  const api = new Hono();
  api.get('/token/version', () => success(config.version));
  for (const chain of config.chains) {
    const TokenInfo = tokenList(config.routes, chain, operatorAccount.address);
    for (const list of ['tokenlist', 'bridgetokenlist']) api.get(`/${list}/${chain.id}`, () => success({ TokenInfo }));
  }
  api.get('/swap/status/:chain/:hash', ({ req }) => {
    const { chain, hash: txid } = req.param();
    if (!lanes.some(({ id, hashes }) => id === chain && hashes.includes(txid)))
      return Response.json({ msg: 'Error', data: 'swap not found' });
    const payout = payouts.get(txid);
    return success({ txid, status: payout ? STATUS.MatchTxNotStable : STATUS.TxNotSwapped, ...payout });
  });

  async function pay(hash: string): Promise<void> {
    const source = lanes.find(({ hashes }) => hashes.includes(hash));
    const destination = lanes.find(({ id }) => id === source?.route.to.chain);
    if (!source || !destination) throw new Error(`${hash} is not one of the bridge's transfers.`);
    const amount = payoutOf(source.route, source.amount);
    const token = wireToken(source.route.to).address;
    const data = calls.encodeFunctionData('anySwapInAuto', [hash, token, sender, amount, source.id]);
    const swaptx = await send(destination.chain, { from: operatorAccount.address, to: destination.router, data });
    payouts.set(hash, { swaptx, swapvalue: String(amount) });
  }

  async function sendOneMore({ chain, router, data, hashes }: Lane): Promise<string> {
    const hash = await send(chain, { from: sender, to: router, data });
    hashes.push(hash);
    return hash;
  }

  return { lanes, pay, sendOneMore, apiUrl: scope.adopt(await listen(api), (server) => server.close()).url };
}
