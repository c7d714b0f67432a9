import type { Result } from 'ethers/abi';
import { lessSlippage } from '../../../shared/amounts/units.ts';
import type { Finding } from '../../../shared/api/routes.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { formatTokens, shorten } from '../../../shared/format.ts';
import { sameAddress } from '../../../shared/token.ts';
import type { Chains } from '../../families/chains.ts';
import { heldBy } from '../across/events.ts';
import { fromWord } from '../evm-logs.ts';
import { recipientAt } from '../far-side.ts';
import { passed, refused, runCheck, unchecked, type Verdict, warning } from '../findings.ts';
import type { ProviderContext } from '../provider.ts';
import type { ResolvedPair } from '../route-source.ts';
import { isWrappedCoin } from '../wrapped-coin.ts';
import { acrossDataOf } from './across-call.ts';
import { farReceiverOf, spelt, tokenSpelt } from './addresses.ts';
import { type BridgeCall, type DiamondCall } from './calldata.ts';
import { type CheckedQuote, namesOf } from './checked-quote.ts';
import { chainCalled, isOutsideEvm } from './manners.ts';

/** A route may swap and then bridge, each within the slippage. */
const SLIPPAGE_STEPS = 2;
const SLIPPAGE_MARGIN_BPS = 10;

interface Comparison {
  differences: Record<string, boolean>;
  /** What the call does not bind, beyond the recipient. */
  unbound: string[];
}

/** The facets' code has been read only for what it enforces between EVM chains. */
export function bindsRecipient(chains: Chains, { from, to }: ResolvedPair, call: DiamondCall): boolean {
  if (isOutsideEvm(chains, from.id) || isOutsideEvm(chains, to.id)) return false;
  return call.kind === 'swap' || call.facet.bindsRecipient;
}

/** Across names the coin by its wrapped token, and unwraps it when it pays. */
async function checkCoin(chains: Chains, { id, name, symbol }: Chain, outputToken: string): Promise<Verdict | null> {
  const [pool] = chains.canRead(id) ? chains.pinned(id, 'across') : [];
  const token = fromWord(outputToken);
  const isCoin = token !== null && (pool ? await isWrappedCoin(chains, heldBy(id, pool, token)) : null);
  if (isCoin === null)
    return unchecked(`Across's contract on ${name} could not be asked whether it will pay ${symbol}.`);
  return isCoin ? null : differsIn('token to receive');
}

function compareBridge(chains: Chains, { request, quote }: CheckedQuote, call: BridgeCall): Comparison {
  const { pair, sender, recipient } = request;
  const isOther = (word: string, chain: Chain, address: string) =>
    !sameAddress(recipientAt(chains, chain.id, word), address);
  const isStranger = (address: string) =>
    ![sender, recipient].some((own) => sameAddress(spelt(chains, pair.from.id, address), own));
  const outcome = ['the token that arrives', 'the minimum'];
  const across = acrossDataOf(call);
  if (across) {
    const bridged = tokenSpelt(chains, pair.from.id, call.bridge.sendingAssetId);
    const differences = {
      recipient: isOther(across.receiver, pair.to, recipient),
      'refund address': isOther(across.refundTo, pair.from, sender),
      'bridged token': bridged !== null && isOther(across.inputToken, pair.from, bridged),
      'token to receive': pair.toToken.address !== null && isOther(across.outputToken, pair.to, pair.toToken.address),
      minimum: across.leastOut < BigInt(quote.minAmountOut),
      'call on the destination': across.message !== '0x',
    };
    return { differences, unbound: [] };
  }
  if (call.facet.name === 'Stargate') {
    const send = call.own?.send as Result;
    const endpoint = chains.knownAs(pair.to.id, 'layerzero');
    const differences = {
      recipient: isOther(send.receiver as string, pair.to, recipient),
      destination: endpoint !== undefined && String(send.endpoint) !== endpoint,
      'refund address': isStranger(call.own?.refundTo as string),
      'call on the destination': send.message !== '0x',
    };
    return { differences, unbound: endpoint === undefined ? ['the destination chain', ...outcome] : outcome };
  }
  if (call.facet.name === 'Glacis') {
    const differences = {
      recipient: isOther(call.own?.receiver as string, pair.to, recipient),
      'refund address': isStranger(call.own?.refundTo as string),
    };
    return { differences, unbound: outcome };
  }
  // Mayan's facet pays this address whatever the swaps gave beyond the amount that the call says to bridge.
  const refundTo = call.own?.refundTo as string | undefined;
  return {
    differences: { 'refund address': refundTo !== undefined && isStranger(refundTo) },
    unbound: ['the destination chain', ...outcome],
  };
}

function compare(chains: Chains, checked: CheckedQuote, call: DiamondCall): Comparison {
  const { pair, recipient } = checked.request;
  const { differences, unbound } =
    call.kind === 'bridge'
      ? compareBridge(chains, checked, call)
      : {
          differences: {
            'token to receive': !sameAddress(call.toToken, pair.toToken.address),
            minimum: call.minAmountOut < BigInt(checked.quote.minAmountOut),
          } as Comparison['differences'],
          unbound: [],
        };
  const destination = call.kind === 'bridge' ? `${call.bridge.destinationChainId}` : pair.from.id;
  const isFar = call.kind === 'bridge' && isOutsideEvm(chains, pair.to.id);
  const named = isFar ? farReceiverOf(chains, pair.to.id, call) : call.receiver;
  differences.recipient ||= named !== null && !sameAddress(named, recipient);
  differences.destination ||= (chainCalled(chains, destination, pair.from.id) ?? destination) !== pair.to.id;
  return { differences, unbound };
}

function differsIn(names: string): Verdict {
  return refused(`LI.FI's transaction differs from its quote in its ${names}.`);
}

function assurance(chains: Chains, { request, quote }: CheckedQuote, call: DiamondCall, unbound: string[]): Finding {
  const recipient = shorten(request.recipient);
  const least = formatTokens(quote.minAmountOut, quote.toToken);
  if (call.kind === 'swap') {
    const message = `The recipient is verified: LI.FI's contract pays ${recipient} at least ${least}, or the swap reverts.`;
    return { code: 'recipientVerified', ...passed(message) };
  }
  const { title } = call.facet;
  const { pair } = request;
  if (!bindsRecipient(chains, pair, call)) {
    const isUnnamed = isOutsideEvm(chains, pair.to.id) && farReceiverOf(chains, pair.to.id, call) === null;
    const gap = isUnnamed ? 'names no recipient that Causeway can read, and does not' : 'does not';
    const message = `You are trusting LI.FI and ${title} to pay ${recipient}. The transaction ${gap} show that it binds them to the recipient, the chain or the minimum.`;
    return { code: 'recipientOnTrust', ...warning(message) };
  }
  const rest =
    unbound.length > 0
      ? `LI.FI's word stands for ${new Intl.ListFormat('en-GB').format(unbound)}.`
      : `It asks for at least ${least} on ${request.pair.to.name}, or a refund to you.`;
  const message = `The recipient is verified: LI.FI's contract tells ${title} to pay ${recipient}, and nobody else. ${rest}`;
  return { code: 'recipientVerified', ...passed(message) };
}

function checkMinimum({ quote }: CheckedQuote, slippageBps: number): Verdict | null {
  const allowed = Math.min(10_000, slippageBps * SLIPPAGE_STEPS + SLIPPAGE_MARGIN_BPS);
  if (BigInt(quote.minAmountOut) >= lessSlippage(BigInt(quote.amountOut), allowed)) return null;
  const least = formatTokens(quote.minAmountOut, quote.toToken);
  return warning(`LI.FI's minimum of ${least} is far lower than your slippage allows.`);
}

export function vetMinimum({ preferences }: Pick<ProviderContext, 'preferences'>, checked: CheckedQuote) {
  return runCheck('lowMinimum', 'the minimum', () => checkMinimum(checked, preferences.get().slippageBps));
}

/** Holds the whole call against the request and the quote, and says how much of that the contract enforces. */
export async function vetCall(
  { chains, preferences }: Pick<ProviderContext, 'chains' | 'preferences'>,
  checked: CheckedQuote,
  call: DiamondCall,
): Promise<Finding[]> {
  const { to, toToken } = checked.request.pair;
  const { differences, unbound } = compare(chains, checked, call);
  if (namesOf(differences)) return [{ code: 'mismatch', ...differsIn(namesOf(differences)) }];
  const wrapped = call.kind === 'bridge' && toToken.address === null ? acrossDataOf(call)?.outputToken : undefined;
  const coin = await runCheck('unknownOutput', 'the token that arrives', () =>
    wrapped ? checkCoin(chains, to, wrapped) : null,
  );
  if (coin[0]?.level === 'refused') return [{ ...coin[0], code: 'mismatch' }];
  return [
    assurance(chains, checked, call, coin.length > 0 ? ['the token that arrives'] : unbound),
    ...coin,
    ...(await vetMinimum({ preferences }, checked)),
  ];
}
