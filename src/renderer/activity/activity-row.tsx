import { clsx } from 'clsx';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import { shorten } from '../../shared/format.ts';
import type { Transfer } from '../../shared/transfer/transfer.ts';
import { ClaimButton } from '../transfer/claim-button.tsx';
import { StatusBadge } from '../transfer/status-badge.tsx';
import { type Step, stepsOf } from '../transfer/steps.ts';
import { Summary } from '../transfer/summary.tsx';
import { Button } from '../ui/button.tsx';
import { Elapsed } from '../ui/elapsed.tsx';
import { localText } from '../ui/numbers.ts';

export const ROW_HEIGHT = 60;

export const ROW_GRID =
  'grid items-center gap-x-3 px-3 md:px-4 max-md:content-center max-md:gap-y-0.5 grid-cols-[minmax(0,1fr)_auto] md:grid-cols-[minmax(0,1fr)_136px_minmax(0,1fr)_80px_80px] lg:grid-cols-[minmax(0,1fr)_128px_144px_minmax(0,1.2fr)_80px_88px]';

const SEGMENTS: Record<Step['look'], string> = {
  done: 'bg-accent',
  active: 'bg-accent/35',
  waiting: 'bg-line',
  attention: 'bg-amber',
  stopped: 'bg-bad',
  returned: 'bg-line-strong',
};

interface ActivityRowProps {
  transfer: Transfer;
  index: number;
  /** The name of a chain of this transfer that no endpoint answers for. */
  unreachable: string | undefined;
  onOpen: (id: string) => void;
  onRemove: (id: string) => void;
}

export const ActivityRow = memo(function ActivityRow({
  transfer,
  index,
  unreachable,
  onOpen,
  onRemove,
}: ActivityRowProps) {
  const { t } = useTranslation();
  const { id, source, action, stuck, notFound, removable, note, sentAt } = transfer;
  const concern =
    (action && t(`transfer.action.${action}`)) ||
    (unreachable && t('activity.unreachable', { chain: unreachable })) ||
    (stuck && !notFound && t('activity.stuck'));
  const remark = concern || (notFound ? t('activity.notFound') : note && localText(note));
  const acts = action === 'redeem' || action === 'claim' || action === 'deposit';
  // A narrow row has room for one word of the concern.
  const flag = concern && t(`activity.flag.${action ? 'needsYou' : unreachable ? 'unreachable' : 'stuck'}`);
  return (
    <li
      className={clsx(ROW_GRID, 'absolute inset-x-0 border-b contain-strict hover:bg-sunken')}
      style={{ height: ROW_HEIGHT, top: index * ROW_HEIGHT }}
    >
      <button
        type="button"
        onClick={() => onOpen(id)}
        className={clsx('row-button min-w-0', !acts && 'max-md:row-span-2')}
      >
        <Summary transfer={transfer} />
      </button>
      <span className="truncate text-[13px] text-muted max-lg:hidden">{source.account && shorten(source.account)}</span>
      <span className={clsx('flex max-md:justify-end', acts && 'max-md:sr-only')}>
        <StatusBadge transfer={transfer} />
      </span>
      <span className="min-w-0 space-y-1.5 max-md:hidden">
        <span aria-hidden className="flex max-w-40 gap-1">
          {stepsOf(transfer).map(({ look }, step) => (
            <span key={step} className={clsx('h-1 flex-1 rounded-full', SEGMENTS[notFound ? 'waiting' : look])} />
          ))}
        </span>
        {remark && (
          <span className={clsx('block truncate text-xs', concern ? 'text-warn' : 'text-muted')}>{remark}</span>
        )}
      </span>
      <span className={clsx('text-right text-xs whitespace-nowrap text-muted md:text-[13px]', acts && 'max-md:hidden')}>
        {flag && <span className="font-medium text-warn md:hidden">{flag} · </span>}
        <Elapsed since={sentAt} />
      </span>
      <span className={clsx('relative justify-self-end empty:hidden', !acts && 'max-md:hidden')}>
        {action === 'redeem' || action === 'claim' ? (
          <ClaimButton small transfer={transfer} kind={action} />
        ) : action === 'deposit' ? (
          <Button look="primary" size="small" onClick={() => onOpen(id)}>
            {t('transfer.deposit')}
          </Button>
        ) : (
          removable && (
            <Button size="small" onClick={() => onRemove(id)}>
              {t('transfer.remove')}
            </Button>
          )
        )}
      </span>
    </li>
  );
});
