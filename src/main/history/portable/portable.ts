import { z } from 'zod';
import { CausewayError, describeIssue } from '../../../shared/errors.ts';
import { plainText } from '../../../shared/format.ts';
import { checkShape } from '../../../shared/shape.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';
import { standingOf } from '../../../shared/transfer/standing.ts';
import { recordSchema, timelineSchema } from './record-schema.ts';

/** A record with its timeline: what one row of our own files holds. */
export interface Portable {
  record: TransferRecord;
  events: { at: number; text: string }[];
}

/** Raise it when an older release would misread a record. */
const FORMAT = 1;

const envelope = z.object({ causeway: z.int().min(1).default(FORMAT) });
/** Compiled at the first record that is read, which an export never does. */
let portable: z.ZodType<Portable> | undefined;

/**
 * JSON in printable ASCII with no semicolon, so that no encoding or separator of a spreadsheet changes it, and no
 * terminal acts on it. The `imported` mark is left out: whichever database reads the file sets it.
 */
export function portableJson({ record: stored, events }: Portable): string {
  const record = stored.imported ? { ...stored, imported: undefined } : stored;
  const escaped = (mark: string) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const whole = { causeway: FORMAT, state: standingOf(record).state, record, events };
  return JSON.stringify(whole).replace(/[^ -:<-~]/g, escaped);
}

function invalid(error: z.ZodError): CausewayError {
  return new CausewayError('invalidFile', `Not a valid Causeway record: ${plainText(describeIssue(error))}.`);
}

export function fromOwnJson(value: unknown): Portable {
  const head = checkShape(envelope, value);
  if (!head.success) throw invalid(head.error);
  if (head.data.causeway > FORMAT) {
    const message = `The record is from a newer Causeway (format ${head.data.causeway}). Update Causeway to read it.`;
    throw new CausewayError('invalidFile', message);
  }
  portable ??= z.compile(z.object({ record: recordSchema, events: timelineSchema }));
  const whole = checkShape(portable, value);
  if (!whole.success) throw invalid(whole.error);
  return whole.data;
}
