import { useTranslation } from 'react-i18next';
import { PayByHand } from '../deposit/pay-by-hand.tsx';
import { useProvider } from '../engine/providers.ts';
import { RouteName } from '../routes/route-name.tsx';
import { ProviderConsent } from '../swap/provider-consent.tsx';
import { SwapFacts } from '../swap/swap-facts.tsx';
import { Fact, Facts } from '../ui/facts.tsx';
import { Skeleton } from '../ui/states.tsx';
import { formatDuration } from '../ui/time.ts';
import { MainButton } from './main-button.tsx';
import { Notices } from './notices.tsx';
import { ProblemTip } from './problem-tip.tsx';
import { RecipientField } from './recipient-field.tsx';
import { Reminder } from './reminder.tsx';
import { Sides } from './sides.tsx';
import type { RouteForm } from './use-route-form.ts';
import { WalletLink } from './wallet-link.tsx';

/** Only an operator's terms hold whatever the amount. Other providers' are in their quotes. */
function RouteFacts({ form: { kind, quote, terms, list } }: { form: RouteForm }) {
  const { t } = useTranslation();
  const fixed = useProvider(terms.data?.provider)?.isOperators ? terms.data : undefined;
  if (!quote && !fixed) return (list.isLoading || terms.isLoading) && <Skeleton className="h-19" />;
  return (
    <div className="px-1 pt-1.5">
      <Facts>
        {quote && (
          <Fact label={t('routes.route')}>
            <RouteName quote={quote} />
          </Fact>
        )}
        {quote && kind === 'swap' && <SwapFacts quote={quote} />}
        {fixed ? (
          <Reminder terms={fixed} />
        ) : (
          quote && <Fact label={t('common.time')}>{t('common.about', { time: formatDuration(quote.seconds) })}</Fact>
        )}
      </Facts>
    </div>
  );
}

export function TransferForm({ form }: { form: RouteForm }) {
  return (
    <div className="space-y-3">
      <Sides form={form} />
      {/* Most pairs offer another recipient, so the button under this line stays put when the list comes. */}
      {form.list.isPending && <div className="h-7" />}
      {form.recipientOffered && form.to && (
        <div className="px-1">
          <RecipientField
            recipient={form.recipient}
            required={form.recipientRequired}
            invalid={form.comparison.problem?.code === 'invalidRecipient'}
            chain={form.to}
            onChange={form.setRecipient}
          />
        </div>
      )}
      <ProviderConsent form={form} />
      <ProblemTip form={form} />
      <Notices form={form} />
      <MainButton form={form} />
      <PayByHand form={form} />
      <WalletLink form={form} />
      <RouteFacts form={form} />
    </div>
  );
}
