import { formatPayment, formatTokens } from '../format.ts';
import { sameAddress } from '../token.ts';
import { awaitsDeposit, type SourceOutcome, type TransferRecord } from './record.ts';
import type { Stage, State, Transfer } from './transfer.ts';

export type Standing = Pick<Transfer, 'state' | 'stage' | 'evidence' | 'action' | 'funds' | 'note'>;

function standing(state: State, stage: Stage, rest: Partial<Standing> = {}): Standing {
  return { state, stage, evidence: 'chain', action: null, funds: null, note: null, ...rest };
}

const TELL_THE_HASH = "Pay the deposit, then enter the payment's hash: without it nothing is paid out.";

const FROM_A_FILE =
  'This order came from a file, so its deposit address cannot be trusted and is not shown. A payment that you have made already is still followed. To send, start a new transfer.';

const WRONG_CLOCK =
  "This computer's clock is wrong, so the time left to pay is unknown and the deposit address is not shown. Set the clock. A payment that you have made already is still followed.";

function unpaidDeposit({ deposit, report, imported }: TransferRecord): Standing {
  const isUnpaid = !report || report.phase === 'waiting' || report.phase === 'expired';
  if (!isUnpaid) {
    const note = `${report.note ?? `${report.message}.`} Causeway has not seen the deposit on chain, so this is the provider's word.`;
    const { phase } = report;
    if (report.phase === 'failed')
      return standing('failed', 'sent', { evidence: 'provider', funds: 'unknown', action: 'support', note });
    return standing(phase === 'held' || phase === 'refunding' || phase === 'refunded' ? phase : 'confirming', 'sent', {
      evidence: 'provider',
      note,
    });
  }
  if (!deposit?.lapsed && report?.phase !== 'expired') {
    if (imported) return standing('awaiting-deposit', 'wallet', { evidence: 'none', note: FROM_A_FILE });
    if (deposit?.wrongClock) return standing('awaiting-deposit', 'wallet', { evidence: 'none', note: WRONG_CLOCK });
    return standing('awaiting-deposit', 'wallet', {
      evidence: 'none',
      action: 'deposit',
      note: deposit?.needsHash ? TELL_THE_HASH : null,
    });
  }
  const note = deposit?.needsHash
    ? 'No hash of a payment was entered before the deadline. Do not pay its address now. If you did pay, track that hash in Activity, and this transfer carries on.'
    : "No deposit was seen before the deadline. Do not pay its address now. If you did pay, contact the provider's support with the order's id.";
  return standing('expired', 'wallet', { evidence: report ? 'provider' : 'none', note });
}

function withoutHash({ wallet, proposal, sought }: TransferRecord): Standing {
  if (proposal?.id) {
    const note =
      "The wallet has it, and it waits to be executed: a Safe's other owners may have yet to sign. Nothing has left.";
    return standing('signing', 'wallet', { evidence: 'none', note });
  }
  if (wallet?.answer === 'refused') {
    return standing('cancelled', 'wallet', { evidence: 'none', note: `${wallet.reason} Nothing was sent.` });
  }
  const search = sought
    ? 'if the wallet shows it as sent, track its hash in Activity. Causeway'
    : 'Causeway looks for it on chain and';
  const note =
    wallet?.answer === 'silence'
      ? `${wallet.reason} It may have been sent all the same: ${search} never sends it again by itself.`
      : null;
  return standing('signing', 'wallet', { evidence: 'none', note });
}

function neverIncluded({ reason, replacement }: NonNullable<TransferRecord['dead']>): Standing {
  const note = `It can never be included: ${reason}. It moved nothing, and can be sent anew.`;
  return standing(replacement ? 'cancelled' : 'expired', 'sent', { note });
}

function unmined({ lookup, journal, trail, sought, unsent }: TransferRecord): Standing {
  if (sought && (unsent || lookup === 'missing')) {
    const note = `${unsent ?? 'No node knows this transaction now.'} The funds have not left, but it could still be included. Causeway says when the chain proves that it cannot.`;
    return standing('pending', 'sent', { evidence: 'none', note });
  }
  if (lookup === 'never' && !journal) return standing('unchecked', 'sent', { evidence: 'none' });
  if (lookup !== 'missing') return standing('pending', 'sent', { evidence: lookup === 'found' ? 'chain' : 'none' });
  const note = trail
    ? 'No node knows this transaction now; it may have been dropped. The funds have not left, but it could still be mined: to be sure, speed it up or cancel it in the wallet.'
    : 'Not found: no node knows this hash. Check the hash and the chain.';
  return standing('pending', 'sent', { evidence: 'none', note });
}

function unsuccessful({ result, depth, replacement, failure }: SourceOutcome): Standing {
  if (result === 'reverted') {
    const what = failure ? `The transaction failed: ${failure}.` : 'The transaction reverted.';
    return depth === 'new'
      ? standing('confirming', 'mined', { note: `${what} Waiting for confirmations of that.` })
      : standing('failed', 'mined', { funds: 'kept', note: `${what} Only its gas was spent.` });
  }
  return depth === 'new'
    ? standing('pending', 'sent', { note: `It is being replaced by ${replacement}.` })
    : standing('cancelled', 'sent', {
        note: `Replaced by ${replacement}, so it can never be mined and moved nothing.`,
      });
}

function paid(record: TransferRecord, payout: NonNullable<TransferRecord['payout']>): Standing {
  if (payout.depth === 'new') return standing('routing', 'paid');
  const received = formatPayment(payout);
  const asked = record.expected?.token;
  if (payout.redeemable && record.redeemedIn === null) {
    const note = `The pool was short, so ${received} arrived${asked ? ` in place of ${asked.symbol}` : ''}. It is in the recipient's wallet: redeem it one for one once the pool has enough.`;
    return standing('claimable', 'paid', { action: 'redeem', note });
  }
  if (!payout.redeemable && asked && payout.token && !sameAddress(asked.address, payout.token.address)) {
    return standing('arrived', 'done', {
      note: `Another token arrived: ${received}, not the ${asked.symbol} asked for. It is in the recipient's wallet, and can be swapped on that chain.`,
    });
  }
  if (payout.recipient && !sameAddress(payout.recipient, record.recipient)) {
    const note = `The sender redirected it, so it was paid to ${payout.recipient} and not to ${record.recipient}.`;
    return standing('arrived', 'done', { note });
  }
  const disputed = record.report?.phase === 'failed';
  return standing('arrived', 'done', {
    note: disputed ? 'The provider reports a failure, but the destination chain shows the payment.' : null,
  });
}

function usualFor(report: NonNullable<TransferRecord['report']>): Standing {
  const word = { evidence: 'provider', note: `${report.message}.` } as const;
  switch (report.phase) {
    case 'waiting':
    case 'underway':
      return standing('routing', 'confirmed');
    case 'claimable':
      return standing('claimable', 'confirmed', { ...word, action: 'claim' });
    case 'paying':
      return standing('routing', 'paying');
    case 'done':
      return report.onlyWitness
        ? standing('arrived', 'done', {
            evidence: 'provider',
            note: "This network profile cannot read the destination, so the arrival is the provider's word.",
          })
        : standing('routing', 'paying', {
            note: 'The provider says that it has paid, but the destination chain has not shown that payment.',
          });
    case 'held':
      return standing('held', 'confirmed', {
        ...word,
        note: `${report.message}. The provider holds the funds and pays out after a delay or a review.`,
      });
    case 'failed':
      return standing('failed', 'confirmed', {
        ...word,
        funds: 'taken',
        action: 'support',
        note: `${report.message}. The funds left the source and are with the provider: contact its support with the hash.`,
      });
    case 'expired':
      return standing('expired', 'confirmed', {
        ...word,
        action: 'support',
        note: `${report.message}, though the funds left the source. Contact the provider's support with the hash.`,
      });
    default:
      return standing(report.phase, 'confirmed', { ...word, evidence: report.refundSeen ? 'chain' : 'provider' });
  }
}

function reported(report: NonNullable<TransferRecord['report']>): Standing {
  const { note, byChain } = report;
  return { ...usualFor(report), ...(note && { note }), ...(byChain && { evidence: 'chain' }) };
}

function awaitingPayout(record: TransferRecord, mined: SourceOutcome): Standing {
  const { shortfall, registration, report, expected } = record;
  if (shortfall) {
    const promised = expected?.minAmount ? ` of ${formatTokens(expected.minAmount, expected.token)}` : '';
    const note = `Only ${formatPayment(shortfall)} was paid, in ${shortfall.hash}, which is under the minimum${promised}. Contact the provider's support with the hash.`;
    return standing('routing', 'paying', { action: 'support', note });
  }
  const usual = mined.depth === 'new' ? standing('confirming', 'mined') : standing('routing', 'confirmed');
  if (registration?.state === 'refused') {
    const note = `The operator refused to register it: ${registration.reason}. The funds have left the source. Retry, or contact its support with the hash.`;
    return { ...usual, action: 'register', note };
  }
  if (registration?.state === 'pending' && registration.reason) {
    const note = `${registration.reason} The funds have left the source; Causeway keeps trying to register the transfer.`;
    return { ...usual, note };
  }
  return report && mined.depth !== 'new' ? reported(report) : usual;
}

/** The state that the facts amount to. The chain's facts come before anyone's word. */
export function standingOf(record: TransferRecord): Standing {
  const { mined, payout } = record;
  if (awaitsDeposit(record)) return unpaidDeposit(record);
  if (record.dead) return neverIncluded(record.dead);
  if (record.hash === null) return withoutHash(record);
  if (!mined) return unmined(record);
  if (mined.result !== 'success') return unsuccessful(mined);
  if (record.kind === 'transfer' && record.protocol !== null) {
    return payout ? paid(record, payout) : awaitingPayout(record, mined);
  }
  if (mined.depth === 'new') return standing('confirming', 'mined');
  if (record.kind === 'pool' && record.registration?.state === 'refused') {
    const note = `It succeeded on chain, but the operator refused its report: ${record.registration.reason}. Liquidity in the pool can still be removed.`;
    return standing('completed', 'done', { action: 'register', note });
  }
  return record.kind === 'transfer'
    ? standing('unrecognised', 'confirmed', { note: 'It was mined, and no bridge that Causeway knows is in it.' })
    : standing('completed', 'done');
}
