import { randomUUID } from 'node:crypto';
import { whole } from '../../wire.ts';
import type { Ledger } from '../ledger.ts';
import { type Context, debtKey } from './deposits.ts';
import { dollarsOf } from './quotes.ts';
import type { Swap } from './swap-store.ts';
import type { StatusResponse } from './wire.ts';

type Payment = ReturnType<Ledger['payment']>;

const UNDECIDED = {
  waiting: 'PENDING_DEPOSIT',
  confirming: 'KNOWN_DEPOSIT_TX',
  short: 'INCOMPLETE_DEPOSIT',
  paying: 'PROCESSING',
} as const;

const isMade = (payment: Payment) => payment?.progress === 'confirmed';
const isUnderWay = (payment: Payment) => payment && !isMade(payment) && payment.progress !== 'reverted';
const hashesOf = (payment: Payment) => (isMade(payment) && payment?.hash ? [payment.hash] : []);
/** The practice chains have no explorer. */
const transaction = (hash: string) => ({ hash, explorerUrl: '' });

function statusOf({ stage }: Swap, payout: Payment, refund: Payment): StatusResponse['status'] {
  if (stage !== 'decided') return UNDECIDED[stage];
  if (isUnderWay(payout) || isUnderWay(refund)) return 'PROCESSING';
  if (isMade(payout)) return 'SUCCESS';
  return isMade(refund) ? 'REFUNDED' : 'FAILED';
}

export function statusRecord({ ledger, market }: Context, swap: Swap): StatusResponse {
  const { quote, quoteRequest } = swap.response;
  const payout = ledger.payment(debtKey('payout', swap));
  const refund = ledger.payment(debtKey('refund', swap));
  const { from } = market.pairOf(quoteRequest);
  const refunded = (isMade(refund) && swap.refund?.amount) || '0';
  const { amountIn, amountInFormatted, amountInUsd, amountOut, amountOutFormatted, amountOutUsd } = quote;
  const swapped = { amountIn, amountInFormatted, amountInUsd, amountOut, amountOutFormatted, amountOutUsd };

  // The return of an excess is listed after the payout, though it is on the origin chain.
  const [returned, excess] = isMade(payout) ? [[], hashesOf(refund)] : [hashesOf(refund), []];

  return {
    correlationId: randomUUID(),
    quoteResponse: swap.response,
    status: statusOf(swap, payout, refund),
    updatedAt: new Date(swap.changedAt).toISOString(),
    swapDetails: {
      intentHashes: [],
      nearTxHashes: [],
      originChainTxHashes: [...swap.depositHashes, ...returned].map(transaction),
      destinationChainTxHashes: [...hashesOf(payout), ...excess].map(transaction),
      ...(isMade(payout) && swapped),
      ...(swap.depositHashes.length > 0 && {
        depositedAmount: swap.deposited,
        depositedAmountFormatted: whole(swap.deposited, from.decimals),
        depositedAmountUsd: dollarsOf(from, swap.deposited),
      }),
      refundedAmount: refunded,
      refundedAmountFormatted: whole(refunded, from.decimals),
      refundedAmountUsd: dollarsOf(from, refunded),
      refundReason: swap.refund?.reason,
    },
  };
}
