import { Clock, WifiOff } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { hasEnded, type Transfer } from '../../shared/transfer/transfer.ts';
import { useAppInfo, useChainName } from '../engine/app-info.ts';
import { statusOf, toneOf } from '../transfer/status.ts';
import { STATUS_ICONS } from '../transfer/status-badge.tsx';
import { Notice } from '../ui/notice.tsx';
import { localText } from '../ui/numbers.ts';

/** What happened, where the funds are and what to do next. The engine's note, where there is one, knows best. */
export function Outcome({ transfer }: { transfer: Transfer }) {
  const { t } = useTranslation();
  const { offline } = useAppInfo();
  const chainName = useChainName();
  const { source, destination, note, funds, stuck, state } = transfer;
  const status = statusOf(transfer);
  const chains = {
    from: chainName(source.chain),
    to: destination.chain ? chainName(destination.chain) : t('details.theDestination'),
  };
  const meaning = status === 'routing' && destination.chain === source.chain ? 'swapping' : status;
  const usual = funds ? t(`details.funds.${funds}`) : t(`details.meaning.${meaning}`, chains);
  return (
    <div aria-live="polite" className="space-y-2">
      <Notice
        tone={toneOf(transfer)}
        icon={STATUS_ICONS[status]}
        title={status === 'failed' ? t('details.failure') : t(`transfer.status.${status}`)}
      >
        {note ? localText(note) : usual}
      </Notice>
      {stuck && (
        <Notice tone="warn" icon={Clock} title={t('details.stuck')}>
          {t('details.stuckHint')}
        </Notice>
      )}
      {offline && !hasEnded(state) && (
        <Notice tone="neutral" icon={WifiOff}>
          {t('common.offlineRecords')}
        </Notice>
      )}
    </div>
  );
}
