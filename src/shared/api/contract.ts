import { z } from 'zod';
import { chainInfo } from '../chains/chain.ts';
import { baseUnits } from '../token.ts';
import { transfer } from '../transfer/transfer.ts';
import { backupMethods } from './backup.ts';
import { doctorMethods } from './doctor.ts';
import { exportMethods } from './export.ts';
import { historyMethods } from './history.ts';
import { importMethods } from './import.ts';
import { type balance, marketMethods } from './market.ts';
import { operatorHistoryMethods } from './operator-history.ts';
import { overviewMethods } from './overview.ts';
import { poolMethods } from './pools.ts';
import { preferenceMethods } from './preferences.ts';
import { providerMethods } from './providers.ts';
import { recoveryMethods } from './recovery.ts';
import { pair, quoteAnswer, review, routeRequest, routeTerms, STEP_KINDS } from './routes.ts';
import { safetyMethods } from './safety.ts';
import { searchMethods } from './search.ts';
import { walletMethods, type walletStatus } from './wallets.ts';

const nothing = z.object({});
const text = z.string().max(300);
const byId = z.object({ id: text });
const acceptedReview = z.object({ reviewId: text, accept: z.array(text).max(50).default([]) });

const appInfo = z.object({
  version: z.string(),
  network: z.object({
    name: z.string(),
    /** False for a profile from a file. Only the built-in `practice` can be reset. */
    builtIn: z.boolean(),
    /** The funds are not real: the profile has a practice wallet, or is the built-in practice network. */
    practice: z.boolean(),
    stopSystem: z.boolean(),
    hasOperator: z.boolean(),
    /** It has an operator, and pins a `pools` contract on two chains or more: these. */
    poolChains: z.array(z.string()),
    supportUrl: z.string().nullable(),
  }),
  offline: z.boolean(),
  /** An `ambiguous` chain's addresses look like others' or like a secret key, and are taken only with the chain named. */
  chains: z.array(chainInfo.extend({ ambiguous: z.boolean() })),
});

const chainHealth = z.object({
  chain: z.string(),
  /** `idle`: nothing has needed this chain yet. */
  status: z.enum(['idle', 'reachable', 'unreachable']),
  /** The endpoints were edited and are not the profile's. */
  custom: z.boolean(),
  endpoints: z.array(
    z.object({
      url: z.string(),
      status: z.enum(['unknown', 'healthy', 'limited', 'behind', 'wrongChain', 'down']),
      latencyMs: z.number().nullable(),
      height: z.number().nullable(),
      problem: z.string().nullable(),
      requests: z.number(),
      failures: z.number(),
    }),
  ),
});

/** What an engine answers. */
const engineMethods = {
  'app.info': { input: nothing, output: appInfo },

  ...walletMethods,
  ...preferenceMethods,
  ...marketMethods,
  ...safetyMethods,
  ...providerMethods,
  ...searchMethods,
  ...doctorMethods,
  ...poolMethods,
  ...historyMethods,
  ...operatorHistoryMethods,
  ...exportMethods,
  ...importMethods,
  ...overviewMethods,
  ...backupMethods,

  'routes.terms': { input: pair, output: routeTerms },
  /** The most that can be sent: the balance, less gas where the token pays for it, within the route's maximum. */
  'routes.max': { input: pair, output: z.object({ amount: baseUnits, text: z.string() }) },
  /** Without `provider` it waits for all. A rationed provider repeats its last answer, unless asked to `refresh`. */
  'routes.quote': { input: routeRequest.extend({ refresh: z.boolean().default(false) }), output: quoteAnswer },

  'transfers.review': { input: routeRequest, output: review },
  /**
   * For a quote that `takesDeposit`, to be paid by hand from any wallet. The review has no steps, and `transfers.send`
   * answers a record that is `awaiting-deposit`: only that shows the address.
   */
  'transfers.reviewDeposit': { input: routeRequest, output: review },
  /** Names the transaction that paid a deposit address. Throws unless the chain shows that it does. */
  'transfers.confirmDeposit': { input: byId.extend({ hash: text }), output: transfer },
  /** A review of turning the pool token that arrived into the token asked for; `transfers.send` carries it out. */
  'transfers.reviewRedeem': { input: byId, output: review },
  /** A review of claiming a transfer on its destination, from the connected account. */
  'transfers.reviewClaim': { input: byId, output: review },
  /** A review of a finding's `remedy`. `transfers.send` answers a record of the kind `setup`, once that has ended. */
  'transfers.reviewSetup': { input: z.object({ chain: text, token: text, account: text.optional() }), output: review },
  /** Only the review's approvals; answers once they are mined. The review stays good for `transfers.send`. */
  'transfers.approve': { input: acceptedReview, output: nothing },
  /**
   * Any approvals still needed, then the transfer; answers when the wallet has. Calling it twice sends once. Once a
   * record exists, an error (`walletRejected`, `walletSilent`, `walletUnavailable`, `notBroadcast`) names it in `details.transfer`.
   * `quoteChanged`: the quote got worse meanwhile and the transfer was not sent; approvals stand, so review it again.
   * `feeRose` says the same of the network's fee.
   */
  'transfers.send': { input: acceptedReview, output: transfer },

  'transfers.get': { input: byId, output: transfer },
  /** With the records of one source transaction: one per transfer in it. */
  'transfers.siblings': { input: byId, output: z.array(transfer) },
  'transfers.events': { input: byId, output: z.array(z.object({ at: z.string(), text: z.string() })) },
  /** Every record, of any kind, that has not ended or has an action. */
  'transfers.inFlight': { input: nothing, output: z.array(transfer) },
  'transfers.count': { input: nothing, output: z.object({ inFlight: z.number(), needUser: z.number() }) },
  /** Tries a refused registration again. */
  'transfers.register': { input: byId, output: transfer },
  /**
   * `text` has hashes or explorer links. A link to a known explorer brings its own chain; the rest take `chain`,
   * or without one are looked for on every chain that can be read.
   */
  'transfers.track': {
    input: z.object({ chain: text.optional(), text: z.string().max(20_000_000) }),
    output: z.object({
      transfers: z.array(transfer),
      added: z.number(),
      skipped: z.array(z.object({ line: z.number(), reason: z.string() })),
    }),
  },
  'transfers.remove': { input: byId, output: nothing },
  /** The records on screen, whose providers are asked first. Each call replaces the last of the same `view`. */
  'transfers.focus': { input: z.object({ view: text, ids: z.array(text).max(200) }), output: nothing },

  /** `probe` first asks every chain for its head. */
  'chains.health': { input: z.object({ probe: z.boolean().default(false) }), output: z.array(chainHealth) },
  /** Each new endpoint must answer, as the right chain. Null goes back to the profile's. */
  'chains.setEndpoints': {
    input: z.object({ chain: text, urls: z.array(z.string().max(2000)).min(1).max(20).nullable() }),
    output: chainHealth,
  },
} as const;

const operatorUrl = z.string().max(2000);

const operatorPreview = z.object({
  name: z.string(),
  /** Names exactly this profile. */
  digest: z.string(),
  /** `hosts` are those of the chain's nodes; `contracts` may be called, approved and believed. */
  chains: z.array(
    z.object({ id: z.string(), name: z.string(), hosts: z.array(z.string()), contracts: z.array(z.string()) }),
  ),
});

/** What a host answers itself, as these replace the engine. */
export const hostMethods = {
  /** `practice`, `mainnet`, `testnet` or a profile's path. It becomes the default. */
  'network.switch': { input: z.object({ network: z.string().max(4096) }), output: nothing },
  /** What the profile that the operator at `url` serves would have the user trust. Nothing is saved. */
  'network.previewOperator': { input: z.object({ url: operatorUrl }), output: operatorPreview },
  /** Saves that profile as a network of its own and switches to it. Throws if it is no longer the one previewed. */
  'network.addOperator': { input: z.object({ url: operatorUrl, digest: text }), output: nothing },
  /** Starts the practice network afresh. `archive` is the file that now holds its history. */
  'practice.reset': { input: nothing, output: z.object({ archive: z.string().nullable() }) },
  ...recoveryMethods,
} as const;

export const methods = { ...engineMethods, ...hostMethods } as const;

const apiEvent = z.discriminatedUnion('type', [
  /** Coalesced: each record once, as it now stands. */
  z.object({ type: z.literal('transfers'), changed: z.array(transfer), removed: z.array(z.string()) }),
  z.object({
    type: z.literal('progress'),
    reviewId: z.string(),
    step: z.enum(STEP_KINDS),
    status: z.enum(['wallet', 'mining', 'done']),
  }),
  /** Ask again for `wallet.status`; for this chain's balances, pools and allowances; for `chains.health`. */
  z.object({ type: z.literal('wallet') }),
  z.object({ type: z.literal('balances'), chain: z.string() }),
  z.object({ type: z.literal('health') }),
  /** Ask again for `preferences.get`; for `contacts.list`; for this chain's `tokens.list`. */
  z.object({ type: z.literal('preferences') }),
  z.object({ type: z.literal('contacts') }),
  z.object({ type: z.literal('tokens'), chain: z.string() }),
  /** Ask again for `providers.list`; for `search.status`. */
  z.object({ type: z.literal('providers') }),
  z.object({ type: z.literal('search') }),
  /** Ask again for whatever of `pools.*` is on screen. */
  z.object({ type: z.literal('pools') }),
  /** Work in the background could not store what it found. It tries again by itself. */
  z.object({ type: z.literal('unstored'), message: z.string() }),
  /** Another engine now answers, or events were missed: ask for everything again. */
  z.object({ type: z.literal('restarted') }),
]);

export type Method = keyof typeof methods;
export type EngineMethod = keyof typeof engineMethods;
export type Input<M extends Method> = z.input<(typeof methods)[M]['input']>;
export type CheckedInput<M extends Method> = z.output<(typeof methods)[M]['input']>;
export type Output<M extends Method> = z.output<(typeof methods)[M]['output']>;
export type ApiEvent = z.infer<typeof apiEvent>;
export type AppInfo = z.infer<typeof appInfo>;
export type WalletStatus = z.infer<typeof walletStatus>;
export type Balance = z.infer<typeof balance>;
export type OperatorPreview = z.infer<typeof operatorPreview>;
export type ChainHealth = z.infer<typeof chainHealth>;

/** Failures are thrown as `CausewayError`. */
export interface Api<Methods extends Method = Method> {
  call<M extends Methods>(method: M, input: Input<M>): Promise<Output<M>>;
  subscribe(listener: (event: ApiEvent) => void): () => void;
}
