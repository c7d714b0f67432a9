import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, sep } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { resolveNetwork } from '../../../src/main/hosts/connection/network.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { MIGRATIONS } from '../../../src/main/store/migrations.ts';
import type { Answer } from '../../../src/shared/api/wire.ts';
import { runCli, startCli, stopAllCli } from '../../support/cli.ts';
import { ACCOUNTS } from '../../support/practice.ts';
import { trialFolder } from '../trial.ts';

export const KEYS = {
  node: 'NodeKey7c1d90b2e4f6a8',
  nodeQuery: 'QueryKey55e0c3a1d7b9',
  nodePassword: 'NodePassword31f8e2',
  lifi: 'LifiKey0b7e4d19c2a6',
  oneclick: 'OneClickKey9a3f5c7e1d',
  proxyPassword: 'ProxyPassword64d2b8',
};

type Failure = (quoted: string, body: string) => [status: number, body: string] | 'drop';

const asRpcError = (message: string, body: string) => {
  const calls: { id: number } | { id: number }[] = body ? JSON.parse(body) : { id: 0 };
  const refuse = ({ id }: { id: number }) => ({ jsonrpc: '2.0', id, message, error: { code: -32000, message } });
  return JSON.stringify(Array.isArray(calls) ? calls.map(refuse) : refuse(calls));
};

/** Servers do quote a key that they refuse. */
const FAILURES: Failure[] = [
  () => 'drop',
  (quoted) => [401, JSON.stringify({ message: quoted })],
  (quoted) => [400, JSON.stringify({ message: quoted })],
  (quoted) => [500, quoted],
  (quoted) => [200, `<html>${quoted}`],
  (quoted, body) => [200, asRpcError(quoted, body)],
];

function credentialsIn({ url, headers }: IncomingMessage): string {
  const given =
    headers.authorization ?? headers['proxy-authorization'] ?? headers['x-lifi-api-key'] ?? headers['x-api-key'];
  const plain = `${given?.toString() ?? ''}`.replace(/^Basic (.*)/, (_, encoded: string) => atob(encoded));
  return `Not valid: ${plain} at ${url}`;
}

/** One server that stands for a node, two providers and a proxy, and serves nothing. */
async function startFailingServer() {
  const heard: string[] = [];
  const state = { fail: FAILURES[0] as Failure };
  const hear = (request: IncomingMessage) => heard.push(credentialsIn(request) + JSON.stringify(request.headers));
  const server = createServer((request, response) => {
    hear(request);
    void text(request).then((body) => {
      const outcome = state.fail(credentialsIn(request), body);
      if (outcome === 'drop') response.destroy();
      else response.writeHead(outcome[0]).end(outcome[1]);
    });
  }).on('connect', (request, socket) => {
    hear(request);
    socket.on('error', () => undefined).end(`HTTP/1.1 407 ${credentialsIn(request)}\r\n\r\n`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { host: `127.0.0.1:${(server.address() as AddressInfo).port}`, heard, state };
}

const isOpenToOthers = (path: string) => (statSync(path).mode & 0o077) !== 0;

/** A file is private by its own mode, or by that of a folder between it and `folder`. */
export function filesIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => {
    const steps = name.split(sep).map((_, index, parts) => join(folder, ...parts.slice(0, index + 1)));
    return { name, isPrivate: !steps.every(isOpenToOthers), isPrivateItself: !isOpenToOthers(join(folder, name)) };
  });
}

/** `causeway serve` with keys of every kind, on a folder that anyone may enter, which holds a database to migrate. */
export async function serveWithKeys() {
  const folder = trialFolder();
  const dataDir = join(folder, 'data');
  const { host, heard, state } = await startFailingServer();
  const node = `http://me:${KEYS.nodePassword}@${host}/v3/${KEYS.node}?key=${KEYS.nodeQuery}`;
  const network = join(folder, 'profile.json');
  const providers = { lifi: `http://${host}/lifi`, oneclick: `http://${host}/oneclick` };
  writeFileSync(
    network,
    JSON.stringify({ name: 'keys', chains: ['1', '10'].map((id) => ({ id, rpc: [node] })), providers }),
  );
  mkdirSync(dataDir, { mode: 0o755 });
  const { databaseFile, ownerFile } = resolveNetwork(network, dataDir);
  openDatabase(databaseFile, MIGRATIONS.slice(0, -1)).close();

  const options = ['--json', '--data-dir', dataDir, '--network', network];
  const cli = startCli<{ url: string }>(['serve', ...options]);
  onTestFinished(stopAllCli);
  const url = new URL((await cli.line()).url);
  const log = () => readFileSync(join(dataDir, 'logs', 'causeway.log'), 'utf8');

  /** Has every server fail in every way, and answers what the app said of it. */
  async function failInEveryWay() {
    const said: string[] = [];
    async function call(method: string, input: object) {
      const response = await fetch(`${url.href}api/${method}`, { method: 'POST', body: JSON.stringify(input) });
      // The Networks screen shows the user's own URLs, to be edited.
      const answer = JSON.stringify((await response.json()) as Answer, (key, value) => (key === 'url' ? '' : value));
      said.push(`${method}: ${answer}`);
    }
    const askAll = () =>
      Promise.all([
        call('network.doctor', {}),
        call('chains.health', { probe: true }),
        call('chains.setEndpoints', { chain: '1', urls: [`${node}&again`] }),
        call('balances.list', { chain: '1', account: ACCOUNTS[0] }),
        call('tokens.list', { chain: '1' }),
        call('routes.quote', { fromChain: '1', toChain: '10', token: 'ETH', amount: '1' }),
        call('providers.list', {}),
        call('proxy.get', {}),
      ]);
    await call('transfers.track', { chain: '1', text: `0x${'ab'.repeat(32)}` });
    for (const provider of ['lifi', 'oneclick'] as const)
      await call('providers.setKey', { provider, key: KEYS[provider] });
    for (state.fail of FAILURES) await askAll();
    const server = { address: `http://${host}`, username: 'me', password: KEYS.proxyPassword };
    await call('proxy.set', { server: { address: `https://me:${KEYS.proxyPassword}@${host}` } });
    await call('proxy.set', { server, loopback: true });
    await askAll();
    await vi.waitFor(log, { timeout: 60_000 });

    const file = join(folder, 'causeway.backup');
    await runCli(['backup', file, ...options]);
    return { said, heard, backup: { isPrivate: !isOpenToOthers(file), text: readFileSync(file, 'utf8') } };
  }

  return {
    dataDir,
    page: { port: Number(url.port), secret: url.pathname.slice(1, -1) },
    owner: JSON.parse(readFileSync(ownerFile, 'utf8')) as { port: number; secret: string },
    failInEveryWay,
    log,
    stop: () => cli.stop(),
  };
}
