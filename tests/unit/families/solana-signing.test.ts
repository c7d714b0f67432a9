import {
  AddressLookupTableAccount,
  AddressLookupTableProgram,
  ComputeBudgetProgram,
  SystemProgram,
  VersionedTransaction,
} from '@solana/web3.js';
import { getWallets } from '@wallet-standard/app';
import type { Wallet, WalletAccount } from '@wallet-standard/base';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { WalletChannel } from '../../../src/main/families/sender.ts';
import { SYSTEM } from '../../../src/main/families/solana/address.ts';
import { describeFailure } from '../../../src/main/families/solana/failure.ts';
import { swapOut, u64 } from '../../../src/main/families/solana/instructions.ts';
import { ASSOCIATED_TOKEN, LIGHTHOUSE, TOKEN } from '../../../src/main/families/solana/programs.ts';
import { FINAL_AFTER, LIFETIME } from '../../../src/practice/families/solana/ledger.ts';
import { solana as link } from '../../../src/renderer/link/families/solana.ts';
import { startProxy } from '../../support/proxy.ts';
import { openClient } from '../../support/simulated.ts';
import { base64Of, coins, failing, fresh, key, SOL, type Solana, startSolana, tokenAccount } from './solana-rig.ts';

describe('status', () => {
  test('a version 1 payout is read, and is final only once it is finalized', async () => {
    const { simulation, ledger, account, look, mine } = await startSolana();
    const hash = simulation.pay({ to: account, token: null, amount: 5n, memo: null });
    mine(1);
    expect(ledger.state.included.get(hash)?.message.version).toBe(1);
    expect(await look({ hash })).toMatchObject({
      transaction: { inclusion: { depth: 'confirmed' }, deliveries: [{ amount: 5n }] },
    });
    mine(FINAL_AFTER);
    expect(await look({ hash })).toMatchObject({ transaction: { inclusion: { depth: 'final' } } });
  });

  test('death is by finalized block height, from a node that is in step and has the history', async () => {
    const { simulation, simulated, ledger, chain, url, pay, submit, look, mine } = await startSolana();
    const sent = await submit(pay(fresh(), null, SOL));
    const unnamed = { sender: sent.sender, expiry: sent.expiry };
    simulation.dropWaiting();
    mine(LIFETIME + FINAL_AFTER);
    expect(await look(sent)).toEqual({ state: 'unknown' });
    mine(1);
    for (const sought of [sent, unnamed])
      expect(await look(sought)).toEqual({ state: 'dead', reason: 'its blockhash has expired' });

    const behind = await startProxy(url);
    onTestFinished(() => behind.close());
    const stale = { body: { result: { context: { slot: simulated.height() - LIFETIME }, value: [null] } } };
    behind.intercept(({ calls }) => (calls[0]?.method === 'getSignatureStatuses' ? stale : undefined));
    expect(await (await openClient(chain, [behind.url])).look?.(sent)).toEqual({ state: 'unknown' });
    ledger.state.firstSlot = simulated.height() - 10;
    for (const sought of [sent, unnamed]) expect(await look(sought)).toEqual({ state: 'unknown' });
  });

  test('a null status from a node whose archive has failed is no death', async () => {
    const { simulated, chain, url, pay, submit, mine } = await startSolana();
    const sent = await submit(pay(fresh(), null, SOL));
    mine(2 * LIFETIME);
    const node = await startProxy(url);
    onTestFinished(() => node.close());
    const answers: Record<string, object> = {
      getSignatureStatuses: { result: { context: { slot: simulated.height() }, value: [null] } },
    };
    node.intercept(({ calls }) => {
      const body = answers[calls[0]?.method ?? ''];
      return body && { body };
    });
    const look = async (...urls: string[]) => (await openClient(chain, [node.url, ...urls])).look?.(sent);
    await expect(look()).rejects.toThrow('tells no status');
    answers.getSignaturesForAddress = { error: { code: -32019, message: 'Failed to query long-term storage' } };
    await expect(look()).rejects.toThrow('-32019');
    expect(await look(url)).toMatchObject({ state: 'known', transaction: { hash: sent.hash } });
  });

  test('nothing is drafted on a blockhash that is none', async () => {
    const { chain, url, pay } = await startSolana();
    const node = await startProxy(url);
    onTestFinished(() => node.close());
    node.intercept(async (_request, forward) => {
      const answer = await forward();
      return { ...answer, body: answer.body.replace(/"blockhash":"\w+"/, '"blockhash":"0x"') };
    });
    const { sender } = await openClient(chain, [node.url]);
    await expect(sender.prepare(pay(fresh(), null, SOL))).rejects.toThrow(/malformed.*blockhash/);
  });

  test('two equal payments under one blockhash are two payments', async () => {
    const { pay, submit, mine, balance, ledger } = await startSolana();
    const to = fresh();
    await Promise.all([submit(pay(to, null, SOL)), submit(pay(to, null, SOL))]);
    mine();
    expect(await balance(to)).toBe(2n * SOL - ledger.machine.rentFor(0));
  });

  test('the simulation refuses a bad signature, a replay and an old blockhash', async () => {
    const { account, versioned, signed, post, mine } = await startSolana();
    const [transaction, late] = [versioned([coins(account, fresh(), SOL)]), versioned([coins(account, fresh(), SOL)])];
    expect((await post(base64Of(transaction))).error).toMatchObject({ code: -32003 });
    expect((await post(signed(transaction))).result).toBeTypeOf('string');
    mine();
    expect((await post(signed(transaction))).error).toMatchObject({ code: -32002, data: { err: 'AlreadyProcessed' } });
    mine(LIFETIME);
    expect((await post(signed(late))).error).toMatchObject({ data: { err: 'BlockhashNotFound' } });
  });
});

describe('wallets', () => {
  test('one may set a sane priority fee, and add nothing else', async () => {
    const { account, usdc, pay, submit, editing, instruction, mine, look } = await startSolana();
    const payment = pay(fresh(), usdc, 5n);
    const pricing = (microLamports: number) =>
      editing(({ instructions }) =>
        instructions.splice(1, 1, ComputeBudgetProgram.setComputeUnitPrice({ microLamports })),
      );
    const approval = instruction(TOKEN, [tokenAccount(account, usdc), fresh(), account], [4], u64(1n));
    const adding = [approval, coins(account, fresh(), SOL)].map((extra) =>
      editing(({ instructions }) => instructions.splice(3, 0, extra)),
    );
    const nonce = SystemProgram.nonceAdvance({ noncePubkey: key(fresh()), authorizedPubkey: key(account) });
    const lasting = editing(({ instructions }) => instructions.unshift(nonce));
    for (const wallet of [pricing(4_000_000), lasting, ...adding])
      await expect(submit(payment, wallet)).rejects.toMatchObject({ code: 'walletRejected' });
    const sent = await submit(payment, pricing(3_000_000));
    mine();
    expect(await look(sent)).toMatchObject({ transaction: { inclusion: { failure: null } } });
  });

  test('one may add Lighthouse assertions anywhere, and nothing else of that program', async () => {
    const { account, usdc, pay, submit, editing, instruction, mine, look } = await startSolana();
    const to = fresh();
    const guarding = (tag: number[], program = LIGHTHOUSE) =>
      editing(({ instructions }) => {
        instructions.splice(2, 0, instruction(LIGHTHOUSE, [tokenAccount(account, usdc)], [10, 4, 1, 8]));
        instructions.push(instruction(program, [account], tag));
      });
    for (const wallet of [...[[], [0], [1], [16], [18]].map((tag) => guarding(tag)), guarding([6], fresh())])
      await expect(submit(pay(to, usdc, 5n), wallet)).rejects.toMatchObject({ code: 'walletRejected' });
    const { hash, ...unnamed } = await submit(pay(to, usdc, 5n), guarding([6, 4, 1, 3, 0, 0]));
    mine();
    expect(await look(unnamed)).toMatchObject({
      transaction: { hash, intents: expect.arrayContaining([expect.objectContaining({ to, amount: 5n })]) },
    });
    const guard = { program: LIGHTHOUSE, accounts: [account], data: Buffer.of(6) };
    expect(describeFailure({ InstructionError: [0, { Custom: 6001 }] }, [guard])).toContain('the wallet added');
  });

  test('one that takes a newer blockhash moves the expiry with it', async () => {
    const { simulation, simulated, ledger, pay, submit, editing, mine, look } = await startSolana();
    const slow = editing((message) => {
      mine(100);
      message.recentBlockhash = ledger.blockhashAt(simulated.height());
    });
    const sent = await submit(pay(fresh(), null, SOL), slow);
    simulation.dropWaiting();
    mine(100);
    expect(await look(sent)).toEqual({ state: 'unknown' });
    mine(100);
    expect(await look(sent)).toMatchObject({ state: 'dead' });
  });

  test('one may answer with the signature alone, if it is the right one', async () => {
    const { wallet, pay, submit, client } = await startSolana();
    let signature = '';
    const brief: WalletChannel = async (request) => {
      signature ||= ((await wallet(request)) as { result: { signature: string } }).result.signature;
      return { result: { signature, transaction: null } };
    };
    expect((await submit(pay(fresh(), null, SOL), brief)).hash).toBe(signature);
    const other = await client.sender.prepare(pay(fresh(), null, SOL), brief);
    await expect(client.sender.submit(brief, other, () => {})).rejects.toMatchObject({ code: 'walletRejected' });
  });

  test('the link speaks the Wallet Standard, for the reviewed account and cluster only', async () => {
    const { account, chain, signed, pay, submit, simulation } = await startSolana();
    const held: WalletAccount = {
      address: account,
      publicKey: key(account).toBytes(),
      chains: ['solana:devnet'],
      features: [],
    };
    const accounts = [held];
    const asked: unknown[] = [];
    async function signTransaction({ transaction, ...rest }: { transaction: Uint8Array }) {
      asked.push(rest);
      return [{ signedTransaction: Buffer.from(signed(VersionedTransaction.deserialize(transaction)), 'base64') }];
    }
    const features = {
      'standard:connect': { connect: async () => ({ accounts }) },
      'solana:signTransaction': { signTransaction },
    };
    const extension: Wallet = {
      version: '1.0.0',
      name: 'Stand-in',
      icon: 'data:image/png;base64,',
      chains: held.chains,
      accounts,
      features,
    };
    onTestFinished(getWallets().register(extension, { ...extension, name: 'Of another family', features: {} }));

    const [found, ...others] = await link.discover();
    if (!found) throw new Error('No wallet was found');
    expect(others).toEqual([]);
    const mainnet = { ...chain, id: 'SOL', testnet: false };
    expect(await found.connect([chain, mainnet])).toEqual([{ chain: chain.id, address: account }]);
    await submit(pay(fresh(), null, SOL), async ({ method, params }) => ({
      result: await found.request(chain, method, params),
    }));
    expect(simulation.mine()).toBe(true);

    const request = { transaction: '', pubkey: account };
    await expect(found.request(mainnet, 'solana_signTransaction', request)).rejects.toThrow(
      "switch the wallet's network",
    );
    await expect(found.request(chain, 'solana_signMessage', request)).rejects.toMatchObject({ code: 4200 });
    accounts[0] = { ...held, address: fresh() };
    await expect(found.request(chain, 'solana_signTransaction', request)).rejects.toThrow('switch wallets');
    expect(asked).toEqual([{ account: held, chain: 'solana:devnet' }]);
  });
});

function lookupTable({ ledger }: Solana, addresses: string[]): AddressLookupTableAccount {
  const header = Buffer.concat([Buffer.of(1, 0, 0, 0), u64(2n ** 64n - 1n)], 56);
  const data = Buffer.concat([header, ...addresses.map((address) => key(address).toBytes())]);
  const [address, owner] = [fresh(), AddressLookupTableProgram.programId.toBase58()];
  ledger.machine.put(address, { data, owner, lamports: SOL, executable: false });
  return new AddressLookupTableAccount({ key: key(address), state: AddressLookupTableAccount.deserialize(data) });
}

describe("a provider's transaction", () => {
  const given = ({ client, account }: Solana, data: string) =>
    client.sender.given?.(account, data) ?? expect.unreachable();
  const outflow = (rig: Solana, data: string) => rig.client.sender.outflow?.(given(rig, data));

  test('is judged by what leaves, through its lookup tables, and is signed with a fresh blockhash', async () => {
    const rig = await startSolana();
    const { account, usdc, simulation, instruction, versioned, editing, submit, mine, look } = rig;
    const { router } = simulation;
    const payee = fresh();
    const bound = { recipient: 'someone', toChain: '1', amount: 70n };
    const call =
      swapOut(account, { kind: 'swapOut', call: 'underlying', contract: router, token: usdc, ...bound }) ??
      expect.unreachable();
    const tables = [lookupTable(rig, [payee, ...call.writable])];
    const transaction = versioned([coins(account, payee, SOL), instruction(router, call.accounts, call.data)], tables);
    expect(transaction.message.addressTableLookups[0]?.writableIndexes).toHaveLength(4);
    const data = base64Of(transaction);
    mine(2 * LIFETIME);
    const spent = [
      { token: null, amount: SOL },
      { token: usdc, amount: 70n },
    ];
    expect(await outflow(rig, data)).toEqual({ spent, contracts: [router], payees: [payee], calldata: null });

    const adding = editing(({ instructions }) => instructions.push(coins(account, payee, 1n)), tables);
    await expect(submit(given(rig, data), adding)).rejects.toMatchObject({ code: 'walletRejected' });
    const price = ComputeBudgetProgram.setComputeUnitPrice({ microLamports: 1000 });
    const guard = instruction(LIGHTHOUSE, [payee], [6, 4, 1, 3, 0, 0]);
    const sent = await submit(
      given(rig, data),
      editing(({ instructions }) => instructions.unshift(price, guard), tables),
    );
    mine();
    const intents = expect.arrayContaining([{ kind: 'given', data }]);
    for (const sought of [sent, { sender: sent.sender, expiry: sent.expiry }])
      expect(await look(sought)).toMatchObject({
        transaction: { hash: sent.hash, inclusion: { failure: null }, intents },
      });
  });

  test("counts the rent of the sender's new token account as a cost, not as spent", async () => {
    const rig = await startSolana();
    const { bareAccount: owner, usdc, client, ledger, instruction, versioned } = rig;
    const creation = instruction(ASSOCIATED_TOKEN, [owner, tokenAccount(owner, usdc), owner, usdc, SYSTEM, TOKEN]);
    const transaction = given({ ...rig, account: owner }, base64Of(versioned([creation], [], owner)));
    expect((await client.sender.outflow?.(transaction))?.spent).toEqual([]);
    expect((await client.sender.prepare(transaction)).networkFee).toBe(5000n + ledger.machine.rentFor(165));
  });

  test('is refused if another pays for it, or if it gives away a hold on the account', async () => {
    const rig = await startSolana();
    const { account, bareAccount, usdc, client, instruction, versioned, post, signed } = rig;
    const [held, other] = [tokenAccount(account, usdc), fresh()];
    const grants = [
      instruction(TOKEN, [held, other, account], [4], u64(1n)),
      instruction(TOKEN, [held, account], [6, 2, 1], key(other).toBytes()),
      instruction(TOKEN, [held, account], [6, 3, 1], key(other).toBytes()),
      SystemProgram.assign({ accountPubkey: key(account), programId: key(other) }),
    ].map((grant) => versioned([grant]));
    const paidByAnother = versioned([coins(bareAccount, other, SOL)], [], bareAccount);
    for (const data of [...[...grants, paidByAnother].map(base64Of), 'not a transaction']) {
      expect(await outflow(rig, data)).toBeNull();
      await expect(client.sender.prepare(given(rig, data))).rejects.toMatchObject(failing('cannot be told'));
    }
    // The chain itself would take each of them.
    for (const one of [...grants, paidByAnother]) expect((await post(signed(one))).error).toBeUndefined();
  });
});
