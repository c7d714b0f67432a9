import type { Review } from '../../shared/api/routes.ts';
import { CausewayError } from '../../shared/errors.ts';
import { formatTokens } from '../../shared/format.ts';

/** Fees move with every block, and a review that failed at each step up could never be sent. */
const MOST_TIMES_REVIEWED = 2n;

/** A transaction is priced again just before it is signed. Throws `feeRose` if that is far above the review's fee. */
export function checkFee({ networkFee: reviewed }: Review, fee: bigint): void {
  if (!reviewed || fee <= BigInt(reviewed.amount) * MOST_TIMES_REVIEWED) return;
  const [before, now] = [reviewed.amount, fee].map((amount) => formatTokens(amount, reviewed.token));
  throw new CausewayError(
    'feeRose',
    `The network's fee has risen from ${before} to ${now} since the review. Nothing was sent. Review it again.`,
  );
}
