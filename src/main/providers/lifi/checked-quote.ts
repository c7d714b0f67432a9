import { lessSlippage } from '../../../shared/amounts/units.ts';
import type { Fee } from '../../../shared/api/routes.ts';
import { plainSymbol, plainText } from '../../../shared/format.ts';
import { addressKey, sameAddress, type Token } from '../../../shared/token.ts';
import type { Chains } from '../../families/chains.ts';
import type { Unsigned } from '../../families/sender.ts';
import { DIRECT, type Quoted } from '../route-source.ts';
import { NOBODY } from '../token-moves.ts';
import { acrossDataOf } from './across-call.ts';
import type { QuoteAnswer } from './api.ts';
import { assetOf, type DiamondCall, decodeCall } from './calldata.ts';
import { LIFI } from './deployments.ts';
import { mannerOf } from './manners.ts';
import type { QuoteRequest } from './quoter.ts';
import { callIn, transactionIn } from './transaction.ts';

const USUAL_GAS = 400_000n;
/** The contract's own arithmetic may end this far under the quote's minimum. */
const ROUNDING_BPS = 1;

export interface CheckedQuote {
  request: QuoteRequest;
  quote: Quoted;
  transaction: Unsigned;
  /** The fees that are paid in the coin, beyond the amount. */
  onTop: bigint;
  gasUnits: bigint;
}

type Named = QuoteAnswer['action']['fromToken'];

export function namesOf(differences: Record<string, boolean>): string {
  return Object.keys(differences)
    .filter((name) => differences[name])
    .join(' and ');
}

function differencesFrom(
  chains: Chains,
  { pair, amount, sender, recipient }: QuoteRequest,
  answer: QuoteAnswer,
): string {
  const [from, to] = [mannerOf(chains, pair.from.id).apiId, mannerOf(chains, pair.to.id).apiId];
  const { action, estimate, transactionRequest: sent } = answer;
  const isOther = (named: Named, token: Token, chain: string) =>
    named.chainId !== chain || !sameAddress(assetOf(named.address), token.address);
  return namesOf({
    'source chain': action.fromChainId !== from || (sent.chainId ?? from) !== from,
    'destination chain': action.toChainId !== to,
    token: isOther(action.fromToken, pair.token, from),
    'token to receive': isOther(action.toToken, pair.toToken, to),
    decimals: action.fromToken.decimals !== pair.token.decimals || action.toToken.decimals !== pair.toToken.decimals,
    amount: BigInt(action.fromAmount) !== amount || BigInt(estimate.fromAmount) !== amount,
    sender: !sameAddress(action.fromAddress, sender) || !sameAddress(sent.from ?? sender, sender),
    recipient: !sameAddress(action.toAddress, recipient),
  });
}

/** Where the call enforces a minimum that is a rounding under the quote's, that is the one to show and to wait for. */
function minimumOf(call: DiamondCall | null, quoted: bigint): bigint {
  if (!call) return quoted;
  const enforced = call.kind === 'swap' ? call.minAmountOut : (acrossDataOf(call)?.leastOut ?? quoted);
  return enforced < quoted && enforced >= lessSlippage(quoted, ROUNDING_BPS) ? enforced : quoted;
}

/** The quote in an answer, or the reason why it cannot be used. Its calldata is held against the request at the review. */
export async function checkQuote(
  chains: Chains,
  request: QuoteRequest,
  diamond: string | null,
  answer: QuoteAnswer,
): Promise<CheckedQuote | string> {
  const { pair, amount, sender } = request;
  const { estimate, transactionRequest: sent } = answer;
  const differences = differencesFrom(chains, request, answer);
  if (differences) return `it differs from the request in its ${differences}`;

  const spender = assetOf(estimate.approvalAddress ?? NOBODY);
  const needsNoSpender = diamond === null || (pair.token.address === null && spender === null);
  if (!needsNoSpender && !sameAddress(spender, diamond))
    return `its spender ${plainText(spender ?? NOBODY, 60)} is not the contract pinned for ${pair.from.name}`;
  const [out, least] = [BigInt(estimate.toAmount), BigInt(estimate.toAmountMin)];
  if (least === 0n || least > out) return 'its minimum is zero, or more than its amount';

  const costs = (estimate.feeCosts ?? []).filter((cost) => BigInt(cost.amount) > 0n);
  const onTop = costs.filter(({ included }) => !included);
  const isCoin = ({ chainId, address, decimals }: Named) =>
    chainId === mannerOf(chains, pair.from.id).apiId && assetOf(address) === null && decimals === pair.from.decimals;
  if (!onTop.every(({ token }) => isCoin(token))) return `a fee on top is not in ${pair.from.symbol}`;
  const fee = onTop.reduce((sum, cost) => sum + BigInt(cost.amount), 0n);
  const owed = pair.token.address === null ? amount + fee : fee;
  const transaction = transactionIn(chains, pair.from, answer, { sender, owed });
  if (typeof transaction === 'string') return transaction;

  // Without a diamond there is no call. What such a transaction takes is read at the review.
  const made = diamond === null ? null : await callIn(chains, pair.from, transaction);
  if (diamond !== null && !made) return "its transaction is not one call from the sender's account";
  if (made && made.value !== owed)
    return `its transaction carries another amount of ${pair.from.symbol} than its fees explain`;
  const call = made && decodeCall(made);
  if (made && !call) return `its transaction (${made.data.slice(0, 10)}) is of a kind that Causeway cannot check`;

  const fees = costs.map(({ name, token, amount: cost, included }): Fee => {
    const symbol = isCoin(token) ? pair.from.symbol : plainSymbol(token.symbol);
    const paidIn = {
      symbol,
      address: assetOf(token.address) && addressKey(plainText(token.address, 100)),
      decimals: token.decimals,
    };
    return { name: plainText(name, 60), token: paidIn, amount: `${BigInt(cost)}`, included };
  });
  const via = call?.kind === 'bridge' ? call.facet.title : plainText(answer.toolDetails?.name ?? answer.tool, 40);
  const quote: Quoted = {
    ...DIRECT,
    provider: LIFI,
    amountIn: `${amount}`,
    amountOut: `${out}`,
    minAmountOut: `${minimumOf(call, least)}`,
    fees,
    seconds: Math.ceil(estimate.executionDuration),
    fromChain: pair.from.id,
    toChain: pair.to.id,
    token: pair.token,
    toToken: pair.toToken,
    via,
    custodian: call?.kind === 'swap' ? 'Nobody: it is one transaction' : `${via}, chosen by LI.FI`,
  };
  const gasUnits = estimate.gasCosts?.find(({ type }) => type === 'SEND')?.estimate || sent.gasLimit || USUAL_GAS;
  return { request, quote, transaction: { ...transaction, target: made?.target ?? '' }, onTop: fee, gasUnits };
}
