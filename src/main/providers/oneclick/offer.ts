import { fromDecimal, lessSlippage } from '../../../shared/amounts/units.ts';
import type { Fee } from '../../../shared/api/routes.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { shorten } from '../../../shared/format.ts';
import { checkDepositAddress, depositSending } from '../deposit-route.ts';
import { note, passed } from '../findings.ts';
import type { ProviderContext } from '../provider.ts';
import { DIRECT, type Offer, type Parties, plainTerms, type Quoted, type ResolvedPair } from '../route-source.ts';
import type { OneClickApi, OneClickQuote } from './api.ts';
import { BY_MEMO, ONE_CLICK, TITLE } from './deployments.ts';

/** Until a quote states its own, which between stablecoins can be as low as 1. */
const FEE_BPS = { keyless: 25, withKey: 20 };
const USUAL_SECONDS = 30;
/** To make the payment, beyond the time that it takes to confirm. */
const PAYING_MS = 60 * 60_000;

export interface Traded {
  api: OneClickApi;
  pair: ResolvedPair;
  assets: { originAsset: string; destinationAsset: string };
}

const usualFeeBps = (keys: ProviderContext['keys']) => (keys.get(ONE_CLICK) ? FEE_BPS.withKey : FEE_BPS.keyless);

function confirmingSeconds({ from }: ResolvedPair): number {
  return Math.ceil(from.confirmations * from.blockSeconds);
}

function quoteFrom(
  { keys }: ProviderContext,
  { api, pair }: Traded,
  signed: OneClickQuote,
  slippageBps: number,
): Quoted {
  const { token, toToken } = pair;
  const { amountIn, amountOut, minAmountOut, amountInFormatted, amountOutFormatted, withdrawFee, timeEstimate } =
    signed.quote;
  const bad = (reason: string) => api.service.badAnswer('a quote', reason);
  // The signed amounts in whole tokens show whether the unsigned list gave the right assets' decimals.
  const isAbout = (whole: string, amount: string, decimals: number) => {
    const read = fromDecimal(whole, decimals);
    return read * 2n >= BigInt(amount) && read <= BigInt(amount) * 2n;
  };
  if (
    !isAbout(amountInFormatted, amountIn, token.decimals) ||
    !isAbout(amountOutFormatted, amountOut, toToken.decimals)
  )
    throw bad('its tokens have other decimals than its list says');
  const least = BigInt(minAmountOut);
  // A hundredth of a percent allows for its rounding.
  if (least === 0n || least > BigInt(amountOut) || least + 1n < lessSlippage(BigInt(amountOut), slippageBps + 1))
    throw bad('its minimum does not fit the slippage asked for');

  const stated = signed.quoteRequest.appFees?.reduce((sum, { fee }) => sum + fee, 0);
  const feeBps = stated || usualFeeBps(keys);
  const fees: Fee[] = [
    { name: 'Service fee', token, amount: `${(BigInt(amountIn) * BigInt(feeBps)) / 10_000n}`, included: true },
    { name: 'Withdrawal fee', token: toToken, amount: withdrawFee ?? '0', included: true },
  ];
  return {
    ...DIRECT,
    provider: ONE_CLICK,
    amountIn,
    amountOut,
    minAmountOut,
    fees: fees.filter(({ amount }) => BigInt(amount) > 0n),
    seconds: Math.ceil(timeEstimate) + confirmingSeconds(pair),
    fromChain: pair.from.id,
    toChain: pair.to.id,
    token,
    toToken,
    takesDeposit: true,
    takesRefundAddress: true,
    custodian: `${TITLE}, at its deposit address`,
  };
}

export function oneClickOffer(context: ProviderContext, traded: Traded): Offer {
  const { chains, clock, keys, preferences } = context;
  const { api, pair, assets } = traded;
  const isByMemo = BY_MEMO.includes(chains.knownAs(pair.from.id, ONE_CLICK) ?? '');
  let ordered: { address: string; inactiveAt: number } | undefined;

  function spelt(chain: Chain, address: string | null): string {
    const family = chains.family(chain);
    return address === null ? family.placeholder(chain) : (family.inOneWord?.(address, chain) ?? address);
  }

  async function ask(dry: boolean, amount: string, { recipient, refundTo }: Pick<Parties, 'recipient' | 'refundTo'>) {
    const { slippageBps } = preferences.get();
    const refundsAt = clock.now() + PAYING_MS + 3000 * confirmingSeconds(pair);
    const signed = await api.quote({
      dry,
      ...(isByMemo && { depositMode: 'MEMO' }),
      ...assets,
      amount,
      slippageTolerance: slippageBps,
      recipient: spelt(pair.to, recipient),
      refundTo: spelt(pair.from, refundTo),
      deadline: new Date(refundsAt).toISOString(),
    });
    return { signed, refundsAt, quote: quoteFrom(context, traded, signed, slippageBps) };
  }

  return {
    ...depositSending(chains, pair),
    minimum: null,
    maximum: null,

    terms: async () =>
      plainTerms(pair, {
        provider: ONE_CLICK,
        feePercent: `${usualFeeBps(keys) / 100}`,
        seconds: USUAL_SECONDS + confirmingSeconds(pair),
      }),

    // A price needs nobody's address.
    quote: async (amount) => (await ask(true, `${amount}`, { recipient: null, refundTo: null })).quote,

    async order({ amountIn }, { recipient, refundTo }) {
      if (refundTo === null) throw new Error('An order needs a refund address');
      const { signed, refundsAt, quote } = await ask(false, amountIn, { recipient, refundTo });
      const { depositAddress, depositMemo, deadline } = signed.quote;
      const bad = (reason: string) => api.service.badAnswer('a quote', reason);
      if (!depositAddress || !deadline) throw bad('it has no deposit address, or no deadline for it');
      if (isByMemo && !depositMemo) throw bad(`it has no memo, without which a deposit on ${pair.from.name} is lost`);
      const memo = depositMemo || null;
      const address = checkDepositAddress(chains, pair, { address: depositAddress, memo }, bad);
      ordered = { address, inactiveAt: Date.parse(deadline) };
      const deposit = {
        // Its status is asked for under the address as it spelt it.
        order: depositAddress,
        address,
        memo,
        deadline: Math.min(refundsAt, ordered.inactiveAt),
        lapsed: false,
        refundTo,
        proof: JSON.stringify(signed),
      };
      return { deposit, quote };
    },

    async vet() {
      const signed =
        ordered &&
        passed(
          `${TITLE} signed this quote with its pinned key: the deposit address ${shorten(ordered.address)}${isByMemo ? ' and its memo' : ''}, the recipient, the minimum and the refund address.`,
        );
      const custodial = note(
        `${TITLE} holds the funds on the way. Its signature proves what it promised; no contract enforces that.`,
      );
      return {
        findings: [...(signed ? [{ code: 'quoteSigned', ...signed }] : []), { code: 'custodial', ...custodial }],
        terms: { inactiveAt: ordered?.inactiveAt ?? null },
      };
    },
  };
}
