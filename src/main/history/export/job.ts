import type { Output } from '../../../shared/api/contract.ts';
import { type ExportFormat, type ExportTally, isTaxFormat } from '../../../shared/api/export.ts';
import { type HistoryFilter, historyFilter } from '../../../shared/api/history.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';
import { parseStored } from '../../store/stored-json.ts';
import type { HistoryParts } from '../parts.ts';
import type { Format } from './format.ts';
import { ownCsv, ownJson } from './own-formats.ts';
import { coinTracker, koinly, rotki } from './tax-formats.ts';

/** Some milliseconds of work, after which tracking and the window have their turn. */
const BATCH = 200;

export type ExportParts = Pick<HistoryParts, 'ledger' | 'history' | 'chains' | 'clock'>;

const FORMATS: Record<ExportFormat, (parts: ExportParts) => Format> = {
  csv: ownCsv,
  json: ownJson,
  koinly,
  cointracker: coinTracker,
  rotki,
};

type Batch = { record: TransferRecord; seq?: number }[];

/** In one pass: a filter has one kind, and a pass for a rare kind would read the whole table without a pause. */
function* everyRecord({ ledger }: ExportParts): Generator<Batch> {
  const next = 'SELECT created_at, seq, record FROM transfers WHERE (created_at, seq) > (?, ?) ORDER BY 1, 2 LIMIT ?';
  for (let after = [Number.MIN_SAFE_INTEGER, 0]; ; ) {
    const batch = ledger.rows.sql(next).raw().all(after, BATCH) as [number, number, string][];
    const last = batch.at(-1);
    if (!last) return;
    after = [last[0], last[1]];
    yield batch.map(([, seq, json]) => ({ record: parseStored(json) as TransferRecord, seq }));
  }
}

/** One file, made a batch at a time. */
export class ExportJob {
  readonly total: number;
  readonly #ledger: ExportParts['ledger'];
  readonly #format: Format;
  readonly #batches: Iterator<Batch, undefined>;
  readonly #tally: ExportTally = { whole: 0, sendOnly: 0, refunded: 0, unsent: 0, noTransfer: 0, unknown: 0 };
  #header: string;
  #read = 0;

  constructor(parts: ExportParts, format: ExportFormat, chosen: HistoryFilter | undefined) {
    const filter = chosen ?? (isTaxFormat(format) ? historyFilter.parse({ kind: 'transfer' }) : undefined);
    this.total = filter ? parts.history.total(filter) : parts.ledger.rows.count('1');
    this.#batches = filter
      ? parts.history.batches(filter, BATCH).map((records) => records.map((record) => ({ record })))
      : everyRecord(parts);
    this.#ledger = parts.ledger;
    this.#format = FORMATS[format](parts);
    this.#header = this.#format.header;
  }

  /** In one transaction, since each query outside one takes and drops the file's locks. */
  next(): Output<'export.next'> {
    return this.#ledger.together(() => this.#nextBatch());
  }

  #nextBatch(): Output<'export.next'> {
    const { value: records = [], done = false } = this.#batches.next();
    let text = this.#header;
    this.#header = '';
    for (const { record, seq } of records) {
      const written = this.#format.write(record, seq);
      text += written.text;
      this.#tally[written.outcome] += 1;
    }
    this.#read += records.length;
    return { text, done, read: this.#read, tally: { ...this.#tally } };
  }
}
