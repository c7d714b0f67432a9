import { setImmediate } from 'node:timers/promises';
import type { exportMethods } from '../../../shared/api/export.ts';
import type { Handlers } from '../../../shared/api/handlers.ts';
import { OpenJobs } from '../portable/open-jobs.ts';
import type { ExportJob, ExportParts } from './job.ts';

export function exportHandlers(parts: ExportParts): Handlers<keyof typeof exportMethods> {
  const gone = 'The export was cancelled, or Causeway restarted. Export again.';
  const jobs = new OpenJobs<ExportJob>({ most: 16, gone });
  return {
    async 'export.start'({ format, filter }) {
      const { ExportJob } = await import('./job.ts');
      const job = new ExportJob(parts, format, filter);
      return { id: jobs.open(job), total: job.total };
    },
    async 'export.next'({ id }) {
      // A caller in this process would otherwise never let timers and sockets have a turn.
      await setImmediate();
      return jobs.step(
        id,
        (job) => job.next(),
        ({ done }) => done,
      );
    },
    'export.cancel': ({ id }) => jobs.close(id),
  };
}
