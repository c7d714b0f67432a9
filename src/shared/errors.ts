import { z } from 'zod';

/** The form's checks, in their order. */
export const FORM_PROBLEMS = [
  'stopSystem',
  'selectToken',
  'selectChainId',
  'inputNotValid',
  'ambiguousAmount',
  'noZero',
  'ExceedMinLimit',
  'ExceedMaxLimit',
  'outputValueNotCalculated',
  'Insufficient',
  'invalidRecipient',
  'invalidRefundAddress',
] as const;

/** Scripts branch on these: add freely, never rename. docs/command-line.md says what each means. */
export const ERROR_CODES = [
  ...FORM_PROBLEMS,
  // What was asked for
  'usage',
  'invalidInput',
  'invalidAddress',
  'invalidHash',
  'invalidProfile',
  'invalidFile',
  'unknownChain',
  'unsupportedChain',
  'unknownToken',
  'ambiguousToken',
  'noRoute',
  'invalidPool',
  'poolExists',
  'poolShort',
  'notFound',
  'notAllowed',
  // Review and signing
  'reviewRefused',
  'reviewNotAccepted',
  'reviewExpired',
  'quoteChanged',
  'feeRose',
  'declined',
  'simulationFailed',
  'insufficientGas',
  'approvalFailed',
  'noWallet',
  'walletRejected',
  'walletUnavailable',
  'walletSilent',
  'notBroadcast',
  'notArrived',
  'noProjectId',
  // Other people's servers
  'offline',
  'unreachable',
  'badAnswer',
  'nodeRefused',
  'chainUnreachable',
  'wrongChain',
  'noOperator',
  'operatorDown',
  'providerDown',
  'providerKey',
  'rateLimited',
  // This computer
  'portBusy',
  'profileInUse',
  'engineGone',
  'unauthorized',
  'practiceFailed',
  'practiceInUse',
  'storage',
  'databaseTooNew',
  'internal',
] as const;

export type ErrorCode = (typeof ERROR_CODES)[number];

/** An error as it crosses a process boundary. */
export const errorData = z.object({
  code: z.enum(ERROR_CODES),
  message: z.string(),
  details: z.record(z.string(), z.json()).optional(),
});
export type ErrorData = z.infer<typeof errorData>;

/** `message` is a sentence for people, `code` is for programs, `details` and `cause` are for the log. */
export class CausewayError extends Error {
  readonly code: ErrorCode;
  readonly details: ErrorData['details'];

  constructor(code: ErrorCode, message: string, options: { details?: ErrorData['details']; cause?: unknown } = {}) {
    super(message, { cause: options.cause });
    this.name = 'CausewayError';
    this.code = code;
    this.details = options.details;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is CausewayError {
  return error instanceof CausewayError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toErrorData(error: unknown): ErrorData {
  if (!(error instanceof CausewayError)) {
    return { code: 'internal', message: `Something unexpected went wrong: ${messageOf(error)}` };
  }
  return { code: error.code, message: error.message, ...(error.details && { details: error.details }) };
}

export function fromErrorData({ code, message, details }: ErrorData): CausewayError {
  return new CausewayError(code, message, { details });
}

/** The first thing wrong with a value, as `chains[0].rpc: …`. */
export function describeIssue(error: z.ZodError): string {
  const issue = error.issues[0];
  if (!issue) return 'it is not valid';
  const path = z.core.toDotPath(issue.path);
  return path ? `${path}: ${issue.message}` : issue.message;
}
