import { type EngineMethod, methods } from '../../../src/shared/api/contract.ts';
import { CausewayError, describeIssue } from '../../../src/shared/errors.ts';
import { hasEnded, type State } from '../../../src/shared/transfer/transfer.ts';

type Json = Record<string, unknown>;

const AMOUNTS = new Set(
  `amount amountIn amountOut minAmountOut minAmount decimals minimum maximum holds share balance
  totalShares liquidity owed shares withdrawable earned claimed tvlUsd priceUsd`.split(/\s+/),
);
/** What tells the rows of a list apart. */
const IDENTITY = ['provider', 'variant', 'chain', 'address', 'spender', 'name', 'time'];
export const UNPRINTABLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/u;
const PROGRAMMERS_WORDS =
  /Cannot (read|convert)|is not (a function|iterable)|call stack|\[object |\bNaN\b|URI malformed/;

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

function identityOf(row: Json): string {
  // Each provider's list has its own name for a token.
  const keys = 'decimals' in row ? ['chain', 'address'] : IDENTITY;
  return keys
    .map((key) => row[key])
    .filter((one) => typeof one === 'string' || typeof one === 'number')
    .join();
}

function* leaves(value: unknown, path: string): Generator<[path: string, key: string, value: unknown]> {
  if (!isObject(value)) return;
  // A record is the same wherever it is shown.
  const here = 'stage' in value ? `record ${value.kind as string}` : path;
  for (const [key, member] of Object.entries(value)) {
    const step = Array.isArray(value) ? `[${isObject(member) ? identityOf(member) : ''}]` : `.${key}`;
    if (isObject(member)) yield* leaves(member, here + step);
    else yield [here + step, key, member];
  }
}

/** The amounts that something shows, and the ends that its records have come to. What is unknown is no fact. */
export function factsIn(subject: string, shown: unknown): string[] {
  const isFact = (path: string, key: string, value: unknown) =>
    subject === 'prices.list' ||
    key === 'price' ||
    AMOUNTS.has(key) ||
    (/^record \w+\.state$/.test(path) && hasEnded(value as State));
  return [...leaves(shown, subject)]
    .filter(([path, key, value]) => value !== null && isFact(path, key, value))
    .map(([path, , value]) => `${path} = ${String(value)}`);
}

/** What is wrong with anything that the engine shows, whatever the servers said. */
export function flawsIn(subject: string, shown: unknown): string[] {
  return [...leaves(shown, subject)].flatMap(([path, key, value]) => {
    if (typeof value !== 'string' || subject === 'export.next') return [];
    const isFlawed =
      UNPRINTABLE.test(value) ||
      PROGRAMMERS_WORDS.test(value) ||
      (key === 'code' && value === 'internal') ||
      (key === 'message' && value.length > 1500);
    return isFlawed ? [`${path} is ${JSON.stringify(value.slice(0, 200))}`] : [];
  });
}

export function flawsInAnswer(method: EngineMethod, answer: unknown): string[] {
  const { error } = methods[method].output.safeParse(answer);
  return [...(error ? [`${method} broke its contract: ${describeIssue(error)}`] : []), ...flawsIn(method, answer)];
}

export function flawsInFailure(subject: string, error: unknown): string[] {
  if (!(error instanceof CausewayError)) return [`${subject} threw ${(error as Error).stack?.slice(0, 500)}`];
  const { code, message } = error;
  const isSentence = /^\S+ .*[.?]"?$/.test(message);
  return [...(isSentence ? [] : [`${subject} said "${message}"`]), ...flawsIn(subject, { code, message })];
}
