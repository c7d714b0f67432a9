import { WifiOff } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { coinOf } from '../../shared/chains/chain.ts';
import { useBalances } from '../engine/accounts.ts';
import { useEngine } from '../engine/queries.ts';
import { buttonClass } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { formatTokens, localText } from '../ui/numbers.ts';
import { RetryButton } from '../ui/states.tsx';
import { tipsFor } from './tips.ts';
import type { RouteForm } from './use-route-form.ts';

function NoPair({ form: { kind, from, token } }: { form: RouteForm }) {
  const { t } = useTranslation();
  const coin = from && coinOf(from);
  const balanceOf = useBalances(token ? undefined : from?.id);
  const held = coin && balanceOf(coin);
  const why = () => {
    if (!token) return 'chain';
    if (token.markets.length > 0) return kind === 'bridge' ? kind : 'token';
    if (token.destinations.length === 0) return token.imported ? 'imported' : 'token';
    return token.destinations.some((destination) => destination.kind === kind) ? 'token' : kind;
  };
  return (
    <Notice tone="neutral" title={t(`form.noPair.${kind}`)}>
      {t(`form.whyNoPair.${why()}`, { chain: from?.name ?? '' })}{' '}
      {coin && held && t('form.coinHeld', { amount: formatTokens(held, coin) })}
    </Notice>
  );
}

/** Why the balance is a dash. */
function Unreachable({ form: { from, token } }: { form: RouteForm }) {
  const { t } = useTranslation();
  const balanceOf = useBalances(from?.id);
  const unread = token !== undefined && balanceOf(token) === null;
  const health = useEngine('chains.health', unread ? {} : null).data?.find(({ chain }) => chain === from?.id);
  if (!from || health?.status !== 'unreachable') return null;
  const networks = (
    <Link to="/networks" className={buttonClass({ size: 'small' })}>
      {t('activity.checkEndpoints')}
    </Link>
  );
  return (
    <Notice tone="warn" icon={WifiOff} title={t('activity.unreachable', { chain: from.name })} actions={networks}>
      {t('form.unreachableHint')}
    </Notice>
  );
}

export function Notices({ form }: { form: RouteForm }) {
  const { t } = useTranslation();
  const { list, toList, terms, from, to, destination, substituted, comparison, poolless } = form;
  const failed = toList.error ? toList : list;
  const stale = failed.error ?? list.data?.stale;
  const tips = tipsFor(from, to, terms.data?.pools ?? []);
  const notices = new Set([...(from?.notice ? [from.notice] : []), ...(terms.data?.notices ?? []), ...tips]);
  return (
    <>
      {substituted && <Notice tone="warn">{t('bridge.substituted')}</Notice>}
      <Unreachable form={form} />
      {stale && (
        <Notice
          tone="warn"
          title={t('bridge.stale')}
          actions={<RetryButton small busy={failed.isFetching} onRetry={failed.refetch} />}
        >
          {stale.message}
        </Notice>
      )}
      {list.data && !destination && !toList.isLoading && !toList.error && <NoPair form={form} />}
      {poolless && !form.amount.trim() && <Notice tone="neutral">{t('form.poolless')}</Notice>}
      {terms.error && !poolless && terms.error.message !== comparison.problem?.message && (
        <Notice tone="warn" title={t('bridge.noTerms')} actions={<RetryButton small onRetry={terms.refetch} />}>
          {terms.error.message}
        </Notice>
      )}
      {[...notices].map((notice) => (
        <Notice key={notice} tone="neutral">
          {localText(notice)}
        </Notice>
      ))}
    </>
  );
}
