import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Search } from '../../shared/api/search.ts';
import { shorten } from '../../shared/format.ts';
import { buttonClass } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { SaidBy } from '../ui/said-by.tsx';

const TONES = { running: 'accent', done: 'good', cancelled: 'neutral' } as const;

export function SearchStatus({ search: { address, state, progress, found, added, failures } }: { search: Search }) {
  const { t } = useTranslation();
  const running = state === 'running';
  const bar = (
    <progress
      aria-label={t('search.progress')}
      value={progress}
      className="block h-1.5 w-full appearance-none overflow-hidden rounded-full bg-line-strong [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line-strong [&::-webkit-progress-value]:bg-accent"
    />
  );
  const history = (
    <Link to="/history" className={buttonClass({ size: 'small' })}>
      {t('bridge.openHistory')}
    </Link>
  );
  const sentences = [
    (found > 0 || !running) && t('search.found', { count: found }),
    found > 0 && t('search.added', { count: added }),
    running && t('search.goesOn'),
  ];
  return (
    <>
      <Notice
        tone={state === 'done' && (found === 0 || failures.length > 0) ? 'neutral' : TONES[state]}
        title={t(`search.state.${state}`, { address: shorten(address) })}
        more={running && bar}
        actions={!running && found > 0 && history}
      >
        {sentences.filter(Boolean).join(' ')}
      </Notice>
      {failures.length > 0 && (
        <Notice
          tone="warn"
          title={t('search.failures', { count: failures.length })}
          more={failures.map(({ source, message }, index) => <SaidBy key={index} source={source} message={message} />)}
        >
          {t('search.failuresHint')}
        </Notice>
      )}
    </>
  );
}
