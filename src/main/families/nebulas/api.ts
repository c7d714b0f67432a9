import { z } from 'zod';
import { larger } from '../../../shared/amounts/units.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { integer, type NodeLine, refusal } from '../../net/nodes/line.ts';
import { RpcError } from '../../net/rpc/errors.ts';
import { chainIdOf, checkAddress, HASH } from './address.ts';
import type { Call } from './calls.ts';

const LEAST_GAS_PRICE = 20_000_000_000n;
/** Only what is used is charged. */
export const GAS_LIMITS = { payment: 200_000n, call: 8_000_000n };

export const unsigned = integer.refine((value) => value >= 0n);
export const address = z.string().refine((text) => checkAddress(text).valid);
export const digest = z.string().regex(HASH).toLowerCase();

const block = z.object({ hash: digest, height: unsigned, timestamp: unsigned });
const callResult = z.object({ result: z.string().default(''), execute_err: z.string().default('') });

/** A GET if there is no body. A node refuses with status 400 and its words in `error`. */
export async function ask<T>(node: NodeLine, name: string, body: object | null, result: z.ZodType<T>): Promise<T> {
  const { status, json } = await node.request({
    path: `/v1/user/${name}`,
    ...(body && { body: JSON.stringify(body) }),
  });
  if (status === 200) return node.check(z.object({ result }), json).result;
  const message = z.object({ error: z.string() }).safeParse(json).data?.error;
  if (status === 400 && message) throw refusal(name, { code: status, message });
  throw node.unusable(`it answered HTTP ${status}`);
}

/** For `catch`: null if the node refused in these words. */
export const nullIfSaid = (words: RegExp) => (error: unknown) => {
  if (error instanceof RpcError && words.test(error.rpcMessage)) return null;
  throw error;
};

export async function heightOf(node: NodeLine, chain: Chain): Promise<number> {
  const state = await ask(node, 'nebstate', null, z.object({ chain_id: z.int(), height: unsigned }));
  if (state.chain_id !== chainIdOf(chain)) throw node.wrongChain(`chain id ${state.chain_id}`);
  return Number(state.height);
}

export const blockAt = (node: NodeLine, height: number) =>
  ask(node, 'getBlockByHeight', { height, full_fill_transaction: false }, block);

/** Height 0 is the newest block. */
export const accountAt = (node: NodeLine, account: string, height = 0) =>
  ask(node, 'accountstate', { address: account, height }, z.object({ balance: unsigned, nonce: unsigned }));

export async function gasPriceOf(node: NodeLine): Promise<bigint> {
  const { gas_price } = await ask(node, 'getGasPrice', null, z.object({ gas_price: unsigned }));
  return larger(gas_price, LEAST_GAS_PRICE);
}

/** Runs it without sending. A sender's lack of NAS is no failure here: the node says so after it has run the call. */
export async function tryCall(node: NodeLine, from: string, to: string, contract: Call) {
  const gas = { gasPrice: `${LEAST_GAS_PRICE}`, gasLimit: `${GAS_LIMITS.call}` };
  const { result, execute_err } = await ask(
    node,
    'call',
    { from, to, value: '0', nonce: 0, ...gas, contract },
    callResult,
  );
  const hasRun = execute_err === '' || execute_err === 'insufficient balance';
  return { result, failure: hasRun ? null : result || execute_err };
}
