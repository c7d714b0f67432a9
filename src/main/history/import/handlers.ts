import type { Handlers } from '../../../shared/api/handlers.ts';
import type { importMethods } from '../../../shared/api/import.ts';
import { OpenJobs } from '../portable/open-jobs.ts';
import type { FileImport } from './file-import.ts';
import type { ImportParts } from './store-rows.ts';

export function importHandlers(parts: ImportParts): Handlers<keyof typeof importMethods> {
  const gone = 'The import was interrupted. What went in is kept: import the file again for the rest.';
  const files = new OpenJobs<FileImport>({ most: 8, gone });
  return {
    async 'import.begin'({ bytes, chain }) {
      const { FileImport } = await import('./file-import.ts');
      return { id: files.open(new FileImport(parts, bytes, chain)) };
    },
    'import.write': ({ id, data }) => files.step(id, (file) => file.write(Buffer.from(data, 'base64'))),
    'import.end': ({ id, cancel }) => files.lastStep(id, (file) => file.end(cancel)),
  };
}
