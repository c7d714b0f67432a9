import { z } from 'zod';
import { larger, smaller } from '../../../shared/amounts/units.ts';
import { integer, type NodeLine } from '../../net/nodes/line.ts';
import { type Instruction, type Outgoing, u32, u64 } from './instructions.ts';
import { COMPUTE_BUDGET } from './programs.ts';
import { call } from './rpc.ts';

const SIGNATURE_FEE = 5000n;
/** Enough for a new token account, the longest memo and a transfer. */
const UNITS = 300_000;
const MOST_UNITS = 1_400_000n;
/** Millionths of a lamport for each unit. */
const PRICE = { least: 10_000n, most: 300_000n };
const TAGS = { heap: 1, units: 2, price: 3, loadedBytes: 4 };
/** The highest priority fee that a wallet may put in by itself: 0.001 SOL. */
export const SANE_PRIORITY_FEE = 1_000_000n;

const priorityFee = (units: bigint, price: bigint) => (units * price + 999_999n) / 1_000_000n;
export const HIGHEST_OWN_FEE = SIGNATURE_FEE + priorityFee(BigInt(UNITS), PRICE.most);

/** The median of what recent blocks asked of transactions that write to these accounts. */
export async function unitPrice(node: NodeLine, writable: string[]): Promise<bigint> {
  const answer = z.array(z.object({ prioritizationFee: integer }));
  const recent = await call(node, 'getRecentPrioritizationFees', [writable], answer);
  const prices = recent.map((one) => one.prioritizationFee).sort((left, right) => Number(left - right));
  const median = prices[prices.length >> 1] ?? 0n;
  return smaller(larger(median, PRICE.least), PRICE.most);
}

export async function usualFee(node: NodeLine): Promise<bigint> {
  return SIGNATURE_FEE + priorityFee(BigInt(UNITS), await unitPrice(node, []));
}

/** `serial` keeps two equal payments under one blockhash apart: the chain would take them for one. */
export function budget(price: bigint, serial: number): Outgoing[] {
  const setting = (tag: number, value: Buffer) => ({
    program: COMPUTE_BUDGET,
    accounts: [],
    writable: [],
    data: Buffer.concat([Buffer.of(tag), value]),
  });
  return [setting(TAGS.units, u32(UNITS - (serial % 100))), setting(TAGS.price, u64(price))];
}

/** The most that they offer for priority. Null if a budget instruction is malformed or repeated. */
export function priorityFeeIn(instructions: Instruction[]): bigint | null {
  const settings = new Map<number, Buffer>();
  for (const { data } of instructions.filter(({ program }) => program === COMPUTE_BUDGET)) {
    const tag = data[0] ?? 0;
    if (!Object.values(TAGS).includes(tag) || settings.has(tag) || data.length !== (tag === TAGS.price ? 9 : 5))
      return null;
    settings.set(tag, data);
  }
  const units = BigInt(settings.get(TAGS.units)?.readUInt32LE(1) ?? MOST_UNITS);
  return priorityFee(smaller(units, MOST_UNITS), settings.get(TAGS.price)?.readBigUInt64LE(1) ?? 0n);
}
