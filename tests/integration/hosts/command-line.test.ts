import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import SQLite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { ERROR_CODES } from '../../../src/shared/errors.ts';
import { transfer } from '../../../src/shared/transfer/transfer.ts';
import { runCli, startCli } from '../../support/cli.ts';
import { hashOf, workspace } from './workspace.ts';

const ROUTE = '--from-chain 31337 --to-chain 31338 --token USDC --amount 1';

describe('wrong usage exits 2 with one JSON line, and starts nothing', () => {
  test.each([
    ['hstory', /neither a command nor/],
    ['tokens', /--chain/],
    ['history --limit ten', /whole number/],
    ['history --state lost', /arrived/],
    ['serve --port 70000', /65535/],
    ['watch --fast', /--fast/],
    ['track --chain 1', /hashes or --file/],
    [`send ${ROUTE} --yes`, /explicit --network/],
    [`send ${ROUTE} --wait --timeout soon`, /seconds/],
  ])('%s', async (command, cause) => {
    const { dataDir } = await workspace();
    const { code, lines } = await runCli([...command.split(' '), '--json', '--data-dir', dataDir]);
    expect(lines).toEqual([{ error: { code: 'usage', message: expect.stringMatching(cause) } }]);
    expect(code).toBe(2);
    expect(existsSync(dataDir)).toBe(false);
  });
});

test('help exits 0, and errors for people stay off standard output', async () => {
  expect(await runCli(['send', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('--data-dir') });
  expect(await runCli(['tokens'])).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('--chain') });
});

test.each([
  [null, /no such file/],
  ['{"name":', /not valid JSON/],
  ['{"name":"../up","chains":[{"id":"1"}]}', /name:/],
  ['{"name":"a","chains":[{"id":"7777","rpc":["http://node.test"]}]}', /chains\[0\]\.rpc\[0\]: must be an https/],
])('the profile %s is refused with its cause', async (content, cause) => {
  const { run, write, folder } = await workspace();
  const { code, error } = await run(
    'history',
    '--network',
    content ? write('bad.json', content) : join(folder, 'none'),
  );
  expect(error).toEqual({ code: 'invalidProfile', message: expect.stringMatching(cause) });
  expect(code).toBe(1);
});

test('a busy port and a file for a data folder each get their sentence', async () => {
  const { run, node, network } = await workspace();
  expect(await run('serve', '--port', String(node.port))).toMatchObject({ code: 1, error: { code: 'portBusy' } });
  expect(await run('history', '--data-dir', network)).toMatchObject({ code: 1, error: { code: 'storage' } });
});

test('serve answers a call made as soon as it prints its address, and prints none for a newer database', async () => {
  const { dataDir, network } = await workspace();
  const serve = ['serve', '--json', '--data-dir', dataDir, '--network', network];
  const server = startCli<{ url: string }>(serve);
  const answer = await fetch(`${(await server.line()).url}api/app.info`, { method: 'POST', body: '{}' });
  expect(await answer.json()).toMatchObject({ ok: true, value: { network: { name: 'local' } } });
  expect((await server.stop()).code).toBe(0);

  new SQLite(join(dataDir, 'networks', 'custom', 'local.sqlite')).exec('PRAGMA user_version = 999').close();
  expect(await runCli(serve)).toMatchObject({ code: 1, lines: [{ error: { code: 'databaseTooNew' } }] });
});

test('track reports a malformed hash with its line, and tracks the others once', async () => {
  const { run, write, node } = await workspace();
  const file = write('hashes.txt', Buffer.from(`\ufeff${hashOf(0)}\r\n\r\n0x123\r\n${hashOf(1)}\r\n`, 'utf16le'));
  const { code, lines, error, stderr } = await run('track', '--chain', '31337', '--file', file);
  expect(lines.slice(0, -1).map((line) => transfer.parse(line).source.hash)).toEqual([hashOf(0), hashOf(1)]);
  expect([code, error?.code]).toEqual([1, 'invalidHash']);
  expect(stderr).toMatch(/^Line 3: /m);

  expect(await run('track', '--chain', '31337', hashOf(0))).toMatchObject({ code: 0, lines: [{ id: lines[0]?.id }] });
  node.requests = 0;
  expect((await run('history')).lines).toHaveLength(2);
  expect((await run('history', '--search', hashOf(1))).lines).toMatchObject([{ id: lines[1]?.id }]);
  expect(await run('history', '--state', 'arrived')).toMatchObject({ code: 0, lines: [] });
  expect(node.requests).toBe(0);
});

test('--timeout exits 3 after printing the record as it stands', async () => {
  const { run } = await workspace();
  const result = await run('track', '--chain', '31337', hashOf(0), '--wait', '--timeout', '0.5');
  expect(result).toMatchObject({ code: 3, lines: [{ source: { hash: hashOf(0) } }] });
});

test('a long history passes whole through a pipe, and a closed pipe is no error', async () => {
  const { run, start, write } = await workspace();
  const file = write('hashes.txt', Array.from({ length: 10_050 }, (_, index) => hashOf(0x10000 + index)).join('\n'));
  expect((await run('track', '--offline', '--chain', '31337', '--file', file)).lines.length).toBe(10_050);
  expect((await run('history')).lines.length).toBe(50);
  expect(new Set((await run('history', '--limit', '20000')).lines.map(({ id }) => id)).size).toBe(10_050);

  const cut = start('history', '--limit', '20000');
  await cut.line();
  cut.child.stdout?.destroy();
  expect(await cut.ended.then(({ code, stderr }) => ({ code, stderr }))).toEqual({ code: 0, stderr: '' });
});

test('balances on a chain that is down are an error, and never zero', async () => {
  const { run } = await workspace();
  const account = `0x${'1'.repeat(40)}`;
  expect(await run('balances', '--account', account)).toMatchObject({
    code: 1,
    lines: [{ error: { code: 'chainUnreachable' } }],
  });
  expect(await run('balances', '--account', '0x12')).toMatchObject({ code: 1, error: { code: 'invalidAddress' } });
});

test('without Electron or a browser the app prints its address, and --offline starts nothing', async () => {
  const { dataDir, folder } = await workspace();
  const args = ['--offline', '--compact', 'causeway://bridge?srcchainid=31338', '--json', '--data-dir', dataDir];
  const env = { BROWSER: join(folder, 'no-browser'), DISPLAY: '', WAYLAND_DISPLAY: '' };
  const app = startCli<{ url: string }>(process.platform === 'linux' ? args : ['--browser', ...args], { env });
  const { url } = await app.line();
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\w{32,}\/#\/bridge\?srcchainid=31338&compact=1$/);
  await app.said(/No browser could be opened/);
  expect(await (await fetch(url)).text()).toContain('<title>Causeway</title>');
  expect(await runCli(['history', '--json', '--data-dir', dataDir])).toMatchObject({ code: 0, lines: [] });
  expect((await app.stop('SIGINT')).code).toBe(0);
  expect(await runCli(['history', '--json', '--data-dir', dataDir])).toMatchObject({ code: 0, lines: [] });
  expect(existsSync(join(dataDir, 'practice'))).toBe(false);
});

test('$BROWSER is given the address', async () => {
  const { dataDir, folder, write } = await workspace();
  write('browser.cjs', "require('node:fs').writeFileSync('opened', process.argv[2]);");
  const options = { cwd: folder, env: { BROWSER: 'node browser.cjs' } };
  const { url } = await startCli(['--browser', '--offline', '--json', '--data-dir', dataDir], options).line();
  await expect.poll(() => readFileSync(join(folder, 'opened'), 'utf8'), { timeout: 30_000 }).toBe(url);
});

test('nothing is written outside the data folder', async () => {
  const { dataDir, folder } = await workspace();
  const home = join(folder, 'home');
  mkdirSync(home);
  const places = ['HOME', 'USERPROFILE', 'TMPDIR', 'TEMP', 'XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'XDG_CACHE_HOME'];
  const env = Object.fromEntries(places.map((name) => [name, home]));
  const { code } = await runCli(['balances', '--json', '--data-dir', dataDir], { env, cwd: home });
  expect(code).toBe(0);
  expect(readdirSync(home).filter((name) => name !== 'node-compile-cache')).toEqual([]);
});

test('every error code is documented', () => {
  const page = readFileSync(join(import.meta.dirname, '..', '..', '..', 'docs', 'command-line.md'), 'utf8');
  expect(ERROR_CODES.filter((code) => !page.includes(`\`${code}\``))).toEqual([]);
});
