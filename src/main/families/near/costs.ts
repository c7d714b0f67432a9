import { z } from 'zod';
import { larger } from '../../../shared/amounts/units.ts';
import { CausewayError } from '../../../shared/errors.ts';
import { integer, type NodeLine } from '../../net/nodes/line.ts';
import { accountOf, viewCall } from './node.ts';

export const TERAGAS = 10n ** 12n;
const PRICE_OF_A_BYTE = 10n ** 19n;
/** NEP-448. */
const FREE_BYTES = 770n;
/** NEP-642: gas is bought at no less, and the difference to the block's price comes back. */
const LEAST_PURCHASE_PRICE = 10n ** 9n;
/** Covers the dearest transaction of ours apart from its attached gas: a payment to an implicit account. */
const BASE_GAS = 10n * TERAGAS;
/** 0.1 NEAR, eighty times the usual. A token's contract sets the sum and receives it, so there is a limit. */
export const MOST_FOR_STORAGE = 10n ** 23n;

/** What an account must have in hand. Gas that is not used is refunded. */
export function gasCost(attached: bigint, gasPrice: bigint): bigint {
  return (BASE_GAS + attached) * larger(gasPrice, LEAST_PURCHASE_PRICE);
}

export async function spendableOf(node: NodeLine, id: string): Promise<bigint> {
  const account = await accountOf(node, id);
  if (!account) return 0n;
  const owed = account.bytes > FREE_BYTES ? account.bytes * PRICE_OF_A_BYTE - account.locked : 0n;
  if (owed <= 0n) return account.amount;
  return account.amount > owed ? account.amount - owed : 0n;
}

/** The deposit without which an account cannot receive a token (NEP-145). Null if it needs none. */
export async function storageDue(node: NodeLine, token: string, account: string): Promise<bigint | null> {
  const held = await viewCall(node, token, 'storage_balance_of', { account_id: account }, z.object({}).nullable());
  if (held !== null) return null;
  const bounds = await viewCall(node, token, 'storage_balance_bounds', {}, z.object({ min: integer }));
  if (bounds) return bounds.min;
  throw new CausewayError('badAnswer', `${token} wants a storage deposit, and does not say how much.`);
}
