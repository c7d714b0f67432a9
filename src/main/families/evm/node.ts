import type { Interface, Result } from 'ethers/abi';
import type { z } from 'zod';
import type { Chain } from '../../../shared/chains/chain.ts';
import { CausewayError, describeIssue } from '../../../shared/errors.ts';
import { checkShape } from '../../../shared/shape.ts';
import type { Multicall } from '../../net/multicall.ts';
import { RpcError } from '../../net/rpc/errors.ts';
import type { RpcPool } from '../../net/rpc/pool.ts';
import { bytes } from './wire.ts';

export function isRpcError(error: unknown, kind: RpcError['kind']): error is RpcError {
  return error instanceof RpcError && error.kind === kind;
}

/** One chain's pool, with every answer checked for its shape. */
export class Node {
  readonly chain: Chain;
  readonly pool: RpcPool;
  readonly multicall: Multicall;

  constructor(chain: Chain, pool: RpcPool, multicall: Multicall) {
    this.chain = chain;
    this.pool = pool;
    this.multicall = multicall;
  }

  badAnswer(method: string, reason: string): CausewayError {
    return new CausewayError('badAnswer', `A node of ${this.chain.name} answered ${method} wrongly: ${reason}.`);
  }

  check<T>(method: string, schema: z.ZodType<T>, answer: unknown): T {
    const checked = checkShape(schema, answer);
    if (!checked.success) throw this.badAnswer(method, describeIssue(checked.error));
    return checked.data;
  }

  async ask<T>(schema: z.ZodType<T>, method: string, params: unknown[], atLeast?: number): Promise<T> {
    return this.check(method, schema, await this.pool.request(method, params, { atLeast }));
  }

  /** What a call returns, or null if it reverts. */
  async call(request: { from?: string; to: string; data: string }): Promise<string | null> {
    try {
      return await this.ask(bytes, 'eth_call', [request, 'latest']);
    } catch (error) {
      if (isRpcError(error, 'revert')) return null;
      throw error;
    }
  }

  /** A view's first result, or null if the contract does not have that view. */
  async view(to: string, abi: Interface, name: string, args: unknown[] = []): Promise<unknown> {
    const data = await this.call({ to, data: abi.encodeFunctionData(name, args) });
    return decoded(() => (data === null ? null : abi.decodeFunctionResult(name, data)))?.[0] ?? null;
  }
}

/** ethers throws on bytes that do not fit, some of them only once a field is read. */
export function decoded(decode: () => Result | null | undefined): unknown[] | null {
  try {
    return decode()?.toArray() ?? null;
  } catch {
    return null;
  }
}
