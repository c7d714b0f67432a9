// What a transaction's bytes do.
import {
  Asset,
  FeeBumpTransaction,
  type Memo,
  type OperationRecord,
  type Transaction,
  TransactionBuilder,
} from '@stellar/stellar-sdk/base';
import { fromDecimal } from '../../../shared/amounts/units.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { asSwapOut, orNull } from '../driver/support.ts';
import type { Intent } from '../intent.ts';
import { accountOf } from './address.ts';
import { DECIMALS, MAX_AMOUNT, passphraseOf } from './horizon.ts';
import { readHashMemo } from './memo.ts';

export const hashOf = (transaction: Transaction) => Buffer.from(transaction.hash()).toString('hex');

/** The transaction, or the one inside a fee bump that someone else pays. Null for anything else. */
export function openEnvelope(bytes: string, chain: Chain): Transaction | null {
  const envelope = orNull(() => TransactionBuilder.fromXdr(bytes, passphraseOf(chain)));
  if (!(envelope instanceof FeeBumpTransaction)) return envelope;
  const { feeSource, innerTransaction } = envelope;
  return accountOf(feeSource) === accountOf(innerTransaction.source) ? null : innerTransaction;
}

const tokenIn = (asset: Asset) => (asset.isNative() ? null : `${asset.getCode()}/${asset.getIssuer()}`);

/** The wire's amounts are signed. No ledger takes one below zero. */
const stroopsIn = (text: string) => (text.startsWith('-') ? null : fromDecimal(text, DECIMALS));

function paymentOf(to: string, token: string | null, text: string) {
  const amount = stroopsIn(text);
  return amount === null ? null : { to, token, amount };
}

function paymentIn(operation: OperationRecord) {
  if (operation.type === 'createAccount') return paymentOf(operation.destination, null, operation.startingBalance);
  if (operation.type !== 'payment') return null;
  return paymentOf(operation.destination, tokenIn(operation.asset), operation.amount);
}

function intentOf(
  operation: OperationRecord,
  { type, value }: Memo,
  sender: string,
  kind: Intent['kind'],
): Intent | null {
  if (kind === 'setup') {
    if (operation.type !== 'changeTrust' || !(operation.line instanceof Asset) || type !== 'none') return null;
    const token = tokenIn(operation.line);
    return token && stroopsIn(operation.limit) === MAX_AMOUNT ? { kind, account: sender, token } : null;
  }
  const paid = paymentIn(operation);
  const memo = value instanceof Uint8Array ? Buffer.from(value) : null;
  if (!paid) return null;
  if (kind === 'payment')
    return type === 'none' || type === 'text' ? { kind, ...paid, memo: memo?.toString() ?? null } : null;
  const bound = kind === 'swapOut' && operation.type === 'payment' && type === 'hash' && memo && readHashMemo(memo);
  return bound ? asSwapOut(paid, bound) : null;
}

export function decode(bytes: string, chain: Chain, kind: Intent['kind']): { sender: string; intent: Intent } | null {
  const transaction = openEnvelope(bytes, chain);
  if (transaction?.toEnvelope().type !== 'envelopeTypeTx') return null;
  const { source: sender, operations, memo, timeBounds, minAccountSequence } = transaction;
  const [operation, ...more] = operations;
  // Without these, it could be included after it has been given up.
  const canDie = timeBounds !== undefined && timeBounds.maxTime !== '0' && minAccountSequence === undefined;
  if (!canDie || !operation || more.length > 0 || (operation.source ?? sender) !== sender) return null;
  const intent = intentOf(operation, memo, sender, kind);
  return intent && { sender, intent };
}
