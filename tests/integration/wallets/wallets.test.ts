import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { type Clock, systemClock } from '../../../src/main/net/clock.ts';
import type { Vault } from '../../../src/main/store/vault.ts';
import { REPLY_MS } from '../../../src/main/wallets/questions.ts';
import type { ConnectorId } from '../../../src/shared/api/wallets.ts';
import { ACCOUNTS } from '../../support/practice.ts';
import { startRelay } from '../../support/relay.ts';
import { ALDER, BIRCH, CEDAR, eventually, type Rig, startRig, temporaryFolder } from '../../support/rig.ts';
import { sharePractice } from '../../support/shared-practice.ts';
import { startTestWallet } from '../../support/test-wallet.ts';

const shared = sharePractice();
const [FIRST, SECOND, THIRD] = ACCOUNTS;

const rigWith = (fields: object = {}) =>
  startRig(shared.practice, (profile) => ({ ...profile, practiceWallet: undefined, ...fields }));

const statusIs = (rig: Rig, expected: object) =>
  eventually(async () => expect(await rig.call('wallet.status', {})).toMatchObject(expected));

async function uriOf(rig: Rig, connector: ConnectorId): Promise<string> {
  const { attempt } =
    (await rig.call('wallet.pair', { connector })).connectors.find(({ id }) => id === connector) ?? {};
  expect(attempt).toMatchObject({ state: 'waiting', error: null });
  return attempt?.uri ?? '';
}

function testVault(): Vault {
  const [key, iv] = [randomBytes(32), randomBytes(16)];
  return {
    encrypt: (text) => createCipheriv('aes-256-ctr', key, iv).update(text),
    decrypt: (bytes) => createDecipheriv('aes-256-ctr', key, iv).update(bytes).toString(),
  };
}

describe('WalletConnect', () => {
  async function setUp(granted: { chains?: string[]; methods?: string[] } = {}) {
    const relay = await startRelay();
    const { practice } = shared;
    const phone = await startTestWallet({ relayUrl: relay.url, practice, accounts: [FIRST, SECOND], ...granted });
    onTestFinished(async () => {
      await phone.close();
      await relay.close();
    });
    return { relay, phone, rig: await rigWith({ walletConnectRelay: relay.url }) };
  }

  test('a connection is stored encrypted, outlasts a restart, follows the wallet, and contacts only the relay', async () => {
    const { relay, phone, rig } = await setUp({ chains: [ALDER, BIRCH] });
    const folder = temporaryFolder();
    const contacts = join(folder, 'contacts');
    const recorder = join(import.meta.dirname, '..', '..', 'support', 'test-wallet-sockets.cjs');
    vi.stubEnv('CONTACTS_FILE', contacts);
    vi.stubEnv('NODE_OPTIONS', `${process.env.NODE_OPTIONS} --require ${JSON.stringify(recorder)}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    const options = { vault: testVault(), databaseFile: join(folder, 'history.sqlite') };

    rig.open(options);
    await phone.pair(await uriOf(rig, 'walletconnect'), { refuse: true });
    await statusIs(rig, { wallets: [], connectors: [{ attempt: { error: { code: 'walletRejected' } } }, {}] });
    await phone.pair(await uriOf(rig, 'walletconnect'));
    await statusIs(rig, { encrypted: true, wallets: [{ name: 'Pocket', connected: true }] });
    const { id: wallet = '' } = (await rig.call('wallet.status', {})).wallets[0] ?? {};
    await rig.call('wallet.select', { wallet, address: SECOND });
    await rig.close();
    await eventually(() => expect(relay.connections()).toBe(1));
    const stored = readFileSync(options.databaseFile, 'latin1');
    expect(stored).toContain('Pocket');
    expect(stored).not.toMatch(/keychain|eip155/);

    rig.open({ ...options, vault: null });
    await statusIs(rig, { accounts: [], wallets: [{ problem: { message: expect.stringMatching(/desktop app/) } }] });
    await rig.close();

    rig.open(options);
    expect((await rig.send()).source).toMatchObject({ account: SECOND, hash: expect.stringMatching(/^0x/) });
    await expect(rig.call('wallet.switchChain', { chain: CEDAR })).rejects.toThrow(/has not allowed Cedar/);

    await phone.emit('chainChanged', Number(BIRCH));
    await phone.emit('accountsChanged', [`eip155:${ALDER}:${FIRST}`]);
    await statusIs(rig, { accounts: [{ address: FIRST, active: true }], wallets: [{ chain: BIRCH }] });
    const token = { address: THIRD, symbol: 'TKN', decimals: 6 };
    await rig.call('wallet.watchAsset', { chain: ALDER, token });
    expect(phone.asked.slice(-2)).toEqual([
      { chain: ALDER, method: 'wallet_switchEthereumChain', params: [{ chainId: '0x7a69' }] },
      { chain: ALDER, method: 'wallet_watchAsset', params: { type: 'ERC20', options: token } },
    ]);

    await phone.disconnect();
    await statusIs(rig, { accounts: [], wallets: [{ problem: { message: expect.stringMatching(/ended/) } }] });
    await rig.close();
    expect((await rig.open(options).call('wallet.status', {})).wallets).toEqual([]);
    expect(new Set(readFileSync(contacts, 'utf8').trim().split('\n'))).toEqual(new Set([`127.0.0.1:${relay.port}`]));
  });

  test('a wallet that is asleep is never asked; one that goes quiet after the request may have sent', async () => {
    const { phone, rig } = await setUp({ methods: ['eth_sendTransaction'] });
    let impatient = false;
    const clock: Clock = {
      ...systemClock,
      after: (ms, action) => systemClock.after(impatient && ms === REPLY_MS ? 500 : ms, action),
    };
    rig.open({ clock });
    await phone.pair(await uriOf(rig, 'walletconnect'));
    await statusIs(rig, { encrypted: false, wallets: [{ connected: true }] });

    await phone.sleep();
    const { id: reviewId } = await rig.review();
    impatient = true;
    await expect(rig.call('transfers.send', { reviewId })).rejects.toMatchObject({ code: 'walletUnavailable' });
    impatient = false;
    await statusIs(rig, { wallets: [{ connected: true, problem: { message: expect.stringMatching(/not answer/) } }] });
    expect(await rig.all()).toEqual([]);

    await phone.wake();
    phone.intercept = () => ({ error: { code: 5000, message: 'No.' } });
    await expect(rig.send()).rejects.toMatchObject({ code: 'walletRejected' });
    await statusIs(rig, { wallets: [{ problem: null }] });

    phone.intercept = () => null;
    const sending = rig.send().catch((error: unknown) => error);
    await eventually(() => expect(phone.asked).toHaveLength(2));
    const { id: wallet = '' } = (await rig.call('wallet.status', {})).wallets[0] ?? {};
    await rig.call('wallet.disconnect', { wallet });
    expect(await sending).toMatchObject({ code: 'walletSilent' });
    expect(await rig.all()).toMatchObject([{ state: 'signing' }, { state: 'cancelled' }]);
    await eventually(() => expect(phone.sessions()).toBe(0));
  });
});

describe('the browser link', () => {
  function open(link: URL): Promise<WebSocket> {
    const socket = new WebSocket(`ws://${link.host}/wallet/${link.hash.slice(1)}`, { origin: link.origin });
    onTestFinished(() => socket.terminate());
    return once(socket, 'open').then(() => socket);
  }

  test('works once, ends with the next, and leads to no method', async () => {
    const rig = await rigWith();
    const replaced = new URL(await uriOf(rig, 'browser'));
    const link = new URL(await uriOf(rig, 'browser'));
    await expect(open(replaced)).rejects.toThrow(/403/);

    const page = await open(link);
    await expect(open(link)).rejects.toThrow(/403/);
    page.send(JSON.stringify({ id: 1, method: 'transfers.list', params: {} }));
    await once(page, 'close');
    await statusIs(rig, { wallets: [], connectors: [{}, { attempt: { state: 'failed', uri: null } }] });

    await rig.close();
    await expect(open(link)).rejects.toThrow(/ECONNREFUSED/);
  });

  test("keeps the user's nodes from the wallet, and asks only the reviewed account to sign", async () => {
    const rig = await rigWith();
    await rig.call('chains.setEndpoints', { chain: ALDER, urls: [shared.practice.profile.chains[0]?.rpc[0] ?? ''] });
    const page = await open(new URL(await uriOf(rig, 'browser')));
    const asked: { method: string; params: unknown }[] = [];
    const wallet = { chain: '0x1', knowsChain: false, accounts: [[FIRST, SECOND]] };
    page.on('message', (data: Buffer) => {
      const { id, method, params } = JSON.parse(data.toString());
      const answer = (result: unknown) => page.send(JSON.stringify({ type: 'result', id, result }));
      asked.push({ method, params });
      if (method === 'eth_sendTransaction') return page.close();
      if (method === 'eth_chainId') return answer(wallet.chain);
      if (method === 'eth_accounts')
        return answer(wallet.accounts.length > 1 ? wallet.accounts.shift() : wallet.accounts[0]);
      wallet.knowsChain ||= method === 'wallet_addEthereumChain';
      if (!wallet.knowsChain) return page.send(JSON.stringify({ type: 'error', id, code: 4902, message: '' }));
      wallet.chain = params[0].chainId;
      return answer(null);
    });
    page.send(JSON.stringify({ type: 'wallet', name: 'Fox', accounts: [FIRST, SECOND], chain: '0x1' }));
    await statusIs(rig, { accounts: [{ address: FIRST }], wallets: [{ wrongNetwork: true }] });

    await rig.call('wallet.switchChain', { chain: ALDER });
    expect(asked.find(({ method }) => method === 'wallet_addEthereumChain')?.params).toMatchObject([
      { chainId: '0x7a69', rpcUrls: [rig.nodes[ALDER].url] },
    ]);

    wallet.accounts = [[FIRST], [SECOND, FIRST], [FIRST]];
    await expect(rig.send()).rejects.toThrow(/another account.*Nothing was sent/);
    expect(asked.map(({ method }) => method)).not.toContain('eth_sendTransaction');

    await expect(rig.send()).rejects.toMatchObject({ code: 'walletSilent' });
    await statusIs(rig, { accounts: [], wallets: [{ problem: { message: expect.stringMatching(/tab.*closed/) } }] });
  });
});

test('a watched address is kept and quoted for, and cannot send; WalletConnect says what it lacks', async () => {
  const rig = await rigWith();
  await expect(rig.call('wallet.pair', { connector: 'walletconnect' })).rejects.toThrow(/names no WalletConnect relay/);
  await expect(rig.call('wallet.watch', { address: FIRST.replace('f', 'F') })).rejects.toThrow(/checksum/);
  for (const address of [FIRST, THIRD.toLowerCase(), ` ${THIRD} `]) await rig.call('wallet.watch', { address });
  await rig.close();

  const accounts = [{ address: FIRST }, { address: THIRD, active: true, watchOnly: true }];
  await statusIs(rig, { accounts });
  expect(await rig.call('routes.quote', rig.route())).toMatchObject({ problem: null, needsApproval: false });
  await expect(rig.send()).rejects.toThrow(/only watched, so it cannot sign/);
  for (const address of [FIRST, THIRD]) await rig.call('wallet.disconnect', { wallet: `watch:${address}` });
  await rig.close();

  const route = ['--from-chain', ALDER, '--to-chain', BIRCH, '--token', 'ETH', '--amount', '0.01'];
  expect((await rig.run('send', ...route, '--yes')).error).toMatchObject({
    code: 'noWallet',
    message: expect.stringContaining('choose Connect to wallet'),
  });
});
