import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router-dom';
import { useCompact } from '../shell/compact.ts';
import { FORM_CARD, TAB, TAB_PATHS, TAB_ROW, type Tab, tabsOffered } from './layout.tsx';

/** The card that Swap, Bridge and Buy share. */
export function FormCard({ tab, tools, children }: { tab: Tab; tools?: ReactNode; children: ReactNode }) {
  const { t } = useTranslation();
  const tabs = tabsOffered(useCompact());
  const title = t(`form.tab.${tab}`);
  return (
    <div className={FORM_CARD}>
      <title>{`${title} · Causeway`}</title>
      <h1 className="sr-only">{title}</h1>
      <div className={TAB_ROW}>
        <ul aria-label={t('form.tabs')} className="mr-auto flex gap-1">
          {tabs.map((name) => (
            <li key={name}>
              <NavLink
                to={TAB_PATHS[name]}
                className={clsx(TAB, 'hover:text-ink aria-[current=page]:bg-hover aria-[current=page]:text-ink')}
              >
                {t(`form.tab.${name}`)}
              </NavLink>
            </li>
          ))}
        </ul>
        {tools}
      </div>
      {children}
    </div>
  );
}
