import type { backupMethods } from '../../../shared/api/backup.ts';
import type { Handlers } from '../../../shared/api/handlers.ts';
import type { HistoryParts } from '../parts.ts';
import { OpenJobs } from '../portable/open-jobs.ts';
import { TRANSFER_LINE } from './format.ts';
import type { Restoring } from './restoring.ts';

const PART_CHARACTERS = 500_000;
/** A backup's snapshot keeps the write-ahead log from being emptied, so one that nobody reads is ended. */
const ABANDONED_MS = 60_000;

interface Backup {
  entries: Generator<string>;
  records: number;
  stopWaiting?: () => void;
}

const gone = (name: string) => `That ${name} has ended, or another was begun. Start it again.`;

function nextPart(backup: Backup) {
  let text = '';
  while (text.length < PART_CHARACTERS) {
    const { done, value } = backup.entries.next();
    if (done) return { text, done, records: backup.records };
    if (value.startsWith(TRANSFER_LINE)) backup.records += 1;
    text += `${value}\n`;
  }
  return { text, done: false, records: backup.records };
}

function release({ entries, stopWaiting }: Backup): void {
  stopWaiting?.();
  entries.return(undefined);
}

export function backupHandlers(parts: HistoryParts): Handlers<keyof typeof backupMethods> {
  const backups = new OpenJobs<Backup>({ most: 1, gone: gone('backup'), release });
  const restores = new OpenJobs<Restoring>({ most: 1, gone: gone('restore') });
  parts.closing.addEventListener('abort', () => backups.closeAll());

  return {
    async 'backup.begin'() {
      const { backupEntries } = await import('./writing.ts');
      return { id: backups.open({ entries: backupEntries(parts), records: 0 }) };
    },
    'backup.read'({ id }) {
      const read = (backup: Backup) => {
        backup.stopWaiting?.();
        backup.stopWaiting = parts.clock.after(ABANDONED_MS, () => backups.close(id));
        return nextPart(backup);
      };
      return backups.step(id, read, ({ done }) => done);
    },
    async 'restore.begin'() {
      const { Restoring } = await import('./restoring.ts');
      return { id: restores.open(new Restoring(parts)) };
    },
    'restore.write': ({ id, data }) => restores.step(id, (restoring) => restoring.write(Buffer.from(data, 'base64'))),
    'restore.end': ({ id }) => restores.lastStep(id, (restoring) => restoring.end()),
  };
}
