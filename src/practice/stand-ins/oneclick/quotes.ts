import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { centsIn, convert } from '../../market/rates.ts';
import type { Asset, Pair } from '../../operator/config.ts';
import { Refusal, whole } from '../../wire.ts';
import { depositModeOn, isAddressOn } from './chains.ts';
import { signed } from './signature.ts';
import type { QuoteRequest, QuoteResponse } from './wire.ts';

const BASIS = 10_000n;
const SPREAD_POINTS = 10n;
const FEE_POINTS = { keyless: 25, withKey: 20 };
const WITHDRAW_FEE_CENTS = 80n;
const REFUND_FEE_CENTS = 5n;
const MIN_CENTS = 2_00n;
const MAX_CENTS = 1_000_000_00n;
const SECONDS = 20;
/** How long an address outlives the request's deadline. */
const GRACE_MS = 3 * 24 * 60 * 60_000;

const only = <const Value extends string>(value: Value) => z.literal(value, `this simulation serves only ${value}`);

export const quoteRequest = z.object({
  dry: z.boolean(),
  depositMode: z.enum(['SIMPLE', 'MEMO']).default('SIMPLE'),
  swapType: only('EXACT_INPUT'),
  slippageTolerance: z.int().min(0).max(Number(BASIS)),
  originAsset: z.string(),
  depositType: only('ORIGIN_CHAIN'),
  destinationAsset: z.string(),
  amount: z.string().regex(/^\d{1,78}$/, 'not a whole number of base units'),
  refundTo: z.string(),
  refundType: only('ORIGIN_CHAIN'),
  recipient: z.string(),
  recipientType: only('DESTINATION_CHAIN'),
  deadline: z.iso.datetime({ offset: true }),
  referral: z.string().max(100).optional(),
  quoteWaitingTimeMs: z.int().min(0).optional(),
}) satisfies z.ZodType<QuoteRequest>;

export const dollarsOf = (from: Asset, amount: bigint | string) =>
  whole(convert({ from, to: { ...from, price: 1 } }, BigInt(amount)), from.decimals);

type Opened = Pick<QuoteResponse['quote'], 'depositAddress' | 'depositMemo'>;

/** `open` is called only for a good request that is not dry. */
export function quoteFor(
  request: QuoteRequest,
  { from, to }: Pair,
  hasKey: boolean,
  open: () => Opened,
): QuoteResponse {
  const amount = BigInt(request.amount);
  const deadline = Date.parse(request.deadline);
  const least = centsIn(from, MIN_CENTS);
  if (request.depositMode !== depositModeOn(from.chain)) throw new Refusal('Incorrect depositMode for originAsset');
  if (!isAddressOn(to.chain, request.recipient)) throw new Refusal('recipient is not valid');
  if (!isAddressOn(from.chain, request.refundTo)) throw new Refusal('refundTo is not valid');
  if (deadline <= Date.now()) throw new Refusal('deadline is not valid');
  if (amount < least) throw new Refusal(`Amount is too low for bridge, try at least ${least}`);
  if (amount > centsIn(from, MAX_CENTS)) throw new Refusal('No liquidity available');

  const fee = hasKey ? FEE_POINTS.withKey : FEE_POINTS.keyless;
  const points = SPREAD_POINTS + BigInt(fee);
  const withdrawFee = centsIn(to, WITHDRAW_FEE_CENTS);
  const amountOut = (convert({ from, to }, amount) * (BASIS - points)) / BASIS - withdrawFee;
  const inactiveAt = new Date(deadline + GRACE_MS).toISOString();
  return signed({
    correlationId: randomUUID(),
    timestamp: new Date().toISOString(),
    quoteRequest: { ...request, appFees: [{ recipient: 'fees.practice.near', fee }] },
    quote: {
      amountIn: String(amount),
      amountInFormatted: whole(amount, from.decimals),
      amountInUsd: dollarsOf(from, amount),
      minAmountIn: String(amount),
      amountOut: String(amountOut),
      amountOutFormatted: whole(amountOut, to.decimals),
      amountOutUsd: dollarsOf(to, amountOut),
      minAmountOut: String((amountOut * (BASIS - BigInt(request.slippageTolerance))) / BASIS),
      timeEstimate: SECONDS,
      refundFee: String(centsIn(from, REFUND_FEE_CENTS)),
      withdrawFee: String(withdrawFee),
      ...(request.dry ? {} : { ...open(), deadline: inactiveAt, timeWhenInactive: inactiveAt }),
    },
  });
}
