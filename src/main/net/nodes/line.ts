import { z } from 'zod';
import { describeIssue } from '../../../shared/errors.ts';
import { checkShape } from '../../../shared/shape.ts';
import type { Fault } from '../endpoints/endpoint.ts';
import { type HttpAnswer, retryAfterMs } from '../http.ts';
import { complaintOf } from '../rpc/complaints.ts';
import { excerpt, type NodeError, RpcError } from '../rpc/errors.ts';

/** A whole number however a node writes it. No digit is lost: see `parseExactly`. */
export const integer = z.union([z.int(), z.string().regex(/^-?\d{1,80}$/)]).transform((digits) => BigInt(digits));

/** JSON, with whole numbers that a double cannot hold as strings. Undefined if it is not JSON. */
export function parseExactly(text: string): unknown {
  const keepDigits = (_key: string, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source ?? '')
      ? context?.source
      : value;
  try {
    return JSON.parse(text, /\d{16}/.test(text) ? keepDigits : undefined);
  } catch {
    return undefined;
  }
}

/** This endpoint is at fault, and another may do better. */
export class EndpointFault extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.problem);
    this.fault = fault;
  }
}

export interface LineRequest {
  /** It follows the endpoint's URL. Encode what comes from outside. */
  path: string;
  body?: string | Uint8Array;
  /** Default: JSON. */
  contentType?: string;
}

export interface LineAnswer {
  status: number;
  text: string;
  /** Undefined if the text is not JSON. */
  json: unknown;
}

const rpcAnswer = z.union([
  z.object({ error: z.looseObject({ code: z.number().default(0), message: z.string().default('') }) }),
  z.object({ result: z.unknown().nonoptional() }),
]);

/** One endpoint of a chain. What is asked through one line is answered by one server, so the answers fit together. */
export class NodeLine {
  readonly #send: (request: LineRequest) => Promise<HttpAnswer>;
  readonly #now: () => number;

  constructor(send: (request: LineRequest) => Promise<HttpAnswer>, now: () => number) {
    this.#send = send;
    this.#now = now;
  }

  /** For a server that cannot give what was asked, as when it lacks the history. The next one is tried. */
  unusable(problem: string): EndpointFault {
    return new EndpointFault({ status: 'down', problem });
  }

  wrongChain(served: string): EndpointFault {
    return new EndpointFault({ status: 'wrongChain', problem: `it serves another chain, ${excerpt(served)}` });
  }

  check<T>(schema: z.ZodType<T>, answer: unknown): T {
    const checked = checkShape(schema, answer);
    if (!checked.success) throw this.unusable(`its answer is malformed: ${excerpt(describeIssue(checked.error))}`);
    return checked.data;
  }

  /** Any status is an answer, except a rate limit, a demand for a key, and a gateway with no server behind it. */
  async request(request: LineRequest): Promise<LineAnswer> {
    const answer = await this.#send(request);
    const { status, text } = answer;
    if (status === 429) throw limited(retryAfterMs(answer, this.#now()));
    if ([401, 403, 502, 503].includes(status)) throw this.unusable(`it answered HTTP ${status}`);
    return { status, text, json: parseExactly(text) };
  }

  /** Null for 404. Throws an `RpcError`, with the body as its `data`, for another refusal. */
  async get<T>(path: string, schema: z.ZodType<T>): Promise<T | null> {
    const answer = await this.request({ path });
    return answer.status === 404 ? null : this.#bodyOf(answer, schema);
  }

  async post<T>(path: string, body: unknown, schema: z.ZodType<T>): Promise<T> {
    return this.#bodyOf(await this.request({ path, body: JSON.stringify(body) }), schema);
  }

  /** JSON-RPC 2.0. Throws an `RpcError`, with the whole `error` member as its `data`, for the node's refusal. */
  async rpc<T>(method: string, params: unknown, schema: z.ZodType<T>): Promise<T> {
    const { json } = await this.request({ path: '', body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }) });
    const answer = this.check(rpcAnswer, json);
    if ('result' in answer) return this.check(schema, answer.result);
    const { code, message } = answer.error;
    // By the words alone: these chains give the EVM's codes other meanings.
    const complaint = complaintOf({ code: 0, message });
    if (complaint === 'rate') throw limited(null);
    if (complaint === 'key' || code === -32601) throw this.unusable(`it refused ${method}: ${excerpt(message)}`);
    throw refusal(method, { code, message, data: answer.error });
  }

  #bodyOf<T>({ status, text, json }: LineAnswer, schema: z.ZodType<T>): T {
    if (status >= 200 && status < 300) return this.check(schema, json === undefined ? text : json);
    if (status < 400 || status >= 500 || status === 404) throw this.unusable(`it answered HTTP ${status}`);
    const said = z.object({ message: z.string() }).safeParse(json).data?.message;
    throw refusal('the request', { code: status, message: said ?? text, data: json });
  }
}

export function limited(wait: number | null): EndpointFault {
  return new EndpointFault({ status: 'limited', problem: 'it asked for fewer requests', retryAfterMs: wait });
}

/** A node's real "no", which another node would give too. */
export function refusal(subject: string, error: NodeError): RpcError {
  return new RpcError(subject, error, 'other');
}
