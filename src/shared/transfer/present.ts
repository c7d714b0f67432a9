import { advance } from './advance.ts';
import { CLOCK_TOLERANCE_MS, hasLeft, startedAt, type TransferRecord } from './record.ts';
import { type Standing, standingOf } from './standing.ts';
import { isAtRest, type Leg, type Stage, type Transfer } from './transfer.ts';

export const STUCK_AFTER_MS = 30 * 60_000;

const ASK_THE_PROVIDER = "The funds have left the source. Contact the provider's support with the hash.";

const NEXT_STEP_WHEN_STUCK: Record<Stage, string> = {
  wallet: 'Stuck at the wallet, which has not answered. Look at its activity before you send again.',
  sent: 'Stuck before mining. The funds have not left: speed it up or cancel it in the wallet.',
  mined: 'Stuck waiting for confirmations. Check that the source chain is reachable and making blocks.',
  confirmed: `Stuck at the provider, which has not paid. ${ASK_THE_PROVIDER}`,
  paying: `Stuck at the payout, which the destination chain does not show. ${ASK_THE_PROVIDER}`,
  paid: "Stuck waiting for the payout's confirmations. Check that the destination chain is reachable.",
  done: '',
};

function destinationOf(record: TransferRecord, { state, evidence }: Standing): Leg {
  const { payout, report, expected } = record;
  const asked = {
    chain: record.toChain,
    hash: null,
    account: record.recipient,
    amount: null,
    token: expected?.token ?? null,
  };
  if (state === 'arrived' && evidence === 'provider' && report) {
    return { ...asked, hash: report.payoutHash, amount: report.payoutAmount };
  }
  if (!payout || !hasLeft(record)) return asked;
  if (payout.depth === 'new') return { ...asked, hash: payout.hash };
  const token = record.redeemedIn === null ? payout.token : (asked.token ?? payout.token);
  return { ...asked, hash: payout.hash, account: payout.recipient ?? asked.account, amount: payout.amount, token };
}

export function isRemovable(record: TransferRecord): boolean {
  return !record.journal && !record.mined && !record.payout && record.protocol === null;
}

/** The address is withdrawn by the clock alone, whether or not anything was running to see it. */
function atTime(record: TransferRecord, now: number): TransferRecord {
  const { deposit, createdAt } = record;
  if (!deposit || deposit.lapsed || deposit.wrongClock) return record;
  if (now >= deposit.deadline) return advance(record, { type: 'lapsed' }, now);
  return now < createdAt - CLOCK_TOLERANCE_MS ? advance(record, { type: 'clockChecked', isWrong: true }, now) : record;
}

/** The public form of a record. */
export function present(record: TransferRecord, now: number): Transfer {
  const { deposit } = record;
  const standing = standingOf(atTime(record, now));
  const { report } = record;
  const caveat = record.payout ? undefined : record.caveat;
  const isDue =
    !isAtRest(standing) && standing.state !== 'unchecked' && standing.state !== 'awaiting-deposit' && !caveat?.isBlind;
  const stuck = isDue && now - Math.max(startedAt(record), report?.notBefore ?? 0) >= STUCK_AFTER_MS;
  const notes = [
    record.altered && 'The mined transaction differs from the one reviewed; this shows what was mined.',
    standing.note,
    caveat?.text,
    stuck &&
      !(report?.byChain && report.note) &&
      (record.lookup !== 'missing' || record.hash === null) &&
      NEXT_STEP_WHEN_STUCK[standing.stage],
  ];
  return {
    id: record.id,
    kind: record.kind,
    protocol: record.protocol,
    ...standing,
    note: notes.filter(Boolean).join(' ') || null,
    source: {
      chain: record.chain,
      hash: record.hash,
      account: record.sender,
      amount: record.amount,
      token: record.token,
    },
    destination: destinationOf(record, standing),
    createdAt: new Date(record.createdAt).toISOString(),
    sentAt: new Date(startedAt(record)).toISOString(),
    updatedAt: new Date(record.updatedAt).toISOString(),
    position: record.position,
    aliases: record.aliases,
    expected: record.expected,
    stuck,
    notFound: record.hash !== null && record.lookup === 'missing',
    removable: isRemovable(record),
    provider:
      report && !report.byChain ? { status: report.status, label: report.label, message: report.message } : null,
    registration: record.hash === null ? null : (record.registration?.state ?? null),
    deposit:
      deposit && standing.action === 'deposit'
        ? { address: deposit.address, memo: deposit.memo, deadline: new Date(deposit.deadline).toISOString() }
        : null,
    order: deposit?.order ?? null,
    proposal: record.proposal?.id ?? null,
    parent: record.parent,
    via: record.beneath?.protocol ?? null,
    claimUrl: (standing.action === 'claim' && report?.claimUrl) || null,
    refundTo: deposit?.refundTo ?? null,
    pool: record.pool ?? null,
    userNote: record.userNote ?? null,
    valueUsd: record.valueUsd ?? null,
    imported: record.imported === true,
  };
}
