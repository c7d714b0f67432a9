import { clsx } from 'clsx';
import { RefreshCw, TriangleAlert } from 'lucide-react';
import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import type { ProviderInfo } from '../../shared/api/providers.ts';
import { RANKINGS, type Ranking } from '../../shared/api/routes.ts';
import { setPreferences, usePreferences } from '../engine/preferences.ts';
import { useProviders } from '../engine/providers.ts';
import { queryClient } from '../engine/queries.ts';
import type { RouteForm } from '../form/use-route-form.ts';
import { IconButton, Spinner } from '../ui/button.tsx';
import { Segments } from '../ui/fields.tsx';
import { SaidBy } from '../ui/said-by.tsx';
import { formatMoment } from '../ui/time.ts';
import { type Absence, choiceOf } from './comparison.ts';
import { RouteRow } from './route-row.tsx';

/** An aggregator picks its own route by the stored ranking, and the review must be of the route that is shown. */
async function setRanking(ranking: Ranking): Promise<void> {
  await setPreferences({ ranking });
  await queryClient.invalidateQueries({ queryKey: ['routes.quote'] });
}

function AbsenceLine({ absence: { provider, kind, error } }: { absence: Absence }) {
  const failed = kind === 'failure';
  return (
    <li className={clsx('flex gap-2 wrap-anywhere', failed && 'rounded-lg bg-warn-soft px-2.5 py-2 text-ink')}>
      {failed && <TriangleAlert size={14} className="mt-px text-warn" aria-hidden />}
      <SaidBy source={provider.title} message={error.message} />
    </li>
  );
}

function Budget({ provider: { title, budget } }: { provider: ProviderInfo }) {
  const { t } = useTranslation();
  if (!budget) return null;
  const { left, limit, refillsAt } = budget;
  return (
    <li className="normal-nums">
      {t('routes.budget', { provider: title, left, limit })}
      {left === 0 && refillsAt && ` ${t('routes.refills', { time: formatMoment(refillsAt) })}`}
    </li>
  );
}

/** Beside the form, so that routes which come late never move its button. */
export function RoutesCard({ form: { pair, comparison, choose, refresh } }: { form: RouteForm }) {
  const { t } = useTranslation();
  const group = useId();
  const { ranking } = usePreferences();
  const providers = useProviders()?.filter(({ hasRoutes }) => hasRoutes) ?? [];
  const { routes, selected, awaited, absences, problem } = comparison;
  const isAsking = awaited.length > 0 && (routes.length > 0 || !problem);
  if (!pair || (routes.length === 0 && absences.length === 0 && !isAsking)) return null;
  return (
    <section aria-label={t('routes.title')} className="card space-y-2 p-4">
      <div className="flex items-center gap-2">
        <h2 className="mr-auto font-semibold">{t('routes.title')}</h2>
        <Segments
          small
          label={t('routes.rankBy')}
          value={ranking}
          options={RANKINGS.map((value) => ({ value, label: t(`routes.ranking.${value}`) }))}
          onChange={(value) => void setRanking(value)}
        />
        <IconButton icon={RefreshCw} label={t('routes.refresh')} onClick={refresh} />
      </div>
      {routes.length > 0 && (
        <div role="radiogroup" aria-label={t('routes.route')} className="-mx-1 space-y-0.5">
          {routes.map((route) => (
            <RouteRow
              key={`${route.quote.provider} ${route.quote.variant}`}
              pair={pair}
              route={route}
              group={group}
              selected={route === selected}
              onChoose={() => choose(choiceOf(route.quote))}
            />
          ))}
        </div>
      )}
      <ul className="space-y-1.5 text-xs text-muted empty:hidden">
        {isAsking && (
          <li className="flex gap-2">
            <Spinner size={14} />
            {t('routes.asking', { providers: awaited.map(({ title }) => title) })}
          </li>
        )}
        {absences.map((absence) => (
          <AbsenceLine key={absence.provider.name} absence={absence} />
        ))}
        {providers.map((provider) => (
          <Budget key={provider.name} provider={provider} />
        ))}
      </ul>
    </section>
  );
}
