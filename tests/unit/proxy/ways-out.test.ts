import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { followProxy } from '../../../src/main/hosts/electron/proxy.ts';
import { SECURITY_HEADERS } from '../../../src/main/net/page.ts';
import type { Api, ApiEvent } from '../../../src/shared/api/contract.ts';
import type { ProxyStatus } from '../../../src/shared/api/preferences.ts';

const SOURCE = join(import.meta.dirname, '..', '..', '..', 'src');
const sources = globSync('{main,shared}/**/*.ts', { cwd: SOURCE })
  .filter((file) => !file.endsWith('.d.ts'))
  .map((file) => ({ file: file.replaceAll('\\', '/'), code: readFileSync(join(SOURCE, file), 'utf8') }));

const imports = sources.flatMap(({ file, code }) =>
  [...code.matchAll(/^import (?!type )([^;']*) from '([^.][^']*)'/gm)].map(([, names = '', from = '']) => ({
    file,
    from,
    names: names.replaceAll(/\btype \w+/g, '').match(/[\w*]+/g) ?? [],
  })),
);

test('only these files can open a connection', () => {
  const networked = imports.filter(({ from }) => /^(node:(https?|http2|net|tls|dns|dgram)|undici|ws)($|\/)/.test(from));
  const dialing = networked.filter(({ names }) =>
    names.some((name) => !/^(createServer|WebSocketServer|isIP)/.test(name)),
  );
  expect([...new Set(dialing.map(({ file }) => file))].sort()).toEqual([
    // To the Causeway that owns the database, on 127.0.0.1.
    'main/hosts/connection/guest.ts',
    'main/net/agent.ts',
    'main/net/proxy/dialer.ts',
    'main/net/proxy/tunnel.ts',
    'main/wallets/walletconnect/confine.ts',
  ]);
  const global = /(await|return|=>?|void) (globalThis\.)?fetch\(|new (WebSocket|EventSource)\(/;
  expect(sources.filter(({ code }) => global.test(code)).map(({ file }) => file)).toEqual([]);
});

test("no SDK's client is imported, only its codecs", () => {
  const sdks = imports.filter(({ from }) =>
    /^(@(aptos-labs|cosmjs|iota|solana|stellar)\/|ethers|viem|near-|tronweb|xrpl)/.test(from),
  );
  const client = /Client$|Provider$|Connection$|Server$|^Fetch|^(\*|Aptos|TronWeb|Horizon|Contract|rpc|ethers)$/;
  expect(sdks.length).toBeGreaterThan(20);
  expect(sdks.filter(({ names }) => names.some((name) => client.test(name)))).toEqual([]);
});

test('a page may load nothing from another server, icons included', () => {
  const allowed = SECURITY_HEADERS['content-security-policy'].split('; ').flatMap((rule) => rule.split(' ').slice(1));
  expect(new Set(allowed)).toEqual(new Set(["'none'", "'self'", "'unsafe-inline'", 'data:']));
});

test("Chromium's session is shut in before the engine answers, and then follows the setting", async () => {
  type Filter = (details: { url: string }, decide: (answer: { cancel: boolean }) => void) => void;
  const onBeforeRequest = vi.fn<(filter: Filter) => void>();
  const defaultSession = { webRequest: { onBeforeRequest }, setProxy: vi.fn(), closeAllConnections: vi.fn() };
  const first = Promise.withResolvers<ProxyStatus>();
  const call = vi.fn().mockReturnValueOnce(first.promise).mockResolvedValue({ state: 'off' });
  const subscribe = vi.fn<(listener: (event: ApiEvent) => void) => void>();
  const electron = { session: { defaultSession } } as unknown as Parameters<typeof followProxy>[0];
  await followProxy(electron, { call, subscribe } as unknown as Api);

  const outside = ['https://icons.invalid/a.png', 'wss://relay.invalid/', 'http://127.0.0.1.invalid/'];
  const cancelled: string[] = [];
  for (const url of [...outside, 'app://causeway/', 'http://localhost:5173/', 'blob:app://causeway/1']) {
    onBeforeRequest.mock.calls[0]?.[0]({ url }, ({ cancel }) => cancel && cancelled.push(url));
  }
  expect(cancelled).toEqual(outside);

  first.resolve({ state: 'on', address: 'socks5://proxy.invalid:9050', hasCredentials: true, loopback: false });
  subscribe.mock.calls[0]?.[0]({ type: 'preferences' });
  await vi.waitFor(() => expect(defaultSession.closeAllConnections).toHaveBeenCalledTimes(2));
  expect(defaultSession.setProxy.mock.calls).toEqual([
    [{ mode: 'fixed_servers', proxyRules: 'socks5://proxy.invalid:9050' }],
    [{ mode: 'direct' }],
  ]);
});
