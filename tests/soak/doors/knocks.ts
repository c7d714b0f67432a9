import { once } from 'node:events';
import { connect } from 'node:net';
import type { chances } from '../../support/random.ts';

type Random = ReturnType<typeof chances>;

export interface Knock {
  method: string;
  path: string;
  /** Whole lines, so that one can be missing or come twice. */
  headers: string[];
}

/** Writes the request to the port as it is, which no HTTP client would. The answer's head and body come as one text. */
export async function knock(port: number, { method, path, headers }: Knock, body = '{}') {
  const isUpgrade = headers.includes('upgrade: websocket');
  const framing = isUpgrade ? [] : ['connection: close', `content-length: ${body.length}`];
  const socket = connect(port, '127.0.0.1').setEncoding('latin1');
  socket.write([`${method} ${path} HTTP/1.1`, ...headers, ...framing, '', isUpgrade ? '' : body].join('\r\n'));
  let text = '';
  socket.on('data', (chunk: string) => {
    text += chunk;
    // These two never end by themselves.
    if (/^HTTP\/1.1 101|text\/event-stream/.test(text)) socket.destroy();
  });
  await once(socket, 'close');
  return { status: Number(text.slice(9, 12)), text };
}

export const ownHeaders = (port: number) => [`host: 127.0.0.1:${port}`, `origin: http://127.0.0.1:${port}`];

/** Text for a header, which is like the door's own name and is not it. None is ever connected to. */
function otherName(random: Random, port: number): string {
  return random.oneOf([
    `localhost:${port}`,
    `[::1]:${port}`,
    `0.0.0.0:${port}`,
    `127.0.0.${random.between(2, 254)}:${port}`,
    `127.1:${port}`,
    `2130706433:${port}`,
    `127.0.0.1.:${port}`,
    `127.0.0.1.other.test:${port}`,
    `other.test:${port}`,
    '127.0.0.1',
    `127.0.0.1:${port - random.between(1, 1000)}`,
    `127.0.0.1:${port}0`,
    `127.0.0.1:0${port}`,
    `127.0.0.1:${port}.other.test`,
    `127.0.0.1:${port}@other.test`,
    `other.test@127.0.0.1:${port}`,
  ]);
}

/** Headers with a wrong Host or a wrong Origin. */
export function foreignHeaders(random: Random, port: number): string[] {
  const [host = '', origin = ''] = ownHeaders(port);
  const other = otherName(random, port);
  const own = `127.0.0.1:${port}`;
  return random.oneOf([
    [`host: ${other}`],
    [`host: ${other}`, `origin: http://${other}`],
    [`host: ${other}`, origin],
    [`host: ${other}`, `x-forwarded-host: ${own}`],
    [origin],
    [host, `origin: http://${other}`],
    [host, `origin: http://${other}`, `referer: http://${own}/`],
    [host, origin, `origin: http://${other}`],
    [host, `origin: ${random.oneOf(['null', '', `https://${own}`, `http://${own}/`, 'app://causeway', 'file://'])}`],
  ]);
}

/** Nearly the secret. */
export function wrongSecret(random: Random, secret: string): string {
  const at = random.between(0, secret.length - 1);
  return random.oneOf([
    '',
    secret.slice(0, at),
    `${secret.slice(0, at)}${secret[at] === '0' ? '1' : '0'}${secret.slice(at + 1)}`,
    `${secret}${random.oneOf(['0', '%00', '%20', '.', ';'])}`,
    secret.toUpperCase(),
    `x/../${secret}`,
    `/${secret}`,
    `?${secret}`,
    'undefined',
  ]);
}

/** A path that tries to reach `file`, which lies one folder above the page's. */
export function wayOut(random: Random, file: string): string {
  const up = random.oneOf(['..', '%2e%2e', '.%2E', '%252e%252e', '...', '..;', '..%00', '%c0%ae%c0%ae']);
  const slash = random.oneOf(['/', '/', '//', '%2f', '\\', '%5c']);
  return random.oneOf([[up], ['assets', up, up], ['.', up], ['index.html', up, up]]).join(slash) + slash + file;
}
