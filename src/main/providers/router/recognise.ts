import { coinOf } from '../../../shared/chains/chain.ts';
import { plainText } from '../../../shared/format.ts';
import { plainToken, sameAddress, type Token } from '../../../shared/token.ts';
import type { Description, TransferRecord } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import type { RouterCall } from '../../families/intent.ts';
import type { Mined } from '../../families/reader.ts';
import type { SwapOut } from '../../families/router-access.ts';
import { tokenAt } from '../evm-logs.ts';
import type { Recognised } from '../follower.ts';
import { isTrusted, ROUTER, type RouterContext, type RouterTerms, termsOf } from './context.ts';
import { payoutFor } from './fees.ts';
import type { Route } from './token-list.ts';
import { minterOf } from './vet.ts';

type LoggedSwapOut = SwapOut & { logIndex: number | null };

/** The router's three calls leave the same log. */
function asLogged(call: RouterCall): RouterCall {
  return call === 'underlying' || call === 'native' ? 'burn' : call;
}

function isOnRoute(swapOut: SwapOut, route: Route): boolean {
  return (
    asLogged(route.call) === asLogged(swapOut.call) &&
    route.contract === swapOut.contract &&
    (route.call === 'deposit' ? route.token.address : route.poolToken) === swapOut.token &&
    (swapOut.toChain === null || swapOut.toChain === route.wireChain)
  );
}

function spelled(chains: Chains, chainId: string | null, address: string): string {
  const chain = chainId === null ? undefined : chains.describe(chainId);
  const checked = chain && chains.family(chain).checkAddress(address, chain);
  return checked?.valid ? checked.address : plainText(address);
}

async function tokenSent(chains: Chains, chain: string, poolToken: string | null): Promise<Token | null> {
  const client = chains.client(chain);
  if (poolToken === null) return coinOf(client.chain);
  return client.tokens.describe((await client.router.underlyingOf(poolToken)) ?? poolToken);
}

/** A list's wrong decimals would stay on record, so they count only where the chain does not tell. */
async function withTrueDecimals(chains: Chains, chain: string, listed: Token): Promise<Token> {
  const real = await tokenAt(chains, chain, listed.address).catch(() => null);
  return { ...plainToken(listed), decimals: real?.decimals ?? listed.decimals };
}

async function tokensOn(chains: Chains, chain: string, route: Route, amount: bigint) {
  const [token, toToken] = await Promise.all([
    withTrueDecimals(chains, chain, route.token),
    withTrueDecimals(chains, route.toChain, route.toToken),
  ]);
  const isListedRight = token.decimals === route.token.decimals && toToken.decimals === route.toToken.decimals;
  const fee = isListedRight && route.kind !== 'swap' ? route.fee : null;
  const payout = fee && payoutFor(fee, amount, { from: token.decimals, to: toToken.decimals });
  // Today's fee may not be the one of the day it was sent, so no minimum is known.
  return { token, expected: { token: toToken, amount: payout?.toString() ?? null, minAmount: null } };
}

async function describe(chains: Chains, chain: string, swapOut: LoggedSwapOut, route?: Route): Promise<Description> {
  const { call, contract, logIndex, amount } = swapOut;
  const toChain = route?.toChain ?? (swapOut.toChain && (chains.byRouterId(swapOut.toChain)?.id ?? swapOut.toChain));
  const terms: RouterTerms = { call, contract, logIndex, minter: route ? await minterOf(chains, route) : null };
  const { token, expected } = route
    ? await tokensOn(chains, chain, route, amount)
    : { token: await tokenSent(chains, chain, swapOut.token), expected: null };
  return {
    protocol: ROUTER,
    sender: spelled(chains, chain, swapOut.sender),
    token,
    amount: `${amount}`,
    toChain,
    recipient: spelled(chains, toChain, swapOut.recipient),
    expected,
    terms,
  };
}

function isPaidPlainly(chains: Chains, { toChain }: SwapOut): boolean {
  const id = toChain && chains.byRouterId(toChain)?.id;
  return !!id && chains.canRead(id) && chains.client(id).router.payoutKinds.length === 0;
}

export async function recognise({ chains, lists }: RouterContext, chain: string, mined: Mined): Promise<Recognised[]> {
  const routers = chains.pinned(chain, ROUTER);
  const listing = await Promise.allSettled([lists?.of(chain)]).then(([result]) => result);
  const routes = (listing.status === 'fulfilled' && listing.value?.routes) || [];
  const contractsOf = (call: RouterCall) =>
    routes.filter((route) => route.call === call).map((route) => route.contract);
  const known = { routers, swapoutTokens: contractsOf('swapout'), depositAddresses: contractsOf('deposit') };
  const swapOuts = await chains.client(chain).router.swapOutsIn(mined, known);
  // Without the list a deposit looks like any payment, so "no bridge" cannot be said yet.
  if (swapOuts.length === 0 && listing.status === 'rejected' && routers.length > 0) throw listing.reason;
  // Nor could a payout that does not name its source ever be told, since only the list says which token it is in.
  if (listing.status === 'rejected' && swapOuts.some((swapOut) => isPaidPlainly(chains, swapOut))) throw listing.reason;

  const found: Recognised[] = [];
  for (const swapOut of swapOuts) {
    const route = routes.find((candidate) => isOnRoute(swapOut, candidate));
    if (swapOut.call === 'deposit' && !route) continue;
    if (swapOut.call === 'swapout' && !(await isTrusted(chains, chain, swapOut.contract))) continue;
    found.push({ ...(await describe(chains, chain, swapOut, route)), place: swapOut.logIndex ?? -1 });
  }
  return found;
}

export async function bearsOut(
  chains: Chains,
  record: TransferRecord,
  mined: Mined,
): Promise<{ terms: RouterTerms } | null> {
  const terms = termsOf(record);
  const only = (call: RouterCall) => (terms.call === call ? [terms.contract] : []);
  const routers = terms.call === 'swapout' || terms.call === 'deposit' ? [] : [terms.contract];
  const known = { routers, swapoutTokens: only('swapout'), depositAddresses: only('deposit') };
  const { router } = chains.client(record.chain);
  const [swapOut, another] = await router.swapOutsIn(mined, known);
  const { journal } = record;
  const reviewed = journal && router.decode({ ...journal, value: BigInt(journal.value) });
  const isAsReviewed =
    swapOut &&
    reviewed &&
    !another &&
    swapOut.amount === reviewed.amount &&
    swapOut.token === reviewed.token &&
    swapOut.toChain === reviewed.toChain &&
    sameAddress(swapOut.sender, reviewed.sender) &&
    sameAddress(swapOut.recipient, reviewed.recipient);
  return isAsReviewed ? { terms: { ...terms, logIndex: swapOut.logIndex } } : null;
}
