import { lazy } from 'react';
import { Navigate, Route, Routes, useLocation } from 'react-router-dom';
import { damageIn } from '../shared/damage.ts';
import { BridgeScreen } from './bridge/bridge-screen.tsx';
import { AppInfoContext } from './engine/app-info.ts';
import { usePreferences } from './engine/preferences.ts';
import { useAction, useEngine } from './engine/queries.ts';
import { RecoveryScreen } from './shell/recovery-screen.tsx';
import { Shell } from './shell/shell.tsx';
import { Splash } from './shell/splash.tsx';
import { BuyScreen } from './swap/buy-screen.tsx';
import { SwapScreen } from './swap/swap-screen.tsx';

const ActivityScreen = lazy(() => import('./activity/activity-screen.tsx'));
const HistoryScreen = lazy(() => import('./history/history-screen.tsx'));
const PoolRoutes = lazy(() => import('./pools/pool-routes.tsx'));
const NetworksScreen = lazy(() => import('./networks/networks-screen.tsx'));
const ApprovalsScreen = lazy(() => import('./approvals/approvals-screen.tsx'));
const ContactsScreen = lazy(() => import('./contacts/contacts-screen.tsx'));
const SettingsScreen = lazy(() => import('./settings/settings-screen.tsx'));

function Redirect({ to }: { to: string }) {
  const { search } = useLocation();
  return <Navigate to={{ pathname: to, search }} replace />;
}

export function App() {
  const info = useEngine('app.info', {});
  const recovery = useAction('storage.recover', () => info.refetch());
  // Formats are read while drawing, so every screen is drawn again when the preferences change.
  usePreferences();
  if (damageIn(info.error) || recovery.isPending || recovery.isSuccess)
    return <RecoveryScreen error={info.error} recovery={recovery} onRetry={() => void info.refetch()} />;
  if (!info.data) return <Splash error={info.error} onRetry={() => void info.refetch()} />;
  return (
    <AppInfoContext value={info.data} key={info.data.network.name}>
      <Routes>
        <Route element={<Shell />}>
          <Route path="router" element={<SwapScreen />} />
          <Route path="buy" element={<BuyScreen />} />
          <Route path="bridge" element={<BridgeScreen />} />
          <Route path="pool/*" element={<PoolRoutes />} />
          <Route path="add/*" element={<Redirect to="/pool" />} />
          <Route path="remove/*" element={<Redirect to="/pool" />} />
          <Route path="activity" element={<ActivityScreen />} />
          <Route path="history" element={<HistoryScreen />} />
          <Route path="networks" element={<NetworksScreen />} />
          <Route path="approvals" element={<ApprovalsScreen />} />
          <Route path="contacts" element={<ContactsScreen />} />
          <Route path="settings" element={<SettingsScreen />} />
          <Route path="bridge/*" element={<Redirect to="/bridge" />} />
          <Route path="*" element={<Redirect to="/router" />} />
          <Route index element={<Redirect to="/bridge" />} />
        </Route>
      </Routes>
    </AppInfoContext>
  );
}
