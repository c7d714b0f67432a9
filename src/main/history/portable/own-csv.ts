import { CausewayError } from '../../../shared/errors.ts';
import { fromOwnJson, type Portable } from './portable.ts';

/** The one column that import reads. A spreadsheet rounds long numbers and rewrites dates, but leaves this text alone. */
export const RECORD_COLUMN = 'Causeway Record';
const RECORD_KEY = RECORD_COLUMN.toLowerCase();

export function recordColumn(names: string[]): number {
  return names.findLastIndex((name) => name.trim().toLowerCase() === RECORD_KEY);
}

export function isOwnHeader(names: string[]): boolean {
  return recordColumn(names) >= 0;
}

function parseCell(cell: string): unknown {
  try {
    return JSON.parse(cell);
  } catch (cause) {
    const message = `The cell "${RECORD_COLUMN}" was cut short or changed. Import the file as it was exported.`;
    throw new CausewayError('invalidFile', message, { cause });
  }
}

export function fromOwnCell(text: string | undefined): Portable {
  const cell = text?.trim();
  if (!cell) throw new CausewayError('invalidFile', `The cell "${RECORD_COLUMN}" is empty, and it holds the record.`);
  return fromOwnJson(parseCell(cell));
}
