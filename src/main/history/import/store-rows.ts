import { randomUUID } from 'node:crypto';
import type { ImportResult } from '../../../shared/api/import.ts';
import { looksSecret, mayBeKey } from '../../../shared/secrets.ts';
import { newRecord } from '../../../shared/transfer/record.ts';
import type { Located } from '../../tracking/locate.ts';
import type { HistoryParts } from '../parts.ts';
import { type Merged, mergePortables } from '../portable/index.ts';
import type { Reading } from './reading.ts';

export type ImportParts = Pick<HistoryParts, 'ledger' | 'database' | 'chains' | 'providers' | 'clock' | 'closing'>;

const MOST_SKIPPED_LISTED = 1000;

type Tally = Pick<ImportResult, 'added' | 'known' | 'skipped' | 'skippedCount'>;

/** The check of a record can quote a field of it. */
function withoutSecrets(reason: string): string {
  const hidden = (word: string) => (looksSecret(word) || mayBeKey(word) || /[a-z\d]{32}/i.test(word) ? '…' : word);
  return reason.replace(/[^\s"]{24,}/g, hidden);
}

function addUnchecked({ ledger, clock }: ImportParts, { chain, hash }: Located, time: number | null): Merged {
  if (ledger.rows.withHash(chain, hash).length > 0 || ledger.rows.withAlias(chain, hash).length > 0) return 'known';
  const now = clock.now();
  const createdAt = Math.min(now, time ?? now);
  const record = newRecord({ id: randomUUID(), chain, hash, createdAt, updatedAt: now, imported: true });
  ledger.addMany([{ record, events: [{ at: now, text: 'Imported from a file' }] }]);
  return 'added';
}

function storeReading(parts: ImportParts, reading: Reading): Merged {
  if ('reason' in reading) return reading;
  if ('located' in reading) return addUnchecked(parts, reading.located, reading.time);
  return mergePortables(parts, [reading.portable])[0] ?? { reason: 'The record could not be stored.' };
}

export function storeAndCount(parts: ImportParts, reading: Reading, tally: Tally): void {
  const outcome = storeReading(parts, reading);
  if (typeof outcome === 'string') tally[outcome] += 1;
  else {
    tally.skippedCount += 1;
    if (tally.skipped.length < MOST_SKIPPED_LISTED)
      tally.skipped.push({ line: reading.line, reason: withoutSecrets(outcome.reason) });
  }
}
