import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import type { Engine } from '../../src/main/engine.ts';
import { isAtRest, type Transfer } from '../../src/shared/transfer/transfer.ts';
import { runCli, startCli } from '../support/cli.ts';
import { engineOn, temporaryFolder } from '../support/rig.ts';
import { type ChainOptions, Refusal, recordedChain } from './recorded-chain.ts';
import type { Recording } from './recordings.ts';

export * from './recordings.ts';

const PATIENCE_SECONDS = 40;

export interface NetworkOptions extends ChainOptions {
  /** Further chains, which can be read and hold nothing. */
  emptyChains?: string[];
  /** In seconds: every head is later than this. By default, the time of the latest recording. */
  until?: number;
  providers?: Record<string, string>;
  /** Further fields of the profile, such as `contracts`. */
  profile?: object;
}

interface Call {
  id: unknown;
  method: string;
  params?: unknown[];
}

type Condition = (transfer: Transfer) => boolean;

/** Its source transaction was read and is confirmed. */
export const isDescribed: Condition = ({ state }) => !['unchecked', 'pending', 'confirming'].includes(state);

async function serve(answer: (method: string, params: unknown[]) => unknown): Promise<string> {
  function reply({ id, method, params = [] }: Call) {
    try {
      return { jsonrpc: '2.0', id, result: answer(method, params) };
    } catch (error) {
      return {
        jsonrpc: '2.0',
        id,
        error: { code: error instanceof Refusal ? error.code : -32603, message: (error as Error).message },
      };
    }
  }
  const server = createServer((request, response) => {
    (json(request) as Promise<Call | Call[]>).then(
      (body) =>
        response
          .setHeader('content-type', 'application/json')
          .end(JSON.stringify(Array.isArray(body) ? body.map(reply) : reply(body))),
      () => response.writeHead(400).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** The last word on each transfer of these transactions, in their order, once all meet the condition. */
function settled(read: () => Transfer[] | Promise<Transfer[]>, hashes: string[], until: Condition) {
  async function check() {
    const latest = [...new Map((await read()).map((transfer) => [transfer.id, transfer])).values()];
    const byHash = hashes.map((hash) => latest.filter(({ source }) => source.hash === hash));
    expect(hashes.filter((_, index) => byHash[index]?.length === 0)).toEqual([]);
    const transfers = byHash.flatMap((some) => some.toSorted((left, right) => left.position - right.position));
    expect(transfers.filter((transfer) => !until(transfer))).toEqual([]);
    return transfers;
  }
  return vi.waitFor(check, { timeout: PATIENCE_SECONDS * 1000, interval: 50 });
}

/** A loopback node for each chain of the recordings, and a profile of those chains, for the length of one test. */
export async function startRecordedNetwork(recordings: Recording[], options: NetworkOptions = {}) {
  const ids = new Set([...recordings.map(({ chain }) => chain), ...(options.emptyChains ?? [])]);
  const until = options.until ?? Math.max(...recordings.map(({ time }) => time));
  /** Every call that the nodes got. */
  const requests: { chain: string; method: string; params: unknown[] }[] = [];
  const heads = new Map<string, unknown>();
  const chains = await Promise.all(
    [...ids].map(async (id) => {
      const answer = recordedChain(
        id,
        recordings.filter(({ chain }) => chain === id),
        until,
        options,
      );
      heads.set(id, answer('eth_blockNumber', []));
      const url = await serve((method, params) => {
        requests.push({ chain: id, method, params });
        return answer(method, params);
      });
      return { id, rpc: [url] };
    }),
  );
  const profile = { name: 'recorded', chains, providers: options.providers ?? {}, ...options.profile };
  const profileFile = join(temporaryFolder(), 'recorded.json');
  writeFileSync(profileFile, JSON.stringify(profile));

  let engine: Engine | undefined;
  /** An engine in this process, with a history of its own. */
  function open(): Engine {
    if (engine) return engine;
    const opened = engineOn(profile, temporaryFolder());
    onTestFinished(() => opened.close());
    engine = opened;
    return opened;
  }

  return {
    profile,
    profileFile,
    requests,
    open,

    /**
     * Runs `causeway track` on an empty history, and answers the records in the order of the hashes. With no `until`
     * it is `--wait`. For records that stay under way give a condition, such as `isDescribed`: `causeway watch` shows it.
     */
    async track(chain: string, hashes: string[], until?: Condition): Promise<Transfer[]> {
      const common = ['--network', profileFile, '--data-dir', temporaryFolder(), '--json'];
      const watch = until && startCli<Transfer>(['watch', ...common]);
      try {
        await watch?.line();
        const waiting = watch ? [] : ['--wait', '--timeout', String(PATIENCE_SECONDS)];
        const run = await runCli<Transfer>(['track', '--chain', chain, ...hashes, ...waiting, ...common]);
        expect(run.code, `${run.stdout}${run.stderr}`).toBe(0);
        return await settled(() => watch?.lines.slice(1) ?? run.lines, hashes, until ?? isAtRest);
      } finally {
        await watch?.stop();
      }
    },

    /** The same in this process, which is quicker. Call it again to wait for a later condition. */
    async follow(chain: string, hashes: string[], until: Condition = isAtRest): Promise<Transfer[]> {
      const { transfers } = await open().call('transfers.track', { chain, text: hashes.join('\n') });
      await open().call('transfers.focus', { view: 'test', ids: transfers.map(({ id }) => id) });
      return settled(async () => (await open().call('transfers.list', { limit: 1000 })).transfers, hashes, until);
    },

    /** Waits until a chain's logs were read to its head and the next step has begun, so that "no arrival" means something. */
    async scanned(chain: string): Promise<void> {
      const head = heads.get(chain);
      await vi.waitFor(
        () => {
          const calls = requests.filter((request) => request.chain === chain);
          const last = calls.findIndex(
            ({ method, params }) => method === 'eth_getLogs' && (params[0] as { toBlock: string }).toBlock === head,
          );
          expect(last >= 0 && calls.slice(last).some(({ params }) => params[0] === 'latest')).toBe(true);
        },
        { timeout: PATIENCE_SECONDS * 1000, interval: 50 },
      );
    },
  };
}
