import type { SortingState } from '@tanstack/react-table';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { OperatorList } from '../../shared/api/operator-history.ts';
import { useFocus } from '../engine/focus.ts';
import { Notice } from '../ui/notice.tsx';
import { ErrorState, Loading } from '../ui/states.tsx';
import { columns, poolColumns } from './columns.tsx';
import type { Filter } from './criteria.ts';
import { HistoryTable } from './history-table.tsx';
import { NoRows } from './no-rows.tsx';
import { PAGE_SIZES, Pager, type Paging } from './pager.tsx';
import { SortControl } from './sort-control.tsx';
import { useRows } from './use-rows.ts';

interface RecordsProps {
  list: OperatorList;
  filter: Filter;
  filtered: boolean;
  isTyping: boolean;
  onLookIn: (list: OperatorList) => void;
}

export function Records({ isTyping, ...shown }: RecordsProps) {
  const { t } = useTranslation();
  const [sorting, setSorting] = useState<SortingState>([{ id: 'sentAt', desc: true }]);
  const question = JSON.stringify([shown.filter, sorting]);
  const [chosen, choose] = useState({ limit: PAGE_SIZES[0] as number, offset: 0, question });
  const setPaging = (to: Paging) => choose({ ...to, question });
  // Another search or order starts on its first page.
  const paging = { limit: chosen.limit, offset: chosen.question === question ? chosen.offset : 0 };
  const { transfers, total, hasMore, isPastTheEnd, error, refetch } = useRows(
    shown.filter,
    isTyping,
    sorting[0],
    paging,
  );
  useFocus('history', transfers ?? []);

  if (chosen.question !== question) setPaging(paging);
  else if (isPastTheEnd) setPaging({ ...paging, offset: paging.offset - paging.limit });

  return (
    <>
      {transfers && error && <Notice tone="warn">{t('common.outOfDate', { reason: error.message })}</Notice>}
      <div className="card overflow-hidden">
        {transfers?.length ? (
          <>
            {sorting[0] && (
              <SortControl
                sort={sorting[0]}
                hasDestination={shown.list !== 'pool'}
                onChange={(sort) => setSorting([sort])}
              />
            )}
            <HistoryTable
              columns={shown.list === 'pool' ? poolColumns : columns}
              transfers={transfers}
              sorting={sorting}
              onSortingChange={setSorting}
            />
            <Pager {...paging} total={total} hasMore={hasMore} onChange={setPaging} />
          </>
        ) : transfers ? (
          <NoRows {...shown} />
        ) : error ? (
          <ErrorState title={t('history.unreadable')} error={error} onRetry={refetch} />
        ) : (
          <Loading rows={8} rowClass="h-8" />
        )}
      </div>
    </>
  );
}
