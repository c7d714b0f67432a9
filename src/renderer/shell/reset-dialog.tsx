import { useTranslation } from 'react-i18next';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';
import { useResetPractice } from './replace-engine.ts';

export function ResetDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const reset = useResetPractice();
  return (
    <Dialog title={t('shell.resetTitle')} onClose={onClose} persistent>
      {reset.data ? (
        <Notice tone="good" title={t('shell.resetDone')}>
          {reset.data.archive && t('shell.resetArchive', { file: reset.data.archive })}
        </Notice>
      ) : (
        <p className="text-muted">{t('shell.resetHint')}</p>
      )}
      <ErrorNotice error={reset.error} />
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>
          {t(reset.data ? 'common.done' : reset.isPending ? 'common.close' : 'common.cancel')}
        </Button>
        {!reset.data && (
          <Button look="danger" busy={reset.isPending} onClick={() => reset.mutate({})}>
            {t('shell.resetConfirm')}
          </Button>
        )}
      </div>
    </Dialog>
  );
}
