// A transaction's way through the checks, the mempool and a block.
import { secp256k1 } from '@noble/curves/secp256k1.js';
import { move, runMessage, taxOn } from './messages.ts';
import { addressOfKey, namedAddress } from './networks.ts';
import { gasPriceOf, MILLION, type Outcome, type TxEvent, type World } from './state.ts';
import { Rejection, SEND, signedBytes, signerOf, type Tx } from './wire.ts';

const MAX_MEMO_BYTES = 256;
const GAS = { checks: 48_000n, signature: 9000n, send: 32_000n, execute: 95_000n, memoByte: 10n };

export const senderOf = ({ messages: [first] }: Tx) => (first ? signerOf(first) : '');
export const gasFee = (world: World, gas: bigint) => (gas * gasPriceOf(world) + MILLION - 1n) / MILLION;

const feeOf = ({ network }: World, { fee }: Tx) =>
  BigInt(fee.find(({ denom }) => denom === network.denom)?.amount ?? 0);

export function gasOf({ messages, memo, signatures }: Tx): bigint {
  const signing = signatures[0]?.length ? GAS.signature : 0n;
  const base = GAS.checks + signing + GAS.memoByte * BigInt(memo.length);
  return messages.reduce((sum, msg) => sum + (msg['@type'] === SEND ? GAS.send : GAS.execute), base);
}

/** A copy to try things on. */
function scratch(world: World): World {
  const { accounts, balances } = world.state;
  return { ...world, state: { ...world.state, ...structuredClone({ accounts, balances }) } };
}

/** Takes the fee and uses the sequence number, or throws and changes nothing. */
function begin(world: World, tx: Tx, height: number): TxEvent[] {
  const { network, state } = world;
  const sender = senderOf(tx);
  const account = state.accounts.get(sender);
  if (tx.messages.length === 0) throw new Rejection(18, 'must contain at least one message: invalid request');
  if (tx.signatures.length !== 1 || tx.messages.some((msg) => signerOf(msg) !== sender))
    throw new Rejection(4, 'wrong number of signers: unauthorized');
  if (tx.timeoutHeight > 0n && height > tx.timeoutHeight)
    throw new Rejection(30, `block height: ${height}, timeout height: ${tx.timeoutHeight}: tx timeout height`);
  if (Buffer.byteLength(tx.memo) > MAX_MEMO_BYTES)
    throw new Rejection(12, `maximum number of characters is ${MAX_MEMO_BYTES}: memo too large`);
  if (!account) throw new Rejection(9, `fee payer address: ${sender} does not exist: unknown address`);
  if (tx.sequence !== account.sequence)
    throw new Rejection(
      32,
      `account sequence mismatch, expected ${account.sequence}, got ${tx.sequence}: incorrect account sequence`,
    );
  const paying = move(world, sender, namedAddress(network, 'fee_collector'), network.denom, feeOf(world, tx));
  account.sequence += 1n;
  if (tx.key.length > 0) account.key = tx.key;
  return [paying, { type: 'tx', attributes: { acc_seq: `${sender}/${tx.sequence}` } }];
}

/** The state that the mempool checks against: what waits has paid its fee and used its sequence number. */
export function checkState(world: World, height: number): World {
  const copy = scratch(world);
  for (const tx of world.state.waiting) attempt(() => begin(copy, tx, height));
  return copy;
}

export function attempt<T>(work: () => T): T | Rejection {
  try {
    return work();
  } catch (error) {
    if (error instanceof Rejection) return error;
    throw error;
  }
}

function runMessages(world: World, tx: Tx) {
  const coins = tx.messages.flatMap((msg) => (msg['@type'] === SEND ? msg.amount : []));
  const tax = coins.reduce((sum, coin) => sum + taxOn(world, coin), 0n);
  const isTaxUnpaid = feeOf(world, tx) < gasFee(world, tx.gas) + tax;
  return tx.messages.flatMap((msg, index) => {
    const done = attempt(() => runMessage(world, msg, isTaxUnpaid));
    if (!(done instanceof Rejection)) return done;
    const log = `failed to execute message; message index: ${index}: ${done.message}`;
    throw new Rejection(done.code, log, done.codespace);
  });
}

/** Throws what would go wrong. It checks neither the signature nor the price of gas. */
export function dryRun(world: World, tx: Tx, height: number): void {
  const copy = checkState(world, height);
  begin(copy, tx, height);
  runMessages(copy, tx);
}

/** Into the mempool. The messages are not run, so they can still fail. */
export function admit(world: World, tx: Tx, height: number): void {
  const { network, state } = world;
  if (state.waiting.some(({ hash }) => hash === tx.hash)) throw new Rejection(19, '');
  const least = gasFee(world, tx.gas);
  if (feeOf(world, tx) < least)
    throw new Rejection(13, `insufficient fees; required: ${least}${network.denom}: insufficient fee`);
  if (tx.gas < GAS.checks) throw new Rejection(11, `out of gas; gasWanted: ${tx.gas}: out of gas`);
  begin(checkState(world, height), tx, height);

  const account = state.accounts.get(senderOf(tx));
  const key = tx.key.length > 0 ? tx.key : account?.key;
  if (!account || !key || addressOfKey(network, key) !== senderOf(tx))
    throw new Rejection(8, `pubKey does not match signer address ${senderOf(tx)}: invalid pubkey`);
  const [signature] = tx.signatures;
  if (signature?.length !== 64 || !secp256k1.verify(signature, signedBytes(tx, network.chainId, account.number), key))
    throw new Rejection(
      4,
      `signature verification failed; please verify account number (${account.number}) and chain-id (${network.chainId}): unauthorized`,
    );
  state.waiting.push(tx);
}

/** Null if it is no longer valid, and so leaves the mempool. One that fails has still paid its fee. */
export function deliver(world: World, tx: Tx, height: number): Outcome | null {
  const events = attempt(() => begin(world, tx, height));
  if (events instanceof Rejection) return null;
  const done = attempt(() => {
    if (gasOf(tx) > tx.gas) throw new Rejection(11, `out of gas; gasWanted: ${tx.gas}: out of gas`);
    runMessages(scratch(world), tx);
    return runMessages(world, tx);
  });
  if (done instanceof Rejection)
    return { code: done.code, codespace: done.codespace, log: done.message, events, payments: [] };
  const payments = done.flatMap((one) => one.payments).map((payment) => ({ ...payment, memo: tx.memo || null }));
  return { code: 0, codespace: '', log: '', events: [...events, ...done.flatMap((one) => one.events)], payments };
}
