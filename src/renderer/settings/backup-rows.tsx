import { useMutation } from '@tanstack/react-query';
import { Download, Upload } from 'lucide-react';
import { useId, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import type { RestoreResult } from '../../shared/api/backup.ts';
import { IMPORT_CHUNK_BYTES } from '../../shared/api/import.ts';
import { queryClient } from '../engine/queries.ts';
import { call } from '../engine/transport.ts';
import { Button } from '../ui/button.tsx';
import { base64Of, download } from '../ui/files.ts';
import { Notice } from '../ui/notice.tsx';
import { Group } from './group.tsx';
import { Row } from './rows.tsx';

/** Answers the file's name. */
async function saveBackup(): Promise<string> {
  const { id } = await call('backup.begin', {});
  const pieces: Blob[] = [];
  for (let isWhole = false; !isWhole; ) {
    const { text, done } = await call('backup.read', { id });
    pieces.push(new Blob([text]));
    isWhole = done;
  }
  const name = `causeway-${new Date().toISOString().slice(0, 10)}.backup`;
  download(pieces, name);
  return name;
}

async function restoreBackup(file: File): Promise<RestoreResult> {
  const { id } = await call('restore.begin', {});
  for (let sent = 0; sent < file.size; sent += IMPORT_CHUNK_BYTES)
    await call('restore.write', { id, data: await base64Of(file.slice(sent, sent + IMPORT_CHUNK_BYTES)) });
  return call('restore.end', { id });
}

function Restored({ result: { skipped, skippedCount, otherNetworks, ...counts } }: { result: RestoreResult }) {
  const { t } = useTranslation();
  const [first] = skipped;
  return (
    <div aria-live="polite" className="p-4">
      <Notice tone={first ? 'warn' : 'good'} title={t('backup.restored')}>
        {t('backup.counts', counts)} {first && t('backup.skipped', { ...first, count: skippedCount })}{' '}
        {otherNetworks.length > 0 && t('backup.otherNetworks', { names: otherNetworks.join(', ') })}
      </Notice>
    </div>
  );
}

export function BackupRows() {
  const { t } = useTranslation();
  const id = useId();
  const chooser = useRef<HTMLInputElement>(null);
  const saving = useMutation({ mutationFn: saveBackup });
  const restoring = useMutation({ mutationFn: restoreBackup, onSettled: () => void queryClient.invalidateQueries() });
  return (
    <Group title={t('backup.title')}>
      <Row
        id={`${id}-save`}
        label={t('backup.save')}
        hint={t('backup.saveHint')}
        problem={saving.error?.message ?? null}
      >
        <Button icon={Download} busy={saving.isPending} className="shrink-0" onClick={() => saving.mutate()}>
          {t('backup.saveButton')}
        </Button>
      </Row>
      {saving.data && (
        <div aria-live="polite" className="p-4">
          <Notice tone="good">{t('exporting.handedOver', { name: saving.data })}</Notice>
        </div>
      )}
      <Row
        id={id}
        label={t('backup.restore')}
        hint={t('backup.restoreHint')}
        problem={restoring.error?.message ?? null}
      >
        <Button icon={Upload} busy={restoring.isPending} className="shrink-0" onClick={() => chooser.current?.click()}>
          {t('backup.restoreButton')}
        </Button>
        <input
          ref={chooser}
          type="file"
          hidden
          aria-label={t('backup.file')}
          onChange={({ target }) => {
            const file = target.files?.[0];
            if (file) restoring.mutate(file);
            target.value = '';
          }}
        />
      </Row>
      {restoring.data && <Restored result={restoring.data} />}
    </Group>
  );
}
