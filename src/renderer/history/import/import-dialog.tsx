import { FileText, Upload } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { hasCode } from '../../../shared/errors.ts';
import { ChainSelect } from '../../transfer/filters.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ErrorNotice, Notice } from '../../ui/notice.tsx';
import { ImportResult } from './import-result.tsx';
import { useImport } from './use-import.ts';

export function ImportDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const [file, setFile] = useState<File | null>(null);
  const [chain, setChain] = useState('');
  const { run, progress, stop } = useImport();
  const { data: result, error, isPending } = run;
  const question = hasCode(error, 'selectChainId') ? error.message : result?.needsChain && t('importing.someNeedChain');
  const isDone = result !== undefined && !result.wasStopped && !result.needsChain;
  const Icon = file ? FileText : Upload;

  const footer = (
    <div className="flex justify-end gap-2">
      <Button onClick={isPending ? stop : onClose}>
        {t(isPending ? 'importing.stop' : result ? 'common.done' : 'common.cancel')}
      </Button>
      <Button
        look="primary"
        disabled={!file}
        hidden={isDone}
        busy={isPending}
        onClick={() => file && run.mutate({ file, chain })}
      >
        {t('importing.start')}
      </Button>
    </div>
  );
  return (
    <Dialog title={t('importing.title')} width="wide" persistent onClose={onClose} footer={footer}>
      <p className="text-[13px] leading-5 text-muted">{t('importing.intro')}</p>
      <label className="relative flex items-center justify-center gap-2 rounded-xl border border-dashed border-line-strong px-4 py-7 text-[13px] font-medium hover:bg-hover has-focus-visible:border-solid has-focus-visible:border-accent">
        <Icon size={16} className="shrink-0 text-muted" aria-hidden />
        <span className="truncate normal-nums">{file?.name ?? t('importing.choose')}</span>
        <input
          type="file"
          data-autofocus
          aria-label={t('importing.file')}
          disabled={isPending}
          className="absolute inset-0 size-full cursor-pointer opacity-0"
          onChange={({ target }) => {
            const chosen = target.files?.[0];
            if (!chosen) return;
            setFile(chosen);
            setChain('');
            run.reset();
            // So that the same file can be chosen again once it is mended.
            target.value = '';
          }}
        />
      </label>
      <div aria-live="polite" className="space-y-2 empty:hidden">
        {question && (
          <Notice
            tone="accent"
            more={
              <ChainSelect
                label={t('importing.chain')}
                value={chain}
                none={t('importing.chooseChain')}
                onChange={setChain}
                className="w-56"
              />
            }
          >
            {question}
          </Notice>
        )}
        {!question && <ErrorNotice error={error} />}
        {result && <ImportResult result={result} />}
      </div>
      {isPending && (
        <Notice
          tone="accent"
          title={t('importing.running')}
          more={
            <progress
              aria-label={t('importing.progress')}
              value={progress.share}
              className="block h-1.5 w-full appearance-none overflow-hidden rounded-full bg-line-strong [&::-moz-progress-bar]:bg-accent [&::-webkit-progress-bar]:bg-line-strong [&::-webkit-progress-value]:bg-accent"
            />
          }
        >
          {t('importing.counts', { added: progress.added, known: progress.known })}
        </Notice>
      )}
    </Dialog>
  );
}
