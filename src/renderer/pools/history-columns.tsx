import { t } from 'i18next';
import { Amount, column, Origin } from '../history/columns.tsx';
import { StatusBadge } from '../transfer/status-badge.tsx';
import { Summary } from '../transfer/summary.tsx';
import { ChainLabel, TokenMark } from '../ui/marks.tsx';
import { Unknown } from '../ui/states.tsx';
import { formatMoment } from '../ui/time.ts';

/** History's Pools Liquidity tab. The ids of the columns that sort are the engine's sort keys. */
export const poolColumns = column.columns([
  column.accessor('sentAt', {
    header: () => t('history.time'),
    sortDescFirst: true,
    cell: ({ row }) => <span className="text-muted">{formatMoment(row.original.sentAt)}</span>,
  }),
  column.accessor(({ source }) => source.token?.symbol, {
    id: 'token',
    header: () => t('history.token'),
    sortDescFirst: false,
    cell: ({ row: { original } }) => (
      <>
        <span className="flex items-center gap-2 font-medium max-md:hidden">
          <TokenMark symbol={original.source.token?.symbol} size={20} />
          <span className="truncate">{original.source.token?.symbol ?? <Unknown />}</span>
        </span>
        <span className="block py-2 md:hidden">
          <Summary transfer={original} />
        </span>
      </>
    ),
  }),
  column.display({
    id: 'operation',
    header: () => t('pools.record.operation'),
    cell: ({ row: { original } }) =>
      original.pool ? (
        <>
          <span className="block truncate">{t(`pools.operation.${original.pool.operation}`)}</span>
          <span className="block truncate text-xs text-muted normal-nums">{original.pool.name}</span>
        </>
      ) : (
        <Unknown />
      ),
  }),
  column.accessor(({ source }) => source.chain, {
    id: 'fromChain',
    header: () => t('pools.column.network'),
    sortDescFirst: false,
    cell: ({ row }) => <ChainLabel chain={row.original.source.chain} />,
  }),
  column.accessor(({ source }) => source.amount, {
    id: 'amount',
    header: () => t('pools.amount'),
    sortDescFirst: true,
    cell: ({ row }) => <Amount leg={row.original.source} decimals={8} />,
  }),
  column.accessor('state', {
    header: () => t('history.state'),
    sortDescFirst: false,
    cell: ({ row }) => (
      <span className="uppercase">
        <StatusBadge transfer={row.original} />
      </span>
    ),
  }),
  column.display({
    id: 'hash',
    header: () => t('history.transaction'),
    cell: ({ row }) => <Origin transfer={row.original} />,
  }),
]);
