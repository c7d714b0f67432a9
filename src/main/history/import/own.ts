import { CausewayError } from '../../../shared/errors.ts';
import { fromOwnCell, fromOwnJson, type Portable, recordColumn } from '../portable/index.ts';
import { type Line, MAX_LINE_BYTES } from './lines.ts';
import { isFiller, type Reader, type Reading } from './reading.ts';

const NOT_JSON = 'It is not a whole JSON object.';

export function checked(line: number, read: () => Portable): Reading {
  try {
    return { line, portable: read() };
  } catch (error) {
    if (!(error instanceof CausewayError)) throw error;
    return { line, reason: error.message };
  }
}

export function ownRows(names: string[]): (line: number, cells: string[]) => Reading {
  const column = recordColumn(names);
  return (line, cells) => checked(line, () => fromOwnCell(cells[column]));
}

/** The parser's own message is not passed on: it quotes the text. */
function readJson({ line, text }: Line): Reading[] {
  let value: unknown;
  try {
    value = JSON.parse(`[${text.trim().replace(/^\[|,$|\]$/g, '')}]`);
  } catch {
    return [{ line, reason: NOT_JSON }];
  }
  return (value as unknown[]).map((one) => checked(line, () => fromOwnJson(one)));
}

/** JSON Lines, also once a tool has indented the objects or put them in an array. */
export function jsonReader(): Reader {
  let open: (Line & { closing: string }) | null = null;
  const end = (): Reading[] => (open ? [{ line: open.line, reason: NOT_JSON }] : []);
  return {
    format: 'json',
    *read({ line, text }) {
      const indent = /^(\s*)\[?\{\s*$/.exec(text)?.[1];
      if (open && indent !== undefined && `${indent}}` === open.closing) yield* end();
      else if (open) {
        open.text += text;
        if (!text.startsWith(open.closing) && open.text.length <= MAX_LINE_BYTES) return;
        yield* readJson(open);
        open = null;
        return;
      }
      if (indent !== undefined) open = { line, text, closing: `${indent}}` };
      else if (!isFiller(text)) yield* readJson({ line, text });
    },
    end,
  };
}
