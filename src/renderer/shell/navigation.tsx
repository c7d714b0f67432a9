import { clsx } from 'clsx';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router-dom';
import { useEngine } from '../engine/queries.ts';
import { BOTTOM_BAR, BOTTOM_LINK, TOP_LINK, topNavigationClass } from './layout.tsx';
import { MAIN_SCREENS } from './screens.ts';

function ActivityCount({ className }: { className?: string }) {
  const { t } = useTranslation();
  const { data } = useEngine('transfers.count', {});
  if (!data?.inFlight) return null;
  return (
    <span
      title={data.needUser > 0 ? t('activity.needUser', { count: data.needUser }) : undefined}
      className={clsx(
        'min-w-4.5 rounded-full px-1.25 text-center text-[11px] leading-4.5 font-semibold',
        data.needUser > 0 ? 'bg-amber text-on-amber' : 'bg-accent text-white',
        className,
      )}
    >
      {t('common.number', { count: data.inFlight })}
    </span>
  );
}

export function TopNavigation({ compact }: { compact: boolean }) {
  const { t } = useTranslation();
  return (
    <nav aria-label={t('shell.navigation')} className={topNavigationClass(compact)}>
      {MAIN_SCREENS.map(({ name }) => (
        <NavLink
          key={name}
          to={`/${name}`}
          className={clsx(TOP_LINK, 'hover:text-ink aria-[current=page]:bg-hover aria-[current=page]:text-ink')}
        >
          {t(`shell.screen.${name}`)}
          {name === 'activity' && <ActivityCount />}
        </NavLink>
      ))}
    </nav>
  );
}

export function BottomBar() {
  const { t } = useTranslation();
  return (
    <nav aria-label={t('shell.navigation')} className={BOTTOM_BAR}>
      {MAIN_SCREENS.map(({ name, Icon }) => (
        <NavLink
          key={name}
          to={`/${name}`}
          className={clsx(
            BOTTOM_LINK,
            '-outline-offset-2! aria-[current=page]:font-semibold aria-[current=page]:text-accent-ink',
          )}
        >
          <Icon size={19} aria-hidden />
          {t(`shell.screen.${name}`)}
          {name === 'activity' && <ActivityCount className="absolute top-1 left-1/2 ml-2" />}
        </NavLink>
      ))}
    </nav>
  );
}
