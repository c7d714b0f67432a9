// What is asked of a node.

import { Blake2128Concat, Hex, Storage, Struct, Twox64Concat, u64, u128 } from '@polkadot-api/substrate-bindings';
import { z } from 'zod';
import { larger } from '../../../shared/amounts/units.ts';
import { messageOf } from '../../../shared/errors.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import { excerpt, RpcError } from '../../net/rpc/errors.ts';
import type { DriverContext } from '../driver/driver.ts';
import { fromKey, keylessAccount, keyOf } from './address.ts';
import { type Runtime, readMetadata } from './metadata.ts';

const hexLike = (pattern: RegExp) => z.string().toLowerCase().regex(pattern);
export const hex = hexLike(/^0x[\da-f]*$/).refine((text) => text.length % 2 === 0);
export const sized = (bytes: number) => hexLike(new RegExp(`^0x[\\da-f]{${bytes * 2}}$`));
export const hash = sized(32);
export const header = z.object({ number: hexLike(/^0x[\da-f]{1,8}$/).transform(Number), parentHash: hash });
const version = z.object({ specVersion: z.int(), transactionVersion: z.int() });

const KEYS = {
  now: Storage('Timestamp')('Now').enc(),
  events: Storage('System')('Events').enc(),
  account: Storage('System')('Account', [Hex(32), Blake2128Concat]).enc,
  evmAddress: Storage('EvmAccounts')('EvmAddresses', [Hex(32), Twox64Concat]).enc,
  owner: Storage('EvmAccounts')('Accounts', [Hex(20), Twox64Concat]).enc,
};
const funds = Struct({ free: u128, reserved: u128, miscFrozen: u128, feeFrozen: u128 });

/** For a question that has no "no": a node that refuses it, as for a block whose state it has pruned, is passed over. */
export function read<T>(node: NodeLine, method: string, params: unknown[], schema: z.ZodType<T>): Promise<T> {
  return node.rpc(method, params, schema).catch((error: unknown) => {
    throw error instanceof RpcError ? node.unusable(`it refused ${method}: ${excerpt(error.rpcMessage)}`) : error;
  });
}

const stored = <T>(node: NodeLine, key: string, schema: z.ZodType<T>, at?: string) =>
  read(node, 'state_getStorage', at ? [key, at] : [key], schema);

export const bestHeight = async (node: NodeLine) => (await read(node, 'chain_getHeader', [], header)).number;

export async function finalizedHead(node: NodeLine): Promise<{ height: number; hash: string }> {
  const found = await read(node, 'chain_getFinalizedHead', [], hash);
  return { hash: found, height: (await read(node, 'chain_getHeader', [found], header)).number };
}

export const timeOf = async (node: NodeLine, at?: string) =>
  Number(u64.dec(await stored(node, KEYS.now, sized(8), at)));
export const blockEvents = (node: NodeLine, at: string) => stored(node, KEYS.events, hex, at);

/** Null if the account does not exist. */
export async function fundsOf(node: NodeLine, account: string) {
  // Runtimes differ in how many counters come before the balances.
  const info = await stored(node, KEYS.account(keyOf(account)), z.union([sized(76), sized(80)]).nullable());
  return info === null ? null : funds.dec(`0x${info.slice(-128)}`);
}

/** Frozen funds count towards the existential deposit. */
export async function spendableOf(node: NodeLine, runtime: Runtime, account: string): Promise<bigint> {
  const held = await fundsOf(node, account);
  if (!held) return 0n;
  const kept = [held.miscFrozen, held.feeFrozen].reduce(larger, runtime.existentialDeposit);
  return held.free > kept ? held.free - kept : 0n;
}

/** Null until one is claimed. */
export const evmAddressOf = (node: NodeLine, account: string, at?: string) =>
  stored(node, KEYS.evmAddress(keyOf(account)), sized(20).nullable(), at);

export async function accountBehind(node: NodeLine, evmAddress: string, at?: string): Promise<string> {
  const key = await stored(node, KEYS.owner(evmAddress), hash.nullable(), at);
  return key === null ? keylessAccount(evmAddress) : fromKey(key);
}

/** What the EVM said against a call. Any other error is thrown again. */
export function evmComplaint(node: NodeLine, error: unknown): string {
  if (!(error instanceof RpcError)) throw error;
  if (/^(execution |out of gas)/.test(error.rpcMessage)) return error.rpcMessage;
  throw node.unusable(`it could not run a call: ${excerpt(error.rpcMessage)}`);
}

export type RuntimeAt = (node: NodeLine, at?: string) => Promise<Runtime>;
const knownRuntimes = new WeakMap<object, Map<number, Runtime>>();

/** A chain's metadata is fetched once for each version of its runtime. */
export function runtimesOf({ nodes }: DriverContext): RuntimeAt {
  const known = knownRuntimes.get(nodes) ?? new Map<number, Runtime>();
  knownRuntimes.set(nodes, known);
  return async (node, at) => {
    const params = at ? [at] : [];
    const versions = await read(node, 'state_getRuntimeVersion', params, version);
    const cached = known.get(versions.specVersion);
    if (cached) return cached;
    // Both are asked of one block, as the runtime could be replaced in between.
    const pinned = [at ?? (await read(node, 'chain_getBlockHash', [], hash))];
    const [told, metadata] = await Promise.all([
      read(node, 'state_getRuntimeVersion', pinned, version),
      read(node, 'state_getMetadata', pinned, hex),
    ]);
    try {
      const runtime = { ...told, ...readMetadata(metadata) };
      known.set(told.specVersion, runtime);
      return runtime;
    } catch (error) {
      throw node.unusable(`Causeway cannot read its runtime ${told.specVersion}: ${excerpt(messageOf(error))}`);
    }
  };
}
