// Transactions that a provider built. Their programs cannot be read, so they are judged by their effects.

import { base58 } from '@scure/base';
import type { VersionedTransaction } from '@solana/web3.js';
import { larger } from '../../../shared/amounts/units.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import { wouldFail } from '../driver/support.ts';
import type { Outflow } from '../sender.ts';
import { SYSTEM } from './address.ts';
import { describeFailure } from './failure.ts';
import { priorityFeeIn, SANE_PRIORITY_FEE } from './fees.ts';
import { fingerprintOf, type Instruction, readTransfer } from './instructions.ts';
import { addressAt, asHolding } from './layouts.ts';
import { ASSOCIATED_TOKEN, COMPUTE_BUDGET, MEMO_PROGRAMS, STAKE, TOKEN_PROGRAMS } from './programs.ts';
import { type Account, latestBlockhash, readAccounts, simulate } from './rpc.ts';
import { feeOf, instructionsOf, lookupsOf, parse, payerOf, staticKeysOf, toBase64 } from './wire.ts';

const STANDARD = [SYSTEM, COMPUTE_BUDGET, ASSOCIATED_TOKEN, ...TOKEN_PROGRAMS, ...MEMO_PROGRAMS];
const TABLE_HEADER = 56;
const ADVANCE_NONCE = 4;

interface Change {
  address: string;
  before: Account | null;
  after: Account | null;
}

/** Null unless the sender pays for it, the other signers have signed, and it can expire. */
export function parseGiven(sender: string, data: string): VersionedTransaction | null {
  const transaction = parse(data);
  if (!transaction || payerOf(transaction) !== sender) return null;
  const [first] = instructionsOf(transaction);
  const isDurable = first?.program === SYSTEM && first.data[0] === ADVANCE_NONCE;
  const lacksSignature = transaction.signatures.slice(1).some((signature) => signature.every((byte) => byte === 0));
  return isDurable || lacksSignature ? null : transaction;
}

/** Whether it differs from what was given only in its blockhash and, within reason, its priority fee. */
export function isAsGiven(transaction: VersionedTransaction, given: VersionedTransaction): boolean {
  const spelt = (one: VersionedTransaction) => {
    const names = [...staticKeysOf(one), ...lookupsOf(one).map(({ table, index }) => `${table}/${index}`)];
    const keys = names.map(
      (name, at) => `${name} ${one.message.isAccountSigner(at)} ${one.message.isAccountWritable(at)}`,
    );
    const programs = instructionsOf(one).map(({ program }) => program);
    const instructions = instructionsOf(one, keys).map((each, at) => ({ ...each, program: programs[at] ?? '' }));
    return `${payerOf(one)} ${one.signatures.length} ${fingerprintOf(instructions)}`;
  };
  const [fee = null, reviewed] = [transaction, given].map((one) => priorityFeeIn(instructionsOf(one)));
  return fee !== null && (fee <= SANE_PRIORITY_FEE || fee <= (reviewed ?? 0n)) && spelt(transaction) === spelt(given);
}

async function allKeysOf(node: NodeLine, transaction: VersionedTransaction): Promise<string[]> {
  const lookups = lookupsOf(transaction);
  const names = [...new Set(lookups.map(({ table }) => table))];
  const tables = await readAccounts(node, names);
  const loaded = lookups.map(({ table, index }) => {
    const data = tables[names.indexOf(table)]?.data;
    const at = TABLE_HEADER + 32 * index;
    if (!data || data.length < at + 32) throw wouldFail('it names an address that its lookup table lacks');
    return addressAt(data, at);
  });
  return [...staticKeysOf(transaction), ...loaded];
}

const isSame = (left: Account | null, right: Account | null) =>
  left && right
    ? left.lamports === right.lamports && left.owner === right.owner && left.data.equals(right.data)
    : left === right;

/** Whether someone else would gain a hold on anything of the sender's. */
function losesControl(sender: string, { address, before, after }: Change): boolean {
  if (address === sender) return after !== null && (after.owner !== SYSTEM || after.data.length > 0);
  const [was, is] = [asHolding(before), asHolding(after)];
  if (was?.owner === sender || is?.owner === sender) {
    if (!is) return after !== null && after.data.length > 0;
    const isNewlyDelegated = is.delegate !== (was?.delegate ?? null) || is.delegated > (was?.delegated ?? 0n);
    return is.owner !== sender || isNewlyDelegated || is.closer !== (was?.closer ?? null);
  }
  // A stake, a nonce, a mint or another's token account over which the sender has authority.
  const isStandard = before !== null && [SYSTEM, STAKE, ...TOKEN_PROGRAMS].includes(before.owner);
  return isStandard && before.data.includes(Buffer.from(base58.decode(sender))) && !isSame(before, after);
}

/** `rent` goes into the sender's own token accounts, so it is a cost and is not spent. */
function lossesOf(sender: string, changes: Change[], fee: bigint) {
  const lost = new Map<string | null, bigint>([[null, -fee]]);
  const add = (token: string | null, amount: bigint) => lost.set(token, (lost.get(token) ?? 0n) + amount);
  let rent = 0n;
  for (const { address, before, after } of changes) {
    if (address === sender) add(null, (before?.lamports ?? 0n) - (after?.lamports ?? 0n));
    for (const [account, sign] of [
      [before, 1n],
      [after, -1n],
    ] as const) {
      const holding = asHolding(account);
      if (!account || holding?.owner !== sender) continue;
      add(holding.mint, sign * holding.amount);
      rent -= sign * (account.lamports - (holding.isNative ? holding.amount : 0n));
    }
  }
  add(null, -rent);
  const spent = [...lost].filter(([, amount]) => amount > 0n).map(([token, amount]) => ({ token, amount }));
  return { spent, rent: larger(rent, 0n) };
}

function payeesOf(sender: string, instructions: Instruction[], changes: Change[]): string[] {
  const paid = instructions.flatMap((instruction) => {
    const to = readTransfer(instruction)?.to;
    if (to === undefined) return [];
    const change = changes.find(({ address }) => address === to);
    return asHolding(change?.after)?.owner ?? asHolding(change?.before)?.owner ?? to;
  });
  // Wrapped SOL passes through a token account that is opened and closed again.
  const passed = instructions.filter(({ program, accounts }) => program === ASSOCIATED_TOKEN && accounts[2] === sender);
  return [...new Set(paid)].filter(
    (payee) => payee !== sender && !passed.some(({ accounts }) => accounts[1] === payee),
  );
}

/** Gives it a fresh blockhash, unless another signature rests on the old one. Throws if it would fail. */
export async function examine(node: NodeLine, sender: string, transaction: VersionedTransaction) {
  const [keys, latest] = await Promise.all([allKeysOf(node, transaction), latestBlockhash(node)]);
  if (transaction.signatures.length === 1) transaction.message.recentBlockhash = latest.blockhash;
  const instructions = instructionsOf(transaction, keys);
  const watched = keys.filter((_, index) => transaction.message.isAccountWritable(index));
  const earlier = await readAccounts(node, watched);
  const { error, accounts } = await simulate(node, toBase64(transaction), watched);
  if (error !== null) throw wouldFail(describeFailure(error, instructions));
  const [later, fee] = await Promise.all([readAccounts(node, watched), feeOf(node, transaction)]);
  const changes = watched.map((address, at) => ({ address, before: earlier[at] ?? null, after: accounts[at] ?? null }));

  // Funds that arrived between the reading and the simulation would hide as much that leaves.
  const hasMoved = ({ address, before }: Change, at: number) =>
    [before, later[at]].some((one) => address === sender || asHolding(one)?.owner === sender) &&
    !isSame(before, later[at] ?? null);
  if (changes.some(hasMoved) || changes.some((change) => losesControl(sender, change))) return null;

  const { spent, rent } = lossesOf(sender, changes, fee);
  const contracts = [...new Set(instructions.map(({ program }) => program))].filter((one) => !STANDARD.includes(one));
  const outflow: Outflow = { spent, contracts, payees: payeesOf(sender, instructions, changes), calldata: null };
  return { outflow, cost: fee + rent };
}
