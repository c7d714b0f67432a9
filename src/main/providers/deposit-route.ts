import { sameAddress } from '../../shared/token.ts';
import type { Deposit, Description, TransferRecord } from '../../shared/transfer/record.ts';
import type { Chains } from '../families/chains.ts';
import type { ChainClient } from '../families/family.ts';
import type { Mined } from '../families/reader.ts';
import type { Follower } from './follower.ts';
import { mayRefund } from './payout-order.ts';
import { paidTo, paymentGas, plainPayments } from './plain-payments.ts';
import type { Offer, ResolvedPair } from './route-source.ts';

/** The part of an offer that is the same wherever a plain payment goes to a provider's own address. */
export function depositSending(chains: Chains, { from, token }: ResolvedPair) {
  const { sender } = chains.client(from.id);
  return {
    paysSender: false,
    spender: null,
    gasUnits: () => ({ source: paymentGas(token) }),

    build({ amountIn }, payer, _recipient, deposit) {
      const to = deposit?.address ?? payer;
      return sender.payment(payer, { to, token: token.address, amount: BigInt(amountIn), memo: deposit?.memo ?? null });
    },

    async decode(transaction) {
      const payment = sender.paymentIn(transaction);
      if (!payment) return null;
      const { to, ...paid } = payment;
      return { ...paid, contracts: [{ address: to, role: 'deposit' }], fee: 0n, recipient: null, toChain: null };
    },
  } satisfies Partial<Offer>;
}

/** A server's deposit address in its usual spelling. `badOrder` makes the error. */
export function checkDepositAddress(
  chains: Chains,
  { from, token }: ResolvedPair,
  { address: named, memo }: Pick<Deposit, 'address' | 'memo'>,
  badOrder: (reason: string) => Error,
): string {
  const family = chains.family(from);
  const checked = family.checkAddress(named, from);
  if (!checked.valid) throw badOrder(`its deposit address is not one of ${from.name}: ${checked.reason}`);
  if (family.isVoid(checked.address) || sameAddress(checked.address, token.address))
    throw badOrder('nobody holds its deposit address');
  const holdsTag = (family.inOneWord?.(checked.address, from) ?? checked.address) !== checked.address;
  if (holdsTag && memo !== null) throw badOrder('it gives a tag beside an address that holds one already');
  return checked.address;
}

/** `expectedFor` says what is to arrive for the amount really paid, which by hand may not be the order's. */
export function depositFollowing(
  chains: Chains,
  expectedFor: (quoted: NonNullable<Description['expected']>, paid: bigint, ordered: bigint) => Description['expected'],
): Pick<Follower, 'bearsOut' | 'payments'> {
  return {
    async bearsOut({ chain, deposit, token, amount, expected }, mined) {
      if (!deposit || !token || !amount || !expected) return null;
      const paid = await paidTo(chains.client(chain), mined, token.address, deposit.address, deposit.memo);
      return paid === 0n ? null : { amount: `${paid}`, expected: expectedFor(expected, paid, BigInt(amount)) };
    },
    payments: async (record, mined: Mined) =>
      record.toChain ? plainPayments(chains.client(record.toChain), record, mined) : [],
  };
}

/** A server's hash in its chain's spelling, with or without 0x. Null if it is no hash there. */
export function hashOn(chains: Chains, id: string | null, named: string): string | null {
  const chain = chains.describe(id ?? '');
  if (!chain) return null;
  const family = chains.family(chain);
  return family.checkHash(named) ?? family.checkHash(named.startsWith('0x') ? named.slice(2) : `0x${named}`);
}

async function isConfirmed({ reader, chain }: ChainClient, { effects, height }: Mined): Promise<boolean> {
  if (effects) return effects.depth === 'confirmed' || effects.depth === 'final';
  return (await reader.height()) - height + 1 >= chain.confirmations;
}

/** What the source chain shows as paid back by someone else, once that is confirmed. */
export async function refundIn(chains: Chains, record: TransferRecord, hash: string): Promise<bigint> {
  const client = chains.client(record.chain);
  const checked = hashOn(chains, record.chain, hash);
  const mined = checked ? await client.reader.mined(checked) : null;
  const owner = record.deposit?.refundTo ?? record.sender;
  if (!mined || !record.token || !mayRefund(record, mined) || sameAddress(mined.sender, owner)) return 0n;
  return (await isConfirmed(client, mined)) ? paidTo(client, mined, record.token.address, owner) : 0n;
}
