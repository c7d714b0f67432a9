// A transaction in a block, as `getTransaction` gives it.

import { base58 } from '@scure/base';
import { z } from 'zod';
import { smaller } from '../../../shared/amounts/units.ts';
import { integer, type NodeLine } from '../../net/nodes/line.ts';
import { orNull } from '../driver/support.ts';
import type { ChainTransaction } from '../fate.ts';
import type { Intent } from '../intent.ts';
import type { Delivery } from '../reader.ts';
import { describeFailure } from './failure.ts';
import { fingerprintOf, type Instruction, memoIn, readCreation, readSwapOut, readTransfer } from './instructions.ts';
import { CONFIRMED, call } from './rpc.ts';

const addresses = z.array(z.string());
const tokenBalances = z.array(
  z.object({
    accountIndex: z.int(),
    mint: z.string(),
    owner: z.string().optional(),
    uiTokenAmount: z.object({ amount: integer }),
  }),
);
const included = z.object({
  slot: z.int(),
  blockTime: z.int().nullable(),
  meta: z.object({
    err: z.unknown().nonoptional(),
    fee: integer,
    preBalances: z.array(integer),
    postBalances: z.array(integer),
    preTokenBalances: tokenBalances,
    postTokenBalances: tokenBalances,
    loadedAddresses: z.object({ writable: addresses, readonly: addresses }).nullish(),
  }),
  transaction: z.object({
    signatures: z.tuple([z.string()], z.string()),
    message: z.object({
      accountKeys: z.tuple([z.string()], z.string()),
      recentBlockhash: z.string(),
      instructions: z.array(z.object({ programIdIndex: z.int(), accounts: z.array(z.int()), data: z.string() })),
    }),
  }),
});
export type Included = z.infer<typeof included>;

export async function readIncluded(node: NodeLine, hash: string): Promise<Included | null> {
  const options = { ...CONFIRMED, encoding: 'json', maxSupportedTransactionVersion: 1 };
  const found = await call(node, 'getTransaction', [hash, options], included.nullable());
  if (found && found.transaction.signatures[0] !== hash) throw node.unusable('it answered with another transaction');
  return found;
}

function instructionsOf({ transaction }: Included, keys: string[]): Instruction[] {
  return transaction.message.instructions.map(({ programIdIndex, accounts, data }) => ({
    program: keys[programIdIndex] ?? '',
    accounts: accounts.map((index) => keys[index] ?? ''),
    // Data too long for the decoder belongs to no instruction that is read here.
    data: Buffer.from(orNull(() => base58.decode(data)) ?? []),
  }));
}

/** Accounts from lookup tables are left blank, as they are in the bytes that were signed. */
export const fingerprintIn = (found: Included) =>
  fingerprintOf(instructionsOf(found, found.transaction.message.accountKeys));

/** By what each account gained, as a program can mint or move funds without any transfer instruction. */
function deliveriesOf({ meta }: Included, keys: string[], memo: string | null): Delivery[] {
  const gains = keys.map((address, place): Delivery => {
    const [before, after] = [meta.preTokenBalances, meta.postTokenBalances].map((all) =>
      all.find(({ accountIndex }) => accountIndex === place),
    );
    if (after) {
      const amount = after.uiTokenAmount.amount - (before?.uiTokenAmount.amount ?? 0n);
      return { place, recipient: after.owner ?? address, aliases: [address], token: after.mint, amount, memo };
    }
    const gained = (meta.postBalances[place] ?? 0n) - (meta.preBalances[place] ?? 0n);
    return { place, recipient: address, token: null, amount: gained + (place === 0 ? meta.fee : 0n), memo };
  });
  return gains.filter(({ amount }) => amount > 0n);
}

export function chainTransactionOf(found: Included, time: number, isFinal: boolean): ChainTransaction {
  const { meta, slot, transaction } = found;
  const { accountKeys } = transaction.message;
  const keys = [...accountKeys, ...(meta.loadedAddresses?.writable ?? []), ...(meta.loadedAddresses?.readonly ?? [])];
  const instructions = instructionsOf(found, keys);
  const memo = memoIn(instructions);
  const failure = meta.err === null ? null : describeFailure(meta.err, instructions);
  const deliveries = failure === null ? deliveriesOf(found, keys, memo) : [];

  function paymentIn(instruction: Instruction): Intent | null {
    const transfer = readTransfer(instruction);
    if (!transfer) return null;
    const { to, amount, isCoin } = transfer;
    if (isCoin) return { kind: 'payment', to, token: null, amount, memo };
    const held = meta.postTokenBalances.find(({ accountIndex }) => keys[accountIndex] === to);
    if (!held) return null;
    // A fee on transfer leaves less than the instruction names.
    const gained = deliveries.find(({ place }) => place === held.accountIndex)?.amount ?? amount;
    return { kind: 'payment', to: held.owner ?? to, token: held.mint, amount: smaller(gained, amount), memo };
  }

  return {
    hash: transaction.signatures[0],
    sender: accountKeys[0],
    // A slot has at most one confirmed block, so its number stands for the block's hash.
    inclusion: { height: slot, blockHash: `slot ${slot}`, depth: isFinal ? 'final' : 'confirmed', time, failure },
    intents: instructions.flatMap((one) => paymentIn(one) ?? readCreation(one) ?? readSwapOut(one) ?? []),
    deliveries,
    expiry: null,
  };
}
