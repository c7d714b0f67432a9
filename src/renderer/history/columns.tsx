import { createColumnHelper, rowSortingFeature, tableFeatures } from '@tanstack/react-table';
import { t } from 'i18next';
import { StickyNote } from 'lucide-react';
import { shorten } from '../../shared/format.ts';
import type { Transfer } from '../../shared/transfer/transfer.ts';
import { useProtocolTitle } from '../engine/providers.ts';
import { StatusBadge } from '../transfer/status-badge.tsx';
import { Summary } from '../transfer/summary.tsx';
import { briefTokens } from '../transfer/words.ts';
import { ChainLabel, TokenMark } from '../ui/marks.tsx';
import { formatDollars } from '../ui/numbers.ts';
import { Unknown } from '../ui/states.tsx';
import { formatDay, formatMoment } from '../ui/time.ts';

export const features = tableFeatures({ rowSortingFeature });
const column = createColumnHelper<typeof features, Transfer>();

function Amount({ leg: { amount, token }, decimals = 2 }: { leg: Transfer['destination']; decimals?: number }) {
  return amount !== null && token ? briefTokens(amount, token, decimals) : <Unknown />;
}

function Origin({ transfer }: { transfer: Transfer }) {
  const protocol = useProtocolTitle(transfer);
  const { hash } = transfer.source;
  return (
    <>
      <span className="block">{hash ? shorten(hash) : t('history.noHash')}</span>
      {protocol && <span className="block truncate text-xs text-muted normal-nums">{protocol}</span>}
    </>
  );
}

/** The second line of a cell, in every tab: the note under the token, the value under the amount, the day under the state. */
export function Beneath({ id, transfer: { userNote, valueUsd, sentAt } }: { id: string; transfer: Transfer }) {
  if (id === 'token' && userNote) {
    return (
      <span
        title={userNote}
        className="relative flex items-center gap-1 text-xs text-muted normal-nums max-md:-mt-1.5 max-md:pb-2 max-md:pl-10 md:mt-0.5"
      >
        <StickyNote size={12} aria-hidden />
        <span className="sr-only">{t('history.note')}</span>
        <span className="truncate">{userNote}</span>
      </span>
    );
  }
  // A narrow window has no column of times.
  if (id === 'state') return <span className="mt-0.5 block text-xs text-muted md:hidden">{formatDay(sentAt)}</span>;
  if (id !== 'amount' || valueUsd === null) return null;
  return (
    <span title={t('history.value')} className="block text-xs text-muted">
      {formatDollars(Number(valueUsd))}
    </span>
  );
}

// The ids of the columns that sort are the engine's sort keys.
const timeColumn = column.accessor('sentAt', {
  header: () => t('history.time'),
  sortDescFirst: true,
  cell: ({ row }) => <span className="text-muted">{formatMoment(row.original.sentAt)}</span>,
});

const tokenColumn = column.accessor(({ source }) => source.token?.symbol, {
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
});

const sourceColumn = (header: () => string) =>
  column.accessor(({ source }) => source.chain, {
    id: 'fromChain',
    header,
    sortDescFirst: false,
    cell: ({ row }) => <ChainLabel chain={row.original.source.chain} />,
  });

const amountColumn = (header: () => string, decimals?: number) =>
  column.accessor(({ source }) => source.amount, {
    id: 'amount',
    header,
    sortDescFirst: true,
    cell: ({ row }) => <Amount leg={row.original.source} decimals={decimals} />,
  });

const stateColumn = (className?: string) =>
  column.accessor('state', {
    header: () => t('history.state'),
    sortDescFirst: false,
    cell: ({ row }) => (
      <span className={className}>
        <StatusBadge transfer={row.original} />
      </span>
    ),
  });

const hashColumn = column.display({
  id: 'hash',
  header: () => t('history.transaction'),
  cell: ({ row }) => <Origin transfer={row.original} />,
});

export const columns = column.columns([
  timeColumn,
  tokenColumn,
  sourceColumn(() => t('history.from')),
  column.accessor(({ destination }) => destination.chain, {
    id: 'toChain',
    header: () => t('history.to'),
    sortDescFirst: false,
    cell: ({ row: { original } }) =>
      original.destination.chain ? <ChainLabel chain={original.destination.chain} /> : <Unknown />,
  }),
  amountColumn(() => t('history.sent')),
  column.display({
    id: 'received',
    header: () => t('history.received'),
    cell: ({ row }) => <Amount leg={row.original.destination} />,
  }),
  stateColumn(),
  hashColumn,
]);

export const poolColumns = column.columns([
  timeColumn,
  tokenColumn,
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
  sourceColumn(() => t('pools.column.network')),
  amountColumn(() => t('pools.amount'), 8),
  stateColumn('uppercase'),
  hashColumn,
]);

const CHAIN_CLASS = 'pr-0! max-md:hidden [&>span]:max-w-full [&>span]:align-middle';

/** Fixed widths, so that nothing shifts while rows change. An amount wraps: cut off, it would read as a smaller one. */
export const COLUMN_CLASSES: Record<string, string> = {
  sentAt: 'w-31 whitespace-normal! max-md:hidden',
  token: 'max-md:pr-0 xl:w-44',
  operation: 'max-md:hidden',
  fromChain: CHAIN_CLASS,
  toChain: CHAIN_CLASS,
  amount: 'text-right wrap-anywhere whitespace-normal! max-md:hidden md:w-34',
  received: 'w-36 text-right wrap-anywhere whitespace-normal! max-lg:hidden',
  state: 'w-33 max-md:px-0 max-md:text-right md:w-42 md:pl-6!',
  hash: 'w-32 max-md:w-9 max-lg:w-9',
};
