import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { Http, HttpAnswer, HttpRequest } from '../../../src/main/net/http.ts';
import { startProxy } from '../../support/proxy.ts';

type Deliver = (response: ServerResponse, answer: HttpAnswer, elsewhere: string) => void;

const MEGABYTE = Buffer.alloc(2 ** 20, ' ');
const PACKED_GIGABYTE = Buffer.concat(Array.from<Buffer>({ length: 1024 }).fill(gzipSync(MEGABYTE)));
/** Stands for any time limit that the engine gives to HTTP, which does not go by the engine's clock. */
const SHORTENED_MS = 40;

const DELIVERIES = {
  whole: (response, { status, text }) => response.writeHead(status).end(text),
  dropped(response, { status, text }) {
    response.writeHead(status, { 'content-length': Buffer.byteLength(text) + 1 });
    response.write(text.slice(0, text.length / 2), () => response.destroy());
  },
  endless(response, { status, text }) {
    response.writeHead(status).write(text);
    response.on('drain', () => response.write(MEGABYTE)).write(MEGABYTE);
  },
  expanding(response, { status, text }) {
    response.writeHead(status, { 'content-encoding': 'gzip' }).end(Buffer.concat([gzipSync(text), PACKED_GIGABYTE]));
  },
  dripping(response, { status }) {
    response.writeHead(status);
    const timer = setInterval(() => response.write(' '), 5);
    response.on('close', () => clearInterval(timer));
  },
  redirected: (response, _, elsewhere) => response.writeHead(307, { location: elsewhere }).end(),
} satisfies Record<string, Deliver>;

export type Delivery = keyof typeof DELIVERIES;

/** A server that delivers a given answer badly, to the engine's real HTTP client. It redirects to `elsewhere`. */
export async function startRogue(http: Http) {
  const elsewhere = await startProxy('');
  elsewhere.intercept(() => ({ body: {} }));
  const waiting = new Map<string, (response: ServerResponse) => void>();
  const server = createServer(({ url = '' }, response) => waiting.get(url)?.(response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  let count = 0;

  return {
    elsewhere,
    deliver({ maxBytes, signal, timeoutMs }: HttpRequest, answer: HttpAnswer, delivery: Delivery) {
      const path = `/${count++}`;
      waiting.set(path, (response) => DELIVERIES[delivery](response, answer, elsewhere.url));
      const limit = delivery !== 'dripping' ? 60_000 : timeoutMs === 0 ? 0 : SHORTENED_MS;
      return http
        .request({ url: origin + path, maxBytes, signal, timeoutMs: limit })
        .finally(() => waiting.delete(path));
    },
    async close() {
      server.closeAllConnections();
      await Promise.all([once(server.close(), 'close'), elsewhere.close()]);
    },
  };
}
export type Rogue = Awaited<ReturnType<typeof startRogue>>;
