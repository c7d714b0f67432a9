import { base64, hex } from '@scure/base';
import { RawTx, Transaction } from '@scure/btc-signer';
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { Unsigned, WalletChannel } from '../../../src/main/families/sender.ts';
import type { BitcoinSimulation } from '../../../src/practice/families/bitcoin/index.ts';
import { bitcoin as link, type UniSat, type Xverse } from '../../../src/renderer/link/families/bitcoin.ts';
import { BTC, COIN, parse, RECIPIENT, scriptOf, start } from './bitcoin-rig.ts';

const without =
  (wallet: WalletChannel, ...methods: string[]): WalletChannel =>
  async (request) =>
    methods.includes(request.method) ? { error: { code: 4200, message: 'Unsupported' } } : wallet(request);

describe('wallets', () => {
  test.each(['taproot', 'nested', 'legacy'] as const)('a %s address sends several coins at the rate', async (kind) => {
    const { simulation, pay, fund, carryOut, get } = await start();
    const from = simulation.others[kind];
    fund(from, COIN, COIN);
    const { hash, sender } = await carryOut(pay(COIN + 5n, { from, memo: 'kept' }));
    const { fee, weight, vin } = JSON.parse(await get(`/tx/${hash}`));
    expect([sender, vin.length, Math.floor((4 * fee) / weight)]).toEqual([from, 2, 5]);
  });

  test('a wallet that cannot sign a PSBT sends a plain payment, and never one whose memo it might drop', async () => {
    const { simulation, wallet, submit, pay, swapOut, fund, mine, balance, payee } = await start();
    const from = simulation.others.taproot;
    fund(from, 2n * COIN);
    await expect(submit(swapOut(RECIPIENT), without(wallet, 'signPsbt'))).rejects.toThrow('memo could be lost');
    await submit(pay(COIN), without(wallet, 'signPsbt'));
    await submit(pay(COIN, { from }), without(wallet, 'getAccountAddresses'));
    mine(1);
    expect([await balance(payee), await balance(from)]).toEqual([2n * COIN, COIN - 1750n]);
  });

  test('a wallet that lists bare addresses has given no key, and sends by itself', async () => {
    const { simulation, wallet, submit, pay, fund, mine, balance, payee } = await start();
    const from = simulation.others.taproot;
    fund(from, 2n * COIN);
    await submit(pay(COIN, { from }), async (request) =>
      request.method === 'getAccountAddresses' ? { result: [from] } : wallet(request),
    );
    mine(1);
    expect(await balance(payee)).toBe(COIN);
  });

  test('a signature that leaves the outputs open is not broadcast', async () => {
    const { wallet, submit, pay } = await start();
    const careless: WalletChannel = async (request) => {
      const { result } = (await wallet(request)) as { result: { psbt: string } };
      const psbt = parse(result.psbt);
      psbt.finalize();
      const [signature = new Uint8Array()] = psbt.getInput(0).finalScriptWitness ?? [];
      const open = hex.encode(psbt.toPSBT()).replace(hex.encode(signature), hex.encode(signature.with(-1, 2)));
      return { result: { psbt: base64.encode(hex.decode(open)) } };
    };
    await expect(submit(pay(COIN), careless)).rejects.toThrow('did not sign the whole transaction');
  });
});

describe("a provider's PSBT", () => {
  async function startGiven() {
    const rig = await start();
    const outputs = (fee: bigint): [Uint8Array, bigint][] => [
      [scriptOf(rig.payee), COIN],
      [hex.decode('6a03ff00ff'), 0n],
      [scriptOf(rig.account), 4998n * COIN - fee],
      [scriptOf(rig.bareAccount), COIN],
    ];
    const given = (psbt: Transaction) => rig.client.sender.given?.(rig.account, hex.encode(psbt.toPSBT())) as Unsigned;
    return { ...rig, outputs, given };
  }

  test('is told by whom it pays, and sent as it is, once', async () => {
    const { client, handMade, outputs, given, payee, bareAccount, carryOut } = await startGiven();
    const psbt = await handMade(outputs(2000n));
    expect(await client.sender.outflow?.(given(psbt))).toEqual({
      spent: [{ token: null, amount: 2n * COIN }],
      contracts: [],
      payees: [payee, bareAccount],
      calldata: null,
    });
    expect((await client.sender.prepare(given(psbt))).networkFee).toBe(2000n);
    expect((await carryOut(given(psbt))).hash).toBe(psbt.id);
    await expect(client.sender.prepare(given(psbt))).rejects.toThrow('is spent');
  });

  test("is refused with an absurd fee, burnt coins, another's coin or a small one", async () => {
    const { client, handMade, outputs, given, fund, account, payee } = await startGiven();
    const refusal = (psbt: Transaction) => expect(client.sender.prepare(given(psbt))).rejects;
    await refusal(await handMade(outputs(COIN))).toThrow('far above');
    await refusal(await handMade(outputs(0n))).toThrow('too low');
    await refusal(await handMade([...outputs(2500n), [hex.decode('6a0141'), 500n]])).toThrow('has no address');
    for (const txid of [...fund(payee, COIN), ...fund(account, 10_000n)])
      await refusal(await handMade([[scriptOf(payee), 9000n]], { txid })).toThrow("not the sender's");
    expect(await client.sender.outflow?.(client.sender.given?.(account, 'beef') as Unsigned)).toBeNull();
  });
});

describe('the simulated node', () => {
  test('refuses a bad signature, a low fee, a long memo, a replay and a double spend', async () => {
    const { handMade, signedRaw, post, payee, mine } = await start();
    const paying = async (fee: bigint, ...more: [Uint8Array, bigint][]) =>
      signedRaw(await handMade([[scriptOf(payee), 5000n * COIN - fee], ...more]));
    const [good, rival] = [await paying(1000n), await paying(9000n)];
    const altered = RawTx.encode({ ...RawTx.decode(hex.decode(good)), lockTime: 1 });
    expect(await post(hex.encode(altered))).toContain('script-verify-flag-failed');
    expect(await post(good.slice(0, -2))).toContain('TX decode failed');
    expect(await post(await paying(100n))).toContain('min relay fee not met');
    expect(await post(await paying(1000n, [hex.decode(`6a4c51${'41'.repeat(81)}`), 0n]))).toContain('scriptpubkey');
    expect(await post(good)).toMatch(/^[0-9a-f]{64}$/);
    mine(1);
    expect(await post(good)).toContain('"code":-27');
    expect(await post(rival)).toContain('missingorspent');
  });

  test('replaces only what signals it, for enough more, and not on Litecoin', async () => {
    const { simulation, handMade, signedRaw, post, account, submit, pay } = await start();
    const final = await handMade([[scriptOf(account), 4999n * COIN]], { sequence: 0xffffffff });
    await post(signedRaw(final));
    expect(() => simulation.bumpFee(final.id, 1000n)).toThrow('txn-mempool-conflict');
    simulation.dropWaiting();
    const { hash } = await submit(pay(COIN));
    expect(() => simulation.bumpFee(hash, 100n)).toThrow('insufficient fee');

    const litecoin = await start('LTC_TEST');
    const sent = await litecoin.submit(litecoin.pay(COIN));
    expect(() => litecoin.simulation.bumpFee(sent.hash, 1000n)).toThrow('txn-mempool-conflict');
  });
});

describe('the link page', () => {
  afterEach(() => vi.unstubAllGlobals());

  function extensions(simulation: BitcoinSimulation, selected: { address: string; isTestnet: boolean }) {
    const key = () =>
      (simulation.wallet('getAccountAddresses', { account: selected.address }) as [{ publicKey: string }])[0];
    const sign = (psbt: string, signInputs: unknown) =>
      simulation.wallet('signPsbt', { psbt, signInputs }) as { psbt: string };
    const unisat: UniSat = {
      requestAccounts: async () => [selected.address],
      getAccounts: async () => [selected.address],
      getChain: async () => ({ enum: selected.isTestnet ? 'BITCOIN_TESTNET' : 'BITCOIN_SIGNET' }),
      getPublicKey: async () => key().publicKey,
      async signPsbt(psbtHex, { autoFinalized, toSignInputs }) {
        const psbt = parse(sign(base64.encode(hex.decode(psbtHex)), toSignInputs).psbt);
        if (autoFinalized) psbt.finalize();
        return hex.encode(psbt.toPSBT());
      },
    };
    const xverse: Xverse = {
      async request(method, params) {
        const addresses = [
          { address: simulation.others.taproot, publicKey: '', purpose: 'ordinals' },
          { ...key(), purpose: 'payment' },
        ];
        const network = { bitcoin: { name: selected.isTestnet ? 'Testnet' : 'Signet' } };
        if (method !== 'signPsbt') return { result: { addresses, network } };
        const { psbt, signInputs } = params as { psbt: string; signInputs: Record<string, number[]> };
        const inputs = Object.entries(signInputs).flatMap(([address, all]) => all.map((index) => ({ address, index })));
        return { result: sign(psbt, inputs) };
      },
    };
    return { unisat, XverseProviders: { BitcoinProvider: xverse } };
  }

  test.each([
    ['UniSat', 'taproot'],
    ['UniSat', 'legacy'],
    ['UniSat', 'nested'],
    ['Xverse', 'nested'],
  ] as const)('%s signs for a %s address, on the reviewed account and network only', async (name, kind) => {
    const { simulation, chain, fund, submit, pay, mine, balance, payee, account } = await start();
    const from = simulation.others[kind];
    const selected = { address: from, isTestnet: true };
    fund(from, 2n * COIN);
    vi.stubGlobal('window', extensions(simulation, selected));
    const extension = (await link.discover()).find((one) => one.name === name);
    expect(await extension?.connect([chain])).toEqual([{ chain: chain.id, address: from }]);
    await submit(pay(COIN, { from }), async ({ method, params }) => ({
      result: await extension?.request(chain, method, params),
    }));
    mine(1);
    expect(await balance(payee)).toBe(COIN);

    await expect(extension?.request(chain, 'signPsbt', { account })).rejects.toThrow('switch wallets');
    selected.isTestnet = false;
    await expect(extension?.request(chain, 'signPsbt', { account: from })).rejects.toThrow("wallet's network");
  });

  test("none is found without an extension, and Xverse's refusal is a rejection", async () => {
    vi.stubGlobal('window', {});
    expect(await link.discover()).toEqual([]);
    const BitcoinProvider: Xverse = { request: async () => ({ error: { code: -32000, message: 'User rejected' } }) };
    vi.stubGlobal('window', { XverseProviders: { BitcoinProvider } });
    await expect((await link.discover())[0]?.connect([BTC])).rejects.toMatchObject({ code: 4001 });
  });
});
