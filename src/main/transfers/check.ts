import { larger } from '../../shared/amounts/units.ts';
import type { Finding } from '../../shared/api/routes.ts';
import type { Chain } from '../../shared/chains/chain.ts';
import { isRetiredAddress } from '../../shared/chains/retired-addresses.ts';
import { formatTokens, shorten } from '../../shared/format.ts';
import { addressKey, sameAddress, type Token } from '../../shared/token.ts';
import type { Chains } from '../families/chains.ts';
import type { ChainClient, TokenReader } from '../families/family.ts';
import { note, passed, refused, runCheck, unchecked, type Verdict, warning } from '../providers/findings.ts';
import type { DecodedSend } from '../providers/route-source.ts';
import { feeOnTop } from './appraise.ts';
import { checkBridged } from './bridged-amount.ts';
import { cautions } from './cautions.ts';
import { checkClock } from './clock-check.ts';
import type { TransferContext } from './context.ts';
import { objections } from './objections.ts';
import type { ProposedSend } from './proposed-send.ts';

const STOPPED_AFTER_MS = 60 * 60_000;
const BY_CONTRACT = refused(
  'A contract wallet may execute late, and in a way that the provider does not see: it cannot pay a deposit address, or be its refund address.',
);

function checkMatch({ pair, quote, offer, recipient, deposit }: ProposedSend, sent: DecodedSend): Verdict {
  const isCalled = (address: string) =>
    sent.contracts.some((used) => used.role === 'contract' && sameAddress(used.address, address));
  const differences = Object.entries({
    token: !sameAddress(sent.token, pair.token.address),
    amount: sent.amount !== BigInt(quote.amountIn),
    fee: sent.fee !== feeOnTop(quote),
    recipient: sent.recipient !== null && !sameAddress(sent.recipient, recipient),
    'deposit address':
      deposit !== null && !sent.contracts.every(({ address }) => sameAddress(address, deposit.address)),
    destination: sent.toChain !== null && sent.toChain !== pair.to.id,
    spender: offer.spender !== null && !isCalled(offer.spender),
  }).flatMap(([name, differs]) => (differs ? [name] : []));
  if (differences.length > 0)
    return refused(`The transaction differs from what you asked for in its ${differences.join(' and ')}.`);
  if (sent.recipient === null) {
    return passed(
      `Decoded, the payment is ${formatTokens(sent.amount, pair.token)}. Only the provider's order says who gets what for it.`,
    );
  }
  const bound =
    sent.toChain === null ? `; only the operator's list says that it goes to ${pair.to.name}` : ` on ${pair.to.name}`;
  return passed(
    `Decoded, the transaction sends ${formatTokens(sent.amount, pair.token)} for ${shorten(recipient)}${bound}.`,
  );
}

async function checkContracts(
  chains: Chains,
  { pair: { from }, provider, offer, deposit }: ProposedSend,
  sent: DecodedSend,
): Promise<Finding[]> {
  const retired = [...sent.contracts.map(({ address }) => address), offer.spender ?? ''].find((address) =>
    isRetiredAddress(from.id, address),
  );
  if (retired) {
    return [
      {
        code: 'retiredContract',
        ...refused(`${retired} belongs to a bridge that has shut down. Nothing sent to it is paid out.`),
      },
    ];
  }
  const pinned = chains.pinned(from.id, provider.name);
  const findings = await Promise.all(
    sent.contracts.map(async ({ address, role }): Promise<Finding[]> => {
      // The provider's own check says whose signature it is.
      if (role === 'deposit' && deposit?.proof && sameAddress(deposit.address, address)) return [];
      const isTrusted = pinned.includes(addressKey(address)) || (await provider.vouchesFor?.(from.id, address));
      const isContract = role === 'deposit' && (await chains.client(from.id).tokens.isContract(address));
      if (isTrusted && isContract) {
        const message = `The deposit address ${address} is one of the bridge's contracts, where a plain payment is lost.`;
        return [{ code: 'mismatch', ...refused(message) }];
      }
      if (isTrusted) return [];
      if (role === 'deposit') {
        const message = `The deposit address ${shorten(address)} is taken on trust: only the provider's server names it.`;
        return [{ code: 'depositOnTrust', ...warning(message) }];
      }
      return [
        {
          code: 'unpinned',
          ...refused(
            `The ${role} ${address} is not pinned in the network profile, and no pinned contract vouches for it.`,
          ),
        },
      ];
    }),
  );
  const trusted = passed('Every address that the funds pass is pinned in the profile, or vouched for by one that is.');
  const isUnvouched = findings.flat().length > 0 || deposit?.proof || sent.contracts.length === 0;
  return isUnvouched ? findings.flat() : [{ code: 'unpinned', ...trusted }];
}

/** A list that is wrong about decimals turns 100 into 100 trillion. */
async function checkToken(chains: Chains, chain: Chain, listed: Token): Promise<Verdict | null> {
  if (!chains.canRead(chain.id)) return null;
  const real = listed.address === null ? chain : await chains.client(chain.id).tokens.describe(listed.address);
  if (!real) return refused(`There is no token at the address listed for ${listed.symbol} on ${chain.name}.`);
  const subject = `${listed.symbol} on ${chain.name}`;
  if (real.decimals !== listed.decimals)
    return refused(`${subject} has ${real.decimals} decimals, and the list says ${listed.decimals}.`);
  const isNamedRight = real.symbol.toLowerCase() === listed.symbol.toLowerCase();
  return isNamedRight ? null : warning(`What the list calls ${subject} calls itself ${real.symbol}.`);
}

/** Refuses an address at which funds would be lost. `subject` starts the sentence. */
async function checkPayable(
  chains: Chains,
  { pair: { from, to, token, toToken } }: ProposedSend,
  sent: DecodedSend,
  { subject, chain, address }: { subject: string; chain: Chain; address: string },
): Promise<Verdict | null> {
  if (chains.family(chain).isVoid(address))
    return refused(`Nobody holds the ${subject} address: the funds would be destroyed.`);
  const lost = (what: string) =>
    refused(`The ${subject === 'refund' ? 'refund address' : subject} is ${what}: the funds would be lost.`);
  const isAmong = (addresses: (string | null)[]) => addresses.some((other) => sameAddress(other, address));
  if (isAmong([token.address, toToken.address])) return lost("the token's own contract");
  const bridges = [
    ...sent.contracts.map((used) => used.address),
    ...chains.allPinned(from.id),
    ...chains.allPinned(to.id),
  ];
  if (isAmong(bridges) || isRetiredAddress(chain.id, address)) return lost("one of a bridge's own addresses");
  const tokens = chains.canRead(chain.id) ? chains.client(chain.id).tokens : null;
  const asToken = (await tokens?.isContract(address)) && (await tokens?.describe(addressKey(address)));
  return asToken ? lost(`the contract of the token ${asToken.symbol}`) : null;
}

async function checkRecipientExists(
  chains: Chains,
  { pair: { from, to }, recipient }: ProposedSend,
): Promise<Verdict | null> {
  if (from.id === to.id || from.family !== to.family || !(await chains.client(from.id).tokens.isContract(recipient)))
    return null;
  const found = `The recipient is a contract on ${from.name}`;
  if (!chains.canRead(to.id))
    return unchecked(`${found}, and this profile cannot see whether it exists on ${to.name}.`);
  if (await chains.client(to.id).tokens.isContract(recipient))
    return note(`${found} and on ${to.name}. Make sure that it has the same owners on both.`);
  return refused(`${found} that does not exist on ${to.name}: the funds could be lost there.`);
}

async function checkTransferFee(
  chains: Chains,
  { pair, offer, sender }: ProposedSend,
  sent: DecodedSend,
): Promise<Verdict | null> {
  const { token, amount, contracts } = sent;
  const taker = contracts.at(-1);
  // A token that is burnt, and not handed over, has no transfer to tax.
  if (
    !taker ||
    token === null ||
    !sameAddress(token, pair.token.address) ||
    (!offer.spender && taker.role !== 'deposit')
  )
    return null;
  if (!sender)
    return unchecked(
      `Without the paying account, it is not known whether ${pair.token.symbol} takes a fee on transfer.`,
    );
  return checkReceived(chains.client(pair.from.id), pair.token, { token, from: sender, to: taker.address, amount });
}

export async function checkReceived(
  { tokens }: ChainClient,
  token: Token,
  transfer: Parameters<TokenReader['received']>[0],
): Promise<Verdict | null> {
  const received = await tokens.received(transfer);
  if (received === null) return unchecked(`No node could simulate whether ${token.symbol} takes a fee on transfer.`);
  if (received >= transfer.amount) return null;
  return refused(
    `${token.symbol} takes a fee on transfer: the bridge would get ${formatTokens(larger(0n, received), token)} and not what it expects.`,
  );
}

async function checkDeposit(
  chains: Chains,
  { pair, sender, deposit }: ProposedSend,
  sent: DecodedSend,
): Promise<Verdict | null> {
  if (!sender || !sent.contracts.some(({ role }) => role === 'deposit')) return null;
  const problem = deposit?.memo && chains.family(pair.from).memoProblem(deposit.memo, pair.from);
  if (problem)
    return refused(
      `This deposit needs a memo, which a payment on ${pair.from.name} from here cannot carry: ${problem}.`,
    );
  if ((deposit?.memo ?? null) !== (sent.memo ?? null)) return refused("The payment does not carry the deposit's memo.");
  return (await chains.client(pair.from.id).tokens.isContract(sender)) ? BY_CONTRACT : null;
}

export function checkDestination(to: Chain, destinationHead: ProposedSend['destinationHead'], now: number): Verdict {
  if (to.state !== 'live') return refused(`${to.name} is no destination. ${to.notice}`);
  if (destinationHead.status === 'rejected') throw destinationHead.reason;
  if (!destinationHead.value) {
    return unchecked(
      `This profile cannot read ${to.name}: whether it runs is unknown, and the arrival will be the provider's word.`,
    );
  }
  const { time } = destinationHead.value;
  if (now - time < STOPPED_AFTER_MS) return passed(`${to.name} is making blocks.`);
  return refused(`${to.name} seems to have stopped: its newest block is from ${new Date(time).toISOString()}.`);
}

/**
 * The check before signing, the same for every provider: it decodes the transaction, and holds it against what the
 * user asked for and against the profile's pinned contracts.
 */
export async function checkBeforeSigning(context: TransferContext, proposal: ProposedSend): Promise<Finding[]> {
  const { chains, clock } = context;
  const now = clock.now();
  const { pair, offer, transaction, recipient, refundTo } = proposal;
  if (offer.order && !proposal.deposit) return [{ code: 'unpayableDeposit', ...BY_CONTRACT }];
  const sent = await offer.decode(transaction, recipient);
  if (!sent) return [{ code: 'mismatch', ...refused('The transaction cannot be decoded, so it cannot be checked.') }];
  const findings = await Promise.all([
    runCheck('mismatch', 'the transaction', () => checkMatch(proposal, sent)),
    checkContracts(chains, proposal, sent),
    runCheck('tokenMismatch', pair.token.symbol, () => checkToken(chains, pair.from, pair.token)),
    runCheck('tokenMismatch', `${pair.toToken.symbol} on ${pair.to.name}`, () =>
      checkToken(chains, pair.to, pair.toToken),
    ),
    runCheck('badRecipient', 'the recipient', () =>
      checkPayable(chains, proposal, sent, { subject: 'recipient', chain: pair.to, address: recipient }),
    ),
    runCheck('badRefundAddress', 'the refund address', () =>
      refundTo === null
        ? null
        : checkPayable(chains, proposal, sent, { subject: 'refund', chain: pair.from, address: refundTo }),
    ),
    runCheck('destinationDown', `that ${pair.to.name} runs`, () =>
      checkDestination(pair.to, proposal.destinationHead, context.serverClocks.now()),
    ),
    runCheck('missingRecipient', 'whether the recipient is a contract', () => checkRecipientExists(chains, proposal)),
    runCheck('feeOnTransfer', 'for a fee on transfer', () => checkTransferFee(chains, proposal, sent)),
    runCheck('littleBridged', 'how much is bridged', () =>
      sent.bridged ? checkBridged(context, proposal, sent.bridged) : null,
    ),
    runCheck('unpayableDeposit', 'the sender', () => checkDeposit(chains, proposal, sent)),
    runCheck('quoteExpired', 'the deadline', () =>
      proposal.expiresAt > now ? null : refused('The quote has expired, or leaves no time to pay.'),
    ),
    runCheck('wrongClock', "this computer's clock", () => checkClock(context, proposal)),
    ...objections(chains, proposal),
    ...cautions(context, proposal),
  ]);
  return findings.flat();
}
