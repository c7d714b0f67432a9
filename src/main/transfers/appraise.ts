import { toDecimal } from '../../shared/amounts/units.ts';
import type { Quote } from '../../shared/api/routes.ts';
import { type Chain, coinOf } from '../../shared/chains/chain.ts';
import type { Token } from '../../shared/token.ts';
import { priceIdOfCoin } from '../market/prices.ts';
import { within } from '../net/within.ts';
import type { Offer, Quoted, ResolvedPair } from '../providers/route-source.ts';
import type { TransferContext } from './context.ts';

const APPROVAL_GAS = 50_000n;
/** A slow node or price service costs a quote its gas and value, not its place in the list. */
const PATIENCE_MS = 3000;

export async function approvalsFor({ chains }: TransferContext, { spender }: Offer, quote: Quoted, owner: string) {
  const token = quote.token.address;
  if (spender === null || token === null) return [];
  return chains.client(quote.fromChain).sender.approvals({ token, owner, spender }, BigInt(quote.amountIn));
}

async function gasOf(context: TransferContext, pair: ResolvedPair, offer: Offer, quote: Quoted, sender: string | null) {
  const { source, claim } = offer.gasUnits(quote);
  const cost = async (chain: Chain, units: bigint | Promise<bigint>) => {
    const amount = await context.chains.client(chain.id).sender.costOf(await units);
    return { chain: chain.id, token: coinOf(chain), amount: `${amount}` };
  };
  const withApprovals = async () => {
    const usual = Number(offer.spender !== null && pair.token.address !== null);
    const approvals = sender ? (await approvalsFor(context, offer, quote, sender)).length : usual;
    return source + BigInt(approvals) * APPROVAL_GAS;
  };
  return Promise.all([cost(pair.from, withApprovals()), ...(claim ? [cost(pair.to, claim)] : [])]);
}

function valueOf(
  { from, to, priceIds }: ResolvedPair,
  quote: Quoted,
  gas: NonNullable<Quote['gas']>,
  prices: Map<string, number>,
) {
  const worth = ({ amount, token }: { amount: string; token: Token }, priceId: string | null) =>
    Number(toDecimal(amount, token.decimals)) * (prices.get(priceId ?? '') ?? Number.NaN);
  const costs = [
    ...quote.fees.filter(({ included }) => !included).map((fee) => worth(fee, priceIdOfCoin(from))),
    ...gas.map((part) => worth(part, priceIdOfCoin(part.chain === from.id ? from : to))),
  ];
  const value = costs.reduce(
    (left, cost) => left - cost,
    worth({ amount: quote.amountOut, token: quote.toToken }, priceIds.toToken),
  );
  return Number.isFinite(value) ? value : null;
}

/** Adds what makes providers' quotes comparable: their gas, and their value after it. */
export async function appraise(
  context: TransferContext,
  { pair, offer, sender }: { pair: ResolvedPair; offer: Offer; sender: string | null },
  quote: Quoted,
): Promise<Quote> {
  const ifSoon = <T>(promise: Promise<T>) => within(context.clock, PATIENCE_MS, promise).catch(() => undefined);
  const [gas, prices] = await Promise.all([
    ifSoon(gasOf(context, pair, offer, quote, sender)),
    ifSoon(context.prices.of([pair.priceIds.toToken, priceIdOfCoin(pair.from), priceIdOfCoin(pair.to)])),
  ]);
  return {
    ...quote,
    variant: offer.variant ?? null,
    needsConsent: offer.thirdParty !== undefined,
    gas: gas ?? null,
    valueUsd: gas && prices ? valueOf(pair, quote, gas, prices) : null,
  };
}

/** What is paid in the coin beside the amount, apart from gas. */
export function feeOnTop({ fees }: Pick<Quote, 'fees'>): bigint {
  return fees.reduce((sum, { included, amount }) => (included ? sum : sum + BigInt(amount)), 0n);
}
