import { Asset, Networks, Operation, Transaction, xdr } from '@stellar/stellar-sdk/base';
import { describe, expect, test } from 'vitest';
import type { WalletChannel } from '../../../src/main/families/sender.ts';
import { hashOf } from '../../../src/main/families/stellar/envelope.ts';
import { causeIn } from '../../../src/main/families/stellar/result.ts';
import { paidTo } from '../../../src/main/providers/plain-payments.ts';
import { behindProxy, coins, feeBump, keysOf, muxed, NOBODY, present, startStellar, XLM } from './stellar-rig.ts';

describe('deliveries', () => {
  test('only a payment to its own id counts for a muxed recipient', async () => {
    const { client, payee, include, build } = await startStellar();
    const mined = await include(
      build([coins(payee, '1'), coins(muxed(payee, '8'), '2'), coins(muxed(payee, '7'), '4')]),
    );
    expect(await paidTo(client, mined, null, muxed(payee, '7'))).toBe(4n * XLM);
    expect(await paidTo(client, mined, null, muxed(payee, '0'))).toBe(0n);
    expect(await paidTo(client, mined, null, payee)).toBe(7n * XLM);
  });

  test('a path payment counts by what arrived, not by its bound or by what was spent', async () => {
    const { client, payee, include, build, usdc, usdcAsset } = await startStellar();
    const way = { destination: payee, sendAsset: Asset.native(), destAsset: usdcAsset };
    const send = Operation.pathPaymentStrictSend({ ...way, sendAmount: '5', destMin: '1' });
    const receive = Operation.pathPaymentStrictReceive({ ...way, sendMax: '90', destAmount: '3' });
    const mined = await include(build([send, receive]));
    expect(await paidTo(client, mined, usdc, payee)).toBe(8n * XLM);
    expect(await paidTo(client, mined, null, payee)).toBe(0n);
  });

  test("a contract's transfer of an asset is a delivery", async () => {
    const rig = await startStellar();
    const { hash } = await rig.carryOut(rig.paying(rig.payee));
    const change = {
      type: 'transfer',
      asset_type: 'native',
      to: rig.payee,
      amount: '2.5000000',
      destination_muxed_id: '7',
    };
    const records = [{ type: 'invoke_host_function', asset_balance_changes: [{ type: 'burn' }, change] }];
    const client = await behindProxy(rig, ({ path }) =>
      path.includes('/operations') ? { body: { _embedded: { records } } } : undefined,
    );
    expect(await paidTo(client, present(await client.reader.mined(hash)), null, muxed(rig.payee, '7'))).toBe(
      25_000_000n,
    );
  });

  test('a failed transaction delivers nothing and names its cause, also inside a fee bump', async () => {
    const { include, build } = await startStellar();
    const failed = { success: false, effects: { failure: 'op_no_destination', deliveries: [] } };
    expect(await include(build([coins(NOBODY)]))).toMatchObject(failed);
    expect(await include(feeBump(keysOf('bare'), build([coins(NOBODY)])))).toMatchObject(failed);
  });
});

describe('sending and following', () => {
  test('a 504 is no failure, and neither is a node that has it in a ledger already', async () => {
    const rig = await startStellar();
    const older = await behindProxy(rig, ({ path }) =>
      path === '/transactions_async' ? { status: 404, body: {} } : undefined,
    );
    const late = await behindProxy(rig, async ({ method }, forward) => {
      if (method === 'POST') await forward().then(() => rig.mine(1));
      return undefined;
    });
    for (const { sender } of [older, late]) {
      const hash = await sender.submit(rig.wallet, await sender.prepare(rig.paying(rig.payee)), () => {});
      rig.mine(1);
      expect(await rig.client.reader.mined(hash)).toMatchObject({ success: true });
    }
  });

  test.each(['hash', 'status'])('a wallet that only sends by itself, and answers a %s, is followed', async (form) => {
    const { wallet, submit, paying, payee, mine, simulated } = await startStellar();
    const sendsOnly: WalletChannel = async (request) => {
      if (request.method === 'stellar_signXDR') return { error: { code: 5101, message: 'Unsupported' } };
      const answer = await wallet(request);
      return form === 'hash' ? answer : { result: { status: 'pending' } };
    };
    const { hash } = await submit(paying(payee), sendsOnly);
    mine(1);
    expect(simulated.entry(hash)?.success).toBe(true);
  });

  test('it is dead only after its time limit, and on a node that has the history', async () => {
    const { submit, paying, payee, simulation, simulated, state, mine, look } = await startStellar();
    const sent = await submit(paying(payee));
    simulation.dropWaiting();
    mine(300);
    expect(await look(sent)).toEqual({ state: 'unknown' });
    mine(60);
    expect(await look(sent)).toEqual({ state: 'dead', reason: 'its time limit has passed' });
    state.elder = simulated.height() - 10;
    expect(await look(sent)).toEqual({ state: 'unknown' });
  });

  test('one that went through is not dead on a node with a gap in its history', async () => {
    const { submit, paying, payee, state, mine, look } = await startStellar();
    const sent = await submit(paying(payee));
    mine(1000);
    state.included = [];
    expect(await look(sent)).toEqual({ state: 'unknown' });
  });

  test('whichever transaction used its sequence number is found, even a failed one', async () => {
    const { submit, paying, payee, simulation, look, include, build } = await startStellar();
    const sent = await submit(paying(payee));
    simulation.dropWaiting();
    const { hash } = await include(build([coins(NOBODY)]));
    expect(await look(sent)).toMatchObject({ state: 'known', transaction: { hash } });
  });

  test("a sponsor's fee bump keeps the transaction's hash and sender", async () => {
    const { wallet, submit, paying, payee, mine, look, account, state } = await startStellar();
    const sponsored: WalletChannel = async (request) => {
      const { result } = (await wallet(request)) as { result: { signedXDR: string } };
      return {
        result: { signedXDR: feeBump(keysOf('bare'), new Transaction(result.signedXDR, Networks.TESTNET)).toXdr() },
      };
    };
    const sent = await submit(paying(payee), sponsored);
    mine(1);
    for (const hash of [sent.hash, present(state.included[0]?.bump).hash])
      expect(await look({ hash })).toMatchObject({
        transaction: { hash, sender: account, deliveries: [{ amount: XLM }] },
      });
  });

  test('the same payment with another fee or time limit is not broadcast', async () => {
    const { submit, paying, payee, build, state } = await startStellar();
    const changing: WalletChannel = async () => ({ result: { signedXDR: build([coins(payee)]).toXdr() } });
    await expect(submit(paying(payee), changing)).rejects.toMatchObject({ code: 'walletRejected' });
    expect(state.waiting).toEqual([]);
  });

  test('the simulation refuses a bad signature and a replay', async () => {
    const { post, build, payee, include } = await startStellar();
    const refusalOf = async (transaction: Transaction) => {
      const result = present((await post(transaction)).error_result_xdr);
      return [causeIn(result), xdr.TransactionResult.fromXdr(result, 'base64').result.type];
    };
    const good = build([coins(payee)]);
    const forged = build([coins(payee, '2')]);
    forged.signatures.splice(0, 1, ...good.signatures);
    expect(await refusalOf(forged)).toEqual(['tx_bad_auth', 'txBadAuth']);
    expect(await include(good)).toMatchObject({ hash: hashOf(good), success: true });
    expect(await refusalOf(good)).toEqual(['tx_bad_seq', 'txBadSeq']);
  });
});
