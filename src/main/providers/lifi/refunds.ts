import { formatTokens, shorten } from '../../../shared/format.ts';
import type { Report, TransferRecord } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import { tokenAt } from '../evm-logs.ts';
import { mayRefund } from '../payout-order.ts';
import { paidTo } from '../plain-payments.ts';
import type { StatusAnswer } from './api.ts';

/** A refund is in what was paid or, after a swap, in what the bridge got. Null is the coin. */
function owed({ token, amount, beneath, terms }: TransferRecord): { token: string | null; amount: bigint }[] {
  const { bridgedToken, bridgedAmount } = terms;
  const bridged = typeof bridgedToken === 'string' ? bridgedToken : null;
  return [
    token && amount && { token: token.address, amount: BigInt(amount) },
    bridgedAmount && { token: bridged, amount: BigInt(bridgedAmount) },
    beneath?.token && beneath.amount && { token: beneath.token.address, amount: BigInt(beneath.amount) },
  ].flatMap((each) => each || []);
}

/** A report of a refund, with what the source chain shows of the transaction that LI.FI names for it. */
export async function withRefundSeen(
  chains: Chains,
  record: TransferRecord,
  report: Report,
  { receiving }: StatusAnswer,
): Promise<Report> {
  const client = chains.client(record.chain);
  const hash = chains.family(client.chain).checkHash(receiving?.txHash ?? '');
  if (!hash || receiving?.chainId !== record.chain || !record.mined) return report;
  const [mined, head] = await Promise.all([client.reader.mined(hash), client.reader.height()]);
  if (!mined || !mayRefund(record, mined)) return report;
  for (const { token, amount } of owed(record)) {
    const refund = await paidTo(client, mined, token, record.sender);
    // A bridge may keep the gas of a refund, but not most of it.
    if (refund * 2n <= amount) continue;
    // `refunded` ends the asking, so it waits for the confirmations.
    if (mined.effects ? mined.effects.depth === 'new' : head - mined.height + 1 < client.chain.confirmations)
      return { ...report, phase: 'refunding', message: 'The refund is mined, and waits for its confirmations' };
    const described = await tokenAt(chains, record.chain, token);
    const returned = described ? formatTokens(refund, described) : 'The deposit';
    const message = `It was not delivered. ${returned} went back to the sender, in ${shorten(hash)}`;
    return { ...report, message, refundSeen: true, final: true };
  }
  return report;
}
