import { CausewayError, describeIssue } from '../errors.ts';
import { checkShape } from '../shape.ts';
import { type CheckedInput, type Method, methods } from './contract.ts';

export function isMethod(name: string): name is Method {
  return Object.hasOwn(methods, name);
}

export function checkInput<M extends Method>(method: M, input: unknown): CheckedInput<M> {
  const checked = checkShape(methods[method].input, input);
  if (checked.success) return checked.data as CheckedInput<M>;
  throw new CausewayError('invalidInput', `The request ${method} is not valid: ${describeIssue(checked.error)}.`);
}
