import type { Fault } from '../endpoints/endpoint.ts';
import { type HttpAnswer, retryAfterMs } from '../http.ts';
import { member } from './call.ts';
import { type Complaint, complaintOf, namedDelayMs } from './complaints.ts';
import { excerpt, type NodeError } from './errors.ts';

export interface Question {
  method: string;
  /** JSON. */
  params: string;
}

export interface Refused {
  error: NodeError;
  complaint: Complaint;
}

/** Undefined when the answer is missing, which is never the same as null. */
export type Item = { result: unknown } | Refused | undefined;

/** One item for each question, in the order asked; or a refusal of the request as a whole; or a fault. */
export type Reply = { items: Item[]; retryAfterMs: number | null } | Refused | Fault;

/** A lone question is sent bare, which every endpoint understands. */
export function encodeRequest(questions: Question[]): string {
  const calls = questions.map(
    ({ method, params }, index) =>
      `{"jsonrpc":"2.0","id":${index + 1},"method":${JSON.stringify(method)},"params":${params}}`,
  );
  return calls.length === 1 ? calls.join() : `[${calls.join()}]`;
}

export function decodeReply(answer: HttpAnswer, count: number, now: number): Reply {
  const { status } = answer;
  // Failed responses are read too: caps and limits are explained in the bodies of 4xx and 5xx answers.
  const body = parseJson(answer.text);
  const entries: unknown[] = Array.isArray(body) ? body : [body];
  const found = entries.map(readItem);
  const refusals = found.filter((item) => item !== undefined && 'error' in item);
  const [refusal] = refusals;
  const retryAfter = retryAfterMs(answer, now);

  if (status === 429 || (status === 503 && retryAfter !== null)) return rateLimit(refusal?.error, retryAfter);
  const batchCap = refusals.find(({ complaint }) => complaint === 'batch');
  if (count > 1 && batchCap) return batchCap;

  const items: Item[] = Array.from({ length: count });
  if (Array.isArray(body) || count === 1) {
    entries.forEach((entry, index) => {
      const id = member(entry, 'id');
      const place = typeof id === 'number' || typeof id === 'string' ? Number(id) - 1 : -1;
      if (place in items) items[place] ??= found[index];
    });
  }
  if (items.some((item) => item && ('result' in item || status === 200))) return { items, retryAfterMs: retryAfter };

  if (refusal?.complaint === 'rate') return rateLimit(refusal.error, retryAfter);
  if (status === 413 && (!refusal || refusal.complaint === 'other')) {
    return { complaint: 'size', error: refusal?.error ?? { code: 413, message: 'the request is too large' } };
  }
  if (refusal && (refusal.complaint !== 'other' || status < 401)) return refusal;
  const said = refusal ? `: ${excerpt(refusal.error.message)}` : '';
  const problem = status === 200 ? 'its answer is not JSON-RPC' : `it answered with HTTP ${status}${said}`;
  return { status: 'down', problem, passing: status === 200 || status >= 500 };
}

export function rateLimit(error: NodeError | undefined, retryAfter: number | null): Fault {
  const retryAfterMs = retryAfter ?? namedDelayMs(error?.message ?? '');
  return { status: 'limited', problem: 'it is limiting requests', retryAfterMs };
}

function readItem(entry: unknown): Item {
  const raw = member(entry, 'error');
  if (raw === undefined || raw === null) {
    const result = member(entry, 'result');
    return result === undefined ? undefined : { result };
  }
  const code = member(raw, 'code');
  const message = typeof raw === 'string' ? raw : member(raw, 'message');
  const error = {
    code: typeof code === 'number' ? code : 0,
    message: typeof message === 'string' ? message : 'no reason was given',
    data: member(raw, 'data'),
  };
  return { error, complaint: complaintOf(error) };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
