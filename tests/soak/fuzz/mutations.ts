// Random bytes rarely get past a parser's first check, so inputs are valid samples with one to three edits.
import * as fc from 'fast-check';

/** Work that grows with the square of a text this long takes many seconds. */
export const LONG = 100_000;

export type Edit<Value> = (value: Value) => Value;

const place = fc.nat();

function weighted<Value>(...choices: [weight: number, arbitrary: fc.Arbitrary<Value>][]) {
  return fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));
}

/** Mostly one, since each further edit makes it likelier that the first check refuses. */
export function some<Value>(edit: fc.Arbitrary<Edit<Value>>): fc.Arbitrary<Edit<Value>> {
  const edits = weighted<Edit<Value>[]>([2, fc.tuple(edit)], [1, fc.array(edit, { minLength: 2, maxLength: 3 })]);
  return edits.map((all) => (value) => all.reduce((edited, one) => one(edited), value));
}

/** Never the sample itself, so that what is accepted was changed. */
export function mutated<Value>(samples: Value[], edit: fc.Arbitrary<Edit<Value>>): fc.Arbitrary<Value> {
  const spelt = new Set(samples.map((sample) => fc.stringify(sample)));
  return fc
    .tuple(fc.constantFrom(...samples), some(edit))
    .map(([sample, change]) => change(sample))
    .filter((value) => !spelt.has(fc.stringify(value)));
}

/** Replaces up to `length` characters somewhere. */
function replacing<Given>(
  length: fc.Arbitrary<number>,
  given: fc.Arbitrary<Given>,
  by: (part: string, given: Given) => string,
) {
  return fc.tuple(place, length, given).map(
    ([where, count, value]): Edit<string> =>
      (text) => {
        const at = where % (text.length + 1);
        return text.slice(0, at) + by(text.slice(at, at + count), value) + text.slice(at + count);
      },
  );
}

const [one, few] = [fc.constant(1), fc.integer({ min: 1, max: 12 })];

/** Truncating, cutting, repeating, splicing and flipping. */
const rearranging = weighted(
  [
    4,
    place.map(
      (at): Edit<string> =>
        (text) =>
          text.slice(0, at % (text.length + 1)),
    ),
  ],
  [8, replacing(few, one, () => '')],
  [8, replacing(few, fc.integer({ min: 2, max: 5 }), (part, times) => part.repeat(times))],
  [1, replacing(fc.constantFrom(1, 1, 2, 8), one, (part) => part && part.padEnd(LONG, part))],
  [
    6,
    fc.tuple(place, place, few).map(
      ([from, to, length]): Edit<string> =>
        (text) => {
          const [start, at] = [from % (text.length || 1), to % (text.length || 1)];
          return text.slice(0, at) + text.slice(start, start + length) + text.slice(at + length);
        },
    ),
  ],
  [16, replacing(one, fc.nat(7), (part, bit) => String.fromCharCode(part.charCodeAt(0) ^ (1 << bit)))],
);

// biome-ignore format: a table
const ODD_TEXT = [
  '\0', '\n', '\r', '\t', ' ', '\u00a0', '\u200b', '\u200f', '\u202e', '\ufeff', '\u001b[2J', '\ud800', '\u0301', '💸',
  'а', '\u212a', 'ſ', 'İ', 'ﷺ', '٣', '５', '𝟗', '²', '"', "'", ',', '.', ';', ':', '/', '\\', '#', '?', '&', '=', '%', '%00',
  '@', '<b>', '[', ']', '{', '}', '-', '0', '1', '9', '0x', 'e99', '..', '__proto__', 'constructor', '9'.repeat(78),
];
const oddText = fc.constantFrom(...ODD_TEXT);

export const textEdit = weighted(
  [5, rearranging],
  [4, replacing(fc.nat(1), oddText, (_part, odd) => odd)],
  [
    1,
    replacing(fc.constantFrom(1, 8, LONG), fc.boolean(), (part, isUp) =>
      isUp ? part.toUpperCase() : part.toLowerCase(),
    ),
  ],
);

/** Lengths and tags as CBOR, protobuf, BCS, SCALE, XDR and RLP write them, at their largest. */
const ODD_BYTES = [
  '00',
  '01',
  '7f',
  '80',
  'ff',
  'ffffffff',
  '7fffffff',
  'ffffffff0f',
  '9bffffffffffffffff',
  '9f',
  'bf',
  'f9ffff',
];
const latin1 = (hex: string) => Buffer.from(hex, 'hex').toString('latin1');

const rawEdit = weighted(
  [3, rearranging],
  [
    1,
    fc
      .constantFrom(...ODD_BYTES.map(latin1))
      .chain((odd) => replacing(fc.constantFrom(0, 1, odd.length), one, () => odd)),
  ],
);

export const bytesEdit = rawEdit.map(
  (edit): Edit<Buffer> =>
    (bytes) =>
      Buffer.from(edit(bytes.toString('latin1')), 'latin1'),
);

const BITS = [8n, 16n, 31n, 32n, 53n, 64n, 128n, 160n, 255n];
const oddWord = fc.oneof(
  fc.constantFrom(0n, 1n, 2n ** 256n - 1n, 2n ** 256n - 32n, ...BITS.flatMap((bits) => [2n ** bits - 1n, 2n ** bits])),
  // Offsets to any word, and to the middle of one.
  fc.bigInt(0n, 40n).map((words) => words * 32n),
  fc.bigInt(0n, 1200n),
);

/** For hex of 32-byte words, which may follow a selector. */
export const abiEdit = weighted(
  [
    3,
    fc.tuple(place, fc.oneof({ weight: 3, arbitrary: oddWord }, { weight: 1, arbitrary: place })).map(
      ([where, given]): Edit<string> =>
        (hex) => {
          const count = Math.floor((hex.length - 2) / 64);
          if (count < 1) return hex;
          const start = (index: number) => hex.length - 64 * (1 + (index % count));
          const word =
            typeof given === 'bigint'
              ? given.toString(16).padStart(64, '0')
              : hex.slice(start(given), start(given) + 64);
          return hex.slice(0, start(where)) + word + hex.slice(start(where) + 64);
        },
    ),
  ],
  [
    2,
    bytesEdit.map(
      (edit): Edit<string> =>
        (hex) =>
          `0x${edit(Buffer.from(hex.slice(2), 'hex')).toString('hex')}`,
    ),
  ],
);

// biome-ignore format: a table
const ODD_JSON = [
  'null', 'true', '0', '-1', '-0', '0.5', '36', '255', '9007199254740991', '-9007199254740991', '1e21', '1e999', '""', '"0"', '"-1"',
  '"__proto__"', '"constructor"', `"${'9'.repeat(78)}"`, `"${'x'.repeat(LONG)}"`, '[]', '[null]', '{}',
  '{"__proto__":{"polluted":true}}', '{"toString":null,"length":4294967295}',
  `${'['.repeat(LONG / 5)}${']'.repeat(LONG / 5)}`, `${'{"a":'.repeat(LONG / 5)}0${'}'.repeat(LONG / 5)}`,
];
const JSON_TOKEN = /"(?:[^"\\]+|\\.)*"|[\w.+-]+|[[\]{}]/g;

/** Where each key and each value is, at any depth. */
function spansOf(json: string): { start: number; end: number; isKey: boolean }[] {
  const opened: number[] = [];
  return [...json.matchAll(JSON_TOKEN)].flatMap(({ 0: token, index }) => {
    const end = index + token.length;
    if (token === '[' || token === '{') {
      opened.push(index);
      return [];
    }
    return { start: token === ']' || token === '}' ? (opened.pop() ?? 0) : index, end, isKey: json[end] === ':' };
  });
}

function replacingJson(isKey: boolean, by: fc.Arbitrary<(old: string, other: string) => string>) {
  return fc.tuple(place, place, by).map(
    ([where, elsewhere, replace]): Edit<string> =>
      (json) => {
        const spans = spansOf(json).filter((span) => span.isKey === isKey);
        const [span, other] = [where, elsewhere].map((index) => spans[index % spans.length]);
        if (!span || !other) return json;
        const text = replace(json.slice(span.start, span.end), json.slice(other.start, other.end));
        return json.slice(0, span.start) + text + json.slice(span.end);
      },
  );
}

const withinString = textEdit.map((edit) => (old: string) => JSON.stringify(edit(old.replace(/^"|"$/g, ''))));
const always = (choices: string[]) => fc.constantFrom(...choices).map((text) => () => text);
const another = fc.constant((_old: string, other: string) => other);

/** For the text of JSON, which stays JSON: nesting this deep cannot be written from a value. */
export const jsonEdit = weighted(
  [4, replacingJson(false, always(ODD_JSON))],
  [3, replacingJson(false, withinString)],
  [2, replacingJson(false, another)],
  [1, replacingJson(true, fc.oneof(always(['"__proto__"', '"constructor"', '""']), withinString, another))],
);
