import { formatTokens, plainSymbol, plainText } from '../../../shared/format.ts';
import { sameAddress } from '../../../shared/token.ts';
import type { Report, TransferRecord } from '../../../shared/transfer/record.ts';
import type { StatusAnswer } from './api.ts';
import { assetOf } from './calldata.ts';

type Meaning = [Report['phase'], Report['label'], message: string];

const underway = (message: string): Meaning => ['underway', 'Routing', message];
const unseen = (message: string): Meaning => ['underway', 'Pending', message];
const failed = (message: string): Meaning => ['failed', 'Failure', `LI.FI reports a failure${message}`];
const DONE: Meaning = ['done', 'Success', 'LI.FI says that it has arrived'];
const REFUNDED: Meaning = ['refunded', 'Refunded', 'LI.FI says that it was not delivered, and was returned'];

const MEANINGS = new Map<string, Meaning>([
  ['NOT_FOUND', unseen('LI.FI does not know this transaction yet')],
  ['INVALID', unseen('LI.FI cannot tell how it stands now')],
  ['PENDING', underway('It is on its way')],
  ['PENDING/WAIT_SOURCE_CONFIRMATIONS', ['underway', 'Confirming', 'The bridge waits for more confirmations']],
  ['PENDING/WAIT_DESTINATION_TRANSACTION', underway('Waiting for the payout')],
  ['PENDING/BRIDGE_NOT_AVAILABLE', unseen('LI.FI cannot reach the bridge now')],
  ['PENDING/CHAIN_NOT_AVAILABLE', unseen('LI.FI cannot reach one of the chains now')],
  ['PENDING/UNKNOWN_ERROR', unseen('LI.FI cannot tell how it stands now')],
  ['PENDING/REFUND_IN_PROGRESS', ['refunding', 'Refunded', 'LI.FI says that the funds are being returned']],
  ['PENDING/INTENT_AWAITING_FUNDS', unseen('LI.FI has not seen the funds yet')],
  ['PENDING/INTENT_READY', underway('LI.FI has seen the funds')],
  ['PENDING/INTENT_EXECUTING', underway('A solver is carrying it out')],
  ['PENDING/INTENT_FAILED_RETRYABLE', underway('A solver is trying again')],
  ['PENDING/INTENT_SIMULATION_FAILURE', underway('A solver is trying again')],
  ['DONE', DONE],
  ['DONE/COMPLETED', DONE],
  ['DONE/PARTIAL', ['done', 'Success', 'LI.FI says that another token has arrived']],
  ['DONE/REFUNDED', REFUNDED],
  ['FAILED', failed('')],
  ['FAILED/REFUNDED', REFUNDED],
  ['FAILED/INSUFFICIENT_ALLOWANCE', failed(': the allowance was too small')],
  ['FAILED/INSUFFICIENT_BALANCE', failed(': the balance was too small')],
  ['FAILED/OUT_OF_GAS', failed(': a transaction ran out of gas')],
  ['FAILED/EXPIRED', failed(': the quote had expired')],
  ['FAILED/SLIPPAGE_EXCEEDED', failed(': the price moved by more than the slippage')],
  ['FAILED/UNKNOWN_ERROR', failed(' of unknown cause')],
  ['FAILED/UNKNOWN_FAILED_ERROR', failed(' of unknown cause')],
  ['FAILED/INTENT_REFUND_FAILED', failed(': its refund did not go through')],
  ['FAILED/NOT_PROCESSABLE_REFUND_NEEDED', failed(': it cannot be delivered, and needs a refund')],
]);

/** By a hash LI.FI answers for one of the transaction's transfers only. */
function isAboutAnother({ hash, recipient, terms }: TransferRecord, answer: StatusAnswer): boolean {
  const differs = (named: string | null | undefined, own: unknown) =>
    typeof own === 'string' && !!named && !sameAddress(named, own);
  // LI.FI may spell other families' addresses its own way. The destination chain shows who was paid.
  const isComparable = recipient?.startsWith('0x') === true;
  return (
    differs(answer.sending?.txHash, hash) ||
    differs(answer.transactionId, terms.transactionId) ||
    (isComparable && differs(answer.toAddress, recipient))
  );
}

function meaningOf(record: TransferRecord, answer: StatusAnswer, status: string): Meaning {
  if (isAboutAnother(record, answer)) return unseen("LI.FI's answer is about another transfer");
  const isVague = answer.status === 'NOT_FOUND' || answer.status === 'INVALID';
  return MEANINGS.get(isVague ? answer.status : status) ?? unseen(`Status "${status}", which Causeway does not know`);
}

/** LI.FI's word on a transfer. `isReadable`: the destination chain can be asked to bear it out. */
export function reportOf(record: TransferRecord, answer: StatusAnswer, isReadable: boolean): Report {
  const status = plainText([answer.status, answer.substatus].filter(Boolean).join('/'), 80);
  const [phase, label, message] = meaningOf(record, answer, status);
  const report: Report = { phase, label, message, status, payoutHash: null, payoutAmount: null, final: false };
  const { txHash, chainId, token, amount } = answer.receiving ?? {};
  if (phase !== 'done' || !txHash || (isReadable && chainId !== record.toChain)) return report;

  const isPartial = answer.substatus === 'PARTIAL';
  const payoutHash = plainText(txHash.startsWith('0x') ? txHash.toLowerCase() : txHash, 128);
  if (!token || !amount) return { ...report, payoutHash };
  const asked = record.expected?.token;
  const paid = formatTokens(amount, { symbol: plainSymbol(token.symbol), decimals: token.decimals });
  const unproven = isReadable
    ? 'The destination chain has not shown that payment.'
    : "This network profile cannot read the destination, so that is LI.FI's word.";
  const isEvmCoin = token.address.startsWith('0x') && assetOf(token.address) === null;
  const hidden = isReadable && isEvmCoin ? ' A coin that a contract pays leaves no log.' : '';
  return {
    ...report,
    payoutHash,
    payoutAmount: asked && sameAddress(asked.address, assetOf(token.address)) ? amount : null,
    note: `LI.FI says that ${isPartial ? `another token arrived: ${paid}` : `it has paid ${paid}`}. ${unproven}${hidden}`,
    ...(/^[0-9a-z]{7,44}$/i.test(token.address) && {
      terms: {
        lifiToken: token.address,
        lifiAmount: amount,
        lifiPartial: Number(isPartial),
        ...(record.recipient === null && answer.toAddress && { lifiRecipient: plainText(answer.toAddress, 100) }),
      },
    }),
  };
}
