import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { pipeline, Readable } from 'node:stream';
import type { ReadableStream as NodeStream } from 'node:stream/web';
import type { Api } from '../../../shared/api/contract.ts';
import { type Answer, CALL_PATH, EVENTS_PATH } from '../../../shared/api/wire.ts';
import { CausewayError, type ErrorCode } from '../../../shared/errors.ts';
import { isOwnPage, readPageFile, SECURITY_HEADERS } from '../../net/page.ts';
import { answer, refusal } from '../answer.ts';
import { type EventStream, streamEvents } from './events.ts';

const MAX_BODY_MB = 32;
const MAX_BODY_BYTES = MAX_BODY_MB * 1024 * 1024;

interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string | Buffer | ReadableStream<Uint8Array>;
}

function json(status: number, value: Answer): Reply {
  return { status, headers: { ...SECURITY_HEADERS, 'content-type': 'application/json' }, body: JSON.stringify(value) };
}

function refuse(status: number, code: ErrorCode, message: string): Reply {
  return json(status, refusal(new CausewayError(code, message)));
}

/** Digests have one length, which the constant-time comparison needs. */
const digest = (text: string) => createHash('sha256').update(text).digest();

/** Null as soon as it is known to be too large. */
function readBody(request: IncomingMessage): Promise<Buffer | null> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return Promise.resolve(null);
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_BODY_BYTES) resolve(null);
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', reject);
  });
}

async function call(api: Api, method: string, request: IncomingMessage): Promise<Reply> {
  const body = await readBody(request);
  if (body === null) return refuse(413, 'invalidInput', `The request is larger than ${MAX_BODY_MB} MB.`);
  let input: unknown;
  try {
    input = JSON.parse(new TextDecoder().decode(body));
  } catch {
    return refuse(400, 'invalidInput', 'The request is not JSON.');
  }
  return json(200, await answer(api, method, input));
}

function send(response: ServerResponse, { status, headers, body }: Reply): void {
  if (typeof body === 'string' || Buffer.isBuffer(body)) {
    response.writeHead(status, { ...headers, 'content-length': Buffer.byteLength(body) }).end(body);
  } else {
    // An error here only means that the reader has left.
    pipeline(Readable.fromWeb(body as NodeStream<Uint8Array>), response.writeHead(status, headers), () => undefined);
  }
}

/**
 * Everything lies under `/SECRET/`. Open event streams are kept in `streams`. Without a framework: its `Request` and
 * `Response` would load Node's whole `fetch` before the first file is served.
 */
export function webRoutes(
  api: Api,
  secret: string,
  pageFolder: string | undefined,
  streams: Set<EventStream>,
): RequestListener {
  const expected = digest(secret);

  function events(isHead: boolean): Reply {
    const head = { status: 200, headers: { ...SECURITY_HEADERS, 'content-type': 'text/event-stream' } };
    if (isHead) return { ...head, body: '' };
    const stream = streamEvents(api, () => streams.delete(stream));
    streams.add(stream);
    return { ...head, body: stream.body };
  }

  async function route(request: IncomingMessage): Promise<Reply> {
    if (!isOwnPage(request)) {
      return refuse(
        403,
        'unauthorized',
        `Causeway answers only its own page, at 127.0.0.1:${request.socket.localPort}.`,
      );
    }
    const [, given = '', ...parts] = (request.url ?? '').replace(/\?.*/s, '').split('/');
    if (!timingSafeEqual(digest(given), expected)) {
      return refuse(403, 'unauthorized', 'This address is not valid. Open the one that Causeway printed at its start.');
    }
    const path = parts.join('/');
    if (request.method === 'POST' && path.startsWith(CALL_PATH))
      return call(api, path.slice(CALL_PATH.length), request);
    const isRead = request.method === 'GET' || request.method === 'HEAD';
    if (isRead && path === EVENTS_PATH) return events(request.method === 'HEAD');
    if (!isRead || pageFolder === undefined) return refuse(404, 'notFound', 'There is nothing at this address.');
    if (parts.length > 0) return readPageFile(pageFolder, path);
    return { status: 302, headers: { ...SECURITY_HEADERS, location: `/${secret}/` }, body: '' };
  }

  return (request, response) =>
    void route(request)
      .catch((error: unknown) => json(500, refusal(error)))
      .then((reply) => send(response, reply));
}
