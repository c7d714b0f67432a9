// The exchange on chains that mine five times a second, with a short hold.
import { Hono } from 'hono';
import { pad, parseEther, parseUnits, toHex } from 'viem';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { startExchange } from '../../../src/practice/exchange/exchange.ts';
import { exchangeAccount, operatorAccount } from '../../../src/practice/genesis/accounts.ts';
import { deploy } from '../../../src/practice/genesis/deploy.ts';
import { operatorConfig } from '../../../src/practice/genesis/routes.ts';
import { swapList } from '../../../src/practice/operator/token-list.ts';
import { CHAINS, MULTICALL } from '../../../src/practice/profile.ts';
import { repeat } from '../../../src/practice/repeat.ts';
import { connectRpc } from '../../../src/practice/rpc.ts';
import { type Anvil, startAnvil } from '../../support/anvil.ts';
import { ACCOUNTS, compileContracts } from '../../support/practice.ts';
import { bridgeUser, encode, ME, stranger } from './bridge-user.ts';
import { exchangeUser } from './exchange-user.ts';

const [ALDER, BIRCH, CEDAR] = ['31337', '31338', '31339'];
const anvils = new Map<string, Anvil>();
const stops: (() => Promise<void>)[] = [];
const rpc = <T = string>(chain: string | number, method: string, params?: unknown[]) =>
  (anvils.get(String(chain)) as Anvil).rpc<T>(method, params);

function open(payWithinSeconds: number) {
  const config = operatorConfig(Object.fromEntries([...anvils].map(([id, { url }]) => [id, url])));
  const exchange = startExchange({
    config: { ...config, pairs: [...config.swapRoutes, ...config.exchangeOnly], holdSeconds: 3, payWithinSeconds },
    privateKey: exchangeAccount.privateKey,
    database: ':memory:',
    log: () => undefined,
  });
  const app = new Hono().route('/changelly', exchange.app);
  for (const chain of config.chains) {
    const TokenInfo = swapList(config, chain, operatorAccount.address);
    app.get(`/tokenlist/${chain.id}`, (context) => context.json({ data: { TokenInfo } }));
  }
  let sent = Promise.resolve('');
  const user = bridgeUser({
    rpc,
    request: (path, init) => app.request(path, init),
    // One at a time, or the node would give two the same nonce.
    submit: (chain, call) => (sent = sent.then(() => rpc(chain, 'eth_sendTransaction', [{ from: ME, ...call }]))),
  });
  const way = (chain: string, symbol: string, toChain: string, toSymbol: string) =>
    user.way(chain, symbol, toChain, toSymbol, 'tokenlist');
  return { user, way, ...exchangeUser(user), stop: () => exchange.stop() };
}

beforeAll(async () => {
  compileContracts();
  await Promise.all(
    CHAINS.map(async ({ id }) => {
      const anvil = await startAnvil({ chainId: id, blocks: 'manual' });
      anvils.set(id, anvil);
      await deploy(connectRpc(anvil.url), id);
      stops.push(repeat(200, () => anvil.rpc('evm_mine'), console.error));
    }),
  );
});
afterAll(async () => {
  await Promise.all(stops.map((stop) => stop()));
  await Promise.all([...anvils.values()].map((anvil) => anvil.stop()));
});

vi.setConfig({ maxConcurrency: 10 });

describe.concurrent('orders', () => {
  let exchange: ReturnType<typeof open>;
  beforeAll(() => {
    exchange = open(1800);
  });
  afterAll(() => exchange.stop());

  async function funded(chain: string, token: string, whole: string, decimals: number) {
    const account = stranger();
    await rpc(chain, 'anvil_impersonateAccount', [account]);
    await rpc(chain, 'anvil_setBalance', [account, toHex(parseEther('20'))]);
    if (token === 'ETH') return account;
    const data = encode('transfer(address,uint256)', account, parseUnits(whole, decimals));
    await exchange.user.mined(chain, await exchange.user.submit(chain, { to: token, data }));
    return account;
  }

  it.each([
    ['USDC', ALDER, '9000', 'ETH', BIRCH, '2.987966666666666667'],
    ['ETH', ALDER, '1', 'USDT', CEDAR, '2987.9'],
    ['USDT', CEDAR, '300', 'ETH', ALDER, '0.099566666666666667'],
    ['USDT', ALDER, '900', 'WBTC', BIRCH, '0.00995889'],
    ['UNI', ALDER, '10.77', 'USDC', BIRCH, '107.1692'],
  ])(
    'exchanges %s on %s without a registration: %s gives the quoted %s',
    async (symbol, from, amount, toSymbol, to, paid) => {
      const way = await exchange.way(from, symbol, to, toSymbol);
      const units = (whole = '') => parseUnits(whole, way.route.decimals);
      const [quote] = await exchange.result<Record<string, string>[]>(
        `/getExchangeAmount/${await exchange.tickers(way)}/${amount}`,
      );
      expect(units(quote?.amountTo) - units(quote?.networkFee)).toBe(units(paid));

      const payer = await funded(from, way.token.address, amount, way.token.decimals);
      const order = await exchange.order(way, amount);
      expect([order.amountExpectedTo, await exchange.status(order)]).toEqual([paid, 'waiting']);
      const txid = await exchange.pay(order, payer);
      if (amount.endsWith('.77')) expect(await exchange.reaches('hold', order)).toMatchObject({ txid, swaptx: '' });
      const record = await exchange.reaches('finished', order);
      expect(record).toMatchObject({ txid, swapvalue: String(units(paid)), refundtx: '', changellyid: order.id });
      expect((await exchange.user.mined(to, record.swaptx)).status).toBe('0x1');
      expect(await exchange.user.balance(to, way.route.address, order.payoutAddress)).toBe(units(paid));
      const { data } = await exchange.user.api(`/changelly/history/${payer}?searchWord=${toSymbol}`);
      expect(data).toMatchObject({ totalRecords: 1, info: [{ txid, status: 5, statusmsg: 'finished' }] });
    },
  );

  it.each([
    ['an amount that ends in .13', '100.13', '100.13', null],
    ['too small a deposit', '100', '99', null],
    ['a recipient that refuses ETH', '100', '100', '0x5f5ffd'],
  ])('refunds %s in full', async (_, amount, sent, code) => {
    const way = await exchange.way(ALDER, 'USDC', BIRCH, 'ETH');
    const payer = await funded(ALDER, way.token.address, sent, 6);
    const order = await exchange.order(way, amount);
    if (code) await rpc(BIRCH, 'anvil_setCode', [order.payoutAddress, code]);
    await exchange.pay(order, payer, sent);
    const { refundtx, swaptx } = await exchange.reaches('refunded', order);
    expect([swaptx, (await exchange.user.mined(ALDER, refundtx)).status]).toEqual(['', '0x1']);
    expect(await exchange.user.balance(ALDER, way.token.address, payer)).toBe(parseUnits(sent, 6));
    expect(await exchange.user.balance(BIRCH, 'ETH', order.payoutAddress)).toBe(0n);
  });

  it('finds a coin that a contract pays', async () => {
    const order = await exchange.order(await exchange.way(BIRCH, 'ETH', ALDER, 'USDC'), '1');
    const data = encode('aggregate3Value((address,bool,uint256,bytes)[])', [
      [order.payinAddress, false, parseEther('1'), '0x'],
    ]);
    const txid = await exchange.user.submit(BIRCH, { to: MULTICALL, data, value: toHex(parseEther('1')) });
    expect(await exchange.reaches('finished', order)).toMatchObject({ txid, swapvalue: '2987900000' });
  });

  it('refuses what it does not trade', async () => {
    const way = await exchange.way(ALDER, 'USDC', BIRCH, 'ETH');
    expect(await exchange.tickers({ ...way, chain: CEDAR })).toBe('/');
    expect(await exchange.result(`/getLimit/${await exchange.tickers(way)}`)).toEqual([
      { minAmountFloat: '20', maxAmountFloat: '50000' },
    ]);
    await expect(exchange.order(way, '19.99')).rejects.toThrow('the minimum is 20');
    await expect(exchange.order(way, '50000.000001')).rejects.toThrow('the maximum is 50000');
    await expect(exchange.order(way, '20.0000001')).rejects.toThrow('at most 6 decimals');
    await expect(exchange.order(way, '20', 'nobody')).rejects.toThrow('not a valid address');
    const order = await exchange.order(way, '20');
    await expect(exchange.status({ ...order, id: 'other' })).rejects.toThrow('order not found');
    expect(await exchange.register({ ...order, payinAddress: ME }, pad('0x1'))).toMatchObject({ msg: 'Error' });
  });
});

it('lets an unpaid order become overdue, and refunds a late deposit that is registered', async () => {
  const exchange = open(0);
  stops.push(exchange.stop);
  const order = await exchange.order(await exchange.way(BIRCH, 'ETH', ALDER, 'USDC'), '1');
  await exchange.reaches('overdue', order);
  const txid = await exchange.pay(order, ACCOUNTS[1]);
  expect(await exchange.register(order, txid)).toEqual({ msg: 'Success', data: 'success' });
  expect(await exchange.reaches('refunded', order)).toMatchObject({ txid, swaptx: '' });
  expect(await exchange.user.balance(BIRCH, 'ETH', ACCOUNTS[1])).toBeGreaterThan(parseEther('99.99'));
});

it("pages an account's orders by a number from 1", async () => {
  const exchange = open(60);
  stops.push(exchange.stop);
  const way = await exchange.way(ALDER, 'USDC', BIRCH, 'ETH');
  for (let made = 0; made < 3; made += 1) await exchange.register(await exchange.order(way, '20'), pad('0x1'));
  const ask = (query: string) =>
    exchange.user.api<{ info: { changellyid: string }[] }>(`/changelly/history/${ME}?${query}`);
  const idsOf = async (query: string) => (await ask(query)).data.info.map(({ changellyid }) => changellyid);
  const [first, second, third] = await idsOf('limit=10');
  expect([await idsOf('offset=1&limit=2'), await idsOf('offset=2&limit=2')]).toEqual([[first, second], [third]]);
  expect(await ask('offset=0')).toMatchObject({ msg: 'Error', data: expect.stringContaining('from 1') });
});
