import type { SideState } from '../../shared/api/pools.ts';
import type { Finding } from '../../shared/api/routes.ts';
import { fromErrorData } from '../../shared/errors.ts';
import { formatTokens } from '../../shared/format.ts';
import type { PoolOperation } from '../../shared/transfer/transfer.ts';
import { note, runCheck, type Verdict, warning } from '../providers/findings.ts';
import { checkTrusted } from '../transfers/cautions.ts';
import { checkDestination, checkReceived } from '../transfers/check.ts';
import { type PoolContext, poolsOn } from './context.ts';
import type { Found } from './lookup.ts';
import type { Side } from './pair.ts';

interface Deposit {
  found: Found;
  account: string;
  side: Side & { state: SideState };
  other: Side;
  amount: bigint;
  operation: PoolOperation;
}

/** A new deposit is as much the earlier claimants' to take as its provider's. */
function checkBacking({ token, state }: Deposit['side'], chain: string): Verdict | null {
  const claims = BigInt(state.totalShares) + BigInt(state.owed);
  if (BigInt(state.liquidity) * 2n >= claims && BigInt(state.liquidity) >= BigInt(state.owed)) return null;
  return warning(
    `The side on ${chain} holds ${formatTokens(state.liquidity, token)} against claims of ${formatTokens(claims, token)}. Others can take out what you add, and you may then not be able to remove it.`,
  );
}

/** The checks on putting funds into a pool. Taking them out needs neither the operator nor the other chain. */
export function checkPayingIn(
  context: PoolContext,
  { found, account, side, other, amount, operation }: Deposit,
): Promise<Finding[]>[] {
  const { chains } = context;
  const client = poolsOn(chains, side.chain);
  const [here, there] = [client.chain, chains.get(other.chain)];
  const { token } = side;
  const risks = [
    note(
      "The operator's one key signs every payout. Whoever holds that key can empty the pool, and nothing is audited.",
    ),
    note(
      `Transfers from ${there.name} are paid out of your ${token.symbol} here. While they outweigh those the other way, part of your share cannot be removed, and its backing is ${other.token.symbol} on ${there.name}.`,
    ),
    ...(found.pair.type === 'swap'
      ? [
          note(
            "Swaps go at the operator's rate. If prices move, the two sides together can be worth less than their shares.",
          ),
        ]
      : []),
  ];
  return [
    Promise.resolve(risks.map((risk) => ({ code: 'poolRisk', ...risk }))),
    runCheck('operatorDown', 'that the operator serves this pool', () => {
      if (found.stale) throw fromErrorData(found.stale);
      const { listed, pair } = found;
      const isOwnDraft = operation === 'create' || (!listed?.pool.isComplete && context.drafts.get(account, pair.id));
      const reason = listed ? listed.notServed : 'it does not know it';
      if (isOwnDraft || reason === null) return null;
      return warning(`The operator does not serve this pool, so it carries no transfers and earns nothing: ${reason}.`);
    }),
    runCheck('shortPool', 'what this side holds', () => checkBacking(side, here.name)),
    runCheck('feeOnTransfer', 'for a fee on transfer', () =>
      token.address === null
        ? null
        : checkReceived(client, token, { token: token.address, from: account, to: client.contract, amount }),
    ),
    // Whoever can mint the other side's token can empty this one.
    runCheck('untrustedToken', token.symbol, () => checkTrusted(context, here, token)),
    runCheck('untrustedToken', `${other.token.symbol} on ${there.name}`, () =>
      checkTrusted(context, there, other.token),
    ),
    runCheck('destinationDown', `that ${there.name} runs`, async () => {
      const [head] = await Promise.allSettled([chains.client(there.id).reader.latest()]);
      return checkDestination(there, head, context.serverClocks.now());
    }),
  ];
}
