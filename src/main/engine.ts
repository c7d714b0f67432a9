import { setMaxListeners } from 'node:events';
import type { Api, EngineMethod, Output } from '../shared/api/contract.ts';
import { checkInput } from '../shared/api/door.ts';
import type { Handlers } from '../shared/api/handlers.ts';
import { chainInfo } from '../shared/chains/chain.ts';
import { CausewayError } from '../shared/errors.ts';
import type { Profile } from '../shared/profile.ts';
import { present } from '../shared/transfer/present.ts';
import { Chains } from './families/chains.ts';
import { Changes } from './history/changes.ts';
import { History } from './history/history.ts';
import { openHistory } from './history/registry.ts';
import { Balances } from './market/balances.ts';
import { Charts } from './market/chart.ts';
import { Contacts } from './market/contacts.ts';
import { doctor } from './market/doctor.ts';
import { CustomEndpoints, chainsHealth, setEndpoints } from './market/endpoints.ts';
import { Listings } from './market/listings.ts';
import { OwnTokens } from './market/own-tokens.ts';
import { priceServices } from './market/price-services.ts';
import { Prices } from './market/prices.ts';
import { TokenLists } from './market/token-lists.ts';
import { HostBudgets } from './net/budget.ts';
import { type Clock, systemClock } from './net/clock.ts';
import { createHttp, type Http, offlineHttp } from './net/http.ts';
import { pause } from './net/pause.ts';
import { ServerClocks } from './net/server-clocks.ts';
import { chainsWithPools } from './pools/context.ts';
import { poolHandlers } from './pools/handlers.ts';
import { providerHandlers } from './providers/directory.ts';
import { ProviderKeys } from './providers/keys.ts';
import { openProviders, withDeployments } from './providers/registry.ts';
import { Cache } from './store/cache.ts';
import { Cursors } from './store/cursors.ts';
import { type Database, openDatabase } from './store/database.ts';
import { asStorageError } from './store/faults.ts';
import { Ledger } from './store/ledger.ts';
import type { Log } from './store/log.ts';
import { PreferenceStore } from './store/preferences.ts';
import type { Settings } from './store/settings.ts';
import { UserData } from './store/user-data.ts';
import type { Vault } from './store/vault.ts';
import { addHashes } from './tracking/add-hashes.ts';
import { attachDeposit } from './tracking/deposits.ts';
import { Finder } from './tracking/finder.ts';
import { Tracker } from './tracking/tracker.ts';
import { removeUnmined, retryRegistration } from './transfers/actions.ts';
import { listAllowances, reviewRevoke } from './transfers/allowances.ts';
import { reviewClaim, reviewRedeem } from './transfers/claims.ts';
import type { TransferContext } from './transfers/context.ts';
import { quoteRoutes } from './transfers/form.ts';
import { routeMax, routeTerms } from './transfers/offers.ts';
import { Pipeline } from './transfers/pipeline.ts';
import { reviewTransfer } from './transfers/review.ts';
import { reviewSetup } from './transfers/setup.ts';
import { openWallets, walletHandlers } from './wallets/registry.ts';

/** How long readings and registrations under way may take to end, before their connections are cut. */
const CLOSING_GRACE_MS = 1500;

export interface EngineOptions {
  profile: Profile;
  builtIn: boolean;
  /** Tells this network from others in the settings. */
  networkKey: string;
  /** The caller holds its lock. */
  databaseFile: string;
  /** That file, if the caller has opened it already. The engine closes it. */
  database?: Database;
  settings: Settings;
  version: string;
  /** No tracking, and no request of any kind. */
  offline: boolean;
  log: Log;
  /** Without one, wallet connections are stored as they are. */
  vault?: Vault | null;
  clock?: Clock;
  http?: Http;
}

export interface Engine extends Api<EngineMethod> {
  close(): Promise<void>;
}

/** Builds the parts, and maps the API onto them. */
export function openEngine(options: EngineOptions): Engine {
  const profile = withDeployments(options.profile);
  const isPractice = profile.practiceWallet !== undefined || (options.builtIn && profile.name === 'practice');
  const { offline, log, clock = systemClock, vault = null } = options;
  const custom = new CustomEndpoints(options.settings, options.networkKey);
  const database = options.database ?? openDatabase(options.databaseFile);
  const preferences = new PreferenceStore(options.settings, options.networkKey, () => changes.announce('preferences'));
  const serverClocks = new ServerClocks(clock, (protocol) => profile.providers[protocol] ?? profile.bridgeApi);
  const http = offline ? offlineHttp : serverClocks.listeningTo(options.http ?? createHttp(preferences.proxy));
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);

  const ledger = new Ledger(database, () => clock.now());
  const history = new History(ledger, clock);
  const changes = new Changes(ledger, clock);
  const network = { http, clock, budgets: new HostBudgets(clock), onHealthChange: () => changes.announce('health') };
  const chains = new Chains(profile, network, (chain) => custom.of(chain));
  const cache = new Cache(database);
  const userData = new UserData(database);
  const onChange = () => changes.announce('wallet');
  const wallets = openWallets({ profile, chains, offline, http, clock, log, preferences, userData, vault, onChange });
  const keyed = { keys: new ProviderKeys(userData, vault), announce: () => changes.announce('providers') };
  const { providers, followers, operator } = openProviders({
    profile,
    chains,
    http,
    clock,
    cache,
    userData,
    preferences,
    ...keyed,
  });
  const emit: TransferContext['emit'] = (event) => changes.emit(event);
  const onTokens = (chain: string) => emit({ type: 'tokens', chain });
  const ownTokens = new OwnTokens(chains, userData, onTokens);
  const tokenLists = new TokenLists(chains, new Listings(providers, clock, onTokens), ownTokens);
  const prices = new Prices(priceServices(profile, http), cache, clock);
  const charts = new Charts({ profile, providers, tokenLists, http, clock });
  const contacts = new Contacts(chains, userData, () => changes.announce('contacts'));
  const market = { tokenLists, ownTokens, prices, contacts };
  const context = {
    ...market,
    profile,
    chains,
    providers,
    preferences,
    wallets,
    ledger,
    clock,
    serverClocks,
    log,
    emit,
    closing: closing.signal,
  };
  const balances = new Balances(context);
  const pipeline = new Pipeline(context);
  const finder = new Finder(context, () => changes.announce('search'));
  const tracker = offline
    ? null
    : new Tracker({ ledger, cursors: new Cursors(database), chains, followers, clock, serverClocks, log });

  const calls = new Set<Promise<unknown>>();
  function keepOpenFor(work: Promise<unknown>): void {
    const release = () => calls.delete(work);
    calls.add(work);
    work.then(release, release);
  }
  const { settings, networkKey } = options;
  const stores = { database, history, changes, cache, userData, settings, networkKey, endpoints: custom };

  const handlers: Handlers = {
    'app.info': () => ({
      version: options.version,
      offline,
      network: {
        name: profile.name,
        builtIn: options.builtIn,
        practice: isPractice,
        stopSystem: profile.stopSystem,
        hasOperator: profile.bridgeApi !== undefined,
        poolChains: operator ? chainsWithPools(chains) : [],
        supportUrl: profile.supportUrl ?? null,
      },
      chains: chains.all.map((chain) => ({
        ...chainInfo.parse(chain),
        ambiguous: chains.family(chain).isAmbiguous === true,
      })),
    }),

    ...walletHandlers(wallets),
    ...openHistory({ ...context, ...stores, http, operator, tracker, offline, keepOpenFor }),
    ...poolHandlers(context, { operator, pipeline, changes, cache, userData }),
    ...providerHandlers(providers, keyed, isPractice),
    'preferences.get': () => preferences.get(),
    'preferences.set': (changed) => preferences.set(changed),
    'proxy.get': () => preferences.proxy.status(),
    'proxy.set': (change) => {
      const status = preferences.proxy.set(change);
      changes.announce('preferences');
      return status;
    },

    'contacts.list': () => contacts.list(),
    'contacts.save': ({ address, name, chain }) => contacts.save(address, name, chain),
    'contacts.remove': ({ address }) => contacts.remove(address),
    'allowances.list': () => listAllowances(context),
    'allowances.reviewRevoke': async (request) => pipeline.hold(await reviewRevoke(context, request)),

    'tokens.list': ({ chain, patient }) => {
      changes.expire('tokens', chains.get(chain).id);
      return tokenLists.list(chain, patient);
    },
    'tokens.acceptUpdate': ({ chain }) => tokenLists.acceptUpdate(chain),
    'tokens.lookUp': ({ chain, address }) => ownTokens.lookUp(chain, address),
    'tokens.import': ({ chain, address }) => ownTokens.import(chain, address),
    'tokens.forget': ({ chain, address }) => ownTokens.forget(chain, address),
    'prices.list': ({ chain }) => prices.onChain(chains.get(chain), tokenLists),
    'prices.chart': (request) => charts.of(request),
    'balances.list': (request) => {
      changes.expire('balances', chains.get(request.chain).id);
      return balances.list(request);
    },
    'routes.terms': (pair) => routeTerms(context, pair),
    'routes.max': (pair) => routeMax(context, pair),
    'routes.quote': (request) => quoteRoutes(context, request),

    'transfers.review': async (request) => pipeline.hold(await reviewTransfer(context, request)),
    'transfers.reviewDeposit': async (request) =>
      pipeline.hold(await reviewTransfer(context, request, { byHand: true })),
    'transfers.confirmDeposit': async ({ id, hash }) => {
      await attachDeposit(context, id, hash);
      return history.get(id);
    },
    'transfers.reviewRedeem': async ({ id }) => pipeline.hold(await reviewRedeem(context, id)),
    'transfers.reviewClaim': async ({ id }) => pipeline.hold(await reviewClaim(context, id)),
    'transfers.reviewSetup': async (request) => pipeline.hold(await reviewSetup(context, request)),
    'transfers.approve': (consent) => pipeline.approve(consent),
    'transfers.send': async (consent) => history.get(await pipeline.send(consent)),

    'transfers.get': ({ id }) => history.get(id),
    'transfers.siblings': ({ id }) => history.siblings(id),
    'transfers.events': ({ id }) => history.events(id),
    'transfers.inFlight': () => history.inFlight(),
    'transfers.count': () => history.count(),
    'transfers.register': ({ id }) => {
      retryRegistration(ledger, id);
      return history.get(id);
    },
    'transfers.track': async ({ text, chain }) => {
      const { records, ...counts } = await addHashes(context, text, chain);
      return { ...counts, transfers: records.map((record) => present(record, clock.now())) };
    },
    'transfers.remove': ({ id }) => removeUnmined(ledger, id),
    'transfers.focus': ({ view, ids }) => tracker?.focus(view, ids),

    'search.start': (request) => finder.start(request),
    'search.status': () => ({ search: finder.status }),
    'search.cancel': () => void finder.cancel(),

    'network.doctor': () => doctor({ profile, chains, providers, http, clock }),
    'chains.health': ({ probe }) => chainsHealth(chains, custom, probe),
    'chains.setEndpoints': async ({ chain, urls }) => {
      const health = await setEndpoints(chains, custom, chain, urls);
      tracker?.reload();
      return health;
    },
  };

  async function answer<M extends EngineMethod>(method: M, input: unknown): Promise<Output<M>> {
    if (closing.signal.aborted) throw new CausewayError('engineGone', 'Causeway is closing.');
    try {
      return ((await handlers[method](checkInput(method, input))) ?? {}) as Output<M>;
    } catch (error) {
      const known = asStorageError(error, options.databaseFile);
      if (!(known instanceof CausewayError)) log.error({ method, err: error }, 'A call failed unexpectedly');
      throw known;
    }
  }

  async function close(): Promise<void> {
    closing.abort();
    const searched = finder.cancel();
    const stopped = tracker?.stop() ?? Promise.resolve();
    await pause(clock, CLOSING_GRACE_MS, new AbortController().signal, stopped);
    chains.close();
    await Promise.all([http.close(), wallets.close()]);
    await Promise.allSettled([stopped, searched, ...calls]);
    changes.close();
    database.close();
  }

  let closed: Promise<void> | undefined;
  return {
    call(method, input) {
      const call = answer(method, input).finally(() => calls.delete(call));
      calls.add(call);
      return call;
    },
    subscribe: (listener) => changes.subscribe(listener),
    close: () => (closed ??= close()),
  };
}
