import type { ExportTally } from '../../../shared/api/export.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';

export interface Written {
  /** Whole lines. Empty for a record that is left out. */
  text: string;
  outcome: keyof ExportTally;
}

export interface Format {
  header: string;
  /** `seq` is its row's number, where that is known. */
  write(record: TransferRecord, seq?: number): Written;
}
