import {
  AccountAuthenticator,
  generateUserTransactionHash,
  pairedFaMetadataAddress,
  RawTransaction,
  SimpleTransaction,
} from '@aptos-labs/ts-sdk';
import { describe, expect, test } from 'vitest';
import { checkAddress, checkToken, metadataOf } from '../../../src/main/families/aptos/address.ts';
import { decode, encode, withSignature } from '../../../src/main/families/aptos/codec.ts';
import { storeAddress, USDC, USDT } from '../../../src/practice/families/aptos/state.ts';
import { openClient } from '../../support/simulated.ts';
import { AMOUNT, FRESH, readerOf, start } from './aptos-rig.ts';

describe('names', () => {
  test('a recipient that has lost a digit is not padded', async () => {
    const { client, pay } = await start();
    for (const text of [FRESH.slice(0, -1), '0x1', `0x${'1'.repeat(40)}`]) {
      expect(checkAddress(text)).toMatchObject({ valid: false, reason: expect.stringContaining('does not pad') });
      await expect(client.sender.prepare(pay(null, text))).rejects.toThrow('does not pad');
    }
  });

  test("a coin type keeps its case, and is paired as the maker's SDK pairs it", () => {
    const type = `${FRESH}::lp::LP<0x1::aptos_coin::AptosCoin, vector<u8>>` as `0x${string}::${string}::${string}`;
    const typed = `0x${'AB'.repeat(31)}::lp::LP<0x01::aptos_coin::AptosCoin,vector<u8>>`;
    expect(checkToken(typed)).toEqual({ valid: true, address: type });
    expect(metadataOf(type)).toBe(pairedFaMetadataAddress(type).toStringLong());
    for (const text of [
      '0xa',
      '0x1::aptos_coin::AptosCoin',
      '0x1::a',
      '0x1::a::B<',
      '0x1::a::B<>',
      '0x1::a::B/..',
      '0xb',
    ])
      expect(checkToken(text).valid, text).toBe(false);
  });

  test('tokens are read through a URL that ends in /v1, with no CoinStore and no account resource', async () => {
    const { chain, url, account } = await start();
    const { tokens } = await openClient(chain, [`${url}/v1`]);
    const names = [USDC.token, USDC.metadata, USDT.token].map((address) => ({ address }));
    expect(await tokens.balances(account, names)).toEqual(names.map(() => 10_000n * AMOUNT));
    expect(await tokens.describe(USDT.token)).toEqual({ address: USDT.token, symbol: 'USDt', decimals: 6 });
    expect(await tokens.describe(USDC.token.toLowerCase())).toBeNull();
  });
});

describe('sending', () => {
  test('a swap-out is Router::swapout with the coin as its type argument', async () => {
    const { simulation, account, swap, bytesOf } = await start();
    const name = (text: string) => Buffer.from([text.length, ...Buffer.from(text)]).toString('hex');
    const call = `02${simulation.router.slice(2)}${name('Router')}${name('swapout')}`;
    const type = `0107${USDC.token.slice(2, 66)}${name('asset')}${name('USDC')}00`;
    const values = `03 0840420f0000000000 2b2a3078${'31'.repeat(40)} 083800000000000000`.replaceAll(' ', '');
    expect(await bytesOf(swap())).toMatch(new RegExp(`^${account}0{16}${call}${type}${values}.{48}02$`));
  });

  test('what the chain cannot carry out is refused before signing', async () => {
    const { client, state, account, simulation, pay, swap } = await start();
    const { sender } = client;
    await expect(sender.prepare(swap(USDT.token))).rejects.toThrow('only coins');
    await expect(sender.prepare(pay(USDC.token, FRESH, 2n ** 64n))).rejects.toThrow('64 bits');
    await expect(sender.prepare(pay(USDC.token, FRESH, 2n ** 60n))).rejects.toThrow('holds less');
    const withMemo = sender.payment(account, { to: FRESH, token: null, amount: AMOUNT, memo: '7' });
    await expect(sender.prepare(withMemo)).rejects.toThrow('no memo');
    const penniless = sender.payment(FRESH, { to: account, token: null, amount: AMOUNT, memo: null });
    await expect(sender.prepare(penniless)).rejects.toMatchObject({ code: 'insufficientGas' });

    expect(await client.router.problemWith(simulation.router, true)).toBeNull();
    expect(await client.router.problemWith(FRESH, true)).toContain('no router');
    state.routerOpen = false;
    expect(await client.router.problemWith(simulation.router, true)).toContain('paused');
    await expect(sender.prepare(swap())).rejects.toThrow('Move abort');
  });

  test.each([null, USDC.token, USDT.token])('the gas covers a new store for %s', async (token) => {
    const { pay, carryOut, balance } = await start();
    const { deliveries } = await carryOut(pay(token));
    expect(deliveries).toContainEqual({ place: 1, recipient: FRESH, token, amount: AMOUNT });
    expect(await balance(FRESH, token)).toBe(AMOUNT);
  });

  test('bytes for another chain, or with anything more in them, are not decoded', async () => {
    const { bytesOf, authenticate } = await start();
    const draft = await bytesOf();
    const signed = withSignature(draft, authenticate(draft)) ?? '';
    expect(decode(signed, 2)?.signature).toMatchObject({ type: 'ed25519_signature' });
    const amount = '0840420f0000000000';
    const moreArguments = draft.replace(`0220${FRESH.slice(2)}${amount}`, `0320${FRESH.slice(2)}${amount}${amount}`);
    for (const bytes of [`${signed}00`, moreArguments, `${draft.slice(0, -2)}01`]) expect(decode(bytes, 2)).toBeNull();
  });

  test('the node refuses a bad signature and a replay, and hashes as the SDK does', async () => {
    const { url, bytesOf, authenticate, mine } = await start();
    const draft = await bytesOf();
    const { request, signature } = decode(withSignature(draft, authenticate(draft)) ?? '', 2) ?? expect.unreachable();
    const post = async (change = {}) => {
      const body = JSON.stringify({ ...request, signature, ...change });
      return (await fetch(`${url}/v1/transactions`, { method: 'POST', body })).json();
    };
    expect(await post({ gas_unit_price: '101' })).toMatchObject({ error_code: 'vm_error', vm_error_code: 1 });
    const hash = generateUserTransactionHash({
      transaction: new SimpleTransaction(RawTransaction.deserialize(readerOf(encode(request, 2)))),
      senderAuthenticator: AccountAuthenticator.deserialize(readerOf(authenticate(draft))),
    });
    expect(await post()).toMatchObject({ hash });
    mine();
    expect(await post()).toMatchObject({ error_code: 'vm_error', vm_error_code: 3 });
  });

  test('broadcasting what the chain already has is no failure', async () => {
    const { client, wallet, pay, mine, balance } = await start();
    const prepared = await client.sender.prepare(pay(), wallet);
    const hash = await client.sender.submit(wallet, prepared, () => {});
    mine();
    expect(await client.sender.submit(wallet, prepared, () => {})).toBe(hash);
    mine();
    expect(await balance(FRESH)).toBe(AMOUNT);
  });
});

describe('recipients', () => {
  test('an address that the chain has never seen is warned of, until it holds something', async () => {
    const { objections, pay, carryOut } = await start();
    expect(await objections(FRESH)).toMatchObject([{ code: 'newRecipient', level: 'warning' }]);
    await carryOut(pay());
    expect(await objections(FRESH, USDC.token)).toEqual([]);
  });

  test("an object, a token's address and a frozen account are refused", async () => {
    const { objections, account, state } = await start();
    const store = storeAddress(account, USDC.metadata);
    state.stores.set(store, { owner: account, metadata: USDC.metadata, balance: 0n, frozen: true });
    for (const address of [store, USDT.token, USDC.metadata, USDC.token.slice(0, 66), account])
      expect(await objections(address, USDC.token)).toMatchObject([{ code: 'badRecipient', level: 'refused' }]);
  });

  test('registration is demanded only where the framework does, and of the recipient', async () => {
    const { client, objections, account, bareAccount, state, carryOut } = await start();
    const setup = (signer: string) => client.sender.setup?.(signer, bareAccount, USDC.token) ?? expect.unreachable();
    expect(await objections(bareAccount, USDC.token)).toEqual([]);
    state.needsRegistration = true;
    expect(await objections(bareAccount, USDT.token)).toEqual([]);
    expect(await objections(bareAccount, USDC.token)).toMatchObject([
      { level: 'refused', remedy: { signer: 'recipient' } },
    ]);
    await expect(client.sender.prepare(setup(account))).rejects.toThrow('only an account itself');
    await carryOut(setup(bareAccount));
    expect(await objections(bareAccount, USDC.token)).toEqual([]);
  });
});

describe('status', () => {
  test('a pending transaction is no failure, and one that aborts delivers nothing', async () => {
    const { submit, look, swap, mine, state } = await start();
    const sent = await submit(swap());
    expect(await look(sent)).toMatchObject({ state: 'known', transaction: { inclusion: null, deliveries: [] } });
    state.routerOpen = false;
    mine();
    const inclusion = { failure: expect.stringContaining('Move abort'), depth: 'final' };
    expect(await look(sent)).toMatchObject({ transaction: { inclusion, deliveries: [] } });
  });

  test('it is dead only after its deadline, and not on a node that has pruned that history', async () => {
    const { submit, look, pay, mine, simulation, simulated, state } = await start();
    const included = await submit(pay());
    mine();
    const dropped = await submit(pay());
    simulation.dropWaiting();
    mine(299);
    expect(await look(dropped)).toEqual({ state: 'unknown' });
    mine(2);
    expect(await look(dropped)).toMatchObject({ state: 'dead' });
    state.oldestHeight = simulated.height();
    expect(await look(dropped)).toEqual({ state: 'unknown' });
    await submit(pay());
    mine();
    expect(await look(included)).toEqual({ state: 'unknown' });
  });

  test.each([{ message: 'No route' }, { message: 'Behind', error_code: 'version_not_found' }])(
    'a 404 of "$message" is no proof of death',
    async (body) => {
      const { submit, pay, mine, behind } = await start();
      const sent = await submit(pay());
      mine(400);
      const client = await behind((path) => (path.startsWith('/accounts') ? { status: 404, body } : undefined));
      await expect(client.look?.({ ...sent, hash: null })).rejects.toMatchObject({ code: 'chainUnreachable' });
    },
  );

  test("an orderless transaction's sequence number is not kept, as another transaction may use it", async () => {
    const { url, carryOut, pay, behind } = await start();
    const { hash } = await carryOut(pay());
    const real = (await (await fetch(`${url}/transactions/by_hash/${hash}`)).json()) as object;
    for (const [nonce, expiry] of [
      ['13894781796064092640', null],
      [null, { sequence: '0' }],
    ]) {
      const body = { ...real, replay_protection_nonce: nonce };
      const client = await behind((path) => (path.includes(hash) ? { body } : undefined));
      expect(await client.look?.({ hash, sender: null, expiry: null })).toMatchObject({ transaction: { expiry } });
    }
  });

  test("a mistyped event of a swap-out is the node's fault, and not a transaction without one", async () => {
    const { url, carryOut, swap, behind } = await start();
    const { hash } = await carryOut(swap());
    const real = await (await fetch(`${url}/transactions/by_hash/${hash}`)).text();
    const body = JSON.parse(real, (name, value) => (name === 'to_chain_id' ? [] : value));
    const client = await behind((path) => (path.includes(hash) ? { body } : undefined));
    await expect(client.look?.({ hash, sender: null, expiry: null })).rejects.toThrow('to_chain_id');
  });

  test('a coin that is paid as its paired fungible asset counts', async () => {
    const { client, submit, pay, mine } = await start();
    const { hash } = await submit(pay(USDC.metadata));
    mine();
    const mined = (await client.reader.mined(hash)) ?? expect.unreachable();
    expect(await client.router.paymentsIn(mined, USDC.token)).toMatchObject([{ recipient: FRESH, amount: AMOUNT }]);
    expect(await client.router.paymentsIn(mined, USDT.token)).toEqual([]);
  });

  test("older coin events count, and a store that is not its owner's primary one does not", async () => {
    const { url, carryOut, pay, behind } = await start();
    const { hash } = await carryOut(pay());
    const real = (await (await fetch(`${url}/transactions/by_hash/${hash}`)).json()) as object;
    const guid = { account_address: FRESH, creation_number: '4' };
    const written = (address: string, type: string, data: object) => ({
      type: 'write_resource',
      address,
      data: { type, data },
    });
    const handle = (number: string) => ({ deposit_events: { guid: { id: { creation_num: number } } } });
    const events = [
      { type: '0x1::coin::DepositEvent', guid, data: { amount: '5' } },
      {
        type: '0x1::coin::CoinDeposit',
        guid,
        data: { amount: '6', account: FRESH, coin_type: '0x1::aptos_coin::AptosCoin' },
      },
      { type: '0x1::fungible_asset::Deposit', guid, data: { amount: '7', store: '0x77' } },
      { type: '0x77::coin::DepositEvent', guid, data: { amount: '8' } },
    ];
    const changes = [
      written(FRESH, '0x1::coin::CoinStore<0x1::aptos_coin::AptosCoin>', handle('2')),
      written(FRESH, `0x1::coin::CoinStore<${USDC.token}>`, handle('4')),
      written('0x77', '0x1::fungible_asset::FungibleStore', { metadata: { inner: '0xa' } }),
      written('0x77', '0x1::object::ObjectCore', { owner: FRESH }),
    ];
    const client = await behind((path) => (path.includes(hash) ? { body: { ...real, events, changes } } : undefined));
    expect((await client.reader.mined(hash))?.effects?.deliveries).toEqual([
      { place: 0, recipient: FRESH, token: USDC.token, amount: 5n },
      { place: 1, recipient: FRESH, token: null, amount: 6n },
    ]);
  });
});
