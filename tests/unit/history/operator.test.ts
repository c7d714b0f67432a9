import { expect, onTestFinished, test } from 'vitest';
import type { Http } from '../../../src/main/net/http.ts';
import { CausewayError } from '../../../src/shared/errors.ts';
import { ALDER, engineOn, temporaryFolder } from '../../support/rig.ts';

const ME = `0x${'ab'.repeat(20)}`;
const PROFILE = {
  name: 'rig',
  bridgeApi: 'http://127.0.0.1:1',
  providers: { exchange: 'http://127.0.0.1:1/changelly' },
  chains: [{ id: ALDER, family: 'evm', name: 'Alder', symbol: 'ETH', decimals: 18, rpc: ['http://127.0.0.1:2'] }],
};

const hashOf = (number: number) => `0x${number.toString(16).padStart(64, 'a')}`;
const rowOf = (number: number) => ({ txid: hashOf(number), fromChainID: ALDER, status: 10, value: '5' });
const rowsFrom = (first: number, length: number) => Array.from({ length }, (_, index) => rowOf(0x1000 + first + index));

/** An engine whose operator lists `server.rows`, and whose chain is down. */
async function start(rows: unknown[], offline = false) {
  const server = { rows, failsFrom: Infinity, offsets: [] as number[] };
  const http: Http = {
    async request({ url }) {
      const { pathname, searchParams } = new URL(url);
      const isExchange = pathname === `/changelly/history/${ME}`;
      if (!isExchange && pathname !== `/swap/history/${ME}`) throw new CausewayError('unreachable', 'It is down.');
      const [offset, limit] = [Number(searchParams.get('offset')), Number(searchParams.get('limit'))];
      server.offsets.push(offset);
      const first = isExchange ? (offset - 1) * limit : offset;
      const [page, total] = [server.rows.slice(first, first + limit), server.rows.length];
      const data = isExchange ? { info: page, totalRecords: total } : { data: page, totalRecord: total };
      const text = JSON.stringify({ msg: 'Success', data });
      return offset < server.failsFrom ? { status: 200, headers: {}, text } : { status: 502, headers: {}, text: '' };
    },
    close: async () => {},
  };
  const engine = engineOn(PROFILE, temporaryFolder(), { http, offline });
  onTestFinished(() => engine.close());
  return {
    server,
    engine,
    watch: () => engine.call('wallet.watch', { address: ME }),
    merge: () => engine.call('history.merge', { list: 'swapping' }),
    all: async () => (await engine.call('transfers.list', { limit: 1000 })).transfers,
  };
}

test("a row that we lack becomes an unchecked record, and the server's word changes no stored one", async () => {
  const shouted = { ...rowOf(1), txid: `0x${hashOf(1).slice(2).toUpperCase()}` };
  const { engine, watch, merge, all } = await start([shouted, rowOf(2), rowOf(2)]);
  await watch();
  const [tracked] = (await engine.call('transfers.track', { chain: ALDER, text: hashOf(1) })).transfers;
  const noted = await engine.call('transfers.annotate', { id: tracked?.id ?? '', text: 'Rent' });

  expect(await merge()).toEqual({ added: 1, problems: [] });
  expect(await all()).toMatchObject([
    { state: 'unchecked', evidence: 'none', source: { hash: hashOf(2), amount: null } },
    noted,
  ]);
  expect(await merge()).toEqual({ added: 0, problems: [] });
});

test('a bad row is named and costs no other, and a row of a foreign chain is passed over', async () => {
  const { watch, merge } = await start([7, { ...rowOf(1), txid: '0x12' }, { ...rowOf(2), fromChainID: 56 }, rowOf(3)]);
  await watch();
  expect(await merge()).toEqual({ added: 1, problems: [expect.stringContaining('cannot be read')] });
});

test('a failed page keeps what came before and says why; later only what is new is read', async () => {
  const { server, watch, merge, all } = await start(rowsFrom(0, 210));
  await watch();
  server.failsFrom = 100;
  expect(await merge()).toEqual({ added: 100, problems: [expect.stringMatching(/operator .* is down.*HTTP 502/)] });

  server.failsFrom = Infinity;
  expect(await merge()).toEqual({ added: 110, problems: [] });

  server.rows.unshift(...rowsFrom(210, 101));
  server.offsets.length = 0;
  expect(await merge()).toEqual({ added: 101, problems: [] });
  await merge();
  expect(server.offsets).toEqual([0, 100, 0]);
  expect(await all()).toHaveLength(311);
});

test("the exchange's list is asked for by page numbers from 1", async () => {
  const { server, engine, watch } = await start(rowsFrom(0, 210));
  await watch();
  await engine.call('history.merge', { list: 'thirdParty' });
  expect(server.offsets).toEqual([1, 2, 3]);
});

test('nothing is asked without an account, or offline', async () => {
  const [alone, offline] = [await start([rowOf(1)]), await start([rowOf(1)], true)];
  await offline.watch();
  for (const { merge, server } of [alone, offline]) {
    expect(await merge()).toEqual({ added: 0, problems: [] });
    expect(server.offsets).toEqual([]);
  }
});
