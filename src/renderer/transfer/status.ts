import { arrivedAsAsked, type State, type Transfer } from '../../shared/transfer/transfer.ts';
import type { Tone } from '../ui/tone.ts';

/** A state, made more precise where the record allows. */
export type Status = State | 'notFound' | 'bigAmount' | 'toRedeem' | 'otherToken' | 'proposed' | 'revoked';

export function isRevocation({ kind, source }: Transfer): boolean {
  return kind === 'approval' && source.amount === '0';
}

/** False for a swap on one chain, and while the destination is not known. */
export function crossesChains({ kind, source, destination }: Transfer): boolean {
  return kind === 'transfer' && destination.chain !== null && destination.chain !== source.chain;
}

export function statusOf(transfer: Transfer): Status {
  const { state, notFound, provider, action } = transfer;
  if (notFound && (state === 'pending' || state === 'unchecked')) return 'notFound';
  if (state === 'signing' && transfer.proposal) return 'proposed';
  if (state === 'completed' && isRevocation(transfer)) return 'revoked';
  if (state === 'held' && provider?.label === 'Big Amount') return 'bigAmount';
  if (state === 'claimable' && action === 'redeem') return 'toRedeem';
  if (state === 'arrived' && transfer.destination.token && !arrivedAsAsked(transfer)) return 'otherToken';
  return state;
}

const STATUS_TONES: Record<Status, Tone> = {
  unchecked: 'neutral',
  signing: 'accent',
  'awaiting-deposit': 'warn',
  pending: 'accent',
  confirming: 'accent',
  routing: 'accent',
  held: 'warn',
  claimable: 'warn',
  refunding: 'warn',
  arrived: 'good',
  refunded: 'neutral',
  failed: 'bad',
  cancelled: 'neutral',
  expired: 'neutral',
  completed: 'good',
  unrecognised: 'neutral',
  notFound: 'neutral',
  bigAmount: 'warn',
  toRedeem: 'warn',
  otherToken: 'warn',
  proposed: 'accent',
  revoked: 'good',
};

/** A transfer that waits for its user never looks as if all were well, whatever its state. */
export function toneOf(transfer: Transfer): Tone {
  const tone = STATUS_TONES[statusOf(transfer)];
  return transfer.action && tone !== 'bad' ? 'warn' : tone;
}
