import { rescale } from '../../shared/amounts/units.ts';
import type { Chain } from '../../shared/chains/chain.ts';
import { MAX_DECIMALS, sameAddress, type Token } from '../../shared/token.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import type { Mined } from '../families/reader.ts';
import type { FoundPayment } from '../providers/follower.ts';
import { followsSource } from '../providers/payout-order.ts';
import type { Ledger } from '../store/ledger.ts';
import type { TrackingContext, Write } from './context.ts';
import type { Placing } from './heads.ts';

interface Candidate {
  record: TransferRecord;
  payment: FoundPayment;
}

function inWholeTokens(amount: string, { decimals }: Token): bigint {
  return rescale(BigInt(amount), decimals, MAX_DECIMALS);
}

function isOtherToken({ record: { expected }, payment: { token, redeemable } }: Candidate): boolean {
  return !redeemable && !!expected && !!token && !sameAddress(token.address, expected.token.address);
}

/** An order that was made elsewhere has no quote, so the transaction that its provider names says what it pays. */
function paysUnquotedOrder({ record: { deposit, report }, payment }: Candidate): boolean {
  return deposit !== null && report?.payoutHash === payment.hash && BigInt(payment.amount ?? 0) > 0n;
}

/** Any other payment that does not name its source counts only against a known amount: the quote's, or the provider's. */
function isEnough({ record, payment }: Candidate): boolean {
  const { expected, report } = record;
  const least = expected?.minAmount ?? (payment.named ? null : (expected?.amount ?? report?.payoutAmount));
  if (!least && paysUnquotedOrder({ record, payment })) return true;
  if (!expected || !least || payment.amount === null || !payment.token) return payment.named;
  // Amounts of different tokens cannot be compared.
  if (isOtherToken({ record, payment }) && payment.inPlace) return true;
  return inWholeTokens(payment.amount, payment.token) >= inWholeTokens(least, expected.token);
}

/** Payouts name a transaction, not a transfer in it, so the transfers of one transaction go by what they expect. */
function misfit({ record, payment }: Candidate): bigint {
  const { expected } = record;
  if (!expected?.amount || payment.amount === null || !payment.token) return 2n ** 400n;
  const gap = inWholeTokens(payment.amount, payment.token) - inWholeTokens(expected.amount, expected.token);
  return (gap < 0n ? -gap : gap) + (isOtherToken({ record, payment }) ? 2n ** 401n : 0n);
}

async function isLaterThanSource(
  { chains }: TrackingContext,
  heads: Placing,
  { record, payment }: Candidate,
  mined: Mined,
): Promise<boolean> {
  if (payment.named) return true;
  const time = mined.time ?? (await heads.header(mined.height))?.time;
  return followsSource(chains, record, { height: mined.height, time });
}

/** Some bridges know a payment by their own log, and not by the token's, so its place alone does not show it taken. */
function isAnotherBridges({ rows }: Ledger, { record, payment }: Candidate): boolean {
  const bridgeOf = ({ protocol, beneath }: TransferRecord) => beneath?.protocol ?? protocol;
  return rows
    .select('destination_chain = ? AND payout_hash = ?', record.toChain, payment.hash)
    .some(
      (other) =>
        bridgeOf(other) !== bridgeOf(record) &&
        sameAddress(other.recipient, record.recipient) &&
        (other.payout?.amount ?? payment.amount) === payment.amount,
    );
}

/** The destination's transaction that follows from the source, or that the provider names. */
export function namedPayout({ followers, chains }: TrackingContext, to: Chain, record: TransferRecord): string | null {
  const derived = followers.get(record.protocol ?? '')?.payoutHash?.(record);
  return derived ?? chains.family(to).checkHash(record.report?.payoutHash ?? '');
}

/** Credits what a destination transaction pays to the transfers that it may be for. Each payment counts once. */
export async function credit(context: TrackingContext, heads: Placing, ids: string[], mined: Mined): Promise<Write> {
  const { ledger, followers } = context;
  const anchor = heads.anchorOf(mined);
  const candidates: Candidate[] = [];
  for (const record of ids.flatMap((id) => ledger.rows.get(id) ?? [])) {
    for (const payment of (await followers.get(record.protocol ?? '')?.payments(record, mined)) ?? []) {
      if (await isLaterThanSource(context, heads, { record, payment }, mined)) candidates.push({ record, payment });
    }
  }
  candidates.sort(
    (left, right) =>
      // A record from a file only says that it was sent.
      Number(left.record.imported === true) - Number(right.record.imported === true) ||
      Number(misfit(left) - misfit(right)) ||
      left.record.position - right.record.position,
  );

  return () => {
    for (const candidate of [...candidates.filter(isEnough), ...candidates.filter((other) => !isEnough(other))]) {
      const {
        record,
        payment: { named, inPlace: _inPlace, ...payment },
      } = candidate;
      const isOpen = ledger.rows.get(record.id)?.hash === record.hash;
      const isCredited = (hash?: string) => hash && ledger.rows.isCredited(record.toChain ?? '', hash, payment.place);
      if (!isOpen || isCredited(payment.hash) || isCredited(mined.otherHash)) continue;
      if (!named && isAnotherBridges(ledger, candidate)) continue;
      if (isEnough(candidate))
        ledger.apply(record.id, {
          type: 'paid',
          payout: { ...payment, ...anchor, ...(mined.time !== null && { time: mined.time }) },
        });
      else if (named || record.expected?.amount) ledger.apply(record.id, { type: 'underpaid', payment });
    }
  };
}
