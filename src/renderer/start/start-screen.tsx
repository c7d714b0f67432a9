import { clsx } from 'clsx';
import type { RouteKind } from '../../shared/token.ts';
import { TAB_PATHS } from '../form/layout.tsx';
import {
  BOTTOM_BAR,
  BOTTOM_LINK,
  BRAND,
  Brand,
  HeaderBar,
  SCROLLER,
  TOP_LINK,
  topNavigationClass,
  WINDOW,
} from '../shell/layout.tsx';
import { MAIN_SCREENS } from '../shell/screens.ts';
import { shell } from '../text/shell.ts';
import { Blank } from './blank.tsx';
import { StartForm } from './start-form.tsx';

/**
 * Shown until the app's code has loaded and the engine has answered. Only the amount can be used: a click on anything
 * else would be lost if the app took over between its press and its release.
 */
export function StartScreen({ kind, compact }: { kind: RouteKind; compact: boolean }) {
  const path = TAB_PATHS[kind];
  return (
    <div className={WINDOW}>
      <HeaderBar compact={compact}>
        {!compact && (
          <div className={BRAND}>
            <Brand />
          </div>
        )}
        <div aria-hidden className={topNavigationClass(compact)}>
          {MAIN_SCREENS.map(({ name }) => (
            <span key={name} className={clsx(TOP_LINK, path === `/${name}` && 'bg-hover text-ink!')}>
              {shell.screen[name]}
            </span>
          ))}
        </div>
        <Blank className="ml-auto h-8 w-28" />
        <Blank className="h-8 w-32" />
      </HeaderBar>
      <main className={SCROLLER}>
        <StartForm kind={kind} compact={compact} />
      </main>
      {!compact && (
        <div aria-hidden className={BOTTOM_BAR}>
          {MAIN_SCREENS.map(({ name, Icon }) => (
            <span key={name} className={clsx(BOTTOM_LINK, path === `/${name}` && 'font-semibold text-accent-ink!')}>
              <Icon size={19} />
              {shell.screen[name]}
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
