type Json = Record<string, unknown>;
export type Path = string[];

const raw = JSON as unknown as { rawJSON(text: string): object; isRawJSON(value: unknown): boolean };
const isNested = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !raw.isRawJSON(value);
/** The exchange's answers come as JSON inside a string. */
const isEmbedded = (value: unknown): value is string => typeof value === 'string' && /^\{".*\}$/.test(value);

/** Numbers keep their digits. Other text is taken for one string. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text, (_, value: unknown, context?: { source: string }) =>
      typeof value === 'number' ? raw.rawJSON(context?.source ?? '') : value,
    );
  } catch {
    return text;
  }
}

export function typeOf(value: unknown): string {
  return raw.isRawJSON(value) ? 'number' : value === null ? 'null' : Array.isArray(value) ? 'list' : typeof value;
}

export interface Field {
  path: Path;
  /** The path, the same for all rows of a list. */
  name: string;
  value: unknown;
}

/** Every value in an answer, the whole included. */
export function fieldsOf(text: string): Field[] {
  const within = (value: unknown, path: Path): Field[] => {
    const inner = isEmbedded(value) ? parse(value) : value;
    const name = path.map((step) => (/^\d+$|\w{30}/.test(step) ? '*' : step)).join('.');
    const members = isNested(inner) ? Object.entries(inner) : [];
    return [{ path, name, value }, ...members.flatMap(([key, member]) => within(member, [...path, key]))];
  };
  return within(parse(text), []);
}

/** `json` goes in as it is written, however deep. Undefined leaves the field out. */
export function withField(text: string, path: Path, json: string | undefined): string {
  const written = (value: unknown, [step, ...rest]: Path): string | undefined => {
    if (step === undefined) return json;
    if (isEmbedded(value)) return JSON.stringify(written(parse(value), [step, ...rest]));
    if (!isNested(value)) return JSON.stringify(value);
    const members = Object.entries(value).flatMap(([key, member]) => {
      const part = key === step ? written(member, rest) : JSON.stringify(member);
      return part === undefined ? [] : [Array.isArray(value) ? part : `${JSON.stringify(key)}:${part}`];
    });
    return Array.isArray(value) ? `[${members.join()}]` : `{${members.join()}}`;
  };
  return written(parse(text), path) ?? '';
}
