import { useId, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Output } from '../../shared/api/contract.ts';
import { useAppInfo } from '../engine/app-info.ts';
import { useAction } from '../engine/queries.ts';
import { ChainSelect } from '../transfer/filters.tsx';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';

const MOST_LINES_LISTED = 100;
/** With more, the chain is looked for rather than asked for. */
const FEW_CHAINS = 5;

function Result({ result: { transfers, added, skipped } }: { result: Output<'transfers.track'> }) {
  const { t } = useTranslation();
  const known = transfers.length - added;
  return (
    <>
      {transfers.length > 0 && (
        <Notice tone="good" title={t('paste.added', { count: added })}>
          {known > 0 && `${t('paste.known', { count: known })} `}
          {t('paste.whereTo')}
        </Notice>
      )}
      {skipped.length > 0 && (
        <div className="space-y-2">
          <Notice tone="warn" title={t('paste.skipped', { count: skipped.length })} />
          <ul className="space-y-1.5 px-3.5 text-[13px] leading-5">
            {skipped.slice(0, MOST_LINES_LISTED).map(({ line, reason }, index) => (
              <li key={index} className="flex gap-3">
                <span className="min-w-12 shrink-0 font-medium">{t('paste.line', { line })}</span>
                <p className="min-w-0 wrap-anywhere text-muted">{reason}</p>
              </li>
            ))}
            {skipped.length > MOST_LINES_LISTED && (
              <li className="text-muted">{t('paste.more', { count: skipped.length - MOST_LINES_LISTED })}</li>
            )}
          </ul>
        </div>
      )}
    </>
  );
}

export function PasteBox({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { chains } = useAppInfo();
  const [chain, setChain] = useState(chains.length > FEW_CHAINS ? '' : (chains[0]?.id ?? ''));
  const [text, setText] = useState('');
  const track = useAction('transfers.track');
  const id = useId();
  const footer = (
    <div className="flex justify-end gap-2">
      <Button onClick={onClose}>{t(track.data ? 'common.done' : 'common.cancel')}</Button>
      <Button
        look="primary"
        disabled={!text.trim()}
        busy={track.isPending}
        onClick={() => track.mutate({ text, ...(chain && { chain }) })}
      >
        {t('paste.track')}
      </Button>
    </div>
  );
  return (
    <Dialog title={t('paste.title')} width="wide" persistent onClose={onClose} footer={footer}>
      <div className="space-y-1.5">
        <label htmlFor={id} className="block text-[13px] text-muted">
          {t('paste.label')}
        </label>
        <textarea
          id={id}
          data-autofocus
          value={text}
          onChange={(event) => setText(event.target.value)}
          placeholder={t('paste.placeholder')}
          spellCheck={false}
          wrap="off"
          className="field block h-40 w-full resize-none py-2.5 font-mono text-xs leading-5"
        />
      </div>
      <div className="flex items-center justify-between gap-4">
        <div className="text-[13px]">
          <p className="font-medium">{t('paste.chain')}</p>
          <p className="text-muted">{t('paste.chainHint')}</p>
        </div>
        <ChainSelect
          label={t('paste.chain')}
          value={chain}
          none={t('paste.anyChain')}
          onChange={setChain}
          className="w-44 shrink-0"
        />
      </div>
      <ErrorNotice error={track.error} />
      <div aria-live="polite" className="space-y-2">
        {track.data && <Result result={track.data} />}
      </div>
    </Dialog>
  );
}
