import type { z } from 'zod';
import { CausewayError, describeIssue, hasCode } from '../../../shared/errors.ts';
import { plainText } from '../../../shared/format.ts';
import { checkShape } from '../../../shared/shape.ts';
import { type Clock, timeLeft } from '../../net/clock.ts';
import { type Http, type HttpAnswer, type HttpRequest, retryAfterMs } from '../../net/http.ts';

/** Chains that the operator's paths and lists call by another id than ours. */
export const API_CHAIN_IDS: Record<string, string> = { SOL_TEST: '902', NEAR_TEST: '1201', FLOW_TEST: '1001179406168' };

export function apiChainId(chain: string): string {
  return API_CHAIN_IDS[chain] ?? chain;
}

const TIMEOUT_MS = 10_000;
const LONGEST_PAUSE_MS = 10 * 60_000;

/** What the operator said: a value, or its own words for why not. */
export type Reply = { ok: true; data: unknown } | { ok: false; reason: string };

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** Some servers wrap a value as `{msg, data}` or `{msg, info}`, and some send it bare. */
function unwrap(json: unknown): Reply {
  if (!isObject(json) || typeof json.msg !== 'string') return { ok: true, data: json };
  const data = json.data ?? json.info;
  if (json.msg === 'Success') return { ok: true, data };
  return { ok: false, reason: [data, json.error, json.msg].find((said) => typeof said === 'string') ?? json.msg };
}

/** HTTP to the operator. No answer is `operatorDown`; one that cannot be read is `badAnswer`. */
export class BridgeApi {
  readonly #base: string;
  readonly #host: string;
  readonly #name: string;
  readonly #http: Http;
  readonly #clock: Clock;
  #pause = { from: 0, ms: 0 };

  /** `name` is who answers there, for messages. */
  constructor(base: string, http: Http, clock: Clock, name = 'bridge operator') {
    this.#name = name;
    this.#base = base;
    this.#host = new URL(base).host;
    this.#http = http;
    this.#clock = clock;
  }

  badAnswer(subject: string, reason: string): CausewayError {
    return new CausewayError(
      'badAnswer',
      `The ${this.#name} at ${this.#host} sent ${subject} that cannot be used: ${reason}.`,
    );
  }

  async ask(subject: string, path: string, request: Omit<HttpRequest, 'url'> = {}): Promise<Reply> {
    const { status, text } = await this.#send(path, request);
    let reply: Reply;
    try {
      reply = unwrap(JSON.parse(text));
    } catch {
      // The router's own server sends its errors as plain text, with status 200.
      if (status === 200 && /^[\w :]*(error|not found)[^<{]{0,200}$/i.test(text)) return { ok: false, reason: text };
      throw status === 200 ? this.badAnswer(subject, 'it is not JSON') : this.#down(`it answered HTTP ${status}.`);
    }
    if (status === 200 || (!reply.ok && [400, 404, 422].includes(status))) return reply;
    throw this.#down(`it answered HTTP ${status}.`);
  }

  /** A value of a known shape. The server's own "no" is `badAnswer` too, in its words. */
  async read<T>(subject: string, path: string, schema: z.ZodType<T>, request?: Omit<HttpRequest, 'url'>): Promise<T> {
    const reply = await this.ask(subject, path, request);
    if (!reply.ok) throw this.badAnswer(subject, `it says "${plainText(reply.reason)}"`);
    return this.check(subject, schema, reply.data);
  }

  check<T>(subject: string, schema: z.ZodType<T>, data: unknown): T {
    const checked = checkShape(schema, data);
    if (!checked.success) throw this.badAnswer(subject, plainText(describeIssue(checked.error)));
    return checked.data;
  }

  async #send(path: string, request: Omit<HttpRequest, 'url'>): Promise<HttpAnswer> {
    if (timeLeft(this.#clock.now(), this.#pause.from, this.#pause.ms) > 0) throw this.#down('it asked for a pause.');
    try {
      const answer = await this.#http.request({ timeoutMs: TIMEOUT_MS, ...request, url: `${this.#base}${path}` });
      if (answer.status === 429 || answer.status === 503) {
        const from = this.#clock.now();
        const asked = retryAfterMs(answer, from) ?? (answer.status === 429 ? 5000 : 0);
        this.#pause = { from, ms: Math.min(asked, LONGEST_PAUSE_MS) };
      }
      return answer;
    } catch (error) {
      throw hasCode(error, 'unreachable')
        ? new CausewayError('operatorDown', `The ${this.#name} is down. ${error.message}`, { cause: error })
        : error;
    }
  }

  #down(reason: string): CausewayError {
    return new CausewayError('operatorDown', `The ${this.#name} at ${this.#host} is down: ${reason}`);
  }
}

/** A path from parts that may hold anything. */
export function pathOf(...parts: (string | bigint)[]): string {
  return parts.map((part) => `/${encodeURIComponent(part.toString().toWellFormed())}`).join('');
}
