import type { Api } from '../../../../shared/api/contract.ts';
import { type ImportResult } from '../../../../shared/api/import.ts';
import { CausewayError, hasCode } from '../../../../shared/errors.ts';
import type { Context } from '../context.ts';
import { openSource, type Source } from '../import-source.ts';

/** Other commands wait for a brief owner of the database, and would give up on one that reads more than this. */
const BRIEF_BYTES = 1_000_000;
const PROGRESS_MS = 2000;
const NAME_THE_CHAIN = 'Name the chain with --chain.';

async function send({ output, stop }: Context, api: Api, file: Source, chain?: string) {
  const { id } = await api.call('import.begin', { bytes: file.bytes, chain });
  let saidAt = performance.now();
  await file.send(async (data, sent) => {
    const { added, known } = await api.call('import.write', { id, data });
    if (performance.now() - saidAt < PROGRESS_MS) return;
    saidAt = performance.now();
    output.say(`${file.bytes > 0 ? `${Math.floor((100 * sent) / file.bytes)}%: ` : ''}${added} added, ${known} known`);
  });
  return api.call('import.end', { id, cancel: stop.aborted });
}

function forPeople({ format, added, known, skipped, skippedCount, needsChain }: ImportResult): string[] {
  const unlisted = skippedCount - skipped.length;
  const isUnchecked = added > 0 && (format === 'explorer' || format === 'list');
  return [
    ...skipped.map(({ line, reason }) => `Line ${line}: ${reason}`),
    ...(unlisted > 0 ? [`And ${unlisted} more lines.`] : []),
    added + known + skippedCount === 0
      ? 'The file has no rows.'
      : `Added ${added}, already known ${known}, skipped ${skippedCount}.`,
    ...(needsChain ? [NAME_THE_CHAIN] : []),
    ...(isUnchecked ? ['The new ones are looked up whenever Causeway runs online.'] : []),
  ];
}

export async function importFile(context: Context, path: string, { chain }: { chain?: string }): Promise<void> {
  const { output, stop } = context;
  const file = await openSource(context, path);
  context.options.offline = true;
  const api = await context.connect({ brief: file.bytes > 0 && file.bytes <= BRIEF_BYTES });
  const result = await send(context, api, file, chain).catch((error: unknown) => {
    throw hasCode(error, 'selectChainId') ? new CausewayError(error.code, `${error.message} ${NAME_THE_CHAIN}`) : error;
  });
  const wasStopped = stop.aborted;
  // Before printing: a pager must not keep the database locked.
  await context.close(stop);
  output.print([result], () => forPeople(result));
  if (wasStopped) throw new CausewayError('declined', 'Stopped. What went in is kept: import it again for the rest.');
  const [first] = result.skipped;
  if (first && result.added + result.known === 0)
    throw new CausewayError('invalidFile', `No row could be imported. Line ${first.line}: ${first.reason}`);
}
