import { useMutation } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { ArrowUpDown } from 'lucide-react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import type { Pair } from '../../shared/api/routes.ts';
import { useBalances } from '../engine/accounts.ts';
import type { AppChain } from '../engine/app-info.ts';
import { call } from '../engine/transport.ts';
import { shortOutput } from '../swap/figures.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/notice.tsx';
import { formatExact } from '../ui/numbers.ts';
import { Skeleton } from '../ui/states.tsx';
import { AmountInput } from './amount-input.tsx';
import { ChainButton } from './chain-button.tsx';
import { amountClass, DIRECTION_SWITCH } from './layout.tsx';
import { ListUpdate } from './list-update.tsx';
import { Side } from './side.tsx';
import { TokenButton } from './token-button.tsx';
import type { RouteForm } from './use-route-form.ts';
import { Worth } from './worth.tsx';

/** An answer that comes after the route or the amount has changed is dropped. */
function useMax({ route, amount, account, setAmount }: RouteForm) {
  const { mutate, reset, isPending, error } = useMutation({ mutationFn: (of: Pair) => call('routes.max', of) });
  const context = JSON.stringify([route, amount, account]);
  useEffect(() => reset, [context, reset]);
  return { isPending, error, fill: () => route && mutate(route, { onSuccess: ({ text }) => setAmount(text) }) };
}

function outputText({ kind, quote }: RouteForm): string {
  if (!quote) return '';
  const { amountOut, toToken } = quote;
  return kind === 'swap'
    ? formatExact(...shortOutput(amountOut, toToken.decimals))
    : formatExact(amountOut, toToken.decimals);
}

/** From, the direction switch, and To. */
export function Sides({ form }: { form: RouteForm }) {
  const { t } = useTranslation();
  const { from, to, token, destination, toChains, comparison, quote, list, toList } = form;
  const fromBalances = useBalances(from?.id);
  const toBalances = useBalances(to?.id);
  const max = useMax(form);
  const output = outputText(form);
  const update = list.data?.update;

  const notDestination = ({ id, state, notice }: AppChain) => {
    if (state !== 'live') return notice ?? t('form.noDestination');
    const reachable = toChains.includes(id) || (id === from?.id && form.pair);
    return reachable ? null : t(`form.noPair.${form.kind}`);
  };

  return (
    <>
      <div>
        <Side
          label={t('form.from')}
          worth={<Worth chain={from?.id} token={token} amount={quote?.amountIn} />}
          token={token}
          balanceOf={fromBalances}
          chainButton={
            <ChainButton
              label={t('form.fromNetwork')}
              chain={from?.id}
              obstacle={() => null}
              onPick={form.pickFromChain}
            />
          }
          besideBalance={
            <Button
              look="soft"
              size="small"
              className="h-6! px-2!"
              disabled={!form.pair || form.poolless}
              idle={max.isPending}
              onClick={max.fill}
            >
              {t('form.max')}
            </Button>
          }
          tokenButton={
            <TokenButton
              label={t('form.fromToken')}
              chain={from?.id}
              importing
              footer={from && update && <ListUpdate chain={from.id} update={update} />}
              token={token}
              tokens={form.tokens}
              loading={list.isPending}
              balanceOf={fromBalances}
              onPick={form.pickToken}
            />
          }
        >
          <AmountInput label={t('form.amount')} amount={form.amount} onChange={form.setAmount} />
        </Side>
        <button
          type="button"
          aria-label={t('form.switch')}
          title={t('form.switch')}
          disabled={!form.pair && !list.isPending}
          onClick={form.reverse}
          className={clsx(DIRECTION_SWITCH, 'enabled:hover:text-ink')}
        >
          <ArrowUpDown size={15} aria-hidden />
        </button>
        <Side
          label={t('form.to')}
          worth={<Worth chain={to?.id} token={destination} amount={quote?.amountOut} />}
          token={destination}
          balanceOf={toBalances}
          chainButton={
            <ChainButton
              label={t('form.toNetwork')}
              chain={to?.id}
              obstacle={notDestination}
              onPick={form.pickToChain}
            />
          }
          tokenButton={
            <TokenButton
              label={t('form.toToken')}
              chain={to?.id}
              token={destination}
              tokens={form.toTokens}
              loading={list.isPending || (toList.isLoading && !destination)}
              balanceOf={toBalances}
              onPick={form.pickToToken}
            />
          }
        >
          <output
            aria-label={t('form.output')}
            className={clsx(amountClass(output), 'break-all', !quote && 'text-muted')}
          >
            {comparison.waiting ? <Skeleton className="h-8 w-28" /> : output || (form.amount.trim() ? '—' : '0.0')}
          </output>
        </Side>
      </div>
      <ErrorNotice error={max.error} />
    </>
  );
}
