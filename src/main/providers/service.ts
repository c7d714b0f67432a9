import { z } from 'zod';
import { CausewayError, describeIssue, hasCode } from '../../shared/errors.ts';
import { plainText } from '../../shared/format.ts';
import { checkShape } from '../../shared/shape.ts';
import { timeLeft } from '../net/clock.ts';
import { type HttpAnswer, retryAfterMs } from '../net/http.ts';
import type { ProviderContext } from './provider.ts';

const MAX_BYTES = 1024 * 1024;
const LONGEST_REST_MS = 2 * 60 * 60_000;

export interface ServiceOptions {
  name: string;
  title: string;
  base: string;
  keyHeaders(key: string): Record<string, string>;
  /** How long to stay away after a 429 with no `Retry-After`. */
  restMs(answer: HttpAnswer): number;
}

export interface Question<T> {
  /** For messages, such as "a quote". */
  subject: string;
  /** From the base URL on, with its query. An absolute URL must have the base's origin. */
  path: string;
  schema: z.ZodType<T>;
  /** Makes it a POST. */
  body?: unknown;
  maxBytes?: number;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** Calls with a rate limit of their own rest apart from the others. */
  limit?: string;
  /** Sees every answer, whatever its status. */
  onAnswer?(answer: HttpAnswer): void;
}

/** A 4xx that is not about the key or the rate: the server understood, and says no. */
export type Refusal = { ok: false; status: number; reason: string; json: unknown };

const complaint = z.union([
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ error: z.string() }).transform(({ error }) => error),
]);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A public provider's JSON API. Every failure names the provider, and no answer is used unchecked. */
export class Service {
  readonly #context: Pick<ProviderContext, 'http' | 'clock' | 'keys'>;
  readonly #options: ServiceOptions;
  readonly #rests = new Map<string, { since: number; ms: number; key: string | null }>();

  constructor(context: Pick<ProviderContext, 'http' | 'clock' | 'keys'>, options: ServiceOptions) {
    this.#context = context;
    this.#options = options;
  }

  badAnswer(subject: string, reason: string): CausewayError {
    return new CausewayError('badAnswer', `${this.#options.title} sent ${subject} that cannot be used: ${reason}.`);
  }

  /** For a question that the server has no reason to refuse. */
  async require<T>(question: Question<T>): Promise<T> {
    const answer = await this.ask(question);
    if (answer.ok) return answer.data;
    throw this.badAnswer(question.subject, `it is a refusal, "${answer.reason}"`);
  }

  /** Throws `providerDown`, `providerKey`, `rateLimited`, `badAnswer` or `offline`. */
  async ask<T>(question: Question<T>): Promise<{ ok: true; data: T; json: unknown } | Refusal> {
    const { subject, schema, limit = '' } = question;
    const { name, title } = this.#options;
    const { clock, keys } = this.#context;
    const key = keys.get(name);
    const rest = this.#rests.get(limit);
    const resting = rest && rest.key === key ? timeLeft(clock.now(), rest.since, rest.ms) : 0;
    if (resting > 0) throw this.#limited(resting);

    const answer = await this.#request(question, key);
    question.onAnswer?.(answer);
    const { status } = answer;
    if (status === 429) {
      const ms = Math.min(LONGEST_REST_MS, retryAfterMs(answer, clock.now()) ?? this.#options.restMs(answer));
      this.#rests.set(limit, { since: clock.now(), ms, key });
      throw this.#limited(ms);
    }
    if (status === 401 || status === 403) {
      const advice = key ? 'Check its key in Settings, or remove it.' : 'It may need a key now: enter one in Settings.';
      throw new CausewayError('providerKey', `${title} refused access (HTTP ${status}). ${advice}`);
    }
    if (status < 200 || (status >= 300 && status < 400) || status >= 500) {
      throw new CausewayError('providerDown', `${title} is not working now (HTTP ${status}).`);
    }
    const json = parseJson(answer.text);
    if (status >= 400) {
      const said = complaint.safeParse(json).data ?? `HTTP ${status}`;
      return { ok: false, status, reason: plainText(key ? said.replaceAll(key, '…') : said), json };
    }
    if (json === undefined) throw this.badAnswer(subject, 'it is not JSON');
    const checked = checkShape(schema, json);
    if (!checked.success) throw this.badAnswer(subject, plainText(describeIssue(checked.error)));
    return { ok: true, data: checked.data, json };
  }

  async #request<T>(question: Question<T>, key: string | null): Promise<HttpAnswer> {
    const { subject, path, body, maxBytes = MAX_BYTES, timeoutMs, signal } = question;
    const { base, title } = this.#options;
    const url = path.startsWith(`${new URL(base).origin}/`) ? path : `${base}${path}`;
    const headers = { accept: 'application/json', ...(key && this.#options.keyHeaders(key)) };
    try {
      const payload = body === undefined ? undefined : JSON.stringify(body);
      return await this.#context.http.request({ url, headers, body: payload, maxBytes, timeoutMs, signal });
    } catch (error) {
      if (hasCode(error, 'badAnswer')) throw this.badAnswer(subject, `${error.details?.reason as string}`);
      if (!hasCode(error, 'unreachable')) throw error;
      const { details } = error;
      throw new CausewayError('providerDown', `${title} did not answer. ${error.message}`, { details, cause: error });
    }
  }

  #limited(ms: number): CausewayError {
    const wait = ms < 90_000 ? `${Math.ceil(ms / 1000)} s` : `${Math.ceil(ms / 60_000)} min`;
    return new CausewayError('rateLimited', `${this.#options.title} has had too many requests. Try again in ${wait}.`);
  }
}
