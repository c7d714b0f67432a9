import { isAtRest, type Transfer } from '../../shared/transfer/transfer.ts';

const MOST_AT_ONCE = 3;
const FRESH_MS = 60_000;
const OLD_MS = 60 * 60_000;
export const BRIEF_MS = 5000;
const LASTING_MS = 120_000;

export type Toast =
  | { kind: 'transfer'; key: string; transfer: Transfer }
  | { kind: 'summary'; key: 'summary'; count: number; needUser: number };

/** History being filled in, as from the operator's rows: it was sent long before it was stored. */
function isOld({ kind, state, action, sentAt, createdAt, updatedAt }: Transfer): boolean {
  const [sent, stored, moved] = [Date.parse(sentAt), Date.parse(createdAt), Date.parse(updatedAt)];
  // A pool's row is stored under the time of its block.
  if (kind === 'pool') return state === 'completed' && moved - sent > OLD_MS;
  // A withdrawal takes days, so one that was added late can still come to need its claim.
  const fellDue = action === 'claim' && moved - stored > OLD_MS;
  return stored - sent > OLD_MS && !fellDue;
}

/** Approvals and claims are steps of something that the user is watching; only their failure is news. */
function isNews(transfer: Transfer): boolean {
  const { kind, state } = transfer;
  if (transfer.imported || isOld(transfer)) return false;
  if (kind === 'pool' || kind === 'setup') return state === 'completed' || state === 'failed';
  if (kind !== 'transfer') return state === 'failed';
  return isAtRest(transfer) || state === 'held' || state === 'refunding';
}

/** A note or a dollar value announces an old record too, but leaves its `updatedAt`. */
export const hasJustMoved = ({ updatedAt }: Transfer) => Date.now() - Date.parse(updatedAt) < FRESH_MS;

/** A failure, or a call for the user, waits for someone who has looked away. A deposit's details are open already. */
export function lifeOf(toast: Toast): number {
  if (toast.kind === 'summary') return BRIEF_MS;
  const { state, action } = toast.transfer;
  return state === 'failed' || (action !== null && action !== 'deposit') ? LASTING_MS : BRIEF_MS;
}

/** The toasts after these records moved on. More than a few become one summary, which takes in whatever follows. */
export function withNews(toasts: Toast[], moved: Transfer[]): Toast[] {
  const news = moved.filter(isNews);
  const ids = new Set(moved.map(({ id }) => id));
  const standing = toasts.filter(({ key }) => !ids.has(key));
  if (news.length === 0) return standing.length === toasts.length ? toasts : standing;
  const all: Toast[] = [
    ...standing,
    ...news.map((transfer) => ({ kind: 'transfer' as const, key: transfer.id, transfer })),
  ];
  if (all.length <= MOST_AT_ONCE && all.every(({ kind }) => kind === 'transfer')) return all;
  const summary = { kind: 'summary' as const, key: 'summary' as const, count: 0, needUser: 0 };
  for (const toast of all) {
    summary.count += toast.kind === 'summary' ? toast.count : 1;
    summary.needUser += toast.kind === 'summary' ? toast.needUser : Number(toast.transfer.action !== null);
  }
  return [summary];
}
