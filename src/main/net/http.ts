import { unescape } from 'node:querystring';
import { gunzip } from 'node:zlib';
import type { Dispatcher } from 'undici';
import { CausewayError } from '../../shared/errors.ts';
import type { OpenAgent } from './agent.ts';
import { CANCELLED, causeOf, codeOf } from './causes.ts';
import { excessIn } from './json-bulk.ts';
import { NO_PROXY, type RouteSource } from './proxy/route.ts';
import { allowedUrl, hostOf } from './url.ts';

export interface HttpRequest {
  url: string;
  /** Default: POST when there is a body, else GET. */
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  /** Sent as JSON unless a `content-type` header says otherwise. */
  body?: string | Uint8Array;
  /** For the whole answer; 0 waits for ever. */
  timeoutMs?: number;
  /** Holds both before and after decompression. */
  maxBytes?: number;
  signal?: AbortSignal;
}

export interface HttpAnswer {
  status: number;
  /** Names are in lower case. */
  headers: Record<string, string | undefined>;
  text: string;
}

export interface Http {
  /**
   * Any status is an answer; nothing is retried and no redirect is followed. Throws `badAnswer`, or `unreachable`
   * with `details.sent`, which is false only when the request certainly never left, and `details.timeout`.
   */
  request(request: HttpRequest): Promise<HttpAnswer>;
  /** Aborts what is in flight and refuses what comes later. */
  close(): Promise<void>;
}

const TIMEOUT_MS = 15_000;
const MAX_BYTES = 32 * 1024 * 1024;

type Dispatch = (
  options: Dispatcher.DispatchOptions,
  handler: Dispatcher.DispatchHandler,
  refuse: (why: string) => void,
) => void;

export function createHttp(proxy: RouteSource = NO_PROXY): Http {
  const inFlight = new Set<() => void>();
  let opening: Promise<OpenAgent> | undefined;
  let agent: OpenAgent | undefined;
  let closed = false;
  const dispatch: Dispatch = (options, handler, refuse) => {
    if (closed) return refuse(CANCELLED);
    if (agent) return void agent.dispatcher.dispatch(options, handler);
    // undici is large, and many commands never make a request.
    opening ??= import('./agent.ts').then(({ openAgent }) => (agent = openAgent(proxy)));
    opening.then(() => dispatch(options, handler, refuse)).catch((error: Error) => refuse(causeOf(error)));
  };
  return {
    request: (request) => send(dispatch, request, inFlight),
    async close() {
      closed = true;
      for (const cancel of inFlight) cancel();
      await (agent ?? (await opening?.catch(() => undefined)))?.close();
    },
  };
}

export const offlineHttp: Http = {
  request({ url }) {
    const message = `Causeway is offline, so ${hostOf(url)} was not contacted.`;
    return Promise.reject(new CausewayError('offline', message, { details: { sent: false } }));
  },
  close: () => Promise.resolve(),
};

/** How long the server asked us to stay away, from a `Retry-After` in seconds or as a date. */
export function retryAfterMs(answer: HttpAnswer, now: number): number | null {
  const value = answer.headers['retry-after']?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Math.ceil(Number(value) * 1000);
  const date = /^[a-z]{3}/i.test(value) ? Date.parse(value) : Number.NaN;
  return Number.isNaN(date) ? null : Math.max(0, date - now);
}

function send(dispatch: Dispatch, request: HttpRequest, inFlight: Set<() => void>): Promise<HttpAnswer> {
  const { body, signal, timeoutMs = TIMEOUT_MS, maxBytes = MAX_BYTES } = request;
  return new Promise((resolve, reject) => {
    const url = allowedUrl(request.url, 'unreachable');
    const answer: HttpAnswer = { status: 0, headers: {}, text: '' };
    const chunks: Buffer[] = [];
    let bytes = 0;
    // undici hands this over just before it writes the first byte, so without it nothing has left.
    let started: Dispatcher.DispatchController | undefined;
    let failure: CausewayError | undefined;

    const release = () => {
      clearTimeout(timer);
      inFlight.delete(cancel);
      signal?.removeEventListener('abort', cancel);
    };
    const fail = (error: CausewayError) => {
      if (failure) return;
      failure = error;
      release();
      reject(error);
      started?.abort(error);
    };
    const unreachable = (why: string, timeout = false, cause?: unknown) => {
      const details = { host: url.host, reason: why, sent: started !== undefined, timeout };
      fail(new CausewayError('unreachable', `Could not reach ${url.host}: ${why}.`, { details, cause }));
    };
    const badAnswer = (flaw: string, tooLarge: boolean) => {
      const reason = `the answer ${flaw}`;
      const details = { host: url.host, reason, sent: true, tooLarge };
      fail(new CausewayError('badAnswer', `Could not read from ${url.host}: ${reason}.`, { details }));
    };
    const tooLong = () => badAnswer(`is larger than ${maxBytes} bytes`, true);
    const finish = (content: Buffer) => {
      const text = new TextDecoder().decode(content);
      const excess = excessIn(text);
      if (excess) return badAnswer(excess, true);
      release();
      resolve({ ...answer, text });
    };
    const cancel = () => unreachable(CANCELLED);
    const timer =
      timeoutMs > 0
        ? setTimeout(() => unreachable(`no answer within ${timeoutMs / 1000} s`, true), timeoutMs)
        : undefined;

    if (signal?.aborted) return cancel();
    signal?.addEventListener('abort', cancel);
    inFlight.add(cancel);
    const method = request.method ?? (body === undefined ? 'GET' : 'POST');
    dispatch(
      { origin: url.origin, path: url.pathname + url.search, method, headers: headersFor(request, url), body },
      {
        onRequestStart(controller) {
          if (failure) controller.abort(failure);
          else started = controller;
        },
        onResponseStart(_, status, headers) {
          answer.status = status;
          answer.headers = Object.fromEntries(
            Object.entries(headers).map(([name, value]) => [name, value?.toString()]),
          );
          if (Number(answer.headers['content-length']) > maxBytes) tooLong();
        },
        onResponseData(_, chunk) {
          bytes += chunk.length;
          if (bytes > maxBytes) tooLong();
          else chunks.push(chunk);
        },
        onResponseEnd() {
          const content = Buffer.concat(chunks.splice(0));
          if (bytes === 0 || !/gzip/i.test(answer.headers['content-encoding'] ?? '')) return finish(content);
          gunzip(content, { maxOutputLength: maxBytes }, (error, plain) => {
            if (error instanceof RangeError) tooLong();
            else if (error) badAnswer('is not valid gzip', false);
            else finish(plain);
          });
        },
        onResponseError(_, error) {
          unreachable(causeOf(error), /TIME(D)?OUT/.test(codeOf(error)), error);
        },
      },
      unreachable,
    );
  });
}

function headersFor({ headers = {}, body }: HttpRequest, { username, password }: URL): Record<string, string> {
  const all: Record<string, string> = { 'user-agent': 'Causeway', 'accept-encoding': 'gzip' };
  if (body !== undefined) all['content-type'] = 'application/json';
  if (username || password) {
    all.authorization = `Basic ${Buffer.from(unescape(`${username}:${password}`)).toString('base64')}`;
  }
  for (const [name, value] of Object.entries(headers)) all[name.toLowerCase()] = value;
  return all;
}
