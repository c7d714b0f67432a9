import { z } from 'zod';
import type { Chain } from '../../shared/chains/chain.ts';
import type { Chains } from '../families/chains.ts';
import type { WalletAccount } from './wallet.ts';

export const MAX_ACCOUNTS = 100;
export const namedAccount = z.object({ chain: z.string(), address: z.string() });

/** One account of each slot is the one that sends. */
export const slotOf = ({ family, chain }: WalletAccount) => chain ?? family;

/** An EVM account is the same on every EVM chain. */
export function accountOn({ id, family }: Chain, address: string): WalletAccount {
  return family === 'evm' ? { family, address } : { family, address, chain: id };
}

/** The network's chains whose accounts each belong to that chain alone. */
export function chainsBeyondEvm(chains: Chains): Chain[] {
  return chains.all.filter((chain) => chain.family !== 'evm');
}

/** The valid accounts in a wallet's list of `{chain, address}`. */
export function accountsBeyondEvm(chains: Chains, list: unknown): WalletAccount[] {
  const known = chainsBeyondEvm(chains);
  return (Array.isArray(list) ? list.slice(0, MAX_ACCOUNTS) : []).flatMap((entry: unknown) => {
    const { data } = namedAccount.safeParse(entry);
    const chain = known.find(({ id }) => id === data?.chain);
    const checked = chain && data && chains.family(chain).checkAddress(data.address, chain);
    return chain && checked?.valid ? [accountOn(chain, checked.address)] : [];
  });
}
