import { useTranslation } from 'react-i18next';
import { Starting } from '../start/starting.tsx';
import { ErrorState } from '../ui/states.tsx';

export function Splash({ error, onRetry }: { error: Error | null; onRetry: () => void }) {
  const { t } = useTranslation();
  if (!error) return <Starting />;
  return (
    <main className="flex h-dvh">
      <ErrorState title={t('shell.notStarted')} error={error} onRetry={onRetry} />
    </main>
  );
}
