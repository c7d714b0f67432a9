import type { NodeLine } from '../../net/nodes/line.ts';
import { toNodeHex } from './address.ts';
import * as wire from './wire.ts';

/** In sun, as the chain's parameters are now. */
export type Prices = Record<'byte' | 'energy' | 'memo' | 'activation' | 'activationBytes' | 'maxFeeLimit', bigint>;

export interface Usage {
  /** Of the raw data. */
  bytes: bigint;
  /** The most that the call may take, in sun: the `fee_limit`. */
  energyFee: bigint;
  hasMemo: boolean;
  activates: boolean;
}

/** What an account has without burning TRX. */
type Resources = Record<'freeBytes' | 'stakedBytes' | 'energy', bigint>;
const NO_RESOURCES: Resources = { freeBytes: 0n, stakedBytes: 0n, energy: 0n };

/** The envelope, one signature, and the 64 bytes that are charged for the result. */
const EXTRA_BYTES = 3n + 67n + 64n;
/** About what a swap-out of a much used token takes. */
export const USUAL_ENERGY = 130_000n;

export async function pricesOf(node: NodeLine): Promise<Prices> {
  const { chainParameter } = await node.post('/wallet/getchainparameters', {}, wire.parameters);
  const price = (name: string) => {
    const found = chainParameter.find(({ key }) => key === name);
    if (!found) throw node.unusable(`it does not tell ${name}`);
    return found.value;
  };
  return {
    byte: price('getTransactionFee'),
    energy: price('getEnergyFee'),
    memo: price('getMemoFee'),
    activation: price('getCreateNewAccountFeeInSystemContract'),
    activationBytes: price('getCreateAccountFee'),
    maxFeeLimit: price('getMaxFeeLimit'),
  };
}

export async function resourcesOf(node: NodeLine, address: string): Promise<Resources> {
  const told = await node.post('/wallet/getaccountresource', { address: toNodeHex(address) }, wire.resources);
  return {
    freeBytes: beyond(told.freeNetLimit, told.freeNetUsed),
    stakedBytes: beyond(told.NetLimit, told.NetUsed),
    energy: beyond(told.EnergyLimit, told.EnergyUsed),
  };
}

const beyond = (amount: bigint, covered: bigint) => (amount > covered ? amount - covered : 0n);

/** A busy contract's energy can rise by a fifth from one period to the next. */
export const withMargin = (energy: bigint) => (energy * 13n) / 10n;

/** The TRX that is burnt. Bandwidth covers all of a transaction or none, and the free kind never covers an activation. */
export function burnFor(usage: Usage, prices: Prices, held = NO_RESOURCES): bigint {
  const { activates, hasMemo, energyFee } = usage;
  const bytes = usage.bytes + EXTRA_BYTES;
  const isCovered = held.stakedBytes >= bytes || (!activates && held.freeBytes >= bytes);
  const bandwidth = isCovered ? 0n : activates ? prices.activationBytes : bytes * prices.byte;
  const fixed = (activates ? prices.activation : 0n) + (hasMemo ? prices.memo : 0n);
  return bandwidth + fixed + beyond(energyFee, held.energy * prices.energy);
}
