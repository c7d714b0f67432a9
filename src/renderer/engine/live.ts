import type { Query } from '@tanstack/react-query';
import type { Input, Method, Output } from '../../shared/api/contract.ts';
import type { Transfer } from '../../shared/transfer/transfer.ts';
import { changeDetector } from './changes.ts';
import { loadPreferences } from './preferences.ts';
import { queryClient } from './queries.ts';
import { throttle } from './throttle.ts';
import { subscribe } from './transport.ts';

const REFRESH_MS = 1000;

const queriesOf = (...methods: Method[]) =>
  methods.flatMap((method) => queryClient.getQueryCache().findAll({ queryKey: [method] }));

const refreshers = new WeakMap<Query, () => void>();

/** Asking a rationed provider spends the user's budget, so no event does. */
const isRationed = (query: Query) => query.meta?.rationed === true;

/** At most once a second. An answer on its way may predate the event, so it is awaited and then asked for again. */
function refresh(query: Query): void {
  if (isRationed(query)) return;
  const invalidate = () =>
    void queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true }, { cancelRefetch: false });
  const refresher =
    refreshers.get(query) ??
    throttle(() => {
      if (query.state.fetchStatus !== 'fetching') return invalidate();
      const afterwards = () => setTimeout(invalidate);
      void query.promise?.then(afterwards, afterwards);
    }, REFRESH_MS);
  refreshers.set(query, refresher);
  refresher();
}

export function refreshAnswers(...methods: Method[]): void {
  queriesOf(...methods).forEach(refresh);
}

const detect = changeDetector();
const moveListeners = new Set<(moved: Transfer[]) => void>();

/** Hears of the records whose state or action has changed. */
export function onTransfersMoved(listener: (moved: Transfer[]) => void): () => void {
  moveListeners.add(listener);
  return () => void moveListeners.delete(listener);
}

function applyTransfers(changed: Transfer[], removed: string[]): void {
  const latest = new Map(changed.map((transfer) => [transfer.id, transfer]));
  const { unseen, moved } = detect(changed);

  for (const query of queriesOf('transfers.get', 'transfers.events', 'transfers.siblings')) {
    const id = (query.queryKey[1] as { id: string } | null)?.id ?? '';
    const transfer = latest.get(id);
    if (!transfer && !removed.includes(id)) continue;
    const replaceable = transfer && query.queryKey[0] === 'transfers.get';
    if (replaceable) queryClient.setQueryData(query.queryKey, transfer);
    if (!replaceable || query.state.fetchStatus === 'fetching') refresh(query);
  }

  // Rows change where they stand. A list is asked for again only when its members may have changed.
  for (const query of queriesOf('transfers.list')) {
    const { state, search } = (query.queryKey[1] ?? {}) as Input<'transfers.list'>;
    const page = query.state.data as Output<'transfers.list'> | undefined;
    const outdated = query.state.isInvalidated || query.state.fetchStatus === 'fetching';
    if (page?.transfers.some(({ id }) => latest.has(id))) {
      const transfers = page.transfers.map((row) => latest.get(row.id) ?? row);
      queryClient.setQueryData(query.queryKey, { ...page, transfers });
    }
    if (outdated || unseen || removed.length > 0 || (moved.length > 0 && (state || search))) refresh(query);
  }

  if (moved.length > 0 || removed.length > 0) refreshAnswers('transfers.count');
  for (const listener of moveListeners) listener(moved);
}

function refreshChain(chain: string, ...methods: Method[]): void {
  for (const query of queriesOf(...methods)) {
    const input = query.queryKey[1] as Partial<Record<'chain' | 'fromChain' | 'toChain', string>> | null;
    if ([input?.chain, input?.fromChain, input?.toChain].includes(chain)) refresh(query);
  }
}

/** What was read for one account must not be shown for another, not even until the new answer comes. */
function forgetAccount(): void {
  refreshAnswers('wallet.status');
  for (const method of [
    'balances.list',
    'routes.terms',
    'routes.quote',
    'allowances.list',
    'pools.get',
    'pools.amount',
    'pools.verifyToken',
  ] satisfies Method[]) {
    void queryClient.resetQueries({ queryKey: [method], predicate: (query) => !isRationed(query) });
  }
}

export function keepQueriesLive(): void {
  subscribe((event) => {
    switch (event.type) {
      case 'transfers':
        return applyTransfers(event.changed, event.removed);
      case 'balances':
        refreshAnswers('allowances.list', 'pools.get');
        return refreshChain(
          event.chain,
          'balances.list',
          'routes.terms',
          'routes.quote',
          'pools.amount',
          'pools.verifyToken',
        );
      case 'tokens':
        return refreshChain(event.chain, 'tokens.list', 'balances.list', 'prices.list');
      case 'contacts':
        return refreshAnswers('contacts.list');
      case 'preferences':
        return void loadPreferences();
      case 'wallet':
        return forgetAccount();
      case 'health':
        return refreshAnswers('chains.health');
      case 'providers':
        return refreshAnswers('providers.list');
      case 'search':
        return refreshAnswers('search.status');
      case 'pools':
        return refreshAnswers('pools.list', 'pools.positions', 'pools.get', 'pools.amount');
      case 'restarted':
        void loadPreferences();
        queryClient.removeQueries({ predicate: (query) => query.getObserversCount() === 0 });
        return queryClient.getQueryCache().getAll().forEach(refresh);
      case 'progress':
      case 'unstored':
        return;
    }
  });
}
