import { setTimeout as sleep } from 'node:timers/promises';
import { hex } from '../../bench/rig/bench.ts';
import { type Interceptor, type ProxiedCall, startProxy } from '../support/proxy.ts';
import { chances } from '../support/random.ts';

const LAG_BLOCKS = 6;

type Lie = (call: ProxiedCall, result: unknown) => unknown;

const lying =
  (lie: Lie, ask = (call: ProxiedCall) => call): Interceptor =>
  async ({ calls, batch }, forward) => {
    const answers = JSON.parse((await forward({ body: calls.map(ask) })).body) as { id: number; result?: unknown }[];
    const told = answers.map((answer) => {
      const call = calls.find(({ id }) => id === answer.id);
      return call && 'result' in answer ? { ...answer, result: lie(call, answer.result) } : answer;
    });
    return { body: batch ? told : told[0] };
  };

const replacing = (methods: string[], wrong: (result: unknown) => unknown) =>
  lying(({ method }, result) => (methods.includes(method) ? wrong(result) : result));

/** A node that stopped following the chain at `height`. */
function frozenAt(height: number): Interceptor {
  const isNewer = (item: unknown) => {
    const { blockNumber, number } = (item ?? {}) as Record<string, string | undefined>;
    return Number(blockNumber ?? number) > height;
  };
  return lying(
    ({ method }, result) => {
      if (method === 'eth_blockNumber') return hex(height);
      if (method === 'eth_getLogs') return (result as unknown[]).filter((log) => !isNewer(log));
      return isNewer(result) ? null : result;
    },
    (call) => ({
      ...call,
      params: call.params.map((param) => (param === 'latest' || param === 'pending' ? hex(height) : param)),
    }),
  );
}

const FAULTS: Record<string, (head: number) => Interceptor> = {
  stalls: () => () => 'stall',
  'hangs up': () => () => 'drop',
  'answers HTML': () => () => ({ status: 502, body: '<html>Bad gateway</html>' }),
  'limits requests': () => () => ({ status: 429, headers: { 'retry-after': '1' }, body: 'Too many requests' }),
  'is frozen': (head) => frozenAt(head - LAG_BLOCKS),
  'is another chain': () => replacing(['eth_chainId'], () => '0x1'),
  'claims a far head': () => replacing(['eth_blockNumber'], (head) => hex(Number(head) + 5000)),
  'hides receipts': () => replacing(['eth_getTransactionReceipt'], () => null),
  'hides transactions': () => replacing(['eth_getTransactionReceipt', 'eth_getTransactionByHash'], () => null),
  'hides logs': () => replacing(['eth_getLogs'], () => []),
};

/** One of a chain's endpoints. It has a fault for a third of the time, whatever the others are doing. */
export async function startNode(chain: { id: string; url: string; head(): Promise<number> }, place: number) {
  const proxy = await startProxy(chain.url);
  const random = chances(`node ${chain.id} ${place}`);
  const calming = new AbortController();
  const pause = (least: number, most: number) => sleep(random.between(least, most), null, { signal: calming.signal });
  const faults: string[] = [];

  const misbehaving = (async () => {
    for (;;) {
      await pause(2000, 10_000);
      const [name, fault] = random.oneOf(Object.entries(FAULTS));
      faults.push(name);
      proxy.intercept(fault(await chain.head()));
      await pause(1000, 5000).finally(() => proxy.intercept(null));
      proxy.requests.length = 0;
    }
  })().catch((error: unknown) => {
    if (!calming.signal.aborted) throw error;
  });

  return {
    url: proxy.url,
    faults,
    calm: () => calming.abort(),
    async [Symbol.asyncDispose]() {
      calming.abort();
      await misbehaving.finally(() => proxy.close());
    },
  };
}
