import type { NodeLine } from '../../net/nodes/line.ts';
import { excerpt } from '../../net/rpc/errors.ts';
import { toNodeHex } from './address.ts';
import { type Call, revertReason } from './calls.ts';
import * as wire from './wire.ts';

/** A node's two views: its newest blocks, and the solid ones, which can never be undone. */
export type View = 'wallet' | 'walletsolidity';

export const headOf = (node: NodeLine, view: View) => node.post(`/${view}/getblock`, { detail: false }, wire.block);

export const blockAt = (node: NodeLine, height: number, view: View = 'wallet') =>
  node.post(`/${view}/getblock`, { id_or_num: `${height}`, detail: false }, wire.maybeBlock);

/** Null until the address is activated. */
export const accountOf = (node: NodeLine, address: string) =>
  node.post('/wallet/getaccount', { address: toNodeHex(address) }, wire.account);

export type Trial = { failure: string } | { failure: null; returned: string; energy: bigint; logs: wire.Log[] };

/** A halt other than a revert, such as an old contract's `assert`, is a Java exception. Time is up to the node. */
const HALTED = /^class org\.tron\.\S+Program\$(?!OutOfTime)\w+ : (.+)/;
/** A node that is not set up for trial runs says so under the same code as for a missing contract. */
const RUNS_NO_CALLS = /support constant/;

/** Runs a call on the node without sending it. */
export async function tryCall(node: NodeLine, sender: string, { contract, data, value }: Call): Promise<Trial> {
  const request = { owner_address: toNodeHex(sender), contract_address: toNodeHex(contract), data };
  const body = { ...request, call_value: Number(value) };
  const answer = await node.post('/wallet/triggerconstantcontract', body, wire.constantCall);
  const { result, code, message } = answer.result;
  const [returned = ''] = answer.constant_result;
  const halt = HALTED.exec(message ?? '')?.[1];
  if (halt) return { failure: halt };
  if (!result && (!code?.startsWith('CONTRACT_') || RUNS_NO_CALLS.test(message ?? '')))
    throw node.unusable(`it could not run a call: ${excerpt(message ?? code ?? 'no cause')}`);
  // A call that reverts still has `result: true`.
  if (!result || message || answer.transaction?.ret[0]?.ret === 'FAILED')
    return { failure: revertReason(returned) ?? message ?? 'the contract refuses it' };
  return { failure: null, returned, energy: answer.energy_used, logs: answer.logs };
}
