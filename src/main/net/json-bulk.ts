export const MAX_DEPTH = 100;
export const MAX_ITEMS = 100_000;
export const MAX_VALUES = 2_000_000;

const [QUOTE, COMMA, BACKSLASH] = [0x22, 0x2c, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end !== -1; end = text.indexOf('"', end + 1)) {
    let before = end - 1;
    while (text.charCodeAt(before) === BACKSLASH) before--;
    if ((end - before) % 2 === 1) return end;
  }
  return text.length;
}

/**
 * Why JSON is too bulky to parse, as a clause; null if it is not, or is other text. A size in bytes does not tell:
 * a few kilobytes of brackets overflow the stack of whatever walks them, and a few megabytes of `{},` fill the memory.
 */
export function excessIn(text: string): string | null {
  if (!/^\s*[[{]/.test(text)) return null;
  const outerItems: number[] = [];
  let items = 0;
  let values = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = endOfString(text, at);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) items = outerItems.pop() ?? 0;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (code !== COMMA) {
        if (outerItems.push(items) > MAX_DEPTH) return `is nested more than ${MAX_DEPTH} deep`;
        items = 0;
      }
      if (++items > MAX_ITEMS) return `has a list of more than ${MAX_ITEMS} items`;
      if (++values > MAX_VALUES) return `has more than ${MAX_VALUES} values`;
    }
  }
  return null;
}
