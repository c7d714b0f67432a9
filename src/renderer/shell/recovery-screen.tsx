import { CircleCheck, DatabaseBackup, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Recovery } from '../../shared/api/recovery.ts';
import { type Damage, damageIn } from '../../shared/damage.ts';
import { hasCode } from '../../shared/errors.ts';
import type { useAction } from '../engine/queries.ts';
import { Starting } from '../start/starting.tsx';
import { Button } from '../ui/button.tsx';
import { ErrorNotice, Notice } from '../ui/notice.tsx';
import { RetryButton } from '../ui/states.tsx';
import { formatMoment } from '../ui/time.ts';

function Card({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <main className="flex h-dvh overflow-y-auto p-4">
      <div className="m-auto flex w-full max-w-lg flex-col gap-3 rounded-2xl border bg-raised p-6 text-[13px] leading-5 shadow-card">
        <h1 className="flex items-center gap-2.5 text-base font-semibold">
          <Icon size={20} className="shrink-0 text-muted" aria-hidden />
          {title}
        </h1>
        {children}
      </div>
    </main>
  );
}

function FilePath({ label, path }: { label: string; path: string }) {
  return (
    <p className="text-xs text-muted">
      {label}
      <span className="block font-mono wrap-anywhere text-ink select-all">{path}</span>
    </p>
  );
}

function Outcome({ settings, database, onContinue }: Recovery & { onContinue: () => void }) {
  const { t } = useTranslation();
  const dated = (key: 'missingSince' | 'settingsFrom', iso: string | null) =>
    iso && t(`recovery.${key}`, { date: formatMoment(iso) });
  return (
    <Card icon={CircleCheck} title={t('recovery.done')}>
      {settings && (
        <>
          <p>{dated('settingsFrom', settings.backupAt) ?? t('recovery.defaults')}</p>
          {settings.proxyUnknown && (
            <Notice tone="warn" title={t('recovery.proxyUnknown')}>
              {t('recovery.proxyUnknownHint')}
            </Notice>
          )}
          <FilePath label={t('recovery.setAside')} path={settings.setAside} />
        </>
      )}
      {database && (
        <>
          <p>{t('recovery.counts', database)}</p>
          <Notice tone="warn" title={dated('missingSince', database.backupAt) ?? t('recovery.missing')}>
            {t('recovery.find')}
          </Notice>
          {database.setAside && <FilePath label={t('recovery.setAside')} path={database.setAside} />}
        </>
      )}
      <Button look="primary" className="mt-1 self-end" onClick={onContinue}>
        {t('recovery.goOn')}
      </Button>
    </Card>
  );
}

interface Props {
  /** Why the engine does not start. */
  error: Error | null;
  recovery: ReturnType<typeof useAction<'storage.recover'>>;
  onRetry: () => void;
}

function Offer({ damage: { recover, file, backup }, error, recovery, onRetry }: Props & { damage: Damage }) {
  const { t } = useTranslation();
  const downgrade = hasCode(error, 'databaseTooNew');
  const subject = downgrade ? 'newer' : recover;
  return (
    <Card icon={DatabaseBackup} title={t(`recovery.title.${subject}`)}>
      <p role="alert">{t('recovery.standing')}</p>
      {downgrade && <p className="font-semibold">{t('recovery.update')}</p>}
      <p>
        {backup
          ? t(`recovery.plan.${subject}`, { date: formatMoment(backup.madeAt) })
          : t(`recovery.plan.${recover}Alone`)}
      </p>
      <FilePath label={t('recovery.file')} path={file} />
      {backup && <FilePath label={t('recovery.backup')} path={backup.file} />}
      <ErrorNotice error={recovery.error} />
      <div className="mt-1 flex flex-wrap justify-end gap-2">
        <RetryButton onRetry={onRetry} />
        <Button
          look={downgrade ? 'secondary' : 'primary'}
          busy={recovery.isPending}
          onClick={() => recovery.mutate({ downgrade })}
        >
          {t(downgrade ? 'recovery.downgrade' : 'recovery.recover')}
        </Button>
      </div>
    </Card>
  );
}

/** Stands in for the whole app while its database or settings are damaged, and then says what became of them. */
export function RecoveryScreen(props: Props) {
  const { error, recovery } = props;
  const damage = damageIn(error);
  if (recovery.data) return <Outcome {...recovery.data} onContinue={recovery.reset} />;
  return damage ? <Offer {...props} damage={damage} /> : <Starting />;
}
