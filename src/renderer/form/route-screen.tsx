import { useTranslation } from 'react-i18next';
import type { RouteKind } from '../../shared/token.ts';
import { ChartToggle, PriceChart } from '../chart/price-chart.tsx';
import { useAppInfo } from '../engine/app-info.ts';
import { usePreferences } from '../engine/preferences.ts';
import { RoutesCard } from '../routes/routes-card.tsx';
import { useCompact } from '../shell/compact.ts';
import { SlippageMenu } from '../swap/slippage-menu.tsx';
import { FormCard } from './form-card.tsx';
import { columnsClass } from './layout.tsx';
import { Liquidity } from './liquidity.tsx';
import { ListUpdateNotice } from './list-update.tsx';
import { RecentTransfers } from './recent-transfers.tsx';
import { TransferForm } from './transfer-form.tsx';
import { NoRoutes, NoTokenList, Offline } from './unavailable.tsx';
import { type RouteForm, useRouteForm } from './use-route-form.ts';

function Body({ form }: { form: RouteForm }) {
  const { offline } = useAppInfo();
  if (offline) return <Offline />;
  if (!form.hasRoutes) return <NoRoutes />;
  if (form.list.error && !form.list.data) return <NoTokenList form={form} error={form.list.error} />;
  return <TransferForm form={form} />;
}

/** The Swap or the Bridge tab. They differ in the destinations that they offer. */
export function RouteScreen({ kind }: { kind: RouteKind }) {
  const { t } = useTranslation();
  const { network, offline } = useAppInfo();
  const { showChart } = usePreferences();
  const compact = useCompact();
  const form = useRouteForm(kind);
  const pools = form.terms.data?.pools ?? [];
  const update = form.list.data?.update;
  const open = form.hasRoutes && !offline;
  const chartOffered = open && !compact;
  const tools = (
    <>
      {open && <SlippageMenu />}
      {chartOffered && <ChartToggle />}
    </>
  );
  return (
    <div className={columnsClass(chartOffered)}>
      <FormCard tab={kind} tools={tools}>
        <Body form={form} />
        {network.practice && <p className="mt-3 text-center text-xs text-muted">{t('bridge.practiceFunds')}</p>}
      </FormCard>
      <div className="flex flex-col gap-4">
        <RoutesCard form={form} />
        {chartOffered && showChart && <PriceChart form={form} />}
        {pools.length > 0 && <Liquidity kind={kind} pools={pools} quote={form.quote} />}
        <RecentTransfers />
      </div>
      {update && form.from && <ListUpdateNotice chain={form.from.id} update={update} />}
    </div>
  );
}
