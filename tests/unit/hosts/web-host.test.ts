import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { streamEvents } from '../../../src/main/hosts/web/events.ts';
import { startWebHost, type WebHost } from '../../../src/main/hosts/web/web-host.ts';
import { standInApi } from './stand-in-api.ts';

const folder = mkdtempSync(join(tmpdir(), 'causeway-web-'));
const { api, calls, emit } = standInApi({ 'transfers.count': () => ({ inFlight: 2, needUser: 1 }) });
let host: WebHost;

beforeAll(async () => {
  mkdirSync(join(folder, 'page', 'assets'), { recursive: true });
  writeFileSync(join(folder, 'page', 'index.html'), '<title>Causeway</title>');
  writeFileSync(join(folder, 'page', 'assets', 'index-a1.js'), 'export {};');
  host = await startWebHost({ api, pageFolder: join(folder, 'page') });
});
beforeEach(() => void calls.splice(0));
afterAll(async () => {
  await host.close();
  rmSync(folder, { recursive: true });
});

/** Sends path and headers as they are, which `fetch` does not. */
async function send(path: string, options: RequestOptions = {}, body?: string) {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request({ host: '127.0.0.1', port: host.port, path, agent: false, ...options }, resolve)
      .on('error', reject)
      .end(body);
  });
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}
const call = (method: string, body: string, headers = {}) =>
  send(`/${host.secret}/api/${method}`, { method: 'POST', headers }, body);

describe('behind the secret', () => {
  test('the page and its assets come with the protective headers', async () => {
    const page = await send(`/${host.secret}/`);
    expect(page.body).toBe('<title>Causeway</title>');
    expect(page.headers).toMatchObject({
      'content-security-policy': expect.stringMatching(/script-src 'self';.*frame-ancestors 'none'/),
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
    });
    expect((await send(`/${host.secret}/assets/index-a1.js`)).headers['content-type']).toMatch(/^text\/javascript/);
    expect((await send(`/${host.secret}`)).headers.location).toBe(`/${host.secret}/`);
  });

  test('answers and errors are data', async () => {
    const own = { origin: `http://127.0.0.1:${host.port}` };
    expect(JSON.parse((await call('transfers.count', '{}', own)).body)).toEqual({
      ok: true,
      value: { inFlight: 2, needUser: 1 },
    });
    expect(JSON.parse((await call('transfers.get', '{"id":"x"}')).body)).toEqual({
      ok: false,
      error: { code: 'notFound', message: 'There is no such record.' },
    });
  });

  test.each([
    ['transfers.get', '{"id":7}', /id:/],
    ['transfers.count', '{', /not JSON/],
    ['constructor', '{}', /no request named constructor/],
  ])('%s with %s is refused with the cause', async (method, body, cause) => {
    const { error } = JSON.parse((await call(method, body)).body);
    expect(error).toEqual({ code: 'invalidInput', message: expect.stringMatching(cause) });
  });

  test('a body over the limit is refused unread', async () => {
    expect((await call('transfers.count', '{}', { 'content-length': 33 * 1024 * 1024 })).status).toBe(413);
    expect(calls).toEqual([]);
  });
});

test('a busy port is named', async () => {
  await expect(startWebHost({ api, port: host.port })).rejects.toMatchObject({
    code: 'portBusy',
    message: expect.stringContaining(`Port ${host.port} is in use`),
  });
});

describe('events', () => {
  test('reach a reader, whose stream ends when the host closes', async () => {
    const other = await startWebHost({ api });
    const response = await fetch(`${other.url}events`);
    expect(other.readers()).toBe(1);
    emit({ type: 'balances', chain: '1' });
    await other.close();
    expect(await response.text()).toContain('data: {"type":"balances","chain":"1"}\n\n');
  });

  test('a reader that leaves is forgotten', async () => {
    const response = await fetch(`${host.url}events`);
    await response.body?.cancel();
    await expect.poll(() => host.readers(), { timeout: 20_000 }).toBe(0);
  });

  test('do not pile up for a slow reader, which is told that it missed some', async () => {
    const stream = streamEvents(api, () => undefined, 1000);
    for (let count = 0; count < 10_000; count++) emit({ type: 'health' });
    let received = '';
    for await (const chunk of stream.body) {
      received += Buffer.from(chunk).toString();
      if (received.includes('restarted')) break;
    }
    expect(received).toContain('restarted');
    expect(received.length).toBeLessThan(1100);
  });
});
