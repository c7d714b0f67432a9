import { needsAcceptance } from '../../shared/api/routes.ts';
import { CausewayError } from '../../shared/errors.ts';
import { formatTokens } from '../../shared/format.ts';
import { sameAddress } from '../../shared/token.ts';
import { feeOnTop } from './appraise.ts';
import type { Reviewed } from './review-call.ts';

/** How a renewed review is worse than the one that the user agreed to, if it is. */
function worsening({ review: old }: Reviewed, { review }: Reviewed, accepted: string[]): string | null {
  const [before, now] = [old.quote, review.quote];
  const fell = (field: 'amountOut' | 'minAmountOut', subject: string) =>
    BigInt(now[field]) < BigInt(before[field]) &&
    `${subject} fell from ${formatTokens(before[field], before.toToken)} to ${formatTokens(now[field], now.toToken)}.`;
  const doubt = review.findings.find(
    (finding) => finding.level === 'refused' || (needsAcceptance(finding) && !accepted.includes(finding.code)),
  );
  return (
    (!sameAddress(review.sender, old.sender) && 'The account has changed.') ||
    fell('amountOut', 'What arrives') ||
    fell('minAmountOut', 'The minimum') ||
    (feeOnTop(now) > feeOnTop(before) && 'The fee on top has risen.') ||
    (now.via !== before.via && `It now goes by ${now.via}, and not by ${before.via}.`) ||
    (review.steps.length > 1 && 'It needs another approval.') ||
    doubt?.message ||
    null
  );
}

/** The review with a new quote in place of a stale one. Throws `quoteChanged` unless that is at least as good. */
export async function renewed(reviewed: Reviewed, accepted: string[]): Promise<Reviewed> {
  const fresh = (await reviewed.renew?.()) ?? reviewed;
  const stillHolds = BigInt(fresh.review.quote.amountOut) >= BigInt(reviewed.review.quote.minAmountOut);
  if (reviewed.perishes === 'price' && stillHolds) return reviewed;
  const change = fresh === reviewed ? null : worsening(reviewed, fresh, accepted);
  if (change === null) return fresh;
  throw new CausewayError(
    'quoteChanged',
    `The quote has changed since the review. ${change} The transfer was not sent, and an approval stands: review it again.`,
  );
}
