import { z } from 'zod';
import type { NodeLine } from '../../net/nodes/line.ts';
import { decimal, read } from './gateway.ts';
import type { Network } from './networks.ts';

const PLACES = 18;
const ONE = 10n ** BigInt(PLACES);
export const USUAL_GAS = 200_000n;

/** Rounded up, as the chain rounds a fee. */
export function times(amount: bigint, factor: string): bigint {
  const [whole = '0', fraction = ''] = factor.split('.');
  return (amount * BigInt(whole + fraction.padEnd(PLACES, '0')) + ONE - 1n) / ONE;
}

export interface Tariff {
  gasFee(gas: bigint): bigint;
  /** On an amount of the coin. */
  tax(amount: bigint): bigint;
}

const taxParams = z.object({
  params: z.object({ burn_tax_rate: decimal, gas_prices: z.array(z.object({ denom: z.string(), amount: decimal })) }),
});

const priced = z.object({ amount: decimal });
const marketPrice = z.union([
  z.object({ price: priced }).transform(({ price }) => price.amount),
  z.object({ min_gas_price: priced }).transform(({ min_gas_price }) => min_gas_price.amount),
]);
/** Times the usual price. A node cannot make up a ruinous fee. */
const MAX_SURGE = 100n;

/** Half as much again as the chain asks now, which outlasts three full blocks, and no less than the usual price. */
async function gasFeeOf(node: NodeLine, { gasPrice, pricePath }: Network): Promise<Tariff['gasFee']> {
  const asked = pricePath && marketPrice.safeParse((await node.request({ path: pricePath })).json).data;
  return (gas) => {
    const [usual, surged] = [times(gas, gasPrice), asked ? times((gas * 3n) / 2n, asked) : 0n];
    return surged > usual && surged <= MAX_SURGE * usual ? surged : usual;
  };
}

/** Terra Classic takes the tax out of the amount unless the fee covers both it and the gas at the node's price. */
export async function tariffOf(node: NodeLine, network: Network): Promise<Tariff> {
  const { hasBurnTax, gasPrice, denom } = network;
  if (!hasBurnTax) return { gasFee: await gasFeeOf(node, network), tax: () => 0n };
  const { params } = await read(node, '/terra/tax/v1beta1/params', taxParams);
  const asked = params.gas_prices.find((price) => price.denom === denom)?.amount ?? gasPrice;
  const price = times(ONE, asked) > times(ONE, gasPrice) ? asked : gasPrice;
  return { gasFee: (gas) => times(gas, price), tax: (amount) => times(amount, params.burn_tax_rate) };
}
