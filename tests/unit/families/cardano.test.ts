import { bech32 } from '@scure/base';
import { describe, expect, test } from 'vitest';
import { bytesOf, spell } from '../../../src/main/families/cardano/address.ts';
import { type Cbor, decode, encode } from '../../../src/main/families/cardano/cbor.ts';
import { cardanoSending } from '../../../src/main/families/cardano/sending.ts';
import { read } from '../../../src/main/families/cardano/transaction.ts';
import { startProxy } from '../../support/proxy.ts';
import { openClient } from '../../support/simulated.ts';
import { ADA, start } from './cardano-rig.ts';

const NFT = `${'ab'.repeat(28)}.`;
const withHeader = (address: string, header: number) => spell(bytesOf(address).with(0, header));
const pointer = (...index: number[]) => spell(Uint8Array.of(0x40, ...new Uint8Array(28), 1, ...index, 1));

describe('funds', () => {
  test('stake, foreign and cut addresses are invalid, and scripts and small amounts are refused', async () => {
    const { family, chain, client, payee, paying } = await start();
    for (const [address, reason] of [
      [bech32.encode('stake_test', bech32.toWords(new Uint8Array(29).fill(0xe0))), /stake address/],
      [withHeader(payee, 0x01), /another Cardano network/],
      [withHeader(payee, 0x60), /not a payment address/],
      [pointer(0x84, 0x80, 0), /not a payment address/],
      [pointer(0x80, 1), /not a payment address/],
      [payee.slice(0, -1), /checksum/],
    ] as const) {
      expect(family.checkAddress(address, chain)).toEqual({ valid: false, reason: expect.stringMatching(reason) });
      await expect(client.sender.prepare(paying(5n * ADA, null, address))).rejects.toThrow(reason);
    }
    expect(family.checkAddress(pointer(0x83, 0xff, 0x7f), chain).valid).toBe(true);
    const objections = (address: string, amount: bigint) => client.tokens.objections({ address, token: null, amount });
    const script = withHeader(payee, 0x10);
    expect(await objections(script, 5n * ADA)).toMatchObject([{ code: 'badRecipient', level: 'refused' }]);
    await expect(client.sender.prepare(paying(5n * ADA, null, script))).rejects.toThrow(/datum/);
    expect(await objections(payee, 969_749n)).toMatchObject([{ code: 'belowMinimum', level: 'refused' }]);
    expect(await objections(payee, 969_750n)).toEqual([]);
    await expect(client.sender.prepare(paying(969_749n))).rejects.toThrow(/at least 0.96975 ADA/);
  });

  test('tokens stay with the change, with the ADA that they need, however many there are', async () => {
    const { hold, usdc, account, client, paying, carryOut, balance } = await start();
    const many = Array.from(
      { length: 130 },
      (_, at) => [`${`${at}`.padStart(56, '0')}.${'ee'.repeat(32)}`, 1n] as const,
    );
    hold([3n * ADA, { [usdc]: 4n, [NFT]: 1n }], [3n * ADA, { [usdc]: 5n }], [99n * ADA, Object.fromEntries(many)]);
    await carryOut(paying(7n, usdc));
    const spendable = (await balance(account)) ?? 0n;
    expect(spendable).toBeLessThan(65n * ADA);
    await expect(client.sender.prepare(paying(spendable))).rejects.toThrow(/^Insufficient ADA/);
    await carryOut(paying(spendable - (await client.sender.gasReserve(paying(ADA)))));
    expect(await balance(account)).toBeLessThan(10_000n);
    for (const [token, left] of [[usdc, 2n], [NFT, 1n], ...many.slice(-1)] as const)
      expect(await balance(account, token)).toBe(left);
    await expect(client.sender.prepare(paying(3n, usdc))).rejects.toThrow(/less of the token/);
    await expect(client.sender.prepare(paying(1n, usdc))).rejects.toThrow(/^Insufficient ADA/);
  });

  test('a rest too small to be change is not burnt, and the most that can be sent empties the address', async () => {
    const { hold, account, client, paying, carryOut, balance } = await start();
    hold([6n * ADA], [4n * ADA]);
    await expect(client.sender.prepare(paying(9n * ADA))).rejects.toThrow(/change must be at least/);
    await carryOut(paying(10n * ADA - (await client.sender.gasReserve(paying(ADA)))));
    expect(await balance(account)).toBe(0n);
  });

  test('every page of outputs counts, and too many for one transaction are refused', async () => {
    const { hold, state, account, client, paying, balance } = await start();
    hold(...Array.from({ length: 1001 }, (): [bigint] => [ADA]));
    expect(await balance(account)).toBe(1001n * ADA);
    state.parameters.maxTxSize = 1000;
    await expect(client.sender.prepare(paying(900n * ADA))).rejects.toThrow(/too many pieces/);
  });

  test("the fee and the minimum follow the protocol's parameters, but not to any height", async () => {
    const { state, client, usdc, paying, carryOut } = await start();
    Object.assign(state.parameters, { txFeePerByte: 90, utxoCostPerByte: 9000 });
    expect((await carryOut(paying(1n, usdc))).inclusion?.failure).toBeNull();
    state.parameters.txFeeFixed = 500_000_000;
    await expect(client.sender.prepare(paying(5n * ADA))).rejects.toMatchObject({ code: 'chainUnreachable' });
  });

  test('a recipient that metadata cannot hold is refused', async () => {
    const { client, simulation, swapOut } = await start();
    for (const asset of simulation.assets)
      await expect(client.sender.prepare(await swapOut(asset, ADA, `0x${'1'.repeat(64)}`))).rejects.toThrow(/64 bytes/);
  });

  test('bytes that do more than was reviewed are not decoded', async () => {
    const { client, chain, account, payee, paying } = await start();
    const unused = () => Promise.reject(new Error('No node is needed'));
    const sending = cardanoSending({ chain, nodes: { ask: unused, tell: unused, head: unused } });
    const digits = (await client.sender.prepare(paying(5n * ADA))).options.bytes?.split(':')[1] ?? '';
    function decodedWith(key: bigint, value: Cbor) {
      const parts = decode(Buffer.from(digits, 'hex')) as [Map<Cbor, Cbor>];
      parts[0].set(key, value);
      return sending.decode(`${account}:${Buffer.from(encode(parts)).toString('hex')}`, 'payment');
    }
    const paid = [bytesOf(payee), 5n * ADA];
    expect(await decodedWith(1n, [paid])).toMatchObject({ sender: account, intent: { to: payee, amount: 5n * ADA } });
    expect(await decodedWith(1n, [paid, paid])).toBeNull();
    expect(await decodedWith(2n, 100n * ADA)).toBeNull();
    expect(await decodedWith(5n, new Map([[new Uint8Array(29), ADA]]))).toBeNull();
  });
});

describe('status', () => {
  test('depth is counted, and a failed script delivers nothing', async () => {
    const { state, paying, submit, look, mine, payee } = await start();
    const sent = await submit(paying(5n * ADA));
    for (const [blocks, depth] of [
      [1, 'new'],
      [1, 'confirmed'],
      [4, 'final'],
    ] as const) {
      mine(blocks);
      const deliveries = [{ recipient: payee, amount: 5n * ADA }];
      expect(await look(sent)).toMatchObject({ transaction: { inclusion: { depth }, deliveries } });
    }

    const parts = decode(Buffer.from(state.included[0]?.cbor ?? '', 'hex')) as [Map<Cbor, Cbor>, Cbor, boolean];
    parts[0].set(13n, parts[0].get(0n) ?? null);
    parts[2] = false;
    const { hash } = read(encode(parts));
    Object.assign(state.included[0] ?? {}, { hash, cbor: Buffer.from(encode(parts)).toString('hex') });
    const inclusion = { failure: expect.stringContaining('collateral') };
    expect(await look({ hash })).toMatchObject({ transaction: { inclusion, deliveries: [] } });
  });

  test.each(['block_no', 'block_height'])('a tip that lacks %s is read by the other name', async (name) => {
    const { chain, url, paying, submit, mine } = await start();
    const sent = await submit(paying(5n * ADA));
    mine(2);
    const [tip] = (await (await fetch(`${url}/tip`)).json()) as object[];
    const proxy = await startProxy(url);
    proxy.intercept(({ path }) => (path.endsWith('/tip') ? { body: [{ ...tip, [name]: undefined }] } : undefined));
    const fate = await (await openClient(chain, [proxy.url])).look?.(sent);
    expect(fate).toMatchObject({ transaction: { inclusion: { depth: 'confirmed' } } });
    await proxy.close();
  });

  test('the transaction that spent its input is named', async () => {
    const { simulation, paying, submit, look, carryOut } = await start();
    const sent = await submit(paying(5n * ADA));
    simulation.dropWaiting();
    const { hash } = await carryOut(paying(6n * ADA));
    expect(await look(sent)).toMatchObject({ state: 'known', transaction: { hash } });
  });

  test('it is dead only well after its time to live, and never because an indexer has lost it', async () => {
    const { simulation, chain, url, paying, submit, look, mine } = await start();
    const dropped = await submit(paying(5n * ADA));
    simulation.dropWaiting();
    mine(901);
    expect(await look(dropped)).toEqual({ state: 'unknown' });
    mine(5);
    expect(await look(dropped)).toMatchObject({ state: 'dead' });

    const sent = await submit(paying(5n * ADA));
    mine(2000);
    const forgetful = await startProxy(url);
    const client = await openClient(chain, [forgetful.url]);
    for (const lost of [/tx_cbor/, /tx_cbor|utxo_info/]) {
      forgetful.intercept(({ path }) => (lost.test(path) ? { body: [] } : undefined));
      expect(await client.look?.(sent)).toEqual({ state: 'unknown' });
    }
    await forgetful.close();
  });

  test('the simulation refuses a bad signature and a replay, and the cause is told', async () => {
    const { state, simulation, paying, submit, post, mine } = await start();
    await submit(paying(5n * ADA));
    const { cbor = '', witnesses = [] } = state.waiting[0] ?? {};
    await expect(submit(paying(6n * ADA))).rejects.toThrow(/ConwayUtxowFailure \(BadInputsUTxO\)/);
    simulation.dropWaiting();
    expect(await post(cbor.replace(witnesses[0]?.[1] ?? '', '11'.repeat(64)))).toContain('InvalidWitnessesUTXOW');
    expect(await post(cbor)).toMatch(/^"[0-9a-f]{64}"$/);
    mine();
    expect(await post(cbor)).toContain('BadInputsUTxO');
  });
});
