import { rescale, toDecimal } from '../../../shared/amounts/units.ts';
import { plainText } from '../../../shared/format.ts';
import { MAX_DECIMALS, type Token } from '../../../shared/token.ts';
import { present } from '../../../shared/transfer/present.ts';
import { hasLeft, recordedAt, type TransferRecord } from '../../../shared/transfer/record.ts';
import type { Leg, Transfer } from '../../../shared/transfer/transfer.ts';

/** A leg whose amount is known. `units` has `MAX_DECIMALS`, so that two chains' amounts can be compared. */
export interface Moved extends Pick<Leg, 'hash' | 'account'> {
  chain: string;
  token: Token;
  units: bigint;
}

/** What a transfer did to the user's holdings, as far as that is known. */
export interface Movement {
  sentAt: number;
  /** Never before `sentAt`, and the same where the payout's own time is not known. */
  receivedAt: number;
  transfer: Transfer;
  sent: Moved;
  received: Moved | null;
  /** Another asset arrived. Its fee is part of the rate. */
  isTrade: boolean;
  /** The part of `sent` that did not arrive. Null unless both legs are known and of one asset. */
  fee: bigint | null;
}

export const decimalOf = (units: bigint) => toDecimal(units, MAX_DECIMALS);

function movedIn({ chain, token, amount, hash, account }: Leg, digits: number): Moved | null {
  if (chain === null || token === null || amount === null) return null;
  const units = rescale(rescale(BigInt(amount), token.decimals, digits), digits, MAX_DECIMALS);
  return units === 0n ? null : { chain, token, units, hash, account };
}

function legsOf({ kind, state, source, destination }: Transfer, digits: number) {
  const sent = movedIn(source, digits);
  if (!sent || kind !== 'transfer') return null;
  const received = state === 'arrived' ? movedIn(destination, digits) : null;
  const isTrade = received !== null && received.token.symbol.toUpperCase() !== sent.token.symbol.toUpperCase();
  const fee = received && !isTrade && received.units <= sent.units ? sent.units - received.units : null;
  return { sent, received, isTrade, fee };
}

export function bridgeFee(transfer: Transfer): { amount: string; symbol: string } | null {
  const legs = legsOf(transfer, MAX_DECIMALS);
  if (!legs || legs.fee === null) return null;
  return { amount: decimalOf(legs.fee), symbol: plainText(legs.sent.token.symbol) };
}

/** Amounts are cut to `digits` decimals before the fee is taken, so the rows still add up. A word says why there is none. */
export function movementOf(
  record: TransferRecord,
  now: number,
  digits: number,
): Movement | 'noTransfer' | 'refunded' | 'unsent' | 'unknown' {
  const transfer = present(record, now);
  const { state } = transfer;
  if (record.kind !== 'transfer' || state === 'unrecognised') return 'noTransfer';
  if (state === 'refunded') return 'refunded';
  if (!hasLeft(record) || record.mined?.depth === 'new') {
    const movedNothing = ['signing', 'awaiting-deposit', 'cancelled', 'expired'].includes(state);
    return movedNothing || transfer.funds === 'kept' ? 'unsent' : 'unknown';
  }
  // When a hash was added says nothing about when it was sent.
  const sentAt = record.mined?.time ?? (record.journal || record.deposit ? recordedAt(record) : null);
  const legs = legsOf(transfer, digits);
  if (!legs || sentAt === null) return 'unknown';
  return { sentAt, receivedAt: Math.max(sentAt, record.payout?.time ?? sentAt), transfer, ...legs };
}
