import { z } from 'zod';
import { FAMILIES } from '../chains/chain.ts';
import { errorData } from '../errors.ts';
import { token } from '../token.ts';

const text = z.string().max(300);

/** The ways to a wallet that need a step by the user. */
const CONNECTORS = ['walletconnect', 'browser'] as const;
export type ConnectorId = (typeof CONNECTORS)[number];

export const walletStatus = z.object({
  /** At most one EVM account, and one of each other `chain`, is `active`: the one that sends. A `watchOnly` one cannot sign. */
  accounts: z.array(
    z.object({
      wallet: z.string(),
      family: z.enum(FAMILIES),
      address: z.string(),
      chain: z.string().optional(),
      active: z.boolean(),
      watchOnly: z.boolean(),
    }),
  ),
  /** The profile's own wallet, each connection that the user made, and each watched address. */
  wallets: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      kind: z.enum(['practice', 'watch', ...CONNECTORS]),
      connected: z.boolean(),
      problem: errorData.nullable(),
      /** The chain that it is on, where it says so. It need not be one of this network's. */
      chain: z.string().nullable(),
      /** It is on, or agreed to, none of this network's chains. */
      wrongNetwork: z.boolean(),
    }),
  ),
  connectors: z.array(
    z.object({
      id: z.enum(CONNECTORS),
      /** Why it cannot be used now. */
      obstacle: errorData.nullable(),
      /** The latest attempt. `uri` is for the wallet or the browser, and is null once it has been used. */
      attempt: z
        .object({
          state: z.enum(['starting', 'waiting', 'connected', 'failed']),
          uri: z.string().nullable(),
          error: errorData.nullable(),
        })
        .nullable(),
    }),
  ),
  /** Whether stored connections are encrypted by the system. */
  encrypted: z.boolean(),
});

/** Whether an account is one of this chain's. */
export function isOnChain(
  account: { family: string; chain?: string | undefined },
  { id, family }: { id: string; family: string },
): boolean {
  return account.family === family && (account.chain ?? id) === id;
}

const byConnector = z.object({ connector: z.enum(CONNECTORS) });

export const walletMethods = {
  'wallet.status': { input: z.object({}), output: walletStatus },
  /** For a wallet that is listed, but is not connected or has a problem. */
  'wallet.connect': { input: z.object({ wallet: text }), output: walletStatus },
  'wallet.disconnect': { input: z.object({ wallet: text }), output: walletStatus },
  'wallet.select': { input: z.object({ wallet: text, address: text }), output: walletStatus },
  /** Answers once the attempt has its `uri`; a `wallet` event tells how it ends. It replaces an earlier attempt. */
  'wallet.pair': { input: byConnector, output: walletStatus },
  'wallet.cancelPairing': { input: byConnector, output: walletStatus },
  /** Adds a watch-only address, and makes it the active one. `chain` is needed where its form does not tell. */
  'wallet.watch': { input: z.object({ address: text, chain: text.optional() }), output: walletStatus },
  /** These two ask the wallet of the chain's active account. */
  'wallet.switchChain': { input: z.object({ chain: text }), output: walletStatus },
  'wallet.watchAsset': { input: z.object({ chain: text, token }), output: z.object({}) },
} as const;
