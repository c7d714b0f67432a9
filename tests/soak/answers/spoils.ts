import type { chances } from '../../support/random.ts';
import { type Field, fieldsOf, typeOf, withField } from './fields.ts';
import type { Delivery } from './rogue.ts';

type Chance = ReturnType<typeof chances>;

export interface Spoil {
  /** For the message of a failure. */
  detail?: string;
  edit?: (text: string) => string;
  delivery?: Delivery;
  /** How many answers in a row it spoils. Default: all. */
  times?: number;
  /** It passes one of the stated limits, so HTTP has to refuse it. */
  isPastLimit?: boolean;
  /** Nothing tells it from a true answer, so the amounts that follow from it are not judged. */
  isPlausible?: boolean;
}

const HOSTILE_TEXT = '<img src=x onerror=alert(1)>\u001b[2J\u009b1m\u202e\u200b\r\n\ud800';

const OTHER_TYPES = {
  null: 'null',
  boolean: 'true',
  number: '-1.5',
  string: '"text"',
  list: '[[]]',
  object: '{"toString":0}',
};
const ABSURD: Record<string, string[]> = {
  number: ['-1', '0', '0.5', '1e308', '9007199254740993', '255'],
  string: ['', '0', '-1', '0x', '0x0', '9'.repeat(400), `0x${'f'.repeat(64)}`, '__proto__', HOSTILE_TEXT].map((text) =>
    JSON.stringify(text),
  ),
  list: ['[]'],
  object: ['{}'],
};

/** Fields are drawn by name, so that a long list does not crowd out the rest. */
function replacing(text: string, chance: Chance, choices: (field: Field) => (string | undefined)[]): Spoil | null {
  const fields = fieldsOf(text).filter((field) => field.name !== 'jsonrpc' && choices(field).length > 0);
  if (fields.length === 0) return null;
  const field = chance.oneOf(chance.oneOf([...Map.groupBy(fields, ({ name }) => name).values()]));
  const json = chance.oneOf(choices(field));
  const detail = `${field.path.join('.')} = ${json?.slice(0, 20) ?? 'left out'}`;
  return { detail, edit: (answer) => withField(answer, field.path, json) };
}

const DEEP = `${'{"a":['.repeat(10_000)}${']}'.repeat(10_000)}`;
const WIDE = `[${'{},'.repeat(200_000)}{}]`;
const outsideStrings = (text: string, json: string) => (field: Field) =>
  field.path.length <= (text.includes('":"{\\"') ? 1 : Infinity) ? [json] : [];
const also = (spoil: Spoil | null, more: Spoil) => spoil && { ...spoil, ...more };

/** The ways to spoil an answer, given its true text. Null where one does not apply. */
export const SPOILS = {
  'cut short': (_, chance) => {
    const kept = chance.between(0, 99) / 100;
    return { detail: `${kept}`, edit: (text) => text.slice(0, text.length * kept) };
  },
  dropped: () => ({ delivery: 'dropped' }),
  mistyped: (text, chance) =>
    replacing(text, chance, ({ value }) =>
      Object.entries(OTHER_TYPES).flatMap(([type, json]) => (type === typeOf(value) ? [] : [json])),
    ),
  missing: (text, chance) =>
    replacing(text, chance, ({ path }) => (/^\d*$/.test(path.at(-1) ?? '') ? [] : [undefined])),
  absurd: (text, chance) =>
    also(
      replacing(text, chance, ({ value }) => ABSURD[typeOf(value)] ?? []),
      { isPlausible: true },
    ),
  deep: (text, chance) => also(replacing(text, chance, outsideStrings(text, DEEP)), { isPastLimit: true, times: 6 }),
  wide: (text, chance) => also(replacing(text, chance, outsideStrings(text, WIDE)), { isPastLimit: true, times: 6 }),
  endless: () => ({ delivery: 'endless', isPastLimit: true, times: 2 }),
  expanding: () => ({ delivery: 'expanding', isPastLimit: true, times: 2 }),
  dripping: () => ({ delivery: 'dripping', times: 6 }),
  redirected: () => ({ delivery: 'redirected' }),
} satisfies Record<string, (text: string, chance: Chance) => Spoil | null>;

export type SpoilName = keyof typeof SPOILS;
