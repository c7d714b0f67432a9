import { formatPayment, shorten } from '../format.ts';
import type { Change } from './advance.ts';
import type { TransferRecord } from './record.ts';

const REGISTRATION = {
  pending: 'Registration with the operator is queued',
  done: 'Registered with the operator',
  refused: 'The operator refused the registration',
};

/** The line that a change adds to the record's timeline, if any. */
export function timelineEntry(before: TransferRecord, change: Change): string | null {
  switch (change.type) {
    case 'signed':
      return `The wallet sent it as ${shorten(change.hash)}`;
    case 'proposed':
      return `The wallet took it as ${shorten(change.id)}, to be executed`;
    case 'executed':
      return `Executed in ${shorten(change.hash)}`;
    case 'lapsed':
      return 'The deadline for the deposit passed';
    case 'clockChecked':
      if (before.deposit?.lapsed) return "The deadline had not passed: this computer's clock was wrong";
      return change.isWrong ? "This computer's clock is wrong" : "This computer's clock is right again";
    case 'refused':
    case 'silent':
    case 'unsent':
      return change.reason;
    case 'dead':
      return `It can never be included: ${change.reason}`;
    case 'seen':
    case 'found':
      if (before.hash === change.hash) return null;
      return before.hash === null
        ? `Found on chain as ${shorten(change.hash)}`
        : `Sped up: it is now ${shorten(change.hash)}`;
    case 'missing':
      return 'No node knows the transaction';
    case 'disowned':
      return `${shorten(before.hash ?? '')} turned out to belong to another transfer`;
    case 'mined': {
      const { result, height, replacement } = change.outcome;
      if (result === 'replaced') return `Replaced by ${shorten(replacement ?? '')} in block ${height}`;
      return `${result === 'success' ? 'Mined' : 'Reverted'} in block ${height}`;
    }
    case 'deepened': {
      const anchor = change.side === 'source' ? before.mined : before.payout;
      return anchor?.depth === 'new' ? `Confirmed on the ${change.side} chain` : null;
    }
    case 'reorganised':
      return `A reorganisation of the ${change.side} chain undid its block`;
    case 'registration':
      return before.registration?.state === change.state ? null : REGISTRATION[change.state];
    case 'reported':
      if (before.report?.status === change.report.status) return null;
      return `${change.report.byChain ? '' : 'Provider: '}${change.report.message}`;
    case 'identified':
      return "Found in the operator's history, which tells what it was for";
    case 'paid':
      return change.payout.amount === null || !change.payout.token
        ? `Delivered in block ${change.payout.height}`
        : `${formatPayment(change.payout)} paid in block ${change.payout.height}`;
    case 'underpaid':
      return `Only ${formatPayment(change.payment)} paid, in ${shorten(change.payment.hash)}`;
    case 'redeemed':
      return change.hash ? `Redeemed in ${shorten(change.hash)}` : 'A reorganisation undid the redemption';
    default:
      return null;
  }
}
