import { formatTokens, plainText, shorten } from '../../../shared/format.ts';
import type { Deposit, Report, TransferRecord } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import { hashOn, refundIn } from '../deposit-route.ts';
import type { StatusSource } from '../follower.ts';
import { paidTo } from '../plain-payments.ts';
import type { ProviderContext } from '../provider.ts';
import type { OneClickApi, OneClickStatus } from './api.ts';
import { ONE_CLICK, TITLE } from './deployments.ts';

type Meaning = Pick<Report, 'phase' | 'label' | 'message' | 'note'>;

const STATUSES = new Map<string, Meaning>([
  ['PENDING_DEPOSIT', { phase: 'waiting', label: 'Pending', message: 'Waiting for the deposit' }],
  ['KNOWN_DEPOSIT_TX', { phase: 'underway', label: 'Confirming', message: 'The deposit has been seen' }],
  [
    'INCOMPLETE_DEPOSIT',
    {
      phase: 'refunding',
      label: 'Pending',
      message: 'Too little was deposited',
      note: `Too little was deposited. ${TITLE} holds it, and returns it to the refund address at the deadline.`,
    },
  ],
  ['PROCESSING', { phase: 'paying', label: 'Routing', message: 'The swap is being made' }],
  ['SUCCESS', { phase: 'done', label: 'Success', message: 'The swap is done' }],
  ['REFUNDED', { phase: 'refunded', label: 'Refunded', message: `${TITLE} says that it has refunded the deposit` }],
  ['FAILED', { phase: 'failed', label: 'Failure', message: `${TITLE} says that the swap failed` }],
]);

/** By other clients' reports, it also says this of a deposit that it returned in full. */
const EMPTY_SUCCESS: Meaning = {
  phase: 'paying',
  label: 'Routing',
  message: 'The swap is said to be done, but no payout is named',
  note: `${TITLE} says that the swap is done, but names no payout. It may have returned the deposit instead: look at the refund address too.`,
};
/** How many hashes of one list are looked up on chain. */
const MOST_LOOKUPS = 3;

function isEmptySuccess({ status, swapDetails }: OneClickStatus): boolean {
  return status === 'SUCCESS' && swapDetails?.destinationChainTxHashes?.length === 0 && !Number(swapDetails.amountOut);
}

export function reportOf(record: TransferRecord, said: OneClickStatus, now: number): Report {
  const { status, swapDetails } = said;
  const word = plainText(status, 40);
  const meaning: Meaning = (isEmptySuccess(said) ? EMPTY_SUCCESS : STATUSES.get(word)) ?? {
    phase: record.hash ? 'underway' : 'waiting',
    label: 'Pending',
    message: `Status "${word}", which Causeway does not know`,
  };
  const why =
    swapDetails?.refundReason && ['refunded', 'failed'].includes(meaning.phase)
      ? plainText(swapDetails.refundReason, 80)
      : '';
  const { inactiveAt } = record.terms;
  return {
    ...meaning,
    message: why ? `${meaning.message} (${why})` : meaning.message,
    status: word,
    payoutHash: swapDetails?.destinationChainTxHashes?.[0]?.hash ?? null,
    payoutAmount: swapDetails?.amountOut ?? null,
    depositHash: swapDetails?.originChainTxHashes?.[0]?.hash ?? null,
    // It has no status for an order that was never paid. A late deposit is still refunded until the address dies.
    final: meaning.phase === 'waiting' && record.hash === null && typeof inactiveAt === 'number' && now > inactiveAt,
  };
}

function withHashesSpelt({ chains }: ProviderContext, { chain, toChain }: TransferRecord, said: OneClickStatus) {
  const { swapDetails: details } = said;
  const on = (id: string | null, named: { hash: string }[] | null | undefined) =>
    named?.map(({ hash }) => ({ hash: hashOn(chains, id, hash) ?? hash }));
  const originChainTxHashes = on(chain, details?.originChainTxHashes);
  const destinationChainTxHashes = on(toChain, details?.destinationChainTxHashes);
  return { ...said, swapDetails: { ...details, originChainTxHashes, destinationChainTxHashes } };
}

/** The destination's list also has the transaction that returns an excess, though that one is on the source chain. */
async function payoutAmong(chains: Chains, { toChain, recipient, expected }: TransferRecord, named: string[]) {
  const fitting = named.flatMap((hash) => hashOn(chains, toChain, hash) ?? []);
  if (fitting.length > 1 && expected && toChain !== null && chains.canRead(toChain)) {
    const client = chains.client(toChain);
    for (const hash of fitting.slice(0, MOST_LOOKUPS)) {
      const mined = await client.reader.mined(hash);
      if (mined && (await paidTo(client, mined, expected.token.address, recipient)) > 0n) return hash;
    }
  }
  return fitting[0] ?? named[0] ?? null;
}

async function withRefund(
  { chains }: ProviderContext,
  record: TransferRecord,
  said: OneClickStatus,
  report: Report,
): Promise<Report> {
  const { token, amount } = record;
  const lists = [said.swapDetails?.originChainTxHashes, said.swapDetails?.destinationChainTxHashes];
  for (const { hash } of lists.flatMap((list) => list?.slice(-MOST_LOOKUPS) ?? [])) {
    // The deposit is always among them, and is not worth a call to a node.
    const refund = token && amount && hash !== record.hash ? await refundIn(chains, record, hash).catch(() => 0n) : 0n;
    // It may keep the gas of a refund, but not most of it.
    if (!token || refund * 2n <= BigInt(amount ?? 0)) continue;
    const message = `${TITLE} refunded ${formatTokens(refund, token)}, in ${shorten(hash)}`;
    return { ...report, phase: 'refunded', label: 'Refunded', message, note: undefined, refundSeen: true, final: true };
  }
  return report;
}

export function oneClickServer(context: ProviderContext, api: OneClickApi): StatusSource {
  const submitted = new Set<string>();
  const submitOnce = async ({ chain, sender }: TransferRecord, deposit: Deposit, hash: string) => {
    if (submitted.has(hash)) return;
    submitted.add(hash);
    // It finds the deposit by itself as well.
    await api
      .submit(deposit, hash, context.chains.knownAs(chain, ONE_CLICK) === 'near' ? sender : null)
      .catch(() => {});
  };
  return {
    statusCallsPerSecond: 1,
    async status(record) {
      const answer = record.deposit && (await api.status(record.deposit));
      if (!record.deposit || !answer) return null;
      const said = withHashesSpelt(context, record, answer);
      const report = reportOf(record, said, context.clock.now());
      if (report.phase === 'waiting' && record.hash) await submitOnce(record, record.deposit, record.hash);
      if (report.phase === 'refunded' || isEmptySuccess(said)) return withRefund(context, record, said, report);
      const named = said.swapDetails.destinationChainTxHashes?.map(({ hash }) => hash) ?? [];
      // A destination that is down does not hide the status.
      const payoutHash = await payoutAmong(context.chains, record, named).catch(() => report.payoutHash);
      return { ...report, payoutHash };
    },
  };
}
