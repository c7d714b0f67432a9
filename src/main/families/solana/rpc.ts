import { z } from 'zod';
import { integer, type NodeLine } from '../../net/nodes/line.ts';
import { RpcError } from '../../net/rpc/errors.ts';
import { is32Bytes } from './address.ts';

export const CONFIRMED = { commitment: 'confirmed' };
const MOST_ACCOUNTS = 100;
/** The node is behind, or lacks the block or the history. */
const NODE_FAULTS = [-32001, -32004, -32005, -32007, -32009, -32011, -32014, -32016, -32019, -32603];

export const account = z.object({
  lamports: integer,
  owner: z.string(),
  executable: z.boolean(),
  data: z.tuple([z.string(), z.literal('base64')]).transform(([text]): Buffer => Buffer.from(text, 'base64')),
});
export type Account = z.infer<typeof account>;

export const inContext = <T>(value: z.ZodType<T>) => z.object({ context: z.object({ slot: z.int() }), value });

export function call<T>(node: NodeLine, method: string, params: unknown[], schema: z.ZodType<T>): Promise<T> {
  return node.rpc(method, params, schema).catch((error: unknown) => {
    const isOwnFault = error instanceof RpcError && NODE_FAULTS.includes(error.rpcCode);
    throw isOwnFault ? node.unusable(`it could not answer ${method} (${error.rpcCode})`) : error;
  });
}

/** In the order asked; null where there is no account. */
export async function readAccounts(node: NodeLine, addresses: string[]): Promise<(Account | null)[]> {
  const parts = Array.from({ length: Math.ceil(addresses.length / MOST_ACCOUNTS) }, async (_, index) => {
    const part = addresses.slice(index * MOST_ACCOUNTS, (index + 1) * MOST_ACCOUNTS);
    const answer = inContext(z.array(account.nullable()).length(part.length));
    return (await call(node, 'getMultipleAccounts', [part, { ...CONFIRMED, encoding: 'base64' }], answer)).value;
  });
  return (await Promise.all(parts)).flat();
}

/** The least that an account with this much data must hold. */
export const rentFor = (node: NodeLine, size: number) =>
  call(node, 'getMinimumBalanceForRentExemption', [size], integer);

export async function latestBlockhash(node: NodeLine) {
  const answer = inContext(z.object({ blockhash: z.string().refine(is32Bytes), lastValidBlockHeight: z.int() }));
  const { context, value } = await call(node, 'getLatestBlockhash', [CONFIRMED], answer);
  return { blockhash: value.blockhash, lastValidHeight: value.lastValidBlockHeight, slot: context.slot };
}

/** `accounts` are those `watched`, as the transaction would leave them. */
export async function simulate(node: NodeLine, transaction: string, watched: string[]) {
  const accounts = { encoding: 'base64', addresses: watched };
  const answer = inContext(
    z.object({ err: z.unknown().nonoptional(), accounts: z.array(account.nullable()).nullish() }),
  );
  const options = { ...CONFIRMED, encoding: 'base64', sigVerify: false, accounts };
  const { value } = await call(node, 'simulateTransaction', [transaction, options], answer);
  const after = value.accounts ?? [];
  if (value.err === null && after.length !== watched.length) throw node.unusable('its simulation shows no accounts');
  return { error: value.err, accounts: after.map((one) => (one?.lamports ? one : null)) };
}
