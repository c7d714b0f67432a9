import { Unplug, WifiOff } from 'lucide-react';
import { lazy, Suspense, useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { Link, Outlet, useLocation } from 'react-router-dom';
import { ClosingNotices } from '../closing/closing-notices.tsx';
import { useBrowserNotifications } from '../desktop/browser-notifications.ts';
import { useDesktopCommands } from '../desktop/commands.ts';
import { usePalette, usePaletteShortcut } from '../desktop/palette-state.ts';
import { useOpenTransferId, useShowDetails } from '../details/address.ts';
import { useAppInfo } from '../engine/app-info.ts';
import { useConnection } from '../engine/transport.ts';
import { useFollowedRun } from '../pools/run.ts';
import { useReview } from '../review/flow.ts';
import { ReviewDialog } from '../review/review-dialog.tsx';
import { Badge } from '../ui/badge.tsx';
import { Loading } from '../ui/states.tsx';
import { AccountDialog } from '../wallet/account-dialog.tsx';
import { WalletButton } from '../wallet/wallet-button.tsx';
import { useCompact } from './compact.ts';
import { ErrorBoundary } from './error-boundary.tsx';
import { BRAND, Brand, HeaderBar, SCROLLER, WINDOW } from './layout.tsx';
import { MoreMenu } from './more-menu.tsx';
import { BottomBar, TopNavigation } from './navigation.tsx';
import { NetworkMenu } from './network-menu.tsx';
import { Toasts } from './toasts.tsx';

const loadDetails = () => import('../details/details-dialog.tsx');
const DetailsDialog = lazy(loadDetails);
const Palette = lazy(() => import('../desktop/palette.tsx'));
const RunDialog = lazy(() => import('../pools/run-dialog.tsx'));

function Header({ compact }: { compact: boolean }) {
  const { t } = useTranslation();
  const { offline } = useAppInfo();
  return (
    <HeaderBar compact={compact}>
      {!compact && (
        <Link to="/bridge" aria-label="Causeway" className={BRAND}>
          <Brand />
        </Link>
      )}
      <TopNavigation compact={compact} />
      <MoreMenu />
      <div className="ml-auto flex min-w-0 items-center gap-2">
        {offline && (
          <Badge tone="warn" icon={WifiOff}>
            {t('shell.offline')}
          </Badge>
        )}
        <NetworkMenu />
        <WalletButton />
      </div>
    </HeaderBar>
  );
}

function EngineGone() {
  const { t } = useTranslation();
  if (!useConnection((state) => state.gone)) return null;
  return (
    <div role="alert" className="flex justify-center gap-2.5 border-b bg-bad-soft px-4 py-2.5 text-[13px] leading-5">
      <Unplug size={16} className="mt-0.5 text-bad" aria-hidden />
      <p>
        <strong className="font-semibold text-bad">{t('shell.engineGone')}</strong> {t('shell.engineGoneHint')}
      </p>
    </div>
  );
}

function Footer() {
  const { t } = useTranslation();
  const { version } = useAppInfo();
  return (
    <footer className="mx-auto flex w-full max-w-360 justify-between gap-x-4 gap-y-1 px-6 py-4 text-xs text-muted max-md:flex-col max-md:text-center">
      <p>{t('shell.tagline')}</p>
      <p>{t('shell.copyright', { version })}</p>
    </footer>
  );
}

/** A review covers the details that it was opened from. */
function Dialogs() {
  const flow = useReview((state) => state.flow);
  const run = useFollowedRun((state) => state.run);
  const transfer = useOpenTransferId();
  const showDetails = useShowDetails();
  const reviewing = flow !== null;
  // Otherwise a bare form stands between Confirm and the details, as if nothing had been sent.
  useEffect(() => {
    if (reviewing) loadDetails().catch(() => undefined);
  }, [reviewing]);
  if (flow?.visible && flow.subject.kind === 'pool') return <RunDialog run={flow.subject.run} flow={flow} />;
  if (flow?.visible) return <ReviewDialog flow={flow} onShow={showDetails} />;
  if (run) return <RunDialog run={run} flow={null} />;
  return transfer && <DetailsDialog id={transfer} />;
}

/** Apart from `Shell`, so that opening the palette draws no screen again. */
function Desktop() {
  useBrowserNotifications();
  useDesktopCommands();
  usePaletteShortcut();
  return usePalette((state) => state.open) && <Palette />;
}

export function Shell() {
  const compact = useCompact();
  const { pathname } = useLocation();
  return (
    <div className={WINDOW}>
      <Header compact={compact} />
      <EngineGone />
      <ClosingNotices />
      <div key={pathname} className={SCROLLER}>
        <main className="flex flex-1 flex-col">
          <ErrorBoundary>
            <Suspense fallback={<Loading rows={0} />}>
              <Outlet />
            </Suspense>
          </ErrorBoundary>
        </main>
        {!compact && <Footer />}
      </div>
      {!compact && <BottomBar />}
      <Toasts />
      <AccountDialog />
      <ErrorBoundary>
        <Suspense>
          <Dialogs />
        </Suspense>
      </ErrorBoundary>
      <ErrorBoundary>
        <Suspense>
          <Desktop />
        </Suspense>
      </ErrorBoundary>
    </div>
  );
}
