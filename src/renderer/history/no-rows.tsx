import { Inbox, SearchX, Wallet } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { OperatorList } from '../../shared/api/operator-history.ts';
import { useAppInfo } from '../engine/app-info.ts';
import { useEngine } from '../engine/queries.ts';
import { POOLS_PATH } from '../pools/paths.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import { EmptyState } from '../ui/states.tsx';
import { showAccount } from '../wallet/account-dialog.tsx';
import type { Filter } from './criteria.ts';

interface NoRowsProps {
  list: OperatorList;
  filter: Filter;
  filtered: boolean;
  /** Opens another tab with the same search. */
  onLookIn: (list: OperatorList) => void;
}

/** Who looks for a transfer need not know which tab it is in, so the other one is asked too. */
export function NoRows({ list, filter, filtered, onLookIn }: NoRowsProps) {
  const { t } = useTranslation();
  const isPool = list === 'pool';
  const other = list === 'swapping' ? 'thirdParty' : 'swapping';
  const probe = isPool ? null : ({ ...filter, tab: other, limit: 1, count: false } as const);
  const isElsewhere = Boolean(useEngine('transfers.list', probe, { staleTime: 0 }).data?.transfers.length);
  const { offline } = useAppInfo();
  const isWalletless = useEngine('wallet.status', {}).data?.accounts.length === 0;
  if (isWalletless && !offline && !filtered && !isElsewhere) {
    const connect = (
      <Button look="primary" onClick={showAccount}>
        {t('pools.connect')}
      </Button>
    );
    return (
      <EmptyState icon={Wallet} title={t('pools.connectFirst')} actions={connect}>
        {t('history.connectHint')}
      </EmptyState>
    );
  }
  const action = isElsewhere ? (
    <Button onClick={() => onLookIn(other)}>{t('history.elsewhere', { tab: t(`history.tab.${other}`) })}</Button>
  ) : (
    !filtered && (
      <Link to={isPool ? POOLS_PATH : '/bridge'} className={buttonClass()}>
        {t(isPool ? 'pools.record.browse' : 'common.startTransfer')}
      </Link>
    )
  );
  return (
    <EmptyState icon={filtered ? SearchX : Inbox} title={t('common.noRecord')} actions={action}>
      {t(filtered ? 'common.noMatch' : isPool ? 'pools.record.emptyHint' : `history.emptyHint.${list}`)}
    </EmptyState>
  );
}
