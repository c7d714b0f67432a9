import { ArrowRight } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Transfer } from '../../shared/transfer/transfer.ts';
import { useChainName } from '../engine/app-info.ts';
import { useProtocolTitle } from '../engine/providers.ts';
import { TokenMark } from '../ui/marks.tsx';
import { crossesChains } from './status.ts';
import { titleOf } from './words.ts';

/** The token, the amount, the way and its protocol, on two lines. */
export function Summary({ transfer }: { transfer: Transfer }) {
  const { t } = useTranslation();
  const chainName = useChainName();
  const protocol = useProtocolTitle(transfer);
  const { source, destination } = transfer;
  return (
    <span className="flex min-w-0 items-center gap-3 text-left">
      <TokenMark symbol={source.token?.symbol} size={28} />
      <span className="min-w-0">
        <span className="block truncate font-medium">{titleOf(transfer)}</span>
        <span className="relative block truncate text-xs text-muted">
          {chainName(source.chain)}
          {crossesChains(transfer) && destination.chain && (
            <>
              <ArrowRight size={11} className="mx-1 inline align-[-1px]" aria-hidden />
              <span className="sr-only"> {t('transfer.to')} </span>
              {chainName(destination.chain)}
            </>
          )}
          {protocol && <span className="normal-nums"> · {protocol}</span>}
        </span>
      </span>
    </span>
  );
}
