// Reads table rows straight from a database's pages, as https://sqlite.org/fileformat.html lays them out. SQLite reaches
// a row only through the header and the pages above it, so damage there hides rows that are still whole.
import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';

/** SQLite's default, which Causeway never changes. The header that names it may be gone. */
const PAGE = 4096;
const TABLE_LEAF = 13;
const [MOST_LOCAL, LEAST_LOCAL] = [PAGE - 35, Math.floor(((PAGE - 12) * 32) / 255) - 23];
const [LOG_HEADER, FRAME_HEADER] = [32, 24];
const LONGEST_ROW = 4 * 1024 * 1024;
const NUMBER_BYTES = [0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0];

export interface LooseRow {
  rowid: number;
  /** Its columns that hold text. */
  texts: string[];
}

type PageReader = (number: number) => Buffer;

function varintsFrom(bytes: Buffer, start: number) {
  const cursor = {
    at: start,
    next(): number {
      for (let value = 0; ; ) {
        const byte = bytes.readUInt8(cursor.at++);
        value = value * 128 + (byte & 127);
        if (byte < 128) return value;
      }
    },
  };
  return cursor;
}

function textsIn(payload: Buffer): string[] {
  const types = varintsFrom(payload, 0);
  const headerEnd = types.next();
  const texts: string[] = [];
  for (let at = headerEnd; types.at < headerEnd && at < payload.length; ) {
    const type = types.next();
    const end = at + (NUMBER_BYTES[type] ?? Math.floor((type - 12) / 2));
    if (type > 12 && type % 2 === 1) texts.push(payload.toString('utf8', at, end));
    at = end;
  }
  return texts;
}

/** Throws for a cell that makes no sense. */
function rowAt(page: Buffer, offset: number, readPage: PageReader): LooseRow {
  const head = varintsFrom(page, offset);
  const [size, rowid] = [head.next(), head.next()];
  if (size > LONGEST_ROW) throw new RangeError('No row is this long.');
  const fitting = LEAST_LOCAL + ((size - LEAST_LOCAL) % (PAGE - 4));
  const local = size <= MOST_LOCAL ? size : fitting <= MOST_LOCAL ? fitting : LEAST_LOCAL;
  const parts = [page.subarray(head.at, head.at + local)];
  let link = page.subarray(head.at + local);
  for (let left = size - local; left > 0; left -= PAGE - 4) {
    link = readPage(link.readUInt32BE(0));
    parts.push(link.subarray(4));
  }
  return { rowid, texts: textsIn(Buffer.concat(parts, size)) };
}

function rowsIn(page: Buffer, readPage: PageReader): LooseRow[] {
  if (page[0] !== TABLE_LEAF) return [];
  const cells = Math.min(page.readUInt16BE(3), (PAGE - 8) / 2);
  return Array.from({ length: cells }, (_, cell) => cell).flatMap((cell) => {
    try {
      return [rowAt(page, page.readUInt16BE(8 + 2 * cell), readPage)];
    } catch {
      return [];
    }
  });
}

/** What is past its end, or on a bad sector, reads as zeros. */
function openBytes(file: string) {
  const descriptor = existsSync(file) ? openSync(file, 'r') : null;
  return {
    size: descriptor === null ? 0 : fstatSync(descriptor).size,
    read(position: number, length: number): Buffer {
      const bytes = Buffer.alloc(length);
      try {
        if (descriptor !== null && position >= 0) readSync(descriptor, bytes, 0, length, position);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EIO') throw error;
      }
      return bytes;
    },
    close: () => descriptor !== null && closeSync(descriptor),
  };
}

/**
 * The rows of each page, of whichever table: first those of the write-ahead log, newest first. Among them can be
 * earlier versions of a row, and rows that were removed.
 */
export function* looseRows(file: string): Generator<LooseRow[]> {
  const [main, log] = [openBytes(file), openBytes(`${file}-wal`)];
  try {
    const frames: number[] = [];
    const logged = new Map<number, number>();
    const salt = log.read(16, 8);
    for (let at = LOG_HEADER; at + FRAME_HEADER + PAGE <= log.size; at += FRAME_HEADER + PAGE) {
      const header = log.read(at, FRAME_HEADER);
      // Any other is left from before the log was last emptied.
      if (!header.subarray(8, 16).equals(salt)) continue;
      frames.push(at + FRAME_HEADER);
      logged.set(header.readUInt32BE(0), at + FRAME_HEADER);
    }
    const stored: PageReader = (number) => main.read((number - 1) * PAGE, PAGE);
    const newest: PageReader = (number) => {
      const at = logged.get(number);
      return at === undefined ? stored(number) : log.read(at, PAGE);
    };
    for (const at of frames.reverse()) yield rowsIn(log.read(at, PAGE), newest);
    for (let number = 2; (number - 1) * PAGE < main.size; number++) yield rowsIn(stored(number), stored);
  } finally {
    main.close();
    log.close();
  }
}
