import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Api } from '../../../shared/api/contract.ts';
import { CausewayError, messageOf } from '../../../shared/errors.ts';
import type { EventStream } from './events.ts';
import { webRoutes } from './routes.ts';

/** How long answers already under way may take to leave once the host closes. */
const FLUSH_MS = 2000;

export interface WebHost {
  /** With the secret, and a slash at the end. */
  url: string;
  port: number;
  secret: string;
  /** How many read its events now. */
  readers(): number;
  close(): Promise<void>;
}

interface WebHostOptions {
  api: Api;
  /** Default: any free one. */
  port?: number;
  /** The built renderer. Without it only the API is served. */
  pageFolder?: string;
  secret?: string;
}

export async function startWebHost({ api, port = 0, pageFolder, ...options }: WebHostOptions): Promise<WebHost> {
  const secret = options.secret ?? randomBytes(24).toString('hex');
  const streams = new Set<EventStream>();
  const listener = webRoutes(api, secret, pageFolder, streams);
  const server = createServer((request, response) => {
    response.once('finish', () => {
      if (!server.listening) request.socket.end();
    });
    listener(request, response);
  });

  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const inUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const reason = inUse ? 'is in use by another program' : `cannot be used (${messageOf(error)})`;
    const message = `Port ${port} ${reason}. Choose another with --port, or leave it out to get a free one.`;
    throw new CausewayError('portBusy', message, { cause: error });
  }

  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://127.0.0.1:${bound}/${secret}/`,
    port: bound,
    secret,
    readers: () => streams.size,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const stream of streams) stream.end();
      const timer = setTimeout(() => server.closeAllConnections(), FLUSH_MS);
      await closed;
      clearTimeout(timer);
    },
  };
}
