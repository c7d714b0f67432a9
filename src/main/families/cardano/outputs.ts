import { hex } from '@scure/base';
import { larger } from '../../../shared/amounts/units.ts';
import { bytesOf } from './address.ts';
import { type Cbor, encode } from './cbor.ts';

/** By `policyId.assetName`. */
export type Tokens = Map<string, bigint>;

export interface Output {
  address: string;
  lovelace: bigint;
  tokens: Tokens;
}

/** `ref` is `hash#index`. */
export interface Unspent extends Output {
  ref: string;
}

/** What the ledger counts for an output beside its own bytes. */
const OVERHEAD_BYTES = 160;
/** Even with the longest names, so many stay under the 5,000 bytes that an output's value may have. */
const TOKENS_PER_OUTPUT = 60;

export const lovelaceIn = (outputs: Output[]) => outputs.reduce((sum, { lovelace }) => sum + lovelace, 0n);

export function tokensIn(outputs: Output[]): Tokens {
  const sums: Tokens = new Map();
  for (const { tokens } of outputs)
    for (const [token, amount] of tokens) sums.set(token, (sums.get(token) ?? 0n) + amount);
  return sums;
}

export function outputItem({ address, lovelace, tokens }: Output): Cbor {
  const policies = [...Map.groupBy(tokens, ([token]) => token.slice(0, 56))].map(([policy, held]): [Cbor, Cbor] => [
    hex.decode(policy),
    new Map(held.map(([token, amount]) => [hex.decode(token.slice(57)), amount])),
  ]);
  return [bytesOf(address), tokens.size === 0 ? lovelace : [lovelace, new Map(policies)]];
}

/** An output with the least ADA that it may hold. That amount is itself among the bytes that are paid for. */
export function leastOutput(address: string, tokens: Tokens, costPerByte: bigint): Output {
  const output = { address, lovelace: 0n, tokens };
  for (;;) {
    const least = BigInt(OVERHEAD_BYTES + encode(outputItem(output)).length) * costPerByte;
    if (output.lovelace >= least) return output;
    output.lovelace = least;
  }
}

/** The outputs that keep these tokens at an address, with the least ADA. None for no tokens. */
export function keeping(address: string, tokens: Tokens, costPerByte: bigint): Output[] {
  const held = [...tokens].filter(([, amount]) => amount > 0n).sort(([one], [other]) => (one < other ? -1 : 1));
  return Array.from({ length: Math.ceil(held.length / TOKENS_PER_OUTPUT) }, (_, at) =>
    leastOutput(address, new Map(held.slice(at * TOKENS_PER_OUTPUT, (at + 1) * TOKENS_PER_OUTPUT)), costPerByte),
  );
}

export function spendableLovelace(address: string, unspent: Output[], costPerByte: bigint): bigint {
  const free = lovelaceIn(unspent) - lovelaceIn(keeping(address, tokensIn(unspent), costPerByte));
  return larger(free, 0n);
}
