import { describe, expect, onTestFinished, test } from 'vitest';
import { toAbiAddress, toNodeHex } from '../../../src/main/families/tron/address.ts';
import { actionOf } from '../../../src/main/families/tron/calls.ts';
import { readRaw, writeRaw } from '../../../src/main/families/tron/raw.ts';
import { moveToken, trc20 } from '../../../src/practice/families/tron/contracts.ts';
import { hexOf, Revert, word } from '../../../src/practice/families/tron/encoding.ts';
import { EVM_RECIPIENT } from '../../support/simulated.ts';
import { FRESH, failing, start, TRX } from './tron-rig.ts';

describe('encodings', () => {
  test.each([
    ['burn', 'c604b0b8', [128n, 7n, 56n], 0n],
    ['underlying', '049b4e7e', [128n, 7n, 56n], 0n],
    ['native', '540dd52c', [96n, 56n], 7n],
  ] as const)("the %s call is the router's string form", (call, selector, words, value) => {
    const recipient = `0x${'11'.repeat(20)}`;
    const text = `${word(42n)}3078${'31'.repeat(40)}${'00'.repeat(22)}`;
    expect(
      actionOf({ kind: 'swapOut', call, contract: FRESH, token: FRESH, amount: 7n, recipient, toChain: '56' }),
    ).toEqual({
      contract: FRESH,
      value,
      data: selector + [FRESH, ...words].map(word).join('') + text,
    });
  });

  test('a hex recipient is refused as a paste from another chain', async () => {
    const { family, chain, account } = await start();
    for (const text of [toAbiAddress(account), toNodeHex(account), `0x${toNodeHex(account)}`])
      expect(family.checkAddress(text, chain)).toEqual({
        valid: false,
        reason: expect.stringMatching(/another chain/),
      });
    expect(family.isVoid('T9yD14Nj9j7xAB4dbGeiX9h8unkKHxuWwb')).toBe(true);
  });

  test('raw data with a second contract or an unknown field is not read', async () => {
    const { drafted } = await start();
    const bytes = writeRaw(await drafted());
    expect(readRaw(bytes)).not.toBeNull();
    for (const text of [bytes + bytes, `${bytes}980101`, bytes.slice(0, -4), 'zz', ''])
      expect(readRaw(text)).toBeNull();
  });
});

describe('fees and recipients', () => {
  test('a new address holds nothing, cannot send, and its activation is in the fee and in Max', async () => {
    const { client, account, post, paying, balance, carryOut } = await start();
    expect(await post('/wallet/getaccount', { address: toNodeHex(FRESH) })).toEqual({});
    expect(await balance(FRESH)).toBe(0n);
    await expect(client.sender.prepare(paying({}, FRESH))).rejects.toThrow(/not activated/);
    expect((await client.sender.prepare(paying({ to: FRESH, memo: 'é' }))).networkFee).toBe(2_100_000n);

    const all = (await balance(account)) ?? 0n;
    await expect(client.sender.prepare(paying({ to: FRESH, amount: all - TRX }))).rejects.toMatchObject({
      code: 'insufficientGas',
    });
    const amount = all - (await client.sender.gasReserve(paying()));
    const { inclusion, hash } = await carryOut(paying({ to: FRESH, amount }));
    expect(await post('/walletsolidity/gettransactioninfobyid', { value: hash })).not.toHaveProperty('receipt.result');
    expect([inclusion?.failure, await balance(FRESH)]).toEqual([null, amount]);
  });

  test('Max of a swap-out leaves enough for its energy', async () => {
    const { client, account, asset, swapOut, balance, carryOut } = await start();
    const all = (await balance(account)) ?? 0n;
    const reserve = await client.sender.gasReserve(await swapOut(asset('TRX'), all));
    expect((await carryOut(await swapOut(asset('TRX'), all - reserve))).inclusion?.failure).toBeNull();
  });

  test('a token is not sent without TRX for its energy, unless energy is staked', async () => {
    const { client, tron, account, usdc, paying, carryOut } = await start();
    tron.state.world.balances.set(account, 0n);
    await expect(client.sender.prepare(paying({ token: usdc }))).rejects.toMatchObject({ code: 'insufficientGas' });
    tron.state.stakedEnergy.set(account, 100_000n);
    expect((await carryOut(paying({ token: usdc }))).inclusion?.failure).toBeNull();
  });

  test('tokens to an inactive account are warned of, and plain TRX to a contract is refused', async () => {
    const { client, tron, usdc, paying } = await start();
    const against = (address: string, token: string | null) =>
      client.tokens.objections({ address, token, amount: TRX });
    expect(await against(FRESH, usdc)).toMatchObject([{ code: 'newRecipient', level: 'warning' }]);
    expect(await against(tron.router, usdc)).toMatchObject([{ code: 'badRecipient', level: 'warning' }]);
    expect(await against(usdc, usdc)).toMatchObject([{ level: 'refused' }]);
    expect(await against(tron.router, null)).toMatchObject([{ level: 'refused' }]);
    await expect(client.sender.prepare(paying({ to: tron.router }))).rejects.toMatchObject(failing(/is a contract/));
  });

  test('a swap-out without its approval is refused with the cause', async () => {
    const { client, tron, account, asset } = await start();
    const swapOut = { contract: tron.router, token: asset('USDC').poolToken ?? '', sender: account, amount: TRX };
    const transaction = client.router.build(
      { ...swapOut, call: 'underlying', recipient: EVM_RECIPIENT, toChain: '56' },
      { textRecipient: true, fee: 0n },
    );
    await expect(client.sender.prepare(transaction)).rejects.toMatchObject(failing(/insufficient allowance/));
  });
});

describe('trial runs', () => {
  async function answering(code: string, message: string) {
    const rig = await start();
    const client = await rig.clientSeeing((path, _request, answer) =>
      path.endsWith('triggerconstantcontract') ? { result: { code, message: hexOf(message) } } : answer,
    );
    onTestFinished(client.close);
    return { ...rig, client };
  }
  const thrown = (name: string, words: string) => `class org.tron.core.vm.program.Program$${name} : ${words}`;

  test.each([
    ['CONTRACT_VALIDATE_ERROR', 'this node does not support constant'],
    ['OTHER_ERROR', thrown('OutOfTimeException', "CPU timeout for 'SWAP1' operation executing")],
  ])("%s: the node's own trouble says nothing of the token", async (code, message) => {
    const { client, usdc } = await answering(code, message);
    await expect(client.tokens.describe(usdc)).rejects.toMatchObject({ code: 'chainUnreachable' });
  });

  test("a contract's halt is its own failure, and not the node's", async () => {
    const halt = thrown('IllegalOperationException', 'Invalid operation code: opCode[fe];');
    const { client, usdc, paying } = await answering('OTHER_ERROR', halt);
    await expect(client.sender.prepare(paying({ token: usdc }))).rejects.toMatchObject(failing(/Invalid operation/));
  });
});

describe('status', () => {
  test('OUT_OF_ENERGY is a failure that delivers nothing and burns the fee limit', async () => {
    const { tron, account, usdc, payee, paying, submit, mine, look, balance } = await start();
    const before = (await balance(account)) ?? 0n;
    const sent = await submit(paying({ token: usdc }));
    const feeLimit = tron.state.waiting[0]?.feeLimit ?? 0n;
    tron.deploy('USDC', {
      ...trc20('USDC'),
      'transfer(address,uint256)': ({ run, self, caller, args }) => {
        run.energy += 1_000_000n;
        moveToken(run, self, caller, args.address(0), args.uint(1));
        return '';
      },
    });
    mine();
    const inclusion = { failure: expect.stringContaining('OUT_OF_ENERGY') };
    expect(await look(sent)).toMatchObject({ transaction: { inclusion, deliveries: [] } });
    expect([await balance(account), await balance(payee, usdc)]).toEqual([before - feeLimit, 0n]);
  });

  test('a transfer that returns false or nothing is judged by its log', async () => {
    const { client, tron, usdc, paying, submit, carryOut, mine, look } = await start();
    for (const transferReturns of [word(0n), '']) {
      tron.deploy('USDC', trc20('USDC', { transferReturns }));
      expect(await carryOut(paying({ token: usdc }))).toMatchObject({
        inclusion: { failure: null },
        deliveries: [{ amount: 5n * TRX }],
      });
    }
    const sent = await submit(paying({ token: usdc }));
    tron.deploy('USDC', { 'transfer(address,uint256)': () => word(0n) });
    mine();
    const inclusion = { failure: expect.stringContaining('returned false') };
    expect(await look(sent)).toMatchObject({ transaction: { inclusion, deliveries: [] } });
    await expect(client.sender.prepare(paying({ token: usdc }))).rejects.toMatchObject(failing(/returned false/));
  });

  test("another wallet's transfer is read though its address argument keeps the version byte", async () => {
    const { usdc, payee, paying, carryOut, clientSeeing } = await start();
    const { hash } = await carryOut(paying({ token: usdc }));
    const [plain, versioned] = [`a9059cbb${word(payee)}`, `a9059cbb${toNodeHex(payee).padStart(64, '0')}`];
    const client = await clientSeeing((_path, _request, answer) =>
      JSON.parse(JSON.stringify(answer).replaceAll(plain, versioned)),
    );
    const intents = (await client.reader.mined(hash))?.effects?.intents;
    expect(intents).toContainEqual({ kind: 'given', data: expect.stringContaining(versioned) });
    expect(intents).toContainEqual({ kind: 'payment', to: payee, token: usdc, amount: 5n * TRX, memo: null });
    await client.close();
  });

  test("a swap-out is read from the router's log, and not from the call", async () => {
    const { client, tron, asset, swapOut, submit, mine } = await start();
    const transaction = await swapOut(asset('TRX'), TRX);
    const known = { routers: [tron.router], depositAddresses: [], swapoutTokens: [] };
    async function sendAndRead(beforeBlock = () => {}) {
      const { hash } = await submit(transaction);
      beforeBlock();
      mine();
      const mined = await client.reader.mined(hash);
      return mined && { failure: mined.effects?.failure, swapOuts: await client.router.swapOutsIn(mined, known) };
    }
    const replacing = (method: () => string) => () =>
      void tron.deploy('router', { 'anySwapOutNative(address,string,uint256)': method });
    expect((await sendAndRead())?.swapOuts).toMatchObject([{ call: 'native', amount: TRX, toChain: '31337' }]);
    expect(await sendAndRead(replacing(() => ''))).toEqual({ failure: null, swapOuts: [] });
    const paused = replacing(() => {
      throw new Revert('paused');
    });
    expect(await sendAndRead(paused)).toEqual({ failure: 'paused (REVERT)', swapOuts: [] });
  });

  test('TRX from inside a contract counts, unless it was rejected, a TRC-10 token or a delegation', async () => {
    const { tron, payee, mine, clientSeeing } = await start();
    const hash = tron.pay({ to: payee, token: null, amount: TRX, memo: null });
    mine();
    const client = await clientSeeing((_path, _request, answer) => {
      const [real] = (answer as { internal_transactions?: object[] }).internal_transactions ?? [];
      const others = [
        { rejected: true },
        { note: hexOf('delegateResourceOfEnergy') },
        { callValueInfo: [{ callValue: 9, tokenId: '1002000' }] },
      ];
      return real
        ? { ...answer, internal_transactions: [real, ...others.map((one) => ({ ...real, ...one }))] }
        : answer;
    });
    const deliveries = (await client.reader.mined(hash))?.effects?.deliveries;
    expect(deliveries?.filter(({ token }) => token === null)).toMatchObject([{ recipient: payee, amount: TRX }]);
    await client.close();
  });

  test('only a solid block is final, and two equal payments are two transactions', async () => {
    const { paying, submit, mine, look } = await start();
    const [first, second] = await Promise.all([submit(paying()), submit(paying())]);
    expect(first.hash).not.toBe(second.hash);
    mine(1);
    const fate = await look(second);
    const inclusion = fate.state === 'known' ? fate.transaction.inclusion : null;
    expect(inclusion?.depth).toBe('new');
    mine();
    expect(await look(second)).toMatchObject({
      transaction: { inclusion: { ...inclusion, depth: 'final' }, expiry: second.expiry },
    });
  });

  test('it is dead only by solid time, on a node that has the history', async () => {
    const { tron, post, paying, submit, mine, look, clientSeeing } = await start();
    const sent = await submit(paying());
    const stalled = (await post('/walletsolidity/getblock', {})) as object;
    tron.dropWaiting();
    mine(1000);
    expect(await look(sent)).toMatchObject({ state: 'dead' });
    const isSolid = (path: string) => path === '/walletsolidity/getblock';
    const unsolid = await clientSeeing((path, request, answer) =>
      isSolid(path) && !request.includes('num') ? stalled : answer,
    );
    const pruned = await clientSeeing((path, request, answer) =>
      isSolid(path) && request.includes('num') ? {} : answer,
    );
    const erring = await clientSeeing((path, _request, answer) =>
      path.endsWith('byid') ? { Error: 'closed' } : answer,
    );
    expect([await unsolid.look?.(sent), await pruned.look?.(sent)]).toEqual([
      { state: 'unknown' },
      { state: 'unknown' },
    ]);
    await expect(erring.look?.(sent)).rejects.toMatchObject({ code: 'chainUnreachable' });
    await Promise.all([unsolid, pruned, erring].map((one) => one.close()));
  });
});
