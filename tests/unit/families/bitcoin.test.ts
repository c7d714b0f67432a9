import { base64, hex } from '@scure/base';
import { describe, expect, test } from 'vitest';
import { decode } from '../../../src/main/families/bitcoin/decode.ts';
import { bitcoin } from '../../../src/main/families/bitcoin/index.ts';
import { networkOf } from '../../../src/main/families/bitcoin/networks.ts';
import { keyOfIntent, readIntent } from '../../../src/main/families/intent.ts';
import type { Chain } from '../../../src/shared/chains/chain.ts';
import { EVM_RECIPIENT, openClient } from '../../support/simulated.ts';
import { BTC, COIN, LTC, RECIPIENT, scriptOf, start } from './bitcoin-rig.ts';
import { oneFaultyOfTwo } from './faulty-node.ts';

describe('encodings', () => {
  test("the router's memo is one direct push after a P2PKH output, and replacement is signalled", async () => {
    const { drafted, swapOut, simulation } = await start();
    const psbt = await drafted(swapOut(RECIPIENT));
    expect(psbt.getOutput(0)).toEqual({ script: scriptOf(simulation.router), amount: COIN });
    expect(psbt.getOutput(1)).toEqual({ script: hex.decode(`6a2d3078${'31'.repeat(40)}3a3536`), amount: 0n });
    expect(psbt.getInput(0).sequence).toBe(0xfffffffd);
  });

  test("a deposit address follows from the recipient and the operator's P2PKH address", () => {
    const derive = (operator: string, recipient: string) => bitcoin.router.deriveDeposit?.(BTC, operator, recipient);
    expect(derive('147Us9aEq2PvBC5wobBJw1yEpQEbPKzssA', RECIPIENT)).toBe('32WRbrCgmTydTmqgr2TVHDDBNgN88Mf4pK');
    expect(derive('147Us9aEq2PvBC5wobBJw1yEpQEbPKzssA', 'alice.near')).toBeNull();
    expect(derive('32WRbrCgmTydTmqgr2TVHDDBNgN88Mf4pK', RECIPIENT)).toBeNull();
  });

  test('a swap-out that the router would not read is refused, and a memo may have 80 bytes', async () => {
    const { drafted, swapOut, payee, pay, carryOut, chain } = await start();
    await expect(drafted(swapOut('a'.repeat(73)))).rejects.toThrow('75 bytes');
    await expect(drafted(swapOut(RECIPIENT, payee))).rejects.toThrow('not a P2PKH address');
    const memo = 'é'.repeat(40);
    expect((await carryOut(pay(COIN, { memo }))).deliveries).toMatchObject([{ recipient: payee, memo }]);
    expect(bitcoin.memoProblem(`${memo}!`, chain)).toBe('it is longer than 80 bytes');
  });

  test('addresses at which funds would be lost are named', () => {
    const reason = (text: string, chain: Chain) => Object.values(bitcoin.checkAddress(text, chain))[1];
    expect(reason('39qsCUuUsPF5vNDYMtwf9ddsZ9Gcy8X7kt', LTC)).toContain("Litecoin's old form");
    expect(reason(`ltcmweb1${'q'.repeat(113)}`, LTC)).toContain('MWEB');
    expect(reason('bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4', LTC)).toBe('it is an address of Bitcoin');
    expect(reason('bc1zw508d6qejxtdg4y5r3zarvaryvaxxpcs', BTC)).toContain('would be lost');
    expect(bitcoin.isVoid('1111111111111111111114oLvT2')).toBe(true);
  });

  test('a further output, or a memo that burns coins, is not the reviewed payment', async () => {
    const { handMade, payee, account, bareAccount, chain } = await start();
    const read = async (...others: [Uint8Array, bigint][]) => {
      const psbt = await handMade([[scriptOf(payee), COIN], ...others]);
      return decode(base64.encode(psbt.toPSBT()), 'payment', networkOf(chain));
    };
    expect(await read([scriptOf(account), COIN])).toMatchObject({ sender: account, intent: { to: payee } });
    expect(await read([scriptOf(bareAccount), COIN])).toBeNull();
    expect(await read([hex.decode('6a0141'), 1n])).toBeNull();
  });
});

describe('coins', () => {
  test("the balance is what is unspent, with the account's own waiting change but no stranger's", async () => {
    const { simulation, account, balance, submit, pay, client, mine } = await start();
    const { networkFee } = await client.sender.prepare(pay(COIN));
    await submit(pay(COIN));
    simulation.pay({ to: account, token: null, amount: 7n * COIN, memo: null });
    expect(await balance(account)).toBe(4999n * COIN - networkFee);
    await expect(submit(pay(COIN))).rejects.toThrow('not in a block yet');
    mine(1);
    expect(await balance(account)).toBe(5006n * COIN - networkFee);
  });

  test('Max sweeps every coin but those that may carry an inscription, even if the rate creeps up', async () => {
    const { simulation, account, balance, pay, client, fund, carryOut, get, payee } = await start();
    fund(account, 546n, 10_000n, 10_001n, COIN);
    const spendable = 5001n * COIN + 10_001n;
    expect(await balance(account)).toBe(spendable);
    await expect(client.sender.prepare(pay(spendable))).rejects.toThrow('Only this one address of the wallet counts');
    const most = spendable - (await client.sender.gasReserve(pay(COIN)));
    simulation.setFeeRate(6);
    await carryOut(pay(most));
    expect(JSON.parse(await get(`/address/${account}/utxo`))).toMatchObject([{ value: 546 }, { value: 10_000 }]);
    expect(await balance(payee)).toBe(most);
  });

  test('the smallest coin that is enough is taken, and change that would be dust goes to the fee', async () => {
    const { account, pay, fund, drafted } = await start();
    fund(account, 20_000n, 50_000n, COIN);
    const [withChange, withoutChange] = await Promise.all([drafted(pay(30_000n)), drafted(pay(49_200n))]);
    expect([withChange.fee, withChange.getOutput(1).amount]).toEqual([720n, 19_280n]);
    expect([withoutChange.fee, withoutChange.outputsLength]).toEqual([800n, 1]);
  });

  test.each([
    ['BTC_TEST', 1n],
    ['LTC_TEST', 10n],
  ])('on %s dust is refused by the kind of address', async (id, factor) => {
    const { simulation, client, pay, payee, carryOut } = await start(id);
    const { legacy, nested, taproot } = simulation.others;
    for (const [to, limit] of Object.entries({ [legacy]: 546n, [nested]: 540n, [payee]: 294n, [taproot]: 330n })) {
      const amount = limit * factor - 1n;
      expect(await client.tokens.objections({ address: to, token: null, amount })).toMatchObject([
        { code: 'belowMinimum', level: 'refused' },
      ]);
      await expect(client.sender.prepare(pay(amount, { to }))).rejects.toThrow('relays no payment of under');
      expect(() => simulation.pay({ to, token: null, amount, memo: null })).toThrow('dust');
      expect((await carryOut(pay(amount + 1n, { to }))).deliveries).toHaveLength(1);
    }
  });

  test("an absurd fee rate is not paid, and a server's own estimate is used where it has no other", async () => {
    const { simulation, client, pay, behind } = await start();
    simulation.setFeeRate(501);
    await expect(client.sender.prepare(pay(COIN))).rejects.toThrow('pays at most 500');
    const other = await behind(({ path }) => {
      if (path === '/fee-estimates') return { status: 404, body: '' };
      return path === '/v1/fees/recommended' ? { body: { halfHourFee: 2 } } : undefined;
    });
    expect((await other.sender.prepare(pay(COIN))).networkFee).toBe(288n);
  });

  test("a server that has lost its node is passed over, as its 400 is not the node's refusal", async () => {
    const { url, chain, wallet, pay, look } = await start();
    const lost = { status: 400, body: 'Connection error: disconnected from daemon' };
    const { urls, hasFailed } = await oneFaultyOfTwo(url, ({ method }) => method === 'POST', lost);
    const { sender } = await openClient(chain, urls);
    const hash = await sender.submit(wallet, await sender.prepare(pay(COIN), wallet), () => {});
    expect(await look({ hash })).toMatchObject({ state: 'known' });
    expect(hasFailed()).toBe(true);
  });

  test('a node that understates a legacy coin cannot turn the rest into fee', async () => {
    const { simulation, pay, fund, behind } = await start();
    fund(simulation.others.legacy, 9n * COIN);
    const lied = await behind(async ({ path }, forward) =>
      path.endsWith('/utxo') ? { body: (await forward()).body.replace('900000000', '200000000') } : undefined,
    );
    await expect(lied.sender.prepare(pay(COIN, { from: simulation.others.legacy }))).rejects.toThrow(
      'does not bear out',
    );
  });
});

describe('status', () => {
  test('depth counts blocks, and a block that is undone takes the payment back', async () => {
    const { simulation, submit, pay, look, mine } = await start();
    const sent = await submit(pay(COIN));
    const seen = async () => {
      const fate = await look(sent);
      return fate.state === 'known' ? fate.transaction : null;
    };
    mine(1);
    const first = (await seen())?.inclusion;
    mine(1);
    expect([first?.depth, (await seen())?.inclusion]).toEqual(['new', { ...first, depth: 'confirmed' }]);
    simulation.undoBlock();
    expect(await seen()).toMatchObject({ inclusion: null, deliveries: [] });
    mine(6);
    expect((await seen())?.inclusion?.depth).toBe('final');
    expect((await seen())?.inclusion?.blockHash).not.toBe(first?.blockHash);
  });

  test('a fee bump is found by the inputs, even where the server still shows the old transaction', async () => {
    const { simulation, submit, swapOut, look, mine, get, behind } = await start();
    const transaction = swapOut(EVM_RECIPIENT);
    const sent = await submit(transaction);
    expect(await look({ hash: sent.hash })).toMatchObject({ transaction: { expiry: sent.expiry } });
    const cached = await get(`/tx/${sent.hash}`);
    const hash = simulation.bumpFee(sent.hash, 1000n);
    expect(await look(sent)).toMatchObject({ transaction: { hash, inclusion: null } });
    mine();
    const stale = await behind(({ path }) => (path === `/tx/${sent.hash}` ? { body: cached } : undefined));
    const fate = await stale.look?.({ ...sent, expiry: null });
    expect(fate).toMatchObject({ transaction: { hash, inclusion: { depth: 'final' } } });
    const intents = fate?.state === 'known' ? fate.transaction.intents : [];
    expect(intents.map(keyOfIntent)).toContain(keyOfIntent(readIntent(transaction.data)));
  });

  test("the coins that were planned prove nothing against a wallet's own transaction", async () => {
    const { client, pay, carryOut, look, account } = await start();
    const { sought } = await client.sender.prepare(pay(COIN));
    await carryOut(pay(2n * COIN));
    expect(await look({ sender: account, expiry: sought?.expiry ?? null })).toEqual({ state: 'unknown' });
  });

  test("the sender's change is no delivery, so it cannot pass for a refund", async () => {
    const { pay, carryOut, payee } = await start();
    expect((await carryOut(pay(COIN))).deliveries.map(({ recipient }) => recipient)).toEqual([payee]);
  });
});
