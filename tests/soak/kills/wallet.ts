import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Hono } from 'hono';
import { hex } from '../../../bench/rig/bench.ts';
import { listen } from '../../../src/practice/listen.ts';
import { ACCOUNTS } from '../../support/practice.ts';
import { chances } from '../../support/random.ts';
import type { TrialChain } from './chains.ts';

export const SENDER = ACCOUNTS[0];
const APPROVE = '0x095ea7b3';
const SPED_UP_GAS_PRICE = hex(100n * 10n ** 9n);

export interface Asked {
  chain: string;
  to: string;
  data: string;
  value: bigint;
  isApproval: boolean;
  fate: 'refused' | 'sent' | 'sped up' | 'not taken by the node';
}

interface Request {
  id: number;
  method: string;
  params?: Record<string, string>[];
}

class Refusal extends Error {}

/**
 * A person at a wallet: slow, now and then refusing or speeding up, and carrying on when the app has died. It emits
 * `asked` before it signs and `sent` before it answers.
 */
export async function startWallet(chains: TrialChain[]) {
  const random = chances('wallet');
  const events = new EventEmitter<{ asked: []; sent: [] }>();
  const asked: Asked[] = [];
  const working = new Set<Promise<unknown>>();
  let current = chains[0]?.id ?? '';

  async function send({ chainId = hex(Number(current)), ...transaction }: Record<string, string>) {
    const chain = chains.find(({ id }) => Number(id) === Number(chainId));
    if (!chain) throw new Error(`There is no chain ${chainId}.`);
    const { to = '', data = '0x', value = '0x0' } = transaction;
    const isApproval = data.startsWith(APPROVE);
    const entry: Asked = { chain: chain.id, to, data, value: BigInt(value), isApproval, fate: 'refused' };
    asked.push(entry);
    events.emit('asked');
    await sleep(random.happens(0.02) ? random.between(1000, 4000) : random.between(0, 100));
    if (random.happens(0.02)) throw new Refusal('User rejected the request.');

    const first = Promise.withResolvers<string>();
    entry.fate = 'not taken by the node';
    const sending = chain.betweenBlocks(async () => {
      const nonce = await chain.rpc('eth_getTransactionCount', [SENDER, 'pending']);
      const hash = await chain.rpc('eth_sendTransaction', [{ ...transaction, nonce }]);
      entry.fate = 'sent';
      events.emit('sent');
      first.resolve(hash);
      if (!random.happens(0.04)) return;
      await sleep(random.between(0, 700));
      const fees = { maxFeePerGas: SPED_UP_GAS_PRICE, maxPriorityFeePerGas: SPED_UP_GAS_PRICE };
      await chain.rpc('eth_sendTransaction', [{ ...transaction, gasPrice: undefined, ...fees, nonce }]);
      entry.fate = 'sped up';
    });
    return Promise.race([first.promise, sending.then(() => first.promise)]);
  }

  function carryOut({ method, params: [first = {}] = [] }: Request): unknown {
    if (method === 'eth_requestAccounts' || method === 'eth_accounts') return [SENDER];
    if (method === 'eth_chainId') return hex(Number(current));
    if (method === 'wallet_switchEthereumChain') {
      current = String(Number(first.chainId));
      return null;
    }
    if (method !== 'eth_sendTransaction') throw new Error(`The wallet does not support ${method}.`);
    const sending = send(first).finally(() => working.delete(sending));
    working.add(sending);
    return sending;
  }

  const server = await listen(
    new Hono().post('/', async ({ req }) => {
      const request = await req.json<Request>();
      const answer = await Promise.try(carryOut, request).then(
        (result) => ({ result }),
        (error: Error) => ({ error: { code: error instanceof Refusal ? 4001 : -32003, message: error.message } }),
      );
      return Response.json({ jsonrpc: '2.0', id: request.id, ...answer });
    }),
  );

  return {
    url: server.url,
    events,
    asked,
    transfersSent: () =>
      asked.filter(({ isApproval, fate }) => !isApproval && (fate === 'sent' || fate === 'sped up')).length,
    idle: () => Promise.allSettled(working),
    [Symbol.dispose]: () => server.close(),
  };
}
export type TrialWallet = Awaited<ReturnType<typeof startWallet>>;
