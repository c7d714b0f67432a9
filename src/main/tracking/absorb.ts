import { LONGEST_NOTE } from '../../shared/api/history.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import type { Ledger } from '../store/ledger.ts';

/** Removes a second record of the transaction that `heir` stands for. The user's note on it moves over. */
export function absorb(ledger: Ledger, heir: string, { id }: TransferRecord): void {
  const twin = ledger.rows.get(id);
  if (!twin) return;
  ledger.remove(twin);
  if (!twin.userNote) return;
  const notes = new Set([ledger.rows.get(heir)?.userNote, twin.userNote].filter(Boolean));
  ledger.apply(heir, { type: 'annotated', text: [...notes].join('\n').slice(0, LONGEST_NOTE).toWellFormed() });
}
