/** Where a cell can begin: a spreadsheet that is set to semicolons or tabs also splits inside our quotes. */
const FORMULA_START = /(^|[;\t\r\n])(?=[\s"\p{Cf}\p{Cc}]*[=+\-@＝＋－＠])/gu;

const QUOTE = 0x22;

/** An apostrophe keeps a spreadsheet from running text as a formula. No number that we write is negative. */
function csvCell(value: string | null | undefined): string {
  if (!value) return '';
  if (/^\w[\w .:-]*$/.test(value)) return value;
  const text = value.replace(FORMULA_START, "$1'");
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** What is not known is an empty cell. */
export function csvLine(cells: readonly (string | null | undefined)[]): string {
  return `${cells.map(csvCell).join(',')}\n`;
}

/** A record has hundreds of quotes, and a replacement in the string takes several times as long. */
function withDoubledQuotes(ascii: string): string {
  const bytes = Buffer.allocUnsafe(2 * ascii.length);
  let length = 0;
  for (let from = ascii.length, end = from + bytes.write(ascii, from, 'latin1'); from < end; from++) {
    const byte = bytes[from] as number;
    bytes[length++] = byte;
    if (byte === QUOTE) bytes[length++] = QUOTE;
  }
  return bytes.toString('latin1', 0, length);
}

/** `json` is a `portableJson`, which is ASCII and has no place where a formula can start. */
export function csvLineWithJson(cells: readonly (string | null | undefined)[], json: string): string {
  return `${cells.map(csvCell).join(',')},"${withDoubledQuotes(json)}"\n`;
}

/** `2026-12-25 10:00:00`, in UTC. */
export function utcTime(time: number): string {
  return new Date(time).toISOString().slice(0, 19).replace('T', ' ');
}
