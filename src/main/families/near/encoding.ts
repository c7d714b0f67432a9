// Transactions as bytes.
import { hash } from 'node:crypto';
import { base58 } from '@scure/base';
import {
  actions,
  createTransaction,
  decodeSignedTransaction,
  decodeTransaction,
  PublicKey,
  type Transaction,
} from 'near-api-js';
import { parseExactly } from '../../net/nodes/line.ts';
import { orNull } from '../driver/support.ts';
import type { Intent } from '../intent.ts';
import { gasFor, intentsOf, type Plan, planFor, type Step } from './calls.ts';
import { MOST_FOR_STORAGE } from './costs.ts';
import type { Expiry } from './look.ts';

export interface Envelope {
  signer: string;
  key: string;
  nonce: bigint;
  blockHash: string;
}

export function build({ signer, key, nonce, blockHash }: Envelope, { receiver, steps }: Plan): Transaction {
  const built = steps.map((step) =>
    step.method === null
      ? actions.transfer(step.deposit)
      : actions.functionCall(step.method, Buffer.from(JSON.stringify(step.args)), gasFor(step), step.deposit),
  );
  return createTransaction(signer, PublicKey.from(key), receiver, nonce, built, base58.decode(blockHash));
}

const isSame = (left: Uint8Array, right: Uint8Array) => Buffer.compare(left, right) === 0;
export const digestOf = (transaction: Transaction) => hash('sha256', transaction.encode(), 'buffer');

/** The decoder ignores what follows a transaction, so its bytes are made again. */
export function readSigned(bytes: Uint8Array) {
  const signed = orNull(() => decodeSignedTransaction(bytes));
  return signed && isSame(signed.encode(), bytes) ? signed : null;
}

export function readEither(bytes: Uint8Array): Transaction | null {
  const unsigned = orNull(() => decodeTransaction(bytes));
  return unsigned && isSame(unsigned.encode(), bytes) ? unsigned : (readSigned(bytes)?.transaction ?? null);
}

export function envelopeOf({ signerId, publicKey, nonce, blockHash }: Transaction): Envelope {
  return { signer: signerId, key: publicKey.toString(), nonce, blockHash: base58.encode(Uint8Array.from(blockHash)) };
}

/** It leaves out other kinds of action. `does` notices that. */
export function planOf(transaction: Transaction): Plan {
  const steps = transaction.actions.flatMap(({ transfer, functionCall: call }): Step[] => {
    if (transfer) return [{ method: null, args: null, deposit: transfer.deposit }];
    if (!call) return [];
    return [{ method: call.methodName, args: parseExactly(Buffer.from(call.args).toString()), deposit: call.deposit }];
  });
  return { receiver: transaction.receiverId, steps };
}

/** Whether it is, byte for byte, this plan and no more. */
export const does = (transaction: Transaction, plan: Plan) =>
  isSame(build(envelopeOf(transaction), plan).encode(), transaction.encode());

export function soleIntent(transaction: Transaction, kind: Intent['kind']): Intent | null {
  const plan = planOf(transaction);
  const intent = intentsOf(plan).find((one) => one.kind === kind);
  const storage = plan.steps.find(({ method }) => method === 'storage_deposit')?.deposit ?? null;
  if (!intent || (storage ?? 0n) > MOST_FOR_STORAGE) return null;
  return orNull(() => does(transaction, planFor(intent, storage))) ? intent : null;
}

export function expiryOf(transaction: Transaction, height: number): Expiry {
  const { signer, key, nonce } = envelopeOf(transaction);
  return { hash: base58.encode(digestOf(transaction)), signer, key, nonce: `${nonce}`, height };
}
