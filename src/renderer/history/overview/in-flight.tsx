import { clsx } from 'clsx';
import { useTranslation } from 'react-i18next';
import type { Overview } from '../../../shared/api/overview.ts';
import type { State } from '../../../shared/transfer/transfer.ts';
import { Unknown } from '../../ui/states.tsx';
import { counted, measureText, missingText } from './measures.ts';

const FILLS: Partial<Record<State, string>> = {
  pending: 'bg-accent-ink/35',
  confirming: 'bg-accent-ink/65',
  routing: 'bg-accent-ink',
  held: 'bg-amber/65',
  claimable: 'bg-amber',
  refunding: 'bg-amber/35',
  failed: 'bg-bad',
};

const fillOf = (state: State) => FILLS[state] ?? 'bg-line-strong';

export function InFlight({ inFlight: { states, valueUsd: total } }: Pick<Overview, 'inFlight'>) {
  const { t } = useTranslation();
  const valued = states.filter(({ valueUsd }) => Number(valueUsd) > 0);
  return (
    <section aria-label={t('overview.byState')} className="card p-4">
      <h2 className="font-semibold">{t('overview.byState')}</h2>
      {valued.length > 0 && (
        <div aria-hidden className="mt-3 flex h-2.5 gap-0.5 overflow-hidden rounded-full">
          {valued.map(({ state, valueUsd }) => (
            <span
              key={state}
              className={clsx('min-w-1', fillOf(state))}
              style={{ width: `${(Number(valueUsd) / Number(total)) * 100}%` }}
            />
          ))}
        </div>
      )}
      <ul className="mt-3 grid gap-x-10 gap-y-2 text-[13px] sm:flex sm:flex-wrap">
        {states.map(({ state, count, valueUsd, unvalued }) => (
          <li key={state} className="grid grid-cols-[auto_1fr_auto] items-center gap-x-2 sm:grid-cols-[auto_auto_1fr]">
            <span aria-hidden className={clsx('size-2.5 rounded-full', fillOf(state))} />
            <span>{t(`transfer.status.${state}`)}</span>
            <span className="font-medium">
              {valueUsd === null ? <Unknown /> : measureText('valueUsd', Number(valueUsd))}
            </span>
            <span className="col-span-2 col-start-2 text-xs text-muted">
              {[counted('transfers', count), missingText('valueUsd', unvalued)].filter(Boolean).join(', ')}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
