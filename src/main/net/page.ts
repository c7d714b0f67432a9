import { readFileSync } from 'node:fs';
import type { IncomingHttpHeaders } from 'node:http';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { LINK_PAGE } from '../../shared/api/link.ts';

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Radix and the virtualised tables position elements with inline styles.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const SECURITY_HEADERS = {
  'content-security-policy': CONTENT_POLICY,
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
};

/** Another name for this address is how a web page would reach it through its own DNS. */
export function isOwnPage({
  headers,
  socket,
}: {
  headers: IncomingHttpHeaders;
  socket: { localPort?: number };
}): boolean {
  const named =
    headers.host === `127.0.0.1:${socket.localPort}` || (socket.localPort === 80 && headers.host === '127.0.0.1');
  return named && (headers.origin === undefined || headers.origin === `http://${headers.host}`);
}

/** Names that the build gives. None starts with a dot, so none leads out of the folder. */
const BUILT_NAME = /^[\w-][\w.-]*$/;

function contentOf(file: string) {
  try {
    // In one step: between the steps of an asynchronous read, a busy engine would keep the page waiting.
    return readFileSync(file);
  } catch {
    return null;
  }
}

/** A file of the built renderer, for a browser or for the Electron window. `path` has no leading slash. */
export function readPageFile(folder: string, path: string) {
  const name = path || 'index.html';
  const parts = name.split('/');
  const body = parts.every((part) => BUILT_NAME.test(part)) ? contentOf(join(folder, ...parts)) : null;
  if (body === null) {
    const text = ['index.html', LINK_PAGE].includes(name)
      ? 'The screens are not built yet. Run: npm run build'
      : 'There is no such file.';
    return { status: 404, headers: { ...SECURITY_HEADERS, 'content-type': 'text/plain;charset=UTF-8' }, body: text };
  }
  const type = getMimeType(name) ?? 'application/octet-stream';
  return { status: 200, headers: { ...SECURITY_HEADERS, 'content-type': type }, body };
}

export async function pageFile(folder: string, path: string): Promise<Response> {
  const { body, ...head } = readPageFile(folder, path);
  return new Response(body, head);
}
