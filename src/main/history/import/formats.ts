import { CausewayError } from '../../../shared/errors.ts';
import { looksSecret } from '../../../shared/secrets.ts';
import { isOwnHeader } from '../portable/index.ts';
import { RECORD_COLUMN } from '../portable/own-csv.ts';
import { CsvRows, cellsOf, type Row } from './csv-rows.ts';
import { explorerRows, isExplorerHeader } from './explorer.ts';
import { type Hashes, listReader } from './hashes.ts';
import type { Line } from './lines.ts';
import { jsonReader, ownRows } from './own.ts';
import { isFiller, isProse, type Reader, type Reading } from './reading.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const MOST_TITLE_LINES = 100;
/** With this many cells, a line is a table's row and no entry of a list. */
const TABLE_WIDTH = 5;
const TAX_COLUMNS = ['sent amount', 'sent quantity', 'fee currency'];
const EXPECTED =
  "Causeway reads its own CSV and JSON exports, an explorer's CSV with a Transaction Hash or Txhash column, and lists of hashes or explorer links.";

const nameOf = (cell: string) =>
  cell
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .trim()
    .toLowerCase();

/** A first cell that has text settles it, which spares joining a long row. */
const isEmptyRow = (cells: string[]) => !/^\w*[a-z\d]/i.test(cells[0] ?? '') && isFiller(cells.join());

function tableReader(
  format: Reader['format'],
  { names, delimiter }: { names: string[]; delimiter: string },
  readRow: (line: number, cells: string[]) => Reading,
): Reader {
  const rows = new CsvRows(delimiter);
  function* readings(found: Iterable<Row>): Generator<Reading> {
    for (const { line, cells } of found) {
      if (!cells) yield { line, reason: 'A quotation mark in the row is not closed, or is out of place.' };
      // Files that were joined repeat their header.
      else if (!isEmptyRow(cells) && !names.every((name, index) => name === nameOf(cells[index] ?? '')))
        yield readRow(line, cells);
    }
  }
  return { format, read: (line) => readings(rows.read(line)), end: () => readings(rows.end()) };
}

/** The line's cells, by the delimiter that gives the most. */
function split(text: string) {
  const ways = DELIMITERS.map((delimiter) => {
    const cells = cellsOf(text, delimiter);
    return { delimiter, names: Array.isArray(cells) ? cells.map(nameOf) : [] };
  });
  return ways.reduce((best, way) => (way.names.length > best.names.length ? way : best));
}

/** Tells the format from the first lines, and from then on hands each line to its reader. */
export class Formats {
  readonly #hashes: Hashes;
  readonly #above: Line[] = [];
  #reader: Reader | undefined;

  constructor(hashes: Hashes) {
    this.#hashes = hashes;
  }

  get format(): Reader['format'] | null {
    return this.#reader?.format ?? null;
  }

  *read(line: Line): Generator<Reading> {
    if (this.#reader) return yield* this.#reader.read(line);
    const { text } = line;
    if (isFiller(text)) return;
    if (/^(\[\s*)?\{|^\[\s*\]?$/.test(text.trim())) {
      this.#reader = jsonReader();
      return yield* this.#readFrom(this.#reader, line);
    }
    const header = split(text);
    if (isOwnHeader(header.names)) this.#reader = tableReader('csv', header, ownRows(header.names));
    else if (header.names.includes('source hash') && header.names.includes('from chain'))
      throw new CausewayError('invalidFile', `The column "${RECORD_COLUMN}" is missing, and it holds the records.`);
    else if (header.names.some((name) => TAX_COLUMNS.includes(name)))
      throw new CausewayError('invalidFile', `The file is for a tax tool, and names no chains. ${EXPECTED}`);
    else if (isExplorerHeader(header.names))
      this.#reader = tableReader('explorer', header, explorerRows(header.names, this.#hashes));
    else if (this.#startsList(line, header.names)) {
      this.#reader = listReader(this.#hashes);
      yield* this.#readFrom(this.#reader, line);
    } else if (this.#above.push(line) > MOST_TITLE_LINES) throw this.#unrecognised();
  }

  end(): Iterable<Reading> {
    if (!this.#reader && this.#above.length > 0) throw this.#unrecognised();
    return this.#reader?.end() ?? [];
  }

  /** Titles are passed over. Anything else above the first good line is a bad one. */
  *#readFrom(reader: Reader, first: Line): Generator<Reading> {
    const bad = this.#above.filter(({ text }) => !isProse(text) || looksSecret(text));
    for (const line of [...bad, first]) yield* reader.read(line);
  }

  #startsList({ line, text }: Line, cells: string[]): boolean {
    if (!this.#hashes.isIn(text)) return false;
    const others = cells.filter((cell) => cell !== '' && isProse(cell));
    if (cells.length < TABLE_WIDTH || others.length < 2) return true;
    const message = `Line ${line} is a table's row, but no header above it names a column of hashes. ${EXPECTED}`;
    throw new CausewayError('invalidFile', message);
  }

  #unrecognised(): CausewayError {
    const secret = this.#above.find(({ text }) => looksSecret(text));
    const cause = secret
      ? `Line ${secret.line} looks like a secret key or a seed phrase. Nothing was stored.`
      : 'The file starts with no header and no transaction hash that Causeway knows on this network.';
    return new CausewayError('invalidFile', `${cause} ${EXPECTED}`);
  }
}
