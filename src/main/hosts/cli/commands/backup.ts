import type { RestoreResult } from '../../../../shared/api/backup.ts';
import { CausewayError } from '../../../../shared/errors.ts';
import type { Context } from '../context.ts';
import { toFile } from '../export-sinks.ts';
import { openSource } from '../import-source.ts';

export async function backup(context: Context, file: string): Promise<void> {
  const { output } = context;
  const sink = await toFile(file);
  try {
    const api = await context.connect({ brief: true });
    const { id } = await api.call('backup.begin', {});
    for (;;) {
      const { text, done, records } = await context.finish(api.call('backup.read', { id }));
      await sink.write(text);
      if (!done) continue;
      await sink.finish();
      return output.print([{ file, records }], () => [`Wrote a backup to ${file}. Records in it: ${records}.`]);
    }
  } finally {
    await sink.release();
  }
}

function forPeople({ added, known, items, skipped, skippedCount, otherNetworks }: RestoreResult): string[] {
  return [
    ...skipped.map(({ line, reason }) => `Line ${line}: ${reason}`),
    `Records added: ${added}, already known: ${known}, skipped: ${skippedCount}. Other items added: ${items}.`,
    ...otherNetworks.map((name) => `The backup also holds ${name}. Restore it again with that network as --network.`),
  ];
}

export async function restore(context: Context, file: string): Promise<void> {
  const source = await openSource(context, file);
  context.options.offline = true;
  const api = await context.connect();
  const { id } = await api.call('restore.begin', {});
  await source.send((data) => api.call('restore.write', { id, data }));
  if (context.stop.aborted) throw new CausewayError('declined', 'Stopped. Restore it again for the rest.');
  const result = await api.call('restore.end', { id });
  context.output.print([result], () => forPeople(result));
}
