import type { RestoreResult } from '../../../shared/api/backup.ts';
import { CausewayError } from '../../../shared/errors.ts';
import { plainText } from '../../../shared/format.ts';
import { checkShape } from '../../../shared/shape.ts';
import { type Line, Lines } from '../import/lines.ts';
import { checked } from '../import/own.ts';
import type { Reading } from '../import/reading.ts';
import { storeAndCount } from '../import/store-rows.ts';
import type { HistoryParts } from '../parts.ts';
import { fromOwnJson } from '../portable/index.ts';
import { Intake } from '../portable/intake.ts';
import { BACKUP_FORMAT, type Entry, entry, LIST_LINE, opening, TRANSFER_LINE } from './format.ts';
import { listNamed } from './lists.ts';
import { restoreAppPreferences, restoreNetworkSettings } from './settings.ts';

const MOST_NAMED = 1000;

const notABackup = () =>
  new CausewayError('invalidFile', 'The file is not a Causeway backup. An export is read with Import.');

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Merges a backup, chunk by chunk, into the network in use. */
export class Restoring {
  readonly #parts: HistoryParts;
  readonly #lines = new Lines();
  readonly #intake: Intake<Reading>;
  readonly #result: RestoreResult = { added: 0, known: 0, items: 0, skipped: [], skippedCount: 0, otherNetworks: [] };
  #place: 'before' | 'own' | 'elsewhere' | 'unknown' | 'end' = 'before';

  constructor(parts: HistoryParts) {
    this.#parts = parts;
    this.#intake = new Intake(parts, (reading) => storeAndCount(parts, reading, this.#result));
  }

  write(chunk: Buffer): Promise<void> {
    return this.#intake.take(this.#read(chunk, false), chunk.length);
  }

  async end(): Promise<RestoreResult> {
    await this.#intake.take(this.#read(Buffer.alloc(0), true), 0);
    await this.#intake.flush();
    if (this.#place === 'before') throw notABackup();
    if (this.#place === 'end') return this.#result;
    const message = `The backup is cut short. What it holds was restored: ${this.#result.added} new records.`;
    throw new CausewayError('invalidFile', message);
  }

  *#read(chunk: Buffer, isLast: boolean): Generator<Reading> {
    for (const line of this.#lines.read(chunk, isLast)) {
      if (this.#parts.closing.aborted) throw new CausewayError('engineGone', 'Causeway is closing.');
      const reading = line.text.trim() === '' ? undefined : this.#take(line);
      if (reading) yield reading;
    }
  }

  #open(text: string): undefined {
    const first = checkShape(opening, parsed(text)).data;
    if (!first && text.includes('"causewayBackup"'))
      throw new CausewayError(
        'invalidFile',
        "The backup's first line was changed or damaged. Restore the file as it was written.",
      );
    if (!first) throw notABackup();
    if (first.causewayBackup > BACKUP_FORMAT)
      throw new CausewayError('invalidFile', 'The backup is from a newer Causeway. Update Causeway to restore it.');
    this.#result.items += restoreAppPreferences(this.#parts, first.preferences);
    this.#place = 'elsewhere';
  }

  #take({ line, text }: Line): Reading | undefined {
    if (this.#place === 'before') return this.#open(text);
    const read = checkShape(entry, parsed(text)).data;
    if (!read) {
      // It may have named another network, whose records must not be taken for this one's.
      const isItem = text.startsWith(TRANSFER_LINE) || text.startsWith(LIST_LINE);
      if (!isItem || text.includes('{"network":')) this.#place = 'unknown';
      return { line, reason: 'The line is damaged.' };
    }
    if ('end' in read) this.#place = 'end';
    else if ('network' in read) this.#enter(read);
    else if (this.#place === 'unknown') return { line, reason: 'A damaged line above hides which network it is of.' };
    else if (this.#place === 'own')
      return 'list' in read ? this.#addList(line, read) : checked(line, () => fromOwnJson(read.transfer));
    return undefined;
  }

  #enter(section: Extract<Entry, { network: string }>): void {
    this.#place = section.network === this.#parts.networkKey ? 'own' : 'elsewhere';
    if (this.#place === 'own') this.#result.items += restoreNetworkSettings(this.#parts, section);
    else if (this.#result.otherNetworks.length < MOST_NAMED)
      this.#result.otherNetworks.push(plainText(section.network));
  }

  #addList(line: number, { list, items }: Extract<Entry, { list: string }>): Reading | undefined {
    const { userData, changes, chains } = this.#parts;
    const merged = listNamed(list)?.merge(userData, list, items);
    if (merged?.added) {
      this.#result.items += merged.added;
      changes.announce('contacts');
      changes.announce('pools');
      for (const { id } of chains.all) if (list.endsWith(`/${id}`)) changes.emit({ type: 'tokens', chain: id });
    }
    return merged?.invalid === 0 ? undefined : { line, reason: `Not all of "${plainText(list, 60)}" could be read.` };
  }
}
