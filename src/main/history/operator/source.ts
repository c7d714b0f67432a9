import { z } from 'zod';
import type { Identity } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import { API_CHAIN_IDS } from '../../providers/router/bridge-api.ts';

export const PAGE_SIZE = 100;

/** One row of a server's list. `chain` and `hash` are as the server spells them. */
export interface Row {
  chain: string;
  hash: string;
  /** A transfer made here is this row's, though it does not have the hash. */
  isOwned?(chain: string): boolean;
  /** What tracking cannot learn from the hash. Null if the chain does not bear the row out; `later` if it may yet. */
  facts?(chain: string, hash: string): Promise<Facts | 'later' | null>;
}

export interface Facts {
  identity: Identity;
  /** Its block's time. */
  minedAt: number;
}

/** One of the operator's lists of an account's transactions, newest first. */
export interface Source {
  evmOnly: boolean;
  /** The first entry of a new record's timeline. */
  timeline: string;
  /** `index` counts from 0. A row that cannot be read is null. */
  page(account: string, index: number, signal: AbortSignal): Promise<{ rows: (Row | null)[]; total: number }>;
}

export const wireChain = z.union([z.string().max(40), z.int().transform(String)]);
export const wireHash = z.string().max(200);
export const wireTotal = z.int().min(0);

/** One bad row does not cost the others. */
export function rowsOf<T>(row: z.ZodType<T>) {
  return z.array(row.nullable().catch(null)).max(PAGE_SIZE);
}

export function offsetQuery(index: number): string {
  return `?offset=${index * PAGE_SIZE}&limit=${PAGE_SIZE}`;
}

/** Our id for a chain that a server names. */
export function chainNamed(chains: Chains, named: string): string | undefined {
  return Object.keys(API_CHAIN_IDS).find((id) => API_CHAIN_IDS[id] === named) ?? chains.byRouterId(named)?.id;
}
