import type { Handlers } from '../../shared/api/handlers.ts';
import type { historyMethods } from '../../shared/api/history.ts';
import type { HistoryParts } from './parts.ts';

export function historyHandlers({
  history,
  ledger,
}: Pick<HistoryParts, 'history' | 'ledger'>): Handlers<keyof typeof historyMethods> {
  return {
    'transfers.list': (query) => history.list(query),
    'transfers.total': (filter) => ({ total: history.total(filter) }),
    'transfers.facets': () => history.facets(),
    'transfers.annotate': ({ id, text }) => {
      ledger.apply(id, { type: 'annotated', text });
      return history.get(id);
    },
  };
}
