import type { TransferRecord } from '../../shared/transfer/record.ts';
import type { Chains } from '../families/chains.ts';

/** Two chains' clocks differ by a slot or so. */
const CLOCK_MARGIN_MS = 15_000;
/** A reorganisation can mine the source anew after a quick provider has paid. */
const REORGANISATION_MARGIN_MS = 60_000;

/**
 * Whether a payment can be the answer to a record's source. The wider margin is allowed only where the destination's
 * head at the review is known, which rules out every payment made before then.
 */
export function followsSource(
  chains: Chains,
  { chain, toChain, mined, arrivalAfter }: TransferRecord,
  payment: { height: number; time: number | undefined },
): boolean {
  if (payment.time === undefined || typeof mined?.time !== 'number') return false;
  const slackOf = (id: string | null) => (id && chains.canRead(id) && chains.family(chains.get(id)).timeSlackMs) || 0;
  const margin = arrivalAfter === null ? CLOCK_MARGIN_MS : REORGANISATION_MARGIN_MS;
  return (
    payment.height > (arrivalAfter ?? -1) && payment.time + margin + slackOf(chain) + slackOf(toChain) >= mined.time
  );
}

/**
 * Whether a transaction of the source chain is late enough to be a record's refund. A reorganisation can mine a refund
 * in its source's block, or before it. That counts only where the head at signing is known, which rules out the payment
 * that funded the source.
 */
export function mayRefund({ hash, mined, journal }: TransferRecord, refund: { hash: string; height: number }): boolean {
  if (!mined || refund.hash === hash) return false;
  // A chain that is followed by hashes records no head.
  return refund.height > Math.min(mined.height, journal?.head || Infinity);
}
