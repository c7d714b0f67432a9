import { t } from 'i18next';
import type { RouteTerms } from '../../shared/api/routes.ts';
import type { ChainInfo } from '../../shared/chains/chain.ts';
import { formatDuration } from '../ui/time.ts';

const ETHEREUM_CLASSIC = '61';

/** What to know about particular chains and tokens. `pools` are those of the operator's route, if it has one. */
export function tipsFor(from: ChainInfo | undefined, to: ChainInfo | undefined, pools: RouteTerms['pools']): string[] {
  const tips: string[] = [];
  const paying = pools.find(({ chain }) => chain === to?.id);
  if (to && paying?.pooled === false && paying.token.symbol.includes('FRAX')) {
    tips.push(t('form.tip.frax', { chain: to.name }));
  }
  const classic = [from, to].find((chain) => chain?.id === ETHEREUM_CLASSIC);
  if (classic) {
    const { name, confirmations, blockSeconds } = classic;
    tips.push(t('form.tip.slow', { chain: name, confirmations, time: formatDuration(confirmations * blockSeconds) }));
  }
  return tips;
}
