import { CsvError, parse } from 'csv-parse/sync';
import { type Line, MAX_LINE_BYTES } from './lines.ts';
import { isFiller } from './reading.ts';

const MOST_LINES_IN_A_ROW = 1000;

/** `cells` is null for a row whose quotes do not pair up. */
export interface Row {
  line: number;
  cells: string[] | null;
}

const LAST_CELL_QUOTED = /"([^"]*(?:""[^"]*)*)"$/y;

/** Nearly every row of our own files has no quotes before its last cell, and the parser takes ten times as long. */
function simpleCells(text: string, delimiter: string): string[] | null {
  const plain = (part: string) => part.split(delimiter).map((cell) => cell.trim());
  const quote = text.indexOf('"');
  if (quote < 0) return plain(text);
  LAST_CELL_QUOTED.lastIndex = quote;
  const last = text[quote - 1] === delimiter ? LAST_CELL_QUOTED.exec(text)?.[1] : undefined;
  return last === undefined ? null : [...plain(text.slice(0, quote - 1)), last.replace(/""/g, '"')];
}

export function cellsOf(text: string, delimiter: string, isLenient = false): string[] | 'open' | null {
  const cells = simpleCells(text, delimiter);
  if (cells) return cells;
  try {
    const rows = parse(text, { delimiter, record_delimiter: '\n', trim: true, relax_quotes: isLenient });
    return (rows.length === 1 && rows[0]) || null;
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_QUOTE_NOT_CLOSED') return 'open';
    // A quote inside a cell that does not start with one, such as an inch mark, is only a character.
    return error.code === 'INVALID_OPENING_QUOTE' && !isLenient ? cellsOf(text, delimiter, true) : null;
  }
}

/** Parses a row at a time, so that a quote that never closes costs its own row and not the rest of the file. */
export class CsvRows {
  readonly #delimiter: string;
  /** The lines since a quoted cell opened. */
  #held: Line[] = [];
  #heldLength = 0;

  constructor(delimiter: string) {
    this.#delimiter = delimiter;
  }

  *read(next: Line): Generator<Row> {
    const queue = [next];
    for (let line = queue.pop(); line; line = queue.pop()) {
      const row = this.#take(line);
      if (!row) continue;
      yield row;
      const swallowed = this.#release();
      if (!row.cells) queue.push(...swallowed.reverse());
    }
  }

  *end(): Generator<Row> {
    for (let [first] = this.#held; first; [first] = this.#held) {
      yield { line: first.line, cells: null };
      for (const line of this.#release()) yield* this.read(line);
    }
  }

  #take(line: Line): Row | null {
    const [first = line] = this.#held;
    if (first === line && isFiller(line.text)) return null;
    this.#held.push(line);
    this.#heldLength += line.text.length;
    // Only an odd number of quotes can close the cell.
    const mayEnd = first === line || line.text.split('"').length % 2 === 0;
    const cells = mayEnd ? cellsOf(this.#held.map(({ text }) => text).join('\n'), this.#delimiter) : 'open';
    if (cells !== 'open') return { line: first.line, cells };
    const isEndless = this.#held.length > MOST_LINES_IN_A_ROW || this.#heldLength > MAX_LINE_BYTES;
    return isEndless ? { line: first.line, cells: null } : null;
  }

  /** Answers the held lines after the first. */
  #release(): Line[] {
    this.#heldLength = 0;
    return this.#held.splice(0).slice(1);
  }
}
