// The decoders of the check before signing outside the EVM. What passes is sent to a simulated chain, which reads
// transactions by its own code and says what they paid.
import * as fc from 'fast-check';
import { expect } from 'vitest';
import type { Driver, DriverContext } from '../../../src/main/families/driver/driver.ts';
import { walletLine } from '../../../src/main/families/driver/wallet-line.ts';
import { keyOfIntent, readIntent } from '../../../src/main/families/intent.ts';
import type { Unsigned } from '../../../src/main/families/sender.ts';
import { addressKey, sameAddress } from '../../../src/shared/token.ts';
import { EVM_RECIPIENT, type Simulated, startSimulated, whole } from '../../support/simulated.ts';
import { bytesEdit, type Edit, some, textEdit } from './mutations.ts';
import { fuzz, refusalBy } from './run.ts';

/** How many changed transactions each chain carried out. */
export const carriedOut: Record<string, number> = {};

/** A family writes a transaction as hex or base64, in one part or several. */
const packedEdit = fc.oneof(
  { weight: 1, arbitrary: textEdit },
  {
    weight: 7,
    arbitrary: fc.tuple(fc.nat(), bytesEdit).map(
      ([which, edit]): Edit<string> =>
        (text) => {
          const parts = text.match(/(?!0x)[\w+/=]{40,}/g) ?? [];
          const part = parts[which % parts.length]?.replace(/^x/, '') ?? text;
          const encoding = /^[\da-f]+$/i.test(part) ? 'hex' : 'base64';
          const changed = edit(Buffer.from(part, encoding)).toString(encoding);
          return text.replace(part, () => (part === part.toUpperCase() ? changed.toUpperCase() : changed));
        },
    ),
  },
);

/** A payment and a swap-out of each asset, with what the chain has to show of each. */
function orders({ simulation, client, family, chain, account, swapOut }: Simulated) {
  const to = simulation.openAccount('payee');
  const memo = family.memoProblem('4711', chain) === null ? '4711' : null;
  return simulation.assets.flatMap((asset) => {
    const paid = { token: asset.address, amount: whole(3, asset) };
    const payment = { ...paid, to, memo };
    const paying = { build: async () => client.sender.payment(account, payment), shown: { payments: [payment] } };
    const swapOuts = [{ ...paid, recipient: addressKey(EVM_RECIPIENT), toChain: '31337' }];
    return asset.call === 'swapin'
      ? [paying]
      : [paying, { build: () => swapOut(asset, paid.amount), shown: { swapOuts } }];
  });
}

async function open(id: string) {
  const rig = await startSimulated(id);
  const driver = rig.family as unknown as Driver;
  const context = { chain: rig.chain, nodes: rig.client.endpoints as unknown as DriverContext['nodes'] };
  const sending = await driver.sending(context, await driver.reading(context));
  const wallet = walletLine(rig.wallet, rig.chain);

  async function prepare(transaction: Unsigned) {
    const intent = readIntent(transaction.data);
    const draft = await sending.draft(rig.account, intent, wallet);
    const signature = await sending.sign(wallet, draft, rig.account);
    return { intent, draft, signed: 'signed' in signature ? signature.signed : expect.fail('The wallet sent it') };
  }
  const prepared = new Map<number, Awaited<ReturnType<typeof prepare>>>();
  return { rig, sending, wallet, prepare, prepared, orders: orders(rig) };
}

export async function transactions(id: string, runs: number) {
  let world = await open(id);
  carriedOut[id] = 0;
  const inputs = fc.tuple(fc.nat(world.orders.length - 1), fc.boolean(), some(packedEdit));
  await fuzz(`transactions: ${id}`, inputs, { runs }, async ([which, isSigned, edit]) => {
    const { rig, sending, wallet, prepared } = world;
    const { build, shown } = world.orders[which] ?? expect.fail('No such order');
    if (!prepared.has(which)) prepared.set(which, await world.prepare(await build()));
    const { intent, draft, signed } = prepared.get(which) ?? expect.fail('Not prepared');
    const original = isSigned ? signed : draft.bytes;
    const bytes = edit(original);
    if (bytes === original) return 'unchanged';

    const passes = async (text: string) => {
      const decoded = await sending.decode(text, intent.kind);
      return (
        !!decoded && sameAddress(decoded.sender, rig.account) && keyOfIntent(decoded.intent) === keyOfIntent(intent)
      );
    };
    try {
      if (!(await passes(bytes))) return 'refused';
    } catch (error) {
      throw new Error(`Decoding ${bytes.slice(0, 2000)} threw`, { cause: error });
    }

    const known = new Set(Array.from(rig.simulation.entries(), ({ hash }) => hash));
    // The wallet or the node may well refuse it, and then it pays nothing.
    const signature = isSigned
      ? { signed: bytes }
      : await sending.sign(wallet, { ...draft, bytes }, rig.account).catch(() => null);
    if (!signature || !('signed' in signature) || !(await passes(signature.signed))) return 'accepted';
    if (
      !(await sending.broadcast(signature.signed).then(
        () => true,
        () => false,
      ))
    )
      return 'accepted';
    rig.mine();
    rig.simulation.dropWaiting();
    prepared.clear();
    for (const { hash, success, payments, swapOuts } of rig.simulation.entries()) {
      if (known.has(hash) || !success) continue;
      carriedOut[id] = (carriedOut[id] ?? 0) + 1;
      const toOthers = payments.filter(({ to }) => to !== rig.account);
      const bound = swapOuts.map((one) => ({ ...one, recipient: addressKey(one.recipient) }));
      expect({ payments: toOthers, swapOuts: bound }, bytes).toMatchObject(shown);
    }
    // A changed fee may have used up the account.
    if (((await rig.balance(rig.account)) ?? 0n) < whole(500, rig.chain)) world = await open(id);
    return 'accepted';
  });
}

/** A provider's transaction is known only by what it would take, so it must take no more than that and its fee. */
export async function givenTransactions(id: string, runs: number, encoding: BufferEncoding) {
  let world = await open(id);
  let sample: string | undefined;
  await fuzz(`providers' transactions: ${id}`, some(packedEdit), { runs }, async (edit) => {
    const { rig, sending, prepare, orders: all } = world;
    const { account, client } = rig;
    if (sample === undefined) {
      const { draft } = await prepare(await (all[0] ?? expect.fail('No order')).build());
      sample = Buffer.from(draft.bytes, 'base64').toString(encoding);
    }
    const data = edit(sample);
    if (data === sample) return 'unchanged';
    const outflow = await sending
      .outflow?.(account, data)
      .catch((error: unknown) => refusalBy(error, 'simulationFailed', 'nodeRefused'));
    if (!outflow || outflow === 'refused') return 'refused';

    const tokens = [...new Set([null, ...rig.simulation.assets.map(({ address }) => address)])];
    const balances = () => Promise.all(tokens.map(async (token) => (await rig.balance(account, token)) ?? 0n));
    const transaction = client.sender.given?.(account, data) ?? expect.fail('It takes none');
    const prepared = await client.sender
      .prepare(transaction, rig.wallet)
      .catch((error: unknown) => refusalBy(error, 'simulationFailed', 'insufficientGas'));
    if (prepared === 'refused') return 'refused';
    const before = await balances();
    await client.sender
      .submit(rig.wallet, prepared, () => {})
      .catch((error: unknown) => refusalBy(error, 'walletRejected', 'notBroadcast'));
    rig.mine();
    sample = undefined;
    for (const [at, left] of (await balances()).entries()) {
      const spent = outflow.spent.filter(({ token }) => token === tokens[at]);
      const allowed = spent.reduce((sum, { amount }) => sum + amount, tokens[at] === null ? prepared.networkFee : 0n);
      expect((before[at] ?? 0n) - left, data).toBeLessThanOrEqual(allowed);
      if (left < whole(500, rig.simulation.assets.find(({ address }) => address === tokens[at]) ?? rig.chain))
        world = await open(id);
    }
    return 'accepted';
  });
}
