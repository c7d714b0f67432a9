import { describe, expect, onTestFinished, test } from 'vitest';
import { classicAddressToXAddress, decode, encode, hashes, type Transaction, verifySignature } from 'xrpl';
import type { PlainPayment, WalletChannel } from '../../../src/main/families/sender.ts';
import { inOneWord } from '../../../src/main/families/xrp/address.ts';
import { roomIn, tokenOf, toUnits, writeAmount } from '../../../src/main/families/xrp/amounts.ts';
import { decodeIntent } from '../../../src/main/families/xrp/decode.ts';
import { xrp } from '../../../src/main/families/xrp/index.ts';
import { paidTo } from '../../../src/main/providers/plain-payments.ts';
import type { XrpSimulation } from '../../../src/practice/families/xrp/index.ts';
import { FLAGS, PARTIAL_PAYMENT } from '../../../src/practice/families/xrp/rules.ts';
import { parseValue } from '../../../src/practice/families/xrp/values.ts';
import { CATALOGUE } from '../../../src/shared/chains/catalogue.ts';
import { startProxy } from '../../support/proxy.ts';
import { openClient, startSimulated } from '../../support/simulated.ts';
import { oneFaultyOfTwo } from './faulty-node.ts';

const ONE = 1_000_000n;
const NOBODY = 'rGWrZyQqhTp9Xu7G5Pkayo7bXjH4k4QYpf';
const USD = { currency: 'USD', issuer: NOBODY };
const RECIPIENT = `0x${'1'.repeat(40)}`;
const MEMO_DATA = `3078${'31'.repeat(40)}3A3536`;

function must<T>(value: T | null | undefined): T {
  if (value === null || value === undefined) throw new Error('It is missing');
  return value;
}

async function start() {
  const rig = await startSimulated('XRP_TEST');
  const simulation = rig.simulation as XrpSimulation;
  const { client, account } = rig;
  const { state } = simulation.ledger;
  const usdc = must(simulation.assets[1]?.address);
  const payee = simulation.openAccount('payee');
  const root = (address: string) => must(state.accounts.get(address));
  const payment = (change: Partial<PlainPayment> = {}) =>
    client.sender.payment(account, { to: payee, token: null, amount: 5n * ONE, memo: null, ...change });
  const signed = (fields: object) =>
    (simulation.wallet('xrpl_signTransaction', { tx_json: fields, submit: false }) as { tx_json: Transaction }).tx_json;
  return {
    ...rig,
    simulation,
    state,
    usdc,
    payee,
    root,
    payment,
    signed,
    line: (address: string) => must(root(address).lines.get(usdc)),
    prepare: (change: Partial<PlainPayment> = {}) => client.sender.prepare(payment(change)),
    objections: (address: string, token: string | null = null, amount = 5n * ONE) =>
      client.tokens.objections({ address, token, amount }),
    /** A wallet that changes the transaction before it signs. */
    changing:
      (change: object): WalletChannel =>
      ({ params }) =>
        Promise.resolve({ result: { tx_json: signed({ ...(params as { tx_json: object }).tx_json, ...change }) } }),
    post: async (tx: Transaction) => {
      const body = JSON.stringify({ method: 'submit', params: [{ api_version: 2, tx_blob: encode(tx) }] });
      return ((await (await fetch(rig.url, { method: 'POST', body })).json()) as { result: object }).result;
    },
  };
}

describe('spelling', () => {
  const [main, testnet] = [must(CATALOGUE.get('XRP')), must(CATALOGUE.get('XRP_TEST'))];

  test.each([false, 0, 4711, 0xffff_ffff] as const)('an X-address with tag %s, on its own network only', (tag) => {
    const usual = { valid: true, address: tag === false ? NOBODY : `${NOBODY}:${tag}` };
    for (const chain of [main, testnet]) {
      expect(xrp.checkAddress(classicAddressToXAddress(NOBODY, tag, chain.testnet), chain)).toEqual(usual);
      expect(xrp.checkAddress(usual.address, chain)).toEqual(usual);
      expect(inOneWord(usual.address, chain)).toBe(
        tag === false ? NOBODY : classicAddressToXAddress(NOBODY, tag, chain.testnet),
      );
      expect(xrp.checkAddress(classicAddressToXAddress(NOBODY, tag, !chain.testnet), chain).valid).toBe(false);
    }
  });

  test('a tag that is no 32-bit number is refused, and a black hole is known with any tag', () => {
    for (const tag of ['', '01', '-1', '1.5', '4294967296', '1:2', 'abc', '1\n']) {
      expect(xrp.checkAddress(`${NOBODY}:${tag}`, main).valid).toBe(false);
      expect(xrp.memoProblem(tag, main)).toMatch(/destination tag/);
    }
    expect(xrp.checkAddress(`${classicAddressToXAddress(NOBODY, 1, false)}:2`, main).valid).toBe(false);
    expect(xrp.isVoid('rrrrrrrrrrrrrrrrrrrrrhoLvTp:7')).toBe(true);
  });

  test('a currency code has one spelling, and none passes for the coin', () => {
    const spelt = (code: string) => xrp.checkToken(`${code}/${NOBODY}`, main);
    expect(spelt(`${'0'.repeat(24)}555344${'0'.repeat(10)}`)).toEqual({ valid: true, address: `USD/${NOBODY}` });
    expect(spelt('524c555344'.padEnd(40, '0'))).toMatchObject({ address: `${'524C555344'.padEnd(40, '0')}/${NOBODY}` });
    for (const code of ['XRP', 'USDC', '0'.repeat(40), '']) expect(spelt(code).valid).toBe(false);
    const lookAlike = '585250'.padEnd(40, '0');
    expect(tokenOf(`${lookAlike}/${NOBODY}`).symbol).toBe(lookAlike);
  });

  test('decimals are exact, with exponents, and nothing is rounded up', () => {
    const values = ['9999999999.999999', '1000000000000000e-3', '1.5E+2', '1e-7', '-0.0000019', '1e80'];
    expect(values.map((value) => toUnits(value))).toEqual([
      10n ** 16n - 1n,
      10n ** 18n,
      150n * ONE,
      0n,
      -1n,
      10n ** 86n,
    ]);
    expect(roomIn({ limit: '10', balance: '1e-20' })).toBe(10n * ONE - 1n);
    const written = [1n, 100n * ONE, 10n ** 16n + 1n].map((amount) => writeAmount(`USD/${NOBODY}`, amount));
    expect(written).toEqual([{ ...USD, value: '0.000001' }, { ...USD, value: '100' }, null]);
  });
});

describe('sending', () => {
  test("a swap-out's MemoData is the worked example, and the wallet is asked only to sign", async () => {
    const { client, simulation, account, wallet, submit } = await start();
    const swapOut = { call: 'native', contract: simulation.router, token: null, amount: ONE, toChain: '56' } as const;
    const built = client.router.build(
      { ...swapOut, sender: account, recipient: RECIPIENT },
      { textRecipient: true, fee: 0n },
    );
    const asked: unknown[] = [];
    await submit(built, (request) => {
      asked.push(request.params);
      return wallet(request);
    });
    const tx_json = { Destination: simulation.router, Amount: '1000000', Memos: [{ Memo: { MemoData: MEMO_DATA } }] };
    expect(asked).toMatchObject([{ tx_json, autofill: false, submit: false }]);
  });

  test('reserves come from the node, and count what the account owns', async () => {
    const { state, balance, account, prepare } = await start();
    expect(await balance(account)).toBe(10_000n * ONE - 1_200_000n);
    state.reserve = { base: 10n * ONE, perObject: 2n * ONE };
    expect(await balance(account)).toBe(9988n * ONE);
    await expect(prepare({ amount: 9988n * ONE })).rejects.toMatchObject({ code: 'insufficientGas' });
    expect(await balance(NOBODY)).toBe(0n);
  });

  test('bytes that could deliver less, or do more, are not decoded', () => {
    const paying = { Account: NOBODY, Destination: NOBODY, Amount: { ...USD, value: '5' }, Fee: '12', Sequence: 1 };
    const read = (change: object) =>
      decodeIntent(encode({ TransactionType: 'Payment', ...paying, LastLedgerSequence: 9, ...change }), 'payment');
    expect(read({})?.intent).toMatchObject({ amount: 5n * ONE });
    for (const change of [
      { Flags: PARTIAL_PAYMENT },
      { SendMax: '999000000' },
      { DeliverMin: { ...USD, value: '1' } },
      { Paths: [[{ account: NOBODY }]] },
      { TicketSequence: 4 },
      { LastLedgerSequence: undefined },
      { Amount: { ...USD, value: '5.0000001' } },
      { Memos: [{ Memo: { MemoData: MEMO_DATA } }] },
      { TransactionType: 'EscrowCreate' },
    ])
      expect(read(change), JSON.stringify(change)).toBeNull();
  });

  test('a wallet that changes the fee, the tag, the sequence or the expiry sends nothing', async () => {
    const { submit, payment, changing, state } = await start();
    for (const change of [{ Fee: '900000' }, { DestinationTag: 8 }, { Sequence: 2 }, { LastLedgerSequence: 9e8 }])
      await expect(submit(payment({ memo: '7' }), changing(change))).rejects.toMatchObject({ code: 'walletRejected' });
    expect(state.waiting.size).toBe(0);
  });

  test("an extension's bytes are taken, and its own expiry is the one that is kept", async () => {
    const { submit, payment, signed, simulated } = await start();
    const lastLedger = simulated.height() + 20;
    const sent = await submit(payment(), ({ params }) => {
      const tx = signed({ ...(params as { tx_json: object }).tx_json, LastLedgerSequence: lastLedger });
      return Promise.resolve({ result: { tx_blob: encode(tx) } });
    });
    expect(sent.expiry).toMatchObject({ lastLedger });
  });

  test("an issuer's transfer rate is told, and such a token is not sent", async () => {
    const { client, root, simulation, usdc, account, payee, prepare } = await start();
    const received = () => client.tokens.received({ token: usdc, from: account, to: payee, amount: 1002n * ONE });
    expect(await received()).toBe(1002n * ONE);
    root(simulation.issuer).transferRate = 1_002_000_000;
    expect(await received()).toBe(1000n * ONE);
    await expect(prepare({ token: usdc })).rejects.toThrow('takes a fee on transfer');
  });
});

describe('recipients', () => {
  test('one that requires a tag is refused without, and tag 0 is a tag', async () => {
    const { root, payee, objections, prepare, carryOut, payment } = await start();
    root(payee).flags = FLAGS.requireDestTag;
    expect(await objections(payee)).toMatchObject([{ code: 'memoRequired', level: 'refused' }]);
    await expect(prepare()).rejects.toThrow('requires a destination tag');
    await expect(prepare({ to: `${payee}:1`, memo: '2' })).rejects.toThrow('has a destination tag already');
    expect(await objections(`${payee}:0`)).toEqual([]);
    for (const change of [{ to: `${payee}:0` }, { memo: '0' }]) {
      const { deliveries, intents } = await carryOut(payment(change));
      expect(deliveries).toMatchObject([{ recipient: `${payee}:0`, aliases: [payee], memo: '0' }]);
      expect(intents).toContainEqual(expect.objectContaining(change));
    }
  });

  test('a payout with a wrong tag, or none, does not count for a tagged recipient', async () => {
    const { simulation, client, payee, mine } = await start();
    const paid = [`${payee}:7`, `${payee}:8`, payee].map((to) =>
      simulation.pay({ to, token: null, amount: ONE, memo: null }),
    );
    mine();
    const counted = paid.map(async (hash) => paidTo(client, must(await client.reader.mined(hash)), null, `${payee}:7`));
    expect(await Promise.all(counted)).toEqual([ONE, 0n, 0n]);
  });

  test('an unfunded one needs the base reserve, and can hold no token', async () => {
    const { objections, prepare, usdc, carryOut, payment, balance } = await start();
    expect(await objections(NOBODY, null, ONE - 1n)).toMatchObject([{ code: 'belowMinimum', level: 'refused' }]);
    expect(await objections(NOBODY, null, ONE)).toMatchObject([{ code: 'newRecipient', level: 'note' }]);
    expect(await objections(NOBODY, usdc)).toMatchObject([{ code: 'recipientNotReady', level: 'refused' }]);
    await expect(prepare({ to: NOBODY, amount: ONE - 1n })).rejects.toMatchObject({ code: 'simulationFailed' });
    await carryOut(payment({ to: NOBODY }));
    expect(await balance(NOBODY)).toBe(4n * ONE);
  });

  test('deposit authorisation refuses, and a wish for no XRP only warns', async () => {
    const { root, payee, objections, prepare, usdc } = await start();
    root(payee).flags = FLAGS.depositAuth;
    expect(await objections(payee)).toMatchObject([{ level: 'refused' }]);
    await expect(prepare()).rejects.toThrow('authorised');
    root(payee).flags = FLAGS.disallowXrp;
    expect(await objections(payee)).toMatchObject([{ level: 'warning' }]);
    expect(await objections(payee, usdc)).toEqual([]);
  });

  test('a trust line needs room beside its balance', async () => {
    const { line, payee, usdc, objections, bareAccount } = await start();
    const mendable = [{ level: 'refused', remedy: { label: 'Set the trust line', signer: 'recipient' } }];
    expect(await objections(bareAccount, usdc)).toMatchObject(mendable);
    expect((await objections(`${bareAccount}:1`, usdc)).map(({ remedy }) => remedy)).toEqual([undefined]);
    Object.assign(line(payee), { limit: parseValue('100'), balance: parseValue('95') });
    expect(await objections(payee, usdc, 5n * ONE)).toEqual([]);
    expect(await objections(payee, usdc, 5n * ONE + 1n)).toMatchObject(mendable);
  });

  test("a trust line is found behind empty pages, and another issuer's is not taken for it", async () => {
    const { root, account, usdc, state, balance } = await start();
    const { lines } = root(account);
    const codes = ['USD', 'EUR', must(usdc.split('/')[0])];
    const other = { balance: parseValue('7'), limit: parseValue('9') };
    root(account).lines = new Map([...codes.map((code) => [`${code}/${NOBODY}`, other] as const), ...lines]);
    state.pageSize = 1;
    expect(await balance(account, usdc)).toBe(10_000n * ONE);
  });

  test('frozen and unauthorised lines are refused', async () => {
    const { line, root, payee, account, usdc, objections, prepare, simulation } = await start();
    const refusing = (words: string) => [{ level: 'refused', message: expect.stringContaining(words) }];
    line(account).isFrozen = true;
    await expect(prepare({ token: usdc })).rejects.toThrow("frozen this account's USDC");
    expect(await objections(account, usdc)).toMatchObject(refusing('is frozen'));
    root(simulation.issuer).flags |= FLAGS.requireAuth;
    expect(await objections(payee, usdc)).toMatchObject(refusing('has not authorised'));
    line(payee).isAuthorised = true;
    expect(await objections(payee, usdc)).toEqual([]);
    root(simulation.issuer).flags |= FLAGS.globalFreeze;
    expect(await objections(payee, usdc)).toMatchObject(refusing('frozen all'));
  });

  test("the node's simulation catches what the checks do not", async () => {
    const { root, line, payee, usdc, prepare, simulation } = await start();
    root(simulation.issuer).flags |= FLAGS.requireAuth;
    line(payee).isAuthorised = true;
    await expect(prepare({ token: usdc })).rejects.toThrow('tecPATH_DRY');
  });
});

describe('status', () => {
  test('a partial payment counts for what it delivered, as a payment and as a swap-out', async () => {
    const { signed, post, simulation, account, mine, look, usdc } = await start();
    const [currency, issuer] = usdc.split('/');
    const tx = signed({
      TransactionType: 'Payment',
      Account: account,
      Destination: simulation.router,
      Flags: PARTIAL_PAYMENT,
      Amount: { currency, issuer, value: '9000' },
      SendMax: { currency, issuer, value: '0.000002' },
      Memos: [{ Memo: { MemoData: MEMO_DATA } }],
    });
    await post(tx);
    mine();
    const intents = ['payment', 'swapOut'].map((kind) => ({ kind, amount: 2n }));
    expect(await look({ hash: hashes.hashSignedTx(encode(tx)) })).toMatchObject({
      transaction: { intents, deliveries: [{ amount: 2n }] },
    });
  });

  test('success on submitting is provisional, and a tec result is a failure that paid its fee', async () => {
    const { submit, payment, look, root, payee, account, mine, balance } = await start();
    const before = must(await balance(account));
    const sent = await submit(payment());
    for (const sought of [sent, { hash: sent.hash }])
      expect(await look(sought)).toMatchObject({
        transaction: { inclusion: null, deliveries: [], expiry: sent.expiry },
      });
    root(payee).flags = FLAGS.requireDestTag;
    mine();
    expect(await look(sent)).toMatchObject({
      transaction: { inclusion: { failure: 'tecDST_TAG_NEEDED' }, deliveries: [] },
    });
    expect(await balance(account)).toBe(before - 12n);
  });

  test('it is dead only after its last ledger, on a node that has all of its ledgers, even empty ones', async () => {
    const { submit, payment, look, simulation, simulated, state, mine } = await start();
    const sent = await submit(payment());
    const states = async () => [(await look(sent)).state, (await look({ ...sent, hash: undefined })).state];
    simulation.dropWaiting();
    mine(Number(sent.expiry?.lastLedger) - simulated.height());
    expect(await states()).toEqual(['unknown', 'unknown']);
    mine(1);
    expect(await states()).toEqual(['dead', 'dead']);
    state.oldest = simulated.height() - 5;
    expect(await states()).toEqual(['unknown', 'unknown']);
  });

  test('`searched_all` is proof by itself, unless the node lists a transaction that it cannot show', async () => {
    const { url, chain, submit, payment, simulation, mine, account } = await start();
    const dropped = await submit(payment());
    simulation.dropWaiting();
    mine(500);
    const paid = await submit(payment());
    mine(500);
    const proxy = await startProxy(url);
    onTestFinished(() => proxy.close());
    const result = { status: 'error', error: 'txnNotFound', searched_all: true };
    proxy.intercept(({ body }) => (body.includes('"method":"tx"') ? { body: { result } } : undefined));
    const look = must((await openClient(chain, [proxy.url])).look);
    expect(await look({ ...dropped, sender: null })).toMatchObject({ state: 'dead' });
    await expect(look({ ...paid, sender: account })).rejects.toThrow('cannot show');
  });

  test('one on a later page of the history is found, and one beyond the pages that are read is not dead', async () => {
    const { submit, payment, look, simulation, account, state, mine } = await start();
    for (let count = 0; count < 21; count++) simulation.pay({ to: account, token: null, amount: ONE, memo: null });
    const sent = await submit(payment());
    mine(500);
    state.pageSize = 5;
    expect(await look({ ...sent, hash: undefined })).toMatchObject({ transaction: { hash: sent.hash } });
    state.pageSize = 1;
    expect(await look({ ...sent, hash: undefined })).toEqual({ state: 'unknown' });
  });

  test('one that succeeded before the history of the node begins is not dead', async () => {
    const { submit, payment, look, simulated, state, mine } = await start();
    const sent = await submit(payment());
    mine(500);
    state.oldest = simulated.height() - 5;
    expect(await look(sent)).toEqual({ state: 'unknown' });
  });

  test.each([
    ['submit', 'connectionError'],
    ['tx', 'notEnabled'],
  ])('a node that answers %s with %s is passed over', async (method, error) => {
    const { url, chain, wallet, payment, mine } = await start();
    const { urls, hasFailed } = await oneFaultyOfTwo(url, ({ body }) => body.includes(`"method":"${method}"`), {
      body: { result: { status: 'error', error } },
    });
    const { sender, reader } = await openClient(chain, urls);
    const prepared = await sender.prepare(payment(), wallet);
    const hash = await sender.submit(wallet, prepared, () => {});
    mine();
    expect(await reader.mined(hash)).toMatchObject({ success: true });
    expect(hasFailed()).toBe(true);
  });

  test('a busy node, or one that does not tell what was delivered, gives no answer', async () => {
    const { url, chain, carryOut, payment, account } = await start();
    const { hash } = await carryOut(payment());
    const proxy = await startProxy(url);
    onTestFinished(() => proxy.close());
    proxy.intercept(async ({ body }, forward) =>
      body.includes('account_info')
        ? { body: { result: { status: 'error', error: 'tooBusy' } } }
        : { body: (await forward()).body.replace('"delivered_amount":"5000000"', '"delivered_amount":"unavailable"') },
    );
    const [one, other] = [await openClient(chain, [proxy.url]), await openClient(chain, [proxy.url])];
    await expect(one.reader.mined(hash)).rejects.toThrow('malformed');
    await expect(other.tokens.balances(account, [{ address: null }])).rejects.toThrow('tooBusy');
  });
});

test("the simulation signs as the maker's SDK verifies, and refuses a bad signature and a replay", async () => {
  const { signed, post, simulation, payee, mine } = await start();
  for (const Account of simulation.accounts) {
    const tx = signed({ TransactionType: 'Payment', Account, Destination: payee, Amount: '1000' });
    expect(verifySignature(encode(tx))).toBe(true);
    const altered = { ...decode(encode(tx)), Amount: '2000' } as Transaction;
    expect(await post(altered)).toMatchObject({ error: 'invalidTransaction' });
    expect(await post(tx)).toMatchObject({
      engine_result: 'tesSUCCESS',
      tx_json: { hash: hashes.hashSignedTx(encode(tx)) },
    });
    mine();
    expect(await post(tx)).toMatchObject({ engine_result: 'tefPAST_SEQ' });
  }
});
