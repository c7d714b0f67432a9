import { Memo, Operation, StrKey } from '@stellar/stellar-sdk/base';
import { describe, expect, test } from 'vitest';
import { decode } from '../../../src/main/families/stellar/envelope.ts';
import { readHashMemo, writeHashMemo } from '../../../src/main/families/stellar/memo.ts';
import { paidTo } from '../../../src/main/providers/plain-payments.ts';
import { coins, feeBump, keysOf, muxed, NOBODY, present, startStellar, XLM } from './stellar-rig.ts';

describe('encodings', () => {
  test.each([
    [`0x${'11'.repeat(20)}`, '56', `14${'11'.repeat(20)}${'00'.repeat(10)}38`],
    [
      '0xC5107334A3Ae117E3DaD3570b419618C905Aa5eC',
      '5777',
      '14c5107334a3ae117e3dad3570b419618c905aa5ec0000000000000000001691',
    ],
  ])("the router's memo for %s", (recipient, toChain, bytes) => {
    expect(writeHashMemo({ recipient, toChain }).toString('hex')).toBe(bytes);
    expect(readHashMemo(Buffer.from(bytes, 'hex'))).toEqual({ recipient: recipient.toLowerCase(), toChain });
  });

  test.each([
    ['alice.near', '56', 'only a hex recipient'],
    ['0x123', '56', 'only a hex recipient'],
    [`0x${'11'.repeat(32)}`, '56', 'up to 30 bytes'],
    [`0x${'11'.repeat(30)}`, '256', 'no room'],
  ])('%s on chain %s is refused, not cut to fit', (recipient, toChain, cause) => {
    expect(() => writeHashMemo({ recipient, toChain })).toThrow(cause);
  });

  test('tokens have one spelling, and secrets and contracts are no addresses', async () => {
    const { family, chain, usdc, client } = await startStellar();
    for (const mark of '/:-')
      expect(family.checkToken(usdc.replace('/', mark), chain)).toEqual({ valid: true, address: usdc });
    expect(family.checkToken(`USDC/${muxed(NOBODY, '1')}`, chain).valid).toBe(false);
    expect(await client.tokens.describe(`USDC/${NOBODY}`)).toBeNull();
    for (const text of [keysOf('nobody').secret(), StrKey.encodeContract(new Uint8Array(32))])
      expect(family.checkAddress(text, chain).valid).toBe(false);
    expect(family.isVoid(muxed(StrKey.encodeEd25519PublicKey(new Uint8Array(32)), '5'))).toBe(true);
  });

  test("a deposit's memo is sent as the text that it is, and is read from an id too", async () => {
    const { client, state, paying, payee, carryOut, include, build } = await startStellar();
    for (const value of ['4711', '007']) {
      await carryOut(paying(payee, XLM, null, value));
      expect(state.included.at(-1)?.memo).toEqual({ type: 'text', value });
    }
    await expect(client.sender.prepare(paying(payee, XLM, null, 'é'.repeat(15)))).rejects.toThrow('28 bytes');
    const mined = await include(build([coins(payee)], Memo.id('4711')));
    expect(await paidTo(client, mined, null, payee, '4711')).toBe(XLM);
    expect(await paidTo(client, mined, null, payee, '4712')).toBe(0n);
  });

  test('bytes that do anything more are not decoded', async () => {
    const { chain, build, payee, usdcAsset } = await startStellar();
    const plain = build([coins(payee)]);
    expect(decode(plain.toXdr(), chain, 'payment')?.intent).toMatchObject({ to: payee, amount: XLM });
    const others = [
      build([coins(payee), Operation.setOptions({ signer: { ed25519PublicKey: NOBODY, weight: 1 } })]),
      build([Operation.payment({ destination: payee, asset: usdcAsset, amount: '1', source: NOBODY })]),
      build([Operation.accountMerge({ destination: payee })]),
      build([coins(payee)], Memo.id('1')),
      feeBump(keysOf('ready'), plain),
    ];
    for (const other of others) expect(decode(other.toXdr(), chain, 'payment')).toBeNull();

    const negative = Buffer.from(plain.toXdr(), 'base64');
    negative.writeBigInt64BE(-XLM, negative.lastIndexOf(XLM.toString(16).padStart(16, '0'), undefined, 'hex'));
    expect(decode(negative.toString('base64'), chain, 'payment')).toBeNull();
  });
});

describe('balances and recipients', () => {
  test("reserves at the ledger's rate, sponsorships and offers cannot be spent", async () => {
    const { state, held, line, account, usdc, balance, client, paying, payee } = await startStellar();
    state.baseReserve = 2n * XLM;
    Object.assign(held(account), { sponsoring: 4, sponsored: 1 });
    held(account).coin.selling = 100n * XLM;
    line(account).selling = 9000n * XLM;
    expect(await balance(account)).toBe(9888n * XLM);
    expect(await balance(account, usdc)).toBe(1000n * XLM);
    await expect(client.sender.prepare(paying(payee, 9888n * XLM))).rejects.toMatchObject({ code: 'insufficientGas' });
    await expect(client.sender.prepare(paying(payee, 1001n * XLM, usdc))).rejects.toThrow('only 1,000 USDC');
  });

  test('a trust line needs room beyond its balance and its offers, and setting it again makes room', async () => {
    const { line, account, usdc, objections, client, carryOut } = await startStellar();
    Object.assign(line(account), { limit: 10_100n * XLM, buying: 60n * XLM });
    expect(await objections(account, 40n * XLM, usdc)).toEqual([]);
    expect(await objections(account, 40n * XLM + 1n, usdc)).toMatchObject([
      { level: 'refused', remedy: { label: 'Set the trust line', signer: 'recipient' } },
    ]);
    await carryOut(present(client.sender.setup?.(account, account, usdc)));
    expect(await objections(account, 5000n * XLM, usdc)).toEqual([]);
  });

  test('a missing or unauthorised trust line, and the issuer, are refused', async () => {
    const { held, bareAccount, usdc, objections, client, carryOut, paying } = await startStellar();
    const issuer = keysOf('issuer').publicKey();
    await expect(client.sender.prepare(paying(bareAccount, XLM, usdc))).rejects.toThrow('no trust line');
    held(issuer).requiresAuthorisation = true;
    await carryOut(present(client.sender.setup?.(bareAccount, bareAccount, usdc)));
    expect(await objections(bareAccount, XLM, usdc)).toEqual([
      { code: 'recipientNotReady', level: 'refused', message: expect.stringContaining('not authorised') },
    ]);
    expect(await objections(issuer, XLM, usdc)).toMatchObject([{ code: 'badRecipient', level: 'refused' }]);
  });

  test('an account that requires a memo is paid only with one, or at a muxed address', async () => {
    const { held, payee, objections, client, paying, carryOut } = await startStellar();
    held(payee).data['config.memo_required'] = '1';
    expect(await objections(payee)).toEqual([
      { code: 'memoRequired', level: 'refused', message: expect.stringContaining('muxed') },
    ]);
    expect(await objections(muxed(payee, '0'))).toEqual([]);
    await expect(client.sender.prepare(paying(payee))).rejects.toThrow('requires a memo');
    for (const payment of [paying(payee, XLM, null, 'me'), paying(muxed(payee, '0'))])
      expect((await carryOut(payment)).inclusion?.failure).toBeNull();
  });

  test('an unfunded account is created with the minimum, and that is a delivery', async () => {
    const { objections, usdc, client, paying, carryOut, held } = await startStellar();
    expect(await objections(NOBODY, XLM - 1n)).toMatchObject([{ code: 'belowMinimum', level: 'refused' }]);
    expect(await objections(NOBODY)).toMatchObject([{ code: 'newRecipient', level: 'warning' }]);
    for (const payment of [paying(NOBODY, XLM - 1n), paying(NOBODY, XLM, usdc), paying(muxed(NOBODY, '1'))])
      await expect(client.sender.prepare(payment)).rejects.toThrow('does not exist');
    expect((await carryOut(paying(NOBODY))).deliveries).toMatchObject([
      { recipient: NOBODY, token: null, amount: XLM },
    ]);
    expect(held(NOBODY).coin.balance).toBe(XLM);
  });
});
