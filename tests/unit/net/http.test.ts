import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { createHttp, type Http, offlineHttp, retryAfterMs } from '../../../src/main/net/http.ts';
import { allowedUrl } from '../../../src/main/net/url.ts';
import { type Proxy, startProxy } from '../../support/proxy.ts';

let server: Proxy;
let http: Http;
let url: string;

beforeEach(async () => {
  // Every request is intercepted, so it needs no target.
  server = await startProxy('');
  http = createHttp();
  url = `${server.url}/v2/SECRET?key=SECRET`;
});

afterEach(async () => {
  await http.close();
  await server.close();
});

const received = (count: number) => vi.waitUntil(() => server.requests.length === count, { timeout: 20_000 });

it('returns any status as an answer and follows no redirect', async () => {
  server.intercept(() => ({ status: 302, headers: { Location: '/elsewhere' }, body: 'möved' }));
  const answer = await http.request({ url, body: '{}', headers: { 'X-Key': '1' } });
  expect(answer).toMatchObject({ status: 302, headers: { location: '/elsewhere' }, text: 'möved' });
  expect(server.requests).toMatchObject([
    { method: 'POST', path: '/v2/SECRET?key=SECRET', headers: { 'x-key': '1', 'content-type': 'application/json' } },
  ]);
});

it('passes a REST request through the test proxy', async () => {
  server.intercept(({ method, path }) => ({ status: 404, body: { method, path } }));
  const front = await startProxy(`${server.url}/api/`);
  const answer = await http.request({ url: `${front.url}/tokens?chain=1` }).finally(() => front.close());
  expect(answer).toMatchObject({ status: 404, text: '{"method":"GET","path":"/api/tokens?chain=1"}' });
});

it("sends a URL's user and password as basic authentication", async () => {
  server.intercept(() => ({ body: '' }));
  await http.request({ url: url.replace('//', '//me:p%40ss@') });
  expect(server.requests[0]?.headers.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
});

it('unpacks gzip, and caps the size before and after', async () => {
  const text = 'a'.repeat(100_000);
  const tooLarge = { code: 'badAnswer', details: { tooLarge: true } };
  server.intercept(() => ({ headers: { 'content-encoding': 'gzip' }, body: gzipSync(text) }));
  expect((await http.request({ url })).text).toBe(text);
  await expect(http.request({ url, maxBytes: 1000 })).rejects.toMatchObject(tooLarge);
  server.intercept(() => ({ body: text }));
  await expect(http.request({ url, maxBytes: 1000 })).rejects.toMatchObject(tooLarge);
  server.intercept(() => ({ headers: { 'content-encoding': 'gzip' }, body: text }));
  await expect(http.request({ url })).rejects.toThrow('not valid gzip');
});

it('says that a refused request never left, and names only the host', async () => {
  await server.down();
  await expect(http.request({ url })).rejects.toMatchObject({
    code: 'unreachable',
    message: `Could not reach ${new URL(url).host}: the connection was refused.`,
    details: { sent: false, timeout: false },
  });
});

it('says that a dropped request may have left, and does not repeat it', async () => {
  server.intercept(() => 'drop');
  await expect(http.request({ url })).rejects.toMatchObject({ code: 'unreachable', details: { sent: true } });
  expect(server.requests).toHaveLength(1);
});

it('times out', async () => {
  server.intercept(() => 'stall');
  await expect(http.request({ url, timeoutMs: 50 })).rejects.toMatchObject({ details: { timeout: true } });
});

it('never sends a request that was cancelled while connecting', async () => {
  server.intercept(() => ({ body: '' }));
  const stop = new AbortController();
  const request = http.request({ url, body: 'cancelled', signal: stop.signal });
  stop.abort();
  await expect(request).rejects.toMatchObject({ details: { sent: false } });
  await http.request({ url, body: 'later' });
  expect(server.requests.map(({ body }) => body)).toEqual(['later']);
});

it('aborts what is in flight on close, and refuses what follows', async () => {
  server.intercept(() => 'stall');
  const request = http.request({ url, timeoutMs: 0 }).catch((error: unknown) => error);
  await received(1);
  await http.close();
  expect(await request).toMatchObject({ code: 'unreachable', details: { sent: true, timeout: false } });
  await expect(http.request({ url })).rejects.toMatchObject({ code: 'unreachable', details: { sent: false } });
});

it('allows https, and http on loopback only', () => {
  for (const allowed of ['https://rpc.example', 'http://localhost:1', 'http://127.0.0.2', 'http://[::1]:1']) {
    expect(allowedUrl(allowed, 'invalidInput')).toBeInstanceOf(URL);
  }
  for (const refused of ['http://rpc.example/SECRET', 'http://127.0.0.1.example', 'wss://rpc.example', 'SECRET', '']) {
    expect(() => allowedUrl(refused, 'invalidInput')).toThrow(/^(?!.*SECRET).*must start with https/);
  }
});

it('refuses a URL that is not allowed before sending', async () => {
  const request = http.request({ url: url.replace('http', 'ftp') });
  await expect(request).rejects.toMatchObject({ code: 'unreachable', details: { sent: false } });
});

it('contacts nobody when offline', async () => {
  await expect(offlineHttp.request({ url })).rejects.toMatchObject({ code: 'offline' });
  expect(server.requests).toEqual([]);
});

it.each([
  ['3', 3000],
  ['0.5', 500],
  ['Thu, 01 Jan 2026 00:00:10 GMT', 10_000],
  ['Wed, 31 Dec 2025 00:00:00 GMT', 0],
  ['-1', null],
  ['soon', null],
  [undefined, null],
])('reads Retry-After: %s', (value, ms) => {
  expect(retryAfterMs({ status: 429, headers: { 'retry-after': value }, text: '' }, Date.UTC(2026, 0, 1))).toBe(ms);
});

it('refuses JSON that is too deep or has too many values, and counts nothing inside a string', async () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  const list = (length: number, item = '0') => `[${Array.from({ length }, () => item).join()}]`;
  const answerTo = (body: string) => {
    server.intercept(() => ({ body }));
    return http.request({ url });
  };
  for (const body of [nested(100), list(100_000), JSON.stringify(['\\', `"${nested(200)}`]), `<p>${nested(200)}`])
    expect((await answerTo(body)).text).toBe(body);
  await expect(answerTo(nested(101))).rejects.toThrow('is nested more than 100 deep');
  await expect(answerTo(`["\\\\",${nested(100)}]`)).rejects.toThrow('is nested more than 100 deep');
  await expect(answerTo(list(100_001, '[]'))).rejects.toThrow('has a list of more than 100000 items');
  await expect(answerTo(list(21, list(100_000)))).rejects.toThrow('has more than 2000000 values');
});

it('refuses an answer that announces too many bytes, without waiting for them', async () => {
  server.intercept(() => ({ headers: { 'content-length': '1001' }, body: '{' }));
  await expect(http.request({ url, maxBytes: 1000, timeoutMs: 0 })).rejects.toThrow('larger than 1000 bytes');
});
