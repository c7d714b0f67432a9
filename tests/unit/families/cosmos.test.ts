import { base64, bech32, bech32m } from '@scure/base';
import { TxRaw } from 'cosmjs-types/cosmos/tx/v1beta1/tx';
import { describe, expect, test } from 'vitest';
import { chainEvent } from '../../../src/main/families/cosmos/events.ts';
import { cosmos } from '../../../src/main/families/cosmos/index.ts';
import { namedAddress } from '../../../src/practice/families/cosmos/networks.ts';
import { credit, ensureAccount } from '../../../src/practice/families/cosmos/state.ts';
import { startProxy } from '../../support/proxy.ts';
import { openClient } from '../../support/simulated.ts';
import { chainOf, feeTimes, ONE, start } from './cosmos-rig.ts';

const R = `0x${'1'.repeat(40)}`;
const PAST_TIMEOUT = 700;
const addressOf = (prefix: string, length: number) => bech32.encodeFromBytes(prefix, new Uint8Array(length).fill(7));

describe('encodings', () => {
  test("an address is bech32 with its own chain's prefix, and is never given another", () => {
    const hub = addressOf('cosmos', 20);
    expect(cosmos.checkAddress(hub.toUpperCase(), chainOf('ATOM'))).toEqual({ valid: true, address: hub });
    for (const id of ['SEI', 'COREUM', 'TERRA'])
      expect(cosmos.checkAddress(hub, chainOf(id))).toMatchObject({
        reason: expect.stringContaining('another network'),
      });
    const wrong = [bech32m.encodeFromBytes('cosmos', new Uint8Array(20)), addressOf('cosmos', 21)];
    for (const text of [...wrong, addressOf('cosmosvaloper', 20)])
      expect(cosmos.checkAddress(text, chainOf('ATOM')).valid).toBe(false);
    expect(cosmos.checkToken(addressOf('terra', 32), chainOf('TERRA')).valid).toBe(true);
    expect(cosmos.checkToken(`${addressOf('terra', 32)}q`, chainOf('TERRA')).valid).toBe(false);
    expect(cosmos.memoProblem('é'.repeat(129), chainOf('ATOM'))).toContain('256 bytes');
  });

  test('a swap-out is a bank send whose memo has exactly one colon', async () => {
    const { client, simulation, account, state, submit, pay, carryOut } = await start('ATOM_TEST');
    const order = { call: 'native', contract: simulation.router, token: null, sender: account, amount: ONE } as const;
    const to = (recipient: string) =>
      client.router.build({ ...order, recipient, toChain: '56' }, { textRecipient: true, fee: 0n });
    await submit(to(R));
    expect(Buffer.from(state.waiting[0]?.memo ?? '').toString('hex')).toBe(`3078${'31'.repeat(40)}3a3536`);
    expect(state.waiting[0]?.messages).toMatchObject([
      { to_address: simulation.router, amount: [{ denom: 'uatom', amount: '1000000' }] },
    ]);
    await expect(submit(to('rAddress:7'))).rejects.toThrow('memo cannot carry');
    // It is drafted while the first still waits, and takes the next sequence number.
    const { intents, expiry } = await carryOut(pay(ONE, null, simulation.router, `${R}:7:56`));
    expect({ intents, expiry }).toMatchObject({ intents: [{ kind: 'payment' }], expiry: { sequence: 1 } });
  });

  test("a deposit on Terra names its recipient alone, and a CW20's is a transfer", async () => {
    const { simulation, state, submit, swapOut, asset, token } = await start('TERRA_TEST');
    await submit(await swapOut(asset, ONE, R));
    const msg = { transfer: { recipient: simulation.router, amount: '1000000' } };
    expect(state.waiting).toMatchObject([{ memo: R, messages: [{ contract: token, msg, funds: [] }] }]);
  });
});

describe('funds', () => {
  test('what still vests cannot be spent', async () => {
    const { state, account, balance, submit, pay, carryOut } = await start('ATOM_TEST');
    ensureAccount(state, account).vesting = 4990n * ONE;
    expect(await balance(account)).toBe(10n * ONE);
    await expect(submit(pay(11n * ONE))).rejects.toMatchObject({ code: 'insufficientGas' });
    expect((await carryOut(pay(9n * ONE))).inclusion?.failure).toBeNull();
  });

  test('a token whose decimals the chain does not tell is not said to be missing, nor given any', async () => {
    const { client, state, account } = await start('ATOM_TEST');
    credit(state.balances, account, 'ibc/AB', ONE);
    await expect(client.tokens.describe('ibc/AB')).rejects.toThrow('how many decimals');
    expect(await client.tokens.describe('ibc/CD')).toBeNull();
  });

  test('modules are refused, contracts warned of, and an unused address gets the note on memos', async () => {
    const { client, network, state, token, payee, objections, submit, pay } = await start('TERRA_CLASSIC_TEST');
    const module = namedAddress(network, 'distribution');
    state.contracts.add(addressOf('terra', 20));
    expect(await objections(module)).toEqual(['refused badRecipient']);
    expect(await objections(token, token)).toEqual(['refused badRecipient']);
    for (const length of [20, 32])
      expect(await objections(addressOf('terra', length))).toEqual(['warning badRecipient']);
    expect(await client.tokens.objections({ address: payee, token, amount: ONE })).toMatchObject([
      { level: 'note', message: expect.stringContaining('memo') },
    ]);
    await expect(submit(pay(ONE, null, module))).rejects.toThrow('not allowed to receive funds');
    await expect(submit(pay(ONE, null, addressOf('cosmos', 20)))).rejects.toThrow('another network');
  });

  test("Sei's Cosmos side is no destination", () => {
    expect(chainOf('SEI').state).not.toBe('live');
  });

  test("Coreum's fee is above its floor, and its issuers' freezes and whitelists are heeded", async () => {
    const { state, token, account, balance, objections, submit, pay, mine } = await start('COREUM_TEST');
    const { issuer } = state;
    await submit(pay());
    const { gas = 0n, fee } = state.waiting[0] ?? {};
    expect(BigInt(fee?.[0]?.amount ?? 0) * 32n).toBeGreaterThan(gas);
    mine();

    issuer.frozen.set(account, 4999n * ONE);
    expect(await balance(account, token)).toBe(ONE);
    await expect(submit(pay(2n * ONE, token))).rejects.toThrow('frozen');
    issuer.frozen.set(account, 9000n * ONE);
    expect(await objections(account, token)).toEqual(['warning recipientNotReady']);
    issuer.frozen.clear();

    issuer.whitelist = new Map([[account, 5001n * ONE - 1n]]);
    expect(await objections(account, token)).toEqual(['refused recipientNotReady']);
    issuer.whitelist.set(account, 5001n * ONE);
    expect(await objections(account, token)).toEqual([]);
    await expect(submit(pay(ONE, token))).rejects.toThrow('whitelisted limit');

    issuer.burnRate = 1000n;
    await expect(submit(pay(ONE, token))).rejects.toThrow('takes a share');
    issuer.isFrozen = true;
    expect(await objections(account, token)).toEqual(['refused recipientNotReady']);
  });

  test("one Terra's node is not taken for the other's", async () => {
    const { url } = await start('TERRA_CLASSIC_TEST');
    const newer = await openClient(chainOf('TERRA_TEST'), [url]);
    await expect(newer.endpoints.check(url)).rejects.toMatchObject({ code: 'wrongChain' });
  });

  test.each(['ATOM_TEST', 'COREUM_TEST'])('%s: the fee follows a price that has risen, within reason', async (id) => {
    const { client, state, payee, pay, carryOut, balance } = await start(id);
    const fee = async () => (await client.sender.prepare(pay())).networkFee;
    const usual = await fee();
    state.surgePrice = 1000n * ONE;
    expect(await fee()).toBe(usual);
    state.surgePrice = ONE / 2n;
    await carryOut(pay());
    expect(await balance(payee)).toBe(ONE);
  });

  test("Classic's tax, at the node's rate, is in the fee and in Max, so the whole amount arrives", async () => {
    const { client, state, account, payee, pay, carryOut, balance, submit, editing } =
      await start('TERRA_CLASSIC_TEST');
    state.burnTax = 12_000n;
    const feeOf = async (amount: bigint) => (await client.sender.prepare(pay(amount))).networkFee;
    expect((await feeOf(2000n * ONE)) - (await feeOf(1000n * ONE))).toBe(12n * ONE);
    await expect(submit(pay(1000n * ONE), editing(feeTimes(50n)))).rejects.toThrow('burn tax');
    await expect(submit(pay(ONE, 'uusd'))).rejects.toThrow('taxes uusd');
    const most = ((await balance(account)) ?? 0n) - (await client.sender.gasReserve(pay()));
    await carryOut(pay(most));
    expect(await balance(payee)).toBe(most);
  });

  test('a tax that was taken from the amount is not counted as delivered', async () => {
    const { state, submit, swapOut, coin, mine, look, simulation } = await start('TERRA_CLASSIC_TEST');
    const sent = await submit(await swapOut(coin, 1000n * ONE));
    state.burnTax = 10_000n;
    mine();
    const amount = 990n * ONE;
    expect(await look(sent)).toMatchObject({
      transaction: { deliveries: [{ recipient: simulation.router, amount }], intents: [{ amount }, { amount }] },
    });
  });
});

describe('status', () => {
  test('code 0 from a broadcast is not success, and any other code in a block is a failure', async () => {
    const { state, account, token, submit, pay, look, mine } = await start('SEI_TEST');
    const sent = await submit(pay(ONE, token));
    expect(await look(sent)).toEqual({ state: 'unknown' });
    credit(state.balances, account, token, -5000n * ONE);
    mine();
    const failed = (failure: unknown) => ({ transaction: { sender: account, inclusion: { failure }, deliveries: [] } });
    expect(await look(sent)).toMatchObject(failed(expect.stringContaining('insufficient funds')));
    Object.assign(state.included[0] ?? {}, { code: 111_222, log: '' });
    expect(await look(sent)).toMatchObject(failed('it ended with code 111222'));
  });

  test("a contract cannot forge another token's delivery by a key in base64", async () => {
    const { state, token, payee, submit, pay, look, mine } = await start('TERRA_TEST');
    const sent = await submit(pay());
    mine();
    const claim = { action: 'transfer', to: payee, amount: '777' };
    const attributes = {
      _contract_address: addressOf('terra', 32),
      [btoa('_contract_address')]: btoa(token),
      ...claim,
    };
    state.included[0]?.events.push({ type: 'wasm', attributes });
    const deliveries = [{ token: null }, { token: addressOf('terra', 32) }];
    expect(await look(sent)).toMatchObject({ transaction: { deliveries } });
  });

  test("an older node's events are read whole, the shortest keys too", () => {
    const attributes = Object.entries({ _contract_address: 'terra1token', to: 'terra1payee' });
    const written = attributes.map(([key, value]) => ({ key: btoa(key), value: btoa(value) }));
    const read = chainEvent.parse({ type: 'wasm', attributes: written });
    expect(read.attributes.map(({ key, value }) => [key, value])).toEqual(attributes);
  });

  test('a node that has pruned or keeps no index never makes it dead', async () => {
    const { simulated, state, submit, pay, look, mine } = await start('ATOM_TEST');
    const sent = await submit(pay());
    mine(PAST_TIMEOUT);
    state.indexedFrom = simulated.height();
    expect(await look(sent)).toEqual({ state: 'unknown' });
    state.indexedFrom = null;
    await expect(look(sent)).rejects.toThrow('indexing is disabled');
  });

  test("a payment that a node shows garbled is that node's fault, and not a message of another kind", async () => {
    const { chain, url, submit, pay, mine } = await start('ATOM_TEST');
    const sent = await submit(pay());
    mine(2);
    const proxy = await startProxy(url);
    proxy.intercept(async (_request, forward) => {
      const answer = await forward();
      return { ...answer, body: answer.body.replaceAll(/"to_address":"\w+"/g, '"to_address":7') };
    });
    await expect((await openClient(chain, [proxy.url])).look?.(sent)).rejects.toThrow('shows a payment garbled');
    await proxy.close();
  });

  test("a web server's 404 is not a node's word", async () => {
    const { chain, url, simulation, submit, pay, mine } = await start('ATOM_TEST');
    const sent = await submit(pay());
    simulation.dropWaiting();
    mine(PAST_TIMEOUT);
    const proxy = await startProxy(url);
    proxy.intercept(({ path }) => (path.includes('/txs/') ? { status: 404, body: 'Not Found' } : undefined));
    await expect((await openClient(chain, [proxy.url])).look?.(sent)).rejects.toThrow('HTTP 404');
    await proxy.close();
  });

  test('one whose timeout the wallet removed ends only when its sequence is used', async () => {
    const { simulation, submit, pay, look, mine, carryOut, editing } = await start('ATOM_TEST');
    const sent = await submit(
      pay(),
      editing((body) => Object.assign(body, { timeoutHeight: 0n })),
    );
    simulation.dropWaiting();
    mine(PAST_TIMEOUT);
    expect(await look(sent)).toEqual({ state: 'unknown' });
    const { hash } = await carryOut(pay(2n * ONE));
    expect(await look(sent)).toMatchObject({ state: 'known', transaction: { hash } });
  });

  test('the simulation refuses a bad signature and a replay', async () => {
    const { url, state, simulation, submit, pay, mine } = await start('ATOM_TEST');
    await submit(pay());
    const { body: bodyBytes, authInfo: authInfoBytes, signatures = [] } = state.waiting[0] ?? {};
    async function codeFor(given: Uint8Array[]) {
      const raw = TxRaw.encode(TxRaw.fromPartial({ bodyBytes, authInfoBytes, signatures: given })).finish();
      const body = JSON.stringify({ tx_bytes: base64.encode(raw), mode: 'BROADCAST_MODE_SYNC' });
      const answer = await fetch(`${url}/cosmos/tx/v1beta1/txs`, { method: 'POST', body });
      return ((await answer.json()) as { tx_response: { code: number } }).tx_response.code;
    }
    simulation.dropWaiting();
    expect(await codeFor([new Uint8Array(64).fill(1)])).toBe(4);
    expect([await codeFor(signatures), await codeFor(signatures)]).toEqual([0, 19]);
    mine();
    expect(await codeFor(signatures)).toBe(32);
  });
});
