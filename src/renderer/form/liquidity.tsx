import { clsx } from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Quote, RouteTerms } from '../../shared/api/routes.ts';
import type { RouteKind } from '../../shared/token.ts';
import { POOLS_PATH } from '../pools/paths.ts';
import { briefTokens } from '../transfer/words.ts';
import { ChainLabel } from '../ui/marks.tsx';
import { Unknown } from '../ui/states.tsx';

type Pool = RouteTerms['pools'][number];

/** The first pool's part of the two, in percent, whatever their decimals. Null unless both are known. */
function balanceOf([first, second]: Pool[]): number | null {
  if (!first?.holds || !second?.holds) return null;
  const left = BigInt(first.holds) * 10n ** BigInt(second.token.decimals);
  const right = BigInt(second.holds) * 10n ** BigInt(first.token.decimals);
  return left + right === 0n ? null : Number((left * 100n) / (left + right));
}

export function Liquidity({ kind, pools, quote }: { kind: RouteKind; pools: Pool[]; quote: Quote | undefined }) {
  const { t } = useTranslation();
  // Amounts of two different assets say nothing side by side.
  const percent = kind === 'bridge' ? balanceOf(pools) : null;
  const paying = pools.find(({ chain }) => chain === quote?.toChain);
  const short = quote && paying?.holds && BigInt(quote.amountOut) > BigInt(paying.holds);
  return (
    <section aria-label={t('form.liquidity')} className="card space-y-3 p-4">
      <h2 className="font-semibold">{t('form.liquidity')}</h2>
      <div className="grid grid-cols-2 gap-3">
        {pools.map(({ chain, token, pooled, holds, share }, index) => (
          <div key={chain} className={clsx('flex min-w-0 flex-col gap-0.5', index > 0 && 'items-end text-right')}>
            <span className="mb-1 flex max-w-full text-[13px]">
              <ChainLabel chain={chain} />
            </span>
            <span className="font-medium wrap-anywhere">
              {!pooled ? (
                t('form.unlimited')
              ) : holds === null ? (
                <Unknown />
              ) : index > 0 ? (
                briefTokens(holds, token)
              ) : (
                <Link to={POOLS_PATH} className="rounded text-accent-ink hover:underline">
                  {briefTokens(holds, token)}
                </Link>
              )}
            </span>
            <span className="text-xs wrap-anywhere text-muted">
              {!pooled ? t('form.minted') : share !== null && t('form.share', { amount: briefTokens(share, token) })}
            </span>
          </div>
        ))}
      </div>
      {percent !== null && (
        <div aria-hidden className="flex h-1.5 gap-0.5">
          <span className="min-w-1.5 rounded-full bg-accent" style={{ flex: percent }} />
          <span className="min-w-1.5 rounded-full bg-line-strong" style={{ flex: 100 - percent }} />
        </div>
      )}
      {short && (
        <p className="flex gap-2 text-xs text-warn">
          <TriangleAlert size={14} className="mt-px" aria-hidden />
          {t('form.poolShort')}
        </p>
      )}
    </section>
  );
}
