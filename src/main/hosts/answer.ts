import type { Api, Input, Method } from '../../shared/api/contract.ts';
import type { Answer } from '../../shared/api/wire.ts';
import { CausewayError, toErrorData } from '../../shared/errors.ts';
import { plainText } from '../../shared/format.ts';

export function refusal(error: unknown): Answer {
  return { ok: false, error: toErrorData(error) };
}

/** A call from another process. It never throws, and leaves checking the input to the API. */
export async function answer(api: Api, method: unknown, input: unknown): Promise<Answer> {
  // Not at the start: the page's files are served without the contract's schemas.
  const { isMethod } = await import('../../shared/api/door.ts');
  if (typeof method !== 'string' || !isMethod(method)) {
    return refusal(new CausewayError('invalidInput', `There is no request named ${plainText(String(method), 60)}.`));
  }
  try {
    return { ok: true, value: await api.call(method, input as Input<Method>) };
  } catch (error) {
    return refusal(error);
  }
}
