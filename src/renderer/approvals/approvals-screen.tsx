import { RefreshCw, ShieldCheck, ShieldQuestionMark, Wallet, WifiOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Output } from '../../shared/api/contract.ts';
import { shorten } from '../../shared/format.ts';
import { useAppInfo, useChainName } from '../engine/app-info.ts';
import { useEngine } from '../engine/queries.ts';
import { Button, buttonClass } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { SaidBy } from '../ui/said-by.tsx';
import { EmptyState, ErrorState, Loading } from '../ui/states.tsx';
import { showAccount } from '../wallet/account-dialog.tsx';
import { AllowanceRow } from './allowance-row.tsx';

type Answer = Output<'allowances.list'>;

/** Beyond this many chains, their reasons are left to the Networks screen. */
const MOST_REASONS = 3;

function Warnings({ answer: { allowances, unread } }: { answer: Answer }) {
  const { t } = useTranslation();
  const chainName = useChainName();
  const retired = allowances.filter((allowance) => allowance.retired).length;
  const reasons = unread
    .slice(0, MOST_REASONS)
    .map(({ chain, error }) => <SaidBy key={chain} source={chainName(chain)} message={error.message} />);
  return (
    <>
      {retired > 0 && (
        <Notice tone="bad" title={t('approvals.retiredTitle', { count: retired })}>
          {t('approvals.retiredHint')}
        </Notice>
      )}
      {unread.length > 0 && (
        <Notice
          tone="warn"
          icon={WifiOff}
          title={t('approvals.unread', { chains: unread.map(({ chain }) => chainName(chain)) })}
          more={reasons}
          actions={
            <Link to="/networks" className={buttonClass({ size: 'small' })}>
              {t('activity.checkEndpoints')}
            </Link>
          }
        >
          {t('approvals.unreadHint')}
        </Notice>
      )}
    </>
  );
}

function Allowances({ answer: { allowances, unread }, account }: { answer: Answer; account: string }) {
  const { t } = useTranslation();
  if (allowances.length > 0) {
    return (
      <ul aria-label={t('approvals.title')} className="divide-y">
        {allowances.map((allowance) => (
          <AllowanceRow
            key={`${allowance.chain} ${allowance.token.address} ${allowance.spender}`}
            allowance={allowance}
          />
        ))}
      </ul>
    );
  }
  return unread.length > 0 ? (
    <EmptyState icon={ShieldQuestionMark} title={t('approvals.incomplete')}>
      {t('approvals.incompleteHint')}
    </EmptyState>
  ) : (
    <EmptyState icon={ShieldCheck} title={t('approvals.empty')}>
      {t('approvals.emptyHint', { account: shorten(account) })}
    </EmptyState>
  );
}

export default function ApprovalsScreen() {
  const { t } = useTranslation();
  const { offline } = useAppInfo();
  const wallet = useEngine('wallet.status', {});
  const account = offline ? undefined : wallet.data?.accounts.find(({ active }) => active)?.address;
  const list = useEngine('allowances.list', account ? {} : null, { gcTime: 0 });
  const failed = wallet.error ? wallet : list;

  const body = (): ReactNode => {
    if (offline) {
      return (
        <EmptyState icon={WifiOff} title={t('approvals.offline')}>
          {t('approvals.offlineHint')}
        </EmptyState>
      );
    }
    if (account && list.data) return <Allowances answer={list.data} account={account} />;
    if (failed.error)
      return <ErrorState title={t('approvals.unreadable')} error={failed.error} onRetry={failed.refetch} />;
    if (account || !wallet.data) return <Loading rows={3} rowClass="h-12" />;
    const connect = (
      <Button look="primary" onClick={() => showAccount()}>
        {t('approvals.connect')}
      </Button>
    );
    return (
      <EmptyState icon={Wallet} title={t('approvals.noWallet')} actions={connect}>
        {t('approvals.noWalletHint')}
      </EmptyState>
    );
  };
  const check = account && (
    <Button icon={RefreshCw} busy={list.isFetching} onClick={() => void list.refetch()}>
      {t('approvals.check')}
    </Button>
  );
  return (
    <Page title={t('approvals.title')} summary={t('approvals.summary')} actions={check} narrow>
      {list.data && list.error && <Notice tone="warn">{t('common.outOfDate', { reason: list.error.message })}</Notice>}
      {list.data && <Warnings answer={list.data} />}
      <div className="card">{body()}</div>
    </Page>
  );
}
