import { ChevronDown, CircleCheck, ShieldCheck } from 'lucide-react';
import { Fragment } from 'react';
import { useTranslation } from 'react-i18next';
import { type Finding, needsAcceptance, type Review } from '../../shared/api/routes.ts';
import { useChain } from '../engine/app-info.ts';
import { setupNeededOn } from '../transfer/headline.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { localText } from '../ui/numbers.ts';
import { type Flow, setAccepted, startReview } from './flow.ts';
import { Lookalike } from './lookalike.tsx';

interface ConcernProps {
  flow: Flow;
  review: Review;
}

function Remedy({ flow, remedy }: { flow: Flow; remedy: NonNullable<Finding['remedy']> }) {
  const mend = () => startReview({ kind: 'setup', remedy, mends: flow.subject });
  return (
    <Button size="small" look="primary" disabled={flow.working !== null} onClick={mend}>
      {remedy.label}
    </Button>
  );
}

/** Findings are accepted by their code, so those that share one share a tick. */
function Concern({ flow, review, code, locked }: ConcernProps & { code: string; locked: boolean }) {
  const { t } = useTranslation();
  const findings = review.findings.filter((finding) => finding.code === code && needsAcceptance(finding));
  const tick = (
    <label className="flex cursor-pointer items-center gap-2 font-medium">
      <input
        type="checkbox"
        className="size-4 accent-accent"
        disabled={locked}
        checked={flow.accepted.includes(code)}
        onChange={(event) => setAccepted(flow, code, event.target.checked)}
      />
      {t('review.accept')}
      <span className="sr-only">{findings.map(({ message }) => localText(message)).join(' ')}</span>
    </label>
  );
  return (
    <Notice
      tone="warn"
      title={t(findings.some(({ level }) => level === 'warning') ? 'review.warning' : 'review.unchecked')}
      more={findings.map(({ message, resembles, remedy }, index) => (
        <Fragment key={index}>
          <p>{localText(message)}</p>
          {resembles && <Lookalike recipient={review.recipient} known={resembles} />}
          {remedy && <Remedy flow={flow} remedy={remedy} />}
        </Fragment>
      ))}
      actions={tick}
    />
  );
}

/** What stands in the way: refusals, and the warnings that need a tick. */
export function Concerns({ flow, review }: ConcernProps) {
  const { t } = useTranslation();
  const family = useChain(review.quote.toChain)?.family;
  const refusals = review.findings.filter(({ level }) => level === 'refused');
  const codes = new Set(review.findings.filter(needsAcceptance).map(({ code }) => code));
  const locked = refusals.length > 0 || flow.working !== null || flow.failure !== null;
  return (
    <div className="space-y-2 empty:hidden">
      {refusals.map(({ message, remedy }, index) => (
        <Notice
          key={index}
          tone="bad"
          title={remedy ? setupNeededOn(family) : t('review.refused')}
          actions={remedy && <Remedy flow={flow} remedy={remedy} />}
        >
          {localText(message)}
        </Notice>
      ))}
      {[...codes].map((code) => (
        <Concern key={code} flow={flow} review={review} code={code} locked={locked} />
      ))}
    </div>
  );
}

export function Assurances({ findings }: { findings: Finding[] }) {
  const { t } = useTranslation();
  const passed = findings.filter(({ level }) => level === 'passed');
  const notes = findings.filter(({ level }) => level === 'note');
  return (
    <div className="space-y-2 empty:hidden">
      {notes.map(({ message }, index) => (
        <Notice key={index} tone="neutral">
          {localText(message)}
        </Notice>
      ))}
      {passed.length > 0 && (
        <details className="group rounded-xl border text-[13px] leading-5">
          <summary className="flex items-center gap-2.5 rounded-xl px-3.5 py-2.5 font-medium">
            <ShieldCheck size={16} className="text-good" aria-hidden />
            {t('review.passed', { count: passed.length })}
            <ChevronDown size={15} className="ml-auto text-muted group-open:rotate-180" aria-hidden />
          </summary>
          <ul className="space-y-1.5 px-3.5 pb-3">
            {passed.map(({ message }, index) => (
              <li key={index} className="flex gap-2.5 text-muted">
                <CircleCheck size={14} className="mx-px mt-0.75 text-good" aria-hidden />
                <p className="min-w-0 wrap-anywhere">{localText(message)}</p>
              </li>
            ))}
          </ul>
        </details>
      )}
    </div>
  );
}
