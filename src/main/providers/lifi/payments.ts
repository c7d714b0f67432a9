import { addressKey, sameAddress } from '../../../shared/token.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import type { Mined } from '../../families/reader.ts';
import { hasLogs, tokenAt } from '../evm-logs.ts';
import type { FoundPayment } from '../follower.ts';
import { followsSource } from '../payout-order.ts';
import { plainPayments } from '../plain-payments.ts';
import { assetOf } from './calldata.ts';
import { carrierOf, type Followers } from './carrier.ts';
import { LIFI } from './deployments.ts';
import { callPayments } from './destination-calls.ts';
import { swapCompleted } from './events.ts';

/** A swap on one chain, which has no bridge's event. */
export function isSwap({ chain, toChain, terms }: TransferRecord): boolean {
  return chain === toChain && terms.bridgedAmount === undefined;
}

/** The destination has no logs, so the bridge beneath cannot be followed there. */
export function isPaidByHash(chains: Chains, { toChain }: TransferRecord): boolean {
  return toChain !== null && chains.canRead(toChain) && !hasLogs(chains, toChain);
}

function swapPayments(chains: Chains, record: TransferRecord, mined: Mined): Promise<FoundPayment[]> {
  const { chain, hash, recipient, terms } = record;
  const logs = mined.hash === hash ? swapCompleted.in(mined, chains.pinned(chain, LIFI)) : [];
  return Promise.all(
    logs
      .filter(({ fields }) => fields.id === terms.transactionId && sameAddress(fields.receiver as string, recipient))
      .map(async ({ fields, place }) => ({
        hash: mined.hash,
        place,
        amount: String(fields.toAmount),
        token: await tokenAt(chains, chain, assetOf(fields.toAsset as string)),
        redeemable: false,
        named: true,
      })),
  );
}

/** The token that LI.FI says it has paid in this transaction; null is the coin. */
function claimedIn({ report }: TransferRecord, mined: Mined) {
  const { lifiToken, lifiAmount, lifiPartial } = report?.terms ?? {};
  if (report?.payoutHash !== mined.hash || typeof lifiToken !== 'string') return null;
  return { token: assetOf(lifiToken), amount: BigInt(lifiAmount ?? 0), isPartial: lifiPartial === 1 };
}

/** Where no log names the transfer, LI.FI names a transaction, and the chain has to show the recipient paid in it. */
async function reportedPayments(chains: Chains, record: TransferRecord, mined: Mined): Promise<FoundPayment[]> {
  const { toChain, expected, report } = record;
  if (toChain === null || report?.payoutHash !== mined.hash) return [];
  const client = chains.client(toChain);
  const claimed = claimedIn(record, mined);
  const isInPlace = claimed?.isPartial && !sameAddress(claimed.token, expected?.token.address ?? null);
  if ((expected?.minAmount || expected?.amount) && !isInPlace) return plainPayments(client, record, mined);

  // No amount was promised in this token. The tracker would not take such a payment, so its age is checked here.
  const family = chains.family(client.chain);
  if (!claimed || (claimed.token && !family.checkToken(addressKey(claimed.token), client.chain).valid)) return [];
  const token = await tokenAt(chains, toChain, claimed.token);
  const time = mined.time ?? (await client.reader.header(mined.height))?.time;
  if (!token || !followsSource(chains, record, { height: mined.height, time })) return [];
  // Where the source names nobody, as towards Bitcoin, the recipient is LI.FI's word too.
  const said = report.terms?.lifiRecipient;
  const recipient = record.recipient ?? (typeof said === 'string' ? said : null);
  if (recipient === null) return [];
  const payments = await plainPayments(
    client,
    { ...record, recipient, expected: { token, amount: null, minAmount: null } },
    mined,
  );
  return payments
    .filter(({ amount }) => amount !== '0' && BigInt(amount ?? 0) >= claimed.amount)
    .map((payment) => ({
      ...payment,
      named: true,
      inPlace: claimed.isPartial,
      ...(!record.recipient && { recipient }),
    }));
}

export async function payments(
  chains: Chains,
  followers: Followers,
  record: TransferRecord,
  mined: Mined,
): Promise<FoundPayment[]> {
  if (isSwap(record)) return swapPayments(chains, record, mined);
  if (isPaidByHash(chains, record)) return reportedPayments(chains, record, mined);
  if (record.terms.destinationCall) {
    const paid = await callPayments(chains, followers, record, mined);
    // Some bridges make the call through contracts of their own.
    return paid.length > 0 ? paid : reportedPayments(chains, record, mined);
  }
  const carrier = carrierOf(followers, record);
  if (!carrier) return reportedPayments(chains, record, mined);
  const claimed = claimedIn(record, mined);
  const delivered = await carrier.follower.payments(carrier.record, mined);
  // Such as a ride on Stargate's bus, whose source does not have the id that its arrival will have.
  const lacksKey =
    carrier.follower.arrival?.(carrier.record) === null && !carrier.follower.payoutHash?.(carrier.record);
  if (delivered.length === 0 && lacksKey) return reportedPayments(chains, record, mined);
  return delivered
    .filter(({ recipient }) => recipient === undefined || sameAddress(recipient, record.recipient))
    .map((payment) => {
      const isInPlace = claimed?.isPartial && payment.token && sameAddress(payment.token.address, claimed.token);
      return isInPlace ? { ...payment, inPlace: true } : payment;
    });
}
