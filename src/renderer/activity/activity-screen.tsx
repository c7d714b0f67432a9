import { CircleCheck, ClipboardPaste, ScanSearch, SearchX, WifiOff } from 'lucide-react';
import { useCallback, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { OPEN_STATES } from '../../shared/transfer/transfer.ts';
import { useAppInfo, useChainName } from '../engine/app-info.ts';
import { useAction, useEngine } from '../engine/queries.ts';
import { ChainSelect, StateFilter } from '../transfer/filters.tsx';
import { Button, buttonClass, Spinner } from '../ui/button.tsx';
import { SearchField } from '../ui/fields.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { EmptyState, ErrorState, Loading } from '../ui/states.tsx';
import { ActivityList } from './activity-list.tsx';
import { countNeedingUser, type Filter, filterRows } from './in-flight.ts';
import { PasteBox } from './paste-box.tsx';
import { SearchDialog } from './search-dialog.tsx';
import { useInFlight } from './use-in-flight.ts';

const FILTER_STATES = [...OPEN_STATES, 'failed'] as const;

function Filters({ filter, onChange }: { filter: Filter; onChange: (filter: Filter) => void }) {
  const { t } = useTranslation();
  return (
    <div className="grid grid-cols-2 gap-2 sm:flex">
      <SearchField
        label={t('activity.filterAccount')}
        value={filter.account}
        onChange={(account) => onChange({ ...filter, account })}
        className="col-span-2 sm:w-80"
      />
      <ChainSelect
        label={t('activity.chain')}
        value={filter.chain}
        none={t('activity.allChains')}
        onChange={(chain) => onChange({ ...filter, chain })}
        className="min-w-36"
      />
      <StateFilter states={FILTER_STATES} value={filter.state} onChange={(state) => onChange({ ...filter, state })} />
    </div>
  );
}

function useUnreachable(): Map<string, string> {
  const chainName = useChainName();
  const { data = [] } = useEngine('chains.health', {});
  return new Map(data.filter(({ status }) => status === 'unreachable').map(({ chain }) => [chain, chainName(chain)]));
}

/** The only part that is drawn again when records change. */
function Rows({ filter }: { filter: Filter }) {
  const { t } = useTranslation();
  const { offline } = useAppInfo();
  const { rows: all, error, reload } = useInFlight();
  const unreachable = useUnreachable();
  const { mutate, error: removalError } = useAction('transfers.remove');
  const remove = useCallback((id: string) => mutate({ id }), [mutate]);
  const rows = filterRows(all ?? [], filter);
  const needUser = countNeedingUser(rows);
  const link = (to: string, label: string, size?: 'small') => (
    <Link to={to} className={buttonClass({ size })}>
      {label}
    </Link>
  );
  return (
    <>
      {offline ? (
        <Notice tone="neutral" icon={WifiOff}>
          {t('common.offlineRecords')}
        </Notice>
      ) : (
        unreachable.size > 0 && (
          <Notice
            tone="warn"
            icon={WifiOff}
            title={t('activity.unreachableChains', { chains: [...unreachable.values()], count: unreachable.size })}
            actions={link('/networks', t('activity.checkEndpoints'), 'small')}
          >
            {t('activity.unreachableHint')}
          </Notice>
        )
      )}
      {all && error && <Notice tone="warn">{t('common.outOfDate', { reason: error.message })}</Notice>}
      <ErrorNotice error={removalError} />
      <div className="card flex min-h-72 flex-1 flex-col overflow-hidden">
        {rows.length > 0 ? (
          <>
            <ActivityList rows={rows} unreachable={unreachable} onRemove={remove} />
            <div className="flex gap-3 border-t px-4 py-2.5 text-xs text-muted">
              <span>{t('activity.count', { count: rows.length })}</span>
              {needUser > 0 && (
                <span className="font-medium text-warn">{t('activity.needUser', { count: needUser })}</span>
              )}
            </div>
          </>
        ) : all?.length ? (
          <EmptyState icon={SearchX} title={t('common.noRecord')}>
            {t('common.noMatch')}
          </EmptyState>
        ) : all ? (
          <EmptyState
            icon={CircleCheck}
            title={t('activity.empty')}
            actions={link('/bridge', t('common.startTransfer'))}
          >
            {t('activity.emptyHint')}
          </EmptyState>
        ) : error ? (
          <ErrorState title={t('activity.unreadable')} error={error} onRetry={reload} />
        ) : (
          <Loading rows={5} rowClass="h-11" />
        )}
      </div>
    </>
  );
}

export default function ActivityScreen() {
  const { t } = useTranslation();
  const [filter, setFilter] = useState<Filter>({ chain: '', account: '', state: '' });
  const [open, setOpen] = useState<'paste' | 'search' | null>(null);
  const close = () => setOpen(null);
  const searching = useEngine('search.status', {}).data?.search?.state === 'running';
  const actions = (
    <div className="flex gap-2 max-sm:flex-col">
      <Button aria-haspopup="dialog" onClick={() => setOpen('search')}>
        {searching ? <Spinner /> : <ScanSearch size={16} aria-hidden />}
        {t(searching ? 'search.running' : 'search.title')}
      </Button>
      <Button icon={ClipboardPaste} aria-haspopup="dialog" onClick={() => setOpen('paste')}>
        {t('paste.open')}
      </Button>
    </div>
  );
  return (
    <Page title={t('activity.title')} summary={t('activity.summary')} actions={actions}>
      <Filters filter={filter} onChange={setFilter} />
      <Rows filter={filter} />
      {open === 'paste' && <PasteBox onClose={close} />}
      {open === 'search' && <SearchDialog onClose={close} />}
    </Page>
  );
}
