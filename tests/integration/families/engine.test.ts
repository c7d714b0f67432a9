import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Engine } from '../../../src/main/engine.ts';
import type { Transfer } from '../../../src/shared/transfer/transfer.ts';
import { runCli } from '../../support/cli.ts';
import { startWithFamilies } from '../../support/families.ts';
import type { Practice } from '../../support/practice.ts';
import { type Interceptor, startProxy } from '../../support/proxy.ts';
import { startRelay } from '../../support/relay.ts';
import { ALDER, engineOn, eventually, temporaryFolder } from '../../support/rig.ts';
import { EVM_RECIPIENT, openClient, startSimulated, whole } from '../../support/simulated.ts';
import { startTestWallet } from '../../support/test-wallet.ts';

const [XRP, LTC, REEF, IOTA] = ['XRP_TEST', 'LTC_TEST', 'REEF_TEST', 'IOTA_TEST'];

let practice: Practice;
beforeAll(async () => {
  practice = await startWithFamilies([XRP, LTC, REEF, IOTA]);
});
afterAll(() => practice.stop());

const reaches = (engine: Engine, { id }: Pick<Transfer, 'id'>, expected: object) =>
  eventually(async () => {
    const transfer = await engine.call('transfers.get', { id });
    expect(transfer).toMatchObject(expected);
    return transfer;
  });

async function proxied(url: string, interceptor: Interceptor | null = null) {
  const proxy = await startProxy(url);
  proxy.intercept(interceptor);
  onTestFinished(() => proxy.close());
  return proxy;
}

function open(profile: object, folder = temporaryFolder()): Engine {
  const engine = engineOn(profile, folder);
  onTestFinished(() => engine.close());
  return engine;
}

const toAlder = (fromChain: string, token: string, amount = '10') => ({
  fromChain,
  toChain: ALDER,
  token,
  amount,
  recipient: EVM_RECIPIENT,
});

async function send(engine: Engine, request: ReturnType<typeof toAlder>): Promise<Transfer> {
  return engine.call('transfers.send', { reviewId: (await engine.call('transfers.review', request)).id, accept: [] });
}

/** The operator's routes, on a chain of this test's own whose blocks it makes. */
async function onOwnChain(id: string) {
  const own = await startSimulated(id);
  const node = await proxied(own.url);
  const wallet = await proxied(practice.profile.practiceWallet);
  const signHere: Interceptor = async ({ body }) => {
    const { id: asked, chain, method, params } = JSON.parse(body);
    if (!chain) return undefined;
    const answer = await own.wallet({ chain: own.chain, method, params });
    return {
      body: {
        id: asked,
        ...('error' in answer ? { error: { ...answer.error, message: answer.error.message } } : answer),
      },
    };
  };
  wallet.intercept(signHere);
  const chains = practice.profile.chains.map((chain) => (chain.id === id ? { ...chain, rpc: [node.url] } : chain));
  return { own, node, wallet, signHere, profile: { ...practice.profile, chains, practiceWallet: wallet.url } };
}

const isSubmit = ({ body }: { body: string }) => body.includes('"submit"') && body.includes('tx_blob');

describe('on a chain that is followed by hashes', () => {
  test('the hash is on disk before the broadcast, and one that no node took ends only by proof', async () => {
    const { own, node, profile } = await onOwnChain(XRP);
    const folder = temporaryFolder();
    const first = open(profile, folder);
    let stored: Transfer | undefined;
    node.intercept(async (request) => {
      if (!isSubmit(request)) return undefined;
      [stored] = (await first.call('transfers.list', {})).transfers;
      return 'drop';
    });
    const { id: reviewId } = await first.call('transfers.review', toAlder(XRP, 'XRP'));
    for (let tries = 0; tries < 2; tries++)
      await expect(first.call('transfers.send', { reviewId, accept: [] })).rejects.toMatchObject({
        code: 'notBroadcast',
      });
    expect(node.requests.filter(isSubmit)).toHaveLength(1);
    expect(stored).toMatchObject({ state: 'pending', source: { hash: expect.stringMatching(/^[0-9A-F]{64}$/) } });
    const record = { id: stored?.id ?? '' };
    await reaches(first, record, { state: 'pending', note: expect.stringContaining('could still be included') });
    await first.close();

    own.mine((own.simulation.lifetime ?? 0) + 100);
    await reaches(open(profile, folder), record, { state: 'expired', evidence: 'chain' });
    expect(node.requests.filter(isSubmit)).toHaveLength(1);
  });

  test('a fee that has more than doubled since the review never reaches the wallet', async () => {
    const { node, wallet, profile } = await onOwnChain(XRP);
    const engine = open(profile);
    const charge = (drops: number) =>
      node.intercept(({ body }) => {
        const result = { status: 'success', drops: { base_fee: `${drops}`, open_ledger_fee: `${drops}` } };
        return body.includes('"fee"') ? { body: { result } } : undefined;
      });
    charge(100);
    const { id: reviewId } = await engine.call('transfers.review', toAlder(XRP, 'XRP'));

    charge(210);
    await expect(engine.call('transfers.send', { reviewId, accept: [] })).rejects.toMatchObject({
      code: 'feeRose',
      message: expect.stringMatching(/from 0\.0001\d* XRP to 0\.0002\d* XRP/),
    });
    const signatures = () => wallet.requests.filter(({ body }) => body.includes('signTransaction'));
    expect(signatures()).toEqual([]);
    expect((await engine.call('transfers.list', {})).transfers).toEqual([]);

    charge(200);
    await engine.call('transfers.send', { reviewId, accept: [] });
    expect(signatures()).toHaveLength(1);
  });

  test('one whose broadcast went through unconfirmed is found, and the next waits for its block', async () => {
    const { own, node, profile } = await onOwnChain(XRP);
    const engine = open(profile);
    node.intercept((request, forward) => (isSubmit(request) ? forward().then(() => 'drop' as const) : undefined));
    await send(engine, toAlder(XRP, 'XRP')).catch((error: unknown) =>
      expect(error).toMatchObject({ code: 'notBroadcast' }),
    );
    node.intercept(null);
    const [first = { id: '' }] = (await engine.call('transfers.list', {})).transfers;
    await reaches(engine, first, { state: 'pending', evidence: 'chain' });
    const second = send(engine, toAlder(XRP, 'XRP', '11'));
    const asked = node.requests.length;
    await eventually(() =>
      expect(node.requests.slice(asked).filter(({ body }) => body.includes('"tx"')).length).toBeGreaterThan(2),
    );
    expect(node.requests.filter(isSubmit)).toHaveLength(1);
    own.mine();
    const sent = await second;
    own.mine();
    for (const record of [first, sent]) await reaches(engine, record, { state: 'routing' });
  });

  test('a wallet that answers after the expiry sends nothing', async () => {
    const { own, node, wallet, signHere, profile } = await onOwnChain(XRP);
    const engine = open(profile);
    wallet.intercept(async (request, forward) => {
      if (!request.body.includes('xrpl_signTransaction')) return signHere(request, forward);
      own.mine((own.simulation.lifetime ?? 0) + 100);
      const [signing = { id: '' }] = (await engine.call('transfers.list', {})).transfers;
      await reaches(engine, signing, { state: 'expired' });
      return signHere(request, forward);
    });
    await expect(send(engine, toAlder(XRP, 'XRP'))).rejects.toMatchObject({ code: 'walletRejected' });
    expect(node.requests.filter(isSubmit)).toEqual([]);
  });

  test('a second try after a failed broadcast cannot pay as well', async () => {
    const { own, node, profile } = await onOwnChain(LTC);
    const engine = open(profile);
    node.intercept(({ method }) => (method === 'POST' ? 'drop' : undefined));
    await expect(send(engine, toAlder(LTC, 'LTC'))).rejects.toMatchObject({ code: 'notBroadcast' });
    const [first = { id: '' }] = (await engine.call('transfers.list', {})).transfers;
    node.intercept(null);
    const again = await engine.call('transfers.review', toAlder(LTC, 'LTC', '11'));
    const second = await engine.call('transfers.send', { reviewId: again.id, accept: [] });
    own.mine();
    await reaches(engine, second, { state: 'routing' });
    await reaches(engine, first, { state: 'cancelled' });
  });

  test('one "not found" does not undo a block, and a node that goes on saying so does', async () => {
    const { own, node, profile } = await onOwnChain(LTC);
    const engine = open(profile);
    const sent = await send(engine, toAlder(LTC, 'LTC'));
    own.mine(2);
    await reaches(engine, sent, { state: 'routing' });
    const isLook = ({ path }: { path: string }) => path === `/tx/${sent.source.hash}`;
    const looks = () => node.requests.filter(isLook).length;
    const undone = async () => JSON.stringify(await engine.call('transfers.events', { id: sent.id })).includes('undid');
    const forgetful = { status: 404, body: 'Transaction not found' };
    const before = looks();
    node.intercept((request) => (isLook(request) && looks() === before + 1 ? forgetful : undefined));
    await eventually(() => expect(looks()).toBeGreaterThan(before + 2));
    expect(await undone()).toBe(false);
    node.intercept(({ path }) => (path.startsWith('/tx/') ? forgetful : undefined));
    await eventually(async () => expect(await undone()).toBe(true));
  });

  test('coins spent on something else cancel a transfer, and spent on the same, even if less, carry it on', async () => {
    const { own, profile } = await onOwnChain(LTC);
    const engine = open(profile);
    const paying = (to: string, count: number) =>
      own.client.sender.payment(own.account, { to, token: null, amount: whole(count, own.chain), memo: null });

    const cancelled = await send(engine, toAlder(LTC, 'LTC'));
    own.simulation.dropWaiting();
    const other = await own.carryOut(paying(own.simulation.openAccount('shop'), 9));
    await reaches(engine, cancelled, { state: 'cancelled', note: expect.stringContaining(other.hash.slice(0, 6)) });

    const bumped = await send(engine, toAlder(LTC, 'LTC'));
    own.simulation.dropWaiting();
    const dearer = await proxied(own.url, ({ path }) =>
      path === '/fee-estimates'
        ? { body: Object.fromEntries([1, 2, 3, 4, 5, 6].map((target) => [target, 77])) }
        : undefined,
    );
    const { sender } = await openClient(own.chain, [dearer.url]);
    const hash = await sender.submit(
      own.wallet,
      await sender.prepare(paying(bumped.order ?? '', 9), own.wallet),
      () => {},
    );
    own.mine();
    expect(hash).not.toBe(bumped.source.hash);
    await reaches(engine, bumped, {
      state: 'routing',
      source: { hash, amount: `${whole(9, own.chain)}` },
      aliases: [bumped.source.hash],
    });
  });
});

describe('a deposit address of the recipient’s own', () => {
  test('is refused when the server names another than the one derived here', async () => {
    const elsewhere = { msg: 'Success', data: { P2shAddress: 'QVk4MvUu7Wb7tZ1wvAeiUvdF7wxhvpyLLK' } };
    const operator = await proxied(practice.profile.bridgeApi, ({ path }) =>
      path.startsWith('/v2/register') ? { body: elsewhere } : undefined,
    );
    const engine = open({ ...practice.profile, bridgeApi: operator.url });
    await expect(engine.call('transfers.review', toAlder(LTC, 'LTC'))).rejects.toThrow(/not the one that follows/);
  });

  test('is paid by hand with no wallet, and carried on by its hash', async () => {
    const operator = await proxied(practice.profile.bridgeApi);
    const engine = open({ ...practice.profile, bridgeApi: operator.url, practiceWallet: undefined });
    const review = await engine.call('transfers.reviewDeposit', toAlder(LTC, 'LTC'));
    const { id, deposit } = await engine.call('transfers.send', { reviewId: review.id, accept: [] });

    const { chain, account, simulation, wallet } = await startSimulated(LTC);
    const { sender } = await openClient(chain, practice.profile.chains.find((one) => one.id === LTC)?.rpc ?? []);
    const pay = async (to: string) =>
      sender.submit(
        wallet,
        await sender.prepare(
          sender.payment(account, { to, token: null, amount: whole(10, chain), memo: null }),
          wallet,
        ),
        () => {},
      );
    const wrong = await pay(simulation.openAccount('shop'));
    await expect(engine.call('transfers.confirmDeposit', { id, hash: wrong })).rejects.toThrow(/pays no LTC/);
    // Once the first payment's change is in a block.
    const hash = await eventually(() => pay(deposit?.address ?? ''));
    await engine.call('transfers.track', { chain: LTC, text: hash });
    await reaches(
      engine,
      { id },
      { state: 'arrived', evidence: 'chain', destination: { amount: review.quote.amountOut } },
    );
    expect((await engine.call('transfers.list', {})).total).toBe(1);
    expect(operator.requests.some(({ path }) => path.startsWith('/v2/reswaptxns?hash='))).toBe(true);
  });
});

test('a wallet of another family pairs over WalletConnect, and signs there', async () => {
  const relay = await startRelay();
  const { account, chain, wallet } = await startSimulated(XRP);
  const phone = await startTestWallet({ relayUrl: relay.url, practice, accounts: [account], namespace: 'xrpl' });
  onTestFinished(async () => {
    await phone.close();
    await relay.close();
  });
  phone.intercept = ({ method, params }) => wallet({ chain, method, params });
  const engine = open({ ...practice.profile, practiceWallet: undefined, walletConnectRelay: relay.url });
  const { connectors } = await engine.call('wallet.pair', { connector: 'walletconnect' });
  await phone.pair(connectors[0]?.attempt?.uri ?? '');
  await eventually(async () =>
    expect(await engine.call('wallet.status', {})).toMatchObject({
      accounts: [{ chain: XRP, address: account, active: true }],
      wallets: [{ wrongNetwork: false }],
    }),
  );
  await reaches(engine, await send(engine, toAlder(XRP, 'XRP')), { state: 'arrived', evidence: 'chain' });
  expect(phone.asked).toMatchObject([{ chain: 'xrpl:1', method: 'xrpl_signTransaction', params: { submit: false } }]);
});

test('`causeway setup` mends what a refused send names, also for a coin', async () => {
  const { bareAccount } = await startSimulated(REEF);
  const run = (...args: string[]) =>
    runCli<Transfer>([...args, '--network', 'practice', '--data-dir', practice.dataDir, '--json', '--yes']);
  const sending = [
    'send',
    '--from-chain',
    ALDER,
    '--to-chain',
    REEF,
    '--token',
    'REEF',
    '--amount',
    '10',
    '--recipient',
    bareAccount,
  ];
  const refused = await run(...sending);
  expect(refused.error).toMatchObject({
    code: 'reviewRefused',
    details: { findings: expect.arrayContaining(['recipientNotReady']) },
  });
  const mending = /causeway (setup .*)/.exec(refused.stderr)?.[1]?.split(' ') ?? [];
  expect((await run(...mending)).lines).toMatchObject([{ kind: 'setup', state: 'completed' }]);
  expect((await run(...sending)).code).toBe(0);
});

test('a route that asks for a deep link gets one, if its router is pinned', async () => {
  const asking = await proxied(practice.profile.bridgeApi, async (_request, forward) => ({
    body: (await forward()).body.replaceAll('"sortId"', '"deepLink":true,"sortId"'),
  }));
  const linkOn = async (changes: object) =>
    (await open({ ...practice.profile, ...changes }).call('routes.quote', toAlder(IOTA, 'IOTA'))).quotes.map(
      ({ walletLink }) => walletLink,
    );
  const [router] = practice.profile.contracts[IOTA]?.router ?? [];
  expect(await linkOn({ bridgeApi: asking.url })).toEqual([
    `iota://wallet/swapOut/${router}/?amount=10&unit=Mi&chainId=31337&receiverAddress=${EVM_RECIPIENT}`,
  ]);
  expect(await linkOn({})).toEqual([undefined]);
  expect(await linkOn({ bridgeApi: asking.url, contracts: {} })).toEqual([undefined]);
});
