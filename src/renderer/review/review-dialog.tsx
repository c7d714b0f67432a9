import { useTranslation } from 'react-i18next';
import { Dialog } from '../ui/dialog.tsx';
import { Loading } from '../ui/states.tsx';
import { Aftermath, Controls, Next } from './controls.tsx';
import { Disclaimer } from './disclaimer.tsx';
import { Assurances, Concerns } from './findings.tsx';
import { closeReview, type Flow, toDisclaim } from './flow.ts';
import { QuoteChange } from './quote-change.tsx';
import { Signatures } from './signatures.tsx';
import { ClaimTerms, RevocationTerms, SetupTerms, Terms } from './terms.tsx';

function Body({ flow }: { flow: Flow }) {
  const { t } = useTranslation();
  const { review, failure, subject } = flow;
  if (!review && failure) return <p className="text-muted">{t('review.unprepared')}</p>;
  if (!review) return <Loading rows={4} rowClass="h-20" />;
  return (
    <>
      {flow.outdated && <QuoteChange before={flow.outdated} now={review.quote} />}
      <Concerns flow={flow} review={review} />
      {subject.kind === 'revoke' ? (
        <RevocationTerms allowance={subject.allowance} review={review} />
      ) : subject.kind === 'setup' ? (
        <SetupTerms review={review} />
      ) : subject.kind === 'claim' ? (
        <ClaimTerms review={review} />
      ) : (
        <Terms review={review} kind={subject.kind} />
      )}
      {review.steps.length > 0 && <Signatures flow={flow} review={review} />}
      <Assurances findings={review.findings} />
    </>
  );
}

export function ReviewDialog({ flow, onShow }: { flow: Flow; onShow: (transfer: string) => void }) {
  const { t } = useTranslation();
  const { review, failure, subject } = flow;
  // After a silence it may have been sent, and an error would invite a second payment.
  if (review && failure?.unsent && !failure.awaitsOwners) {
    return (
      <Dialog key="error" title={t('review.error')} persistent onClose={closeReview}>
        <Aftermath flow={flow} failure={failure} onShow={onShow} />
      </Dialog>
    );
  }
  const untrusted = toDisclaim(flow);
  const disclaiming = untrusted.length > 0;
  const footer = failure ? (
    <Aftermath flow={flow} failure={failure} onShow={onShow} />
  ) : disclaiming ? (
    <Next flow={flow} />
  ) : (
    review && <Controls flow={flow} review={review} onShow={onShow} />
  );
  const title = t(disclaiming ? 'review.disclaimer' : `review.title.${subject.kind}`);
  return (
    <Dialog title={title} width="medium" persistent onClose={closeReview} footer={footer}>
      {disclaiming ? <Disclaimer findings={untrusted} /> : <Body flow={flow} />}
    </Dialog>
  );
}
