import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startWebHost } from '../../src/main/hosts/web/web-host.ts';
import { startLinkServer } from '../../src/main/wallets/browser/server.ts';
import { hostMethods, methods } from '../../src/shared/api/contract.ts';
import { temporaryFolder } from '../support/folders.ts';
import { chances } from '../support/random.ts';
import { standInApi } from '../unit/hosts/stand-in-api.ts';
import { launch, WALLET_LINK } from '../unit/hosts/stand-in-electron.ts';
import { foreignHeaders, type Knock, knock, ownHeaders, wayOut, wrongSecret } from './doors/knocks.ts';
import { filesIn, KEYS, serveWithKeys } from './doors/served.ts';
import { report, sized, tally } from './trial.ts';

const METHODS = Object.keys(methods);
const VERBS = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE', 'PATCH', 'OPTIONS', 'TRACE'];
const READS = ['', 'index.html', 'assets/index.js', 'events'];
const ROUNDS = sized(2, 100);

const refusals: string[] = [];
const figures: Record<string, unknown> = { methods: METHODS.length };
afterAll(() => report('The doors', { ...figures, refused: tally(refusals) }));

/** No refusal gives away the secret, sets a cookie, or lets another origin read it. */
async function expectRefused(door: string, port: number, secret: string, asked: Knock, statuses = [400, 403]) {
  const { status, text } = await knock(port, asked);
  expect(statuses, JSON.stringify(asked)).toContain(status);
  expect(text).not.toContain(secret);
  expect(text).not.toMatch(/^(access-control-|set-cookie|location)/im);
  refusals.push(door);
}

/** Every method and every other route, each without the secret and from elsewhere. */
async function tryEveryRoute(door: string, port: number, secret: string, rounds: number): Promise<void> {
  const random = chances(door);
  const routes = [
    ...METHODS.map((name) => ['POST', `api/${name}`]),
    ...VERBS.flatMap((verb) => [...READS, 'api/app.info'].map((path) => [verb, path])),
  ];
  // A browser sends the theme's cookie to every port, and no cookie opens anything.
  const withCookie = [...ownHeaders(port), `cookie: causewayTheme=${secret}`];
  for (let round = 0; round < rounds; round += 1) {
    for (const [method = '', path = ''] of routes) {
      const unknowing = { method, path: `/${wrongSecret(random, secret)}/${path}`, headers: withCookie };
      const foreign = { method, path: `/${secret}/${path}`, headers: foreignHeaders(random, port) };
      await Promise.all([unknowing, foreign].map((asked) => expectRefused(door, port, secret, asked)));
    }
  }
}

describe('the web host', () => {
  async function start() {
    const folder = temporaryFolder();
    mkdirSync(join(folder, 'page', 'assets'), { recursive: true });
    for (const file of ['page/index.html', 'page/assets/index.js', 'outside.txt'])
      writeFileSync(join(folder, file), '');
    const { api, calls } = standInApi();
    const host = await startWebHost({ api, pageFolder: join(folder, 'page') });
    onTestFinished(() => host.close());
    const own = (method: string, path: string) => ({
      method,
      path: `/${host.secret}/${path}`,
      headers: ownHeaders(host.port),
    });
    return { ...host, calls, own };
  }

  test('opens every route to its own page with the secret, and none to anyone else', async () => {
    const host = await start();
    const { port, secret, calls, own } = host;
    await tryEveryRoute('web host', port, secret, ROUNDS);
    expect([calls, host.readers()]).toEqual([[], 0]);

    for (const name of METHODS) await knock(port, own('POST', `api/${name}`));
    expect(calls).toEqual(METHODS);
    for (const path of READS) expect((await knock(port, own('GET', path))).status).toBe(200);
  });

  test('runs a method for a POST only, and serves no file outside the page', async () => {
    const { port, secret, calls, own } = await start();
    const random = chances('paths');
    const otherVerb = () => random.oneOf(VERBS.filter((verb) => verb !== 'POST'));
    const asked = [
      ...METHODS.map((name) => own(otherVerb(), `api/${name}`)),
      ...['assets', '../outside.txt'].map((path) => own('GET', path)),
      ...Array.from({ length: 40 * ROUNDS }, () => own('GET', wayOut(random, 'outside.txt'))),
    ];
    for (const one of asked) await expectRefused('web host', port, secret, one, [400, 404]);
    expect(calls).toEqual([]);
  });
});

describe('the link page', () => {
  const UPGRADE = [
    'connection: upgrade',
    'upgrade: websocket',
    'sec-websocket-version: 13',
    `sec-websocket-key: ${btoa('sixteen bytes...')}`,
  ];

  async function start() {
    const server = await startLinkServer();
    onTestFinished(() => server.close());
    const onPage = vi.fn();
    const { url, withdraw } = server.offer(onPage);
    const [port, token] = [Number(new URL(url).port), new URL(url).hash.slice(1)];
    const socket = (given = token, headers = ownHeaders(port)) => ({
      method: 'GET',
      path: `/wallet/${given}`,
      headers: [...headers, ...UPGRADE],
    });
    return { port, token, onPage, withdraw, socket };
  }

  test('takes one socket, from its own page with the link, and wrong tries do not use the link up', async () => {
    const { port, token, onPage, socket } = await start();
    const random = chances('link');
    const refused = (asked: Knock, statuses?: number[]) => expectRefused('link page', port, token, asked, statuses);
    const own = (method: string, path: string) => ({ method, path, headers: ownHeaders(port) });
    await refused(socket(token, [`host: 127.0.0.1:${port}`]));
    for (let round = 0; round < 20 * ROUNDS; round += 1) {
      await refused(socket(wrongSecret(random, token)));
      await refused(socket(token, foreignHeaders(random, port)));
      await refused({ method: random.oneOf(VERBS), path: '/link.html', headers: foreignHeaders(random, port) });
      await refused(own('GET', `/assets/${wayOut(random, '../package.json')}`), [400, 404]);
    }
    for (const path of ['/', '/index.html', '/assets/../index.html', `/${token}/events`, `/wallet/${token}`])
      await refused(own('GET', path), [404]);
    for (const name of METHODS) await refused(own('POST', `/${token}/api/${name}`), [404]);
    expect(onPage).not.toHaveBeenCalled();

    const race = await Promise.all(Array.from({ length: 8 }, () => knock(port, socket())));
    expect(tally(race.map(({ status }) => `${status}`))).toEqual({ 101: 1, 403: 7 });
    await refused(socket());
    expect(onPage).toHaveBeenCalledOnce();
  });

  test('refuses a link that was withdrawn', async () => {
    const { port, token, withdraw, socket } = await start();
    withdraw();
    await expectRefused('link page', port, token, socket());
  });
});

describe('the desktop window', () => {
  test('has every method answered for its main frame on our page, and for no other frame', async () => {
    const { window, ipcMain, engine } = await launch();
    const handle = ipcMain.handle.mock.calls[0]?.[1];
    const frame = window().webContents.mainFrame;
    async function expectNoAnswer(senderFrame: unknown) {
      engine.calls.length = 0;
      for (const name of METHODS) {
        expect(await handle({ senderFrame }, name, {})).toMatchObject({ ok: false, error: { code: 'unauthorized' } });
        refusals.push('IPC');
      }
      expect(engine.calls).toEqual([]);
    }
    for (const name of METHODS) await handle({ senderFrame: frame }, name, {});
    expect(engine.calls).toEqual(expect.arrayContaining(METHODS));

    const page = frame.url;
    for (const other of [null, undefined, { url: page }, { url: page, parent: frame }]) await expectNoAnswer(other);
    for (frame.url of ['https://other.test/', 'app://causeway.test/', 'app://causeway@other/', 'about:blank', ''])
      await expectNoAnswer(frame);
    frame.url = page;
    window().close();
    await expectNoAnswer(frame);
  });

  test('opens no pop-up, and hands only https links and the wallet link on offer to the system', async () => {
    const { window, shell } = await launch();
    const open = window().webContents.setWindowOpenHandler.mock.calls[0]?.[0];
    const random = chances('links');
    const schemes = 'http file javascript data blob about ftp smb ws wss mailto causeway app view-source httpss'.split(
      ' ',
    );
    const others = [`${WALLET_LINK}d`, WALLET_LINK.slice(0, -4), 'nonsense', '//scan.test/', 'https://'];
    for (let count = 0; count < 100 * ROUNDS; count += 1) {
      const scheme = random
        .oneOf(schemes)
        .replace(/./g, (letter) => (random.happens(0.3) ? letter.toUpperCase() : letter));
      const rest = random.oneOf(['//scan.test/', 'https://scan.test/', '///scan', '//scan.test/#https://']);
      others.push(`${random.oneOf(['', ' ', '\t', '\0'])}${scheme}:${rest}`);
    }
    for (const url of ['https://scan.test/tx/1', ...others, WALLET_LINK])
      expect(open({ url })).toEqual({ action: 'deny' });
    await vi.waitFor(() => expect(shell.openExternal.mock.calls).toEqual([['https://scan.test/tx/1'], [WALLET_LINK]]));
    refusals.push(...others.map(() => 'outside link'));
  });
});

test('the running app guards both its ports from the start, tells no secret, and keeps its files private', async () => {
  const app = await serveWithKeys();
  const { page, owner } = app;
  // The page is served before the engine has loaded.
  await tryEveryRoute('serve', page.port, page.secret, 1);
  await tryEveryRoute("the commands' port", owner.port, owner.secret, 1);
  for (const [{ port }, { secret }] of [
    [page, owner],
    [owner, page],
  ] as const)
    await expectRefused('serve', port, secret, { method: 'GET', path: `/${secret}/events`, headers: ownHeaders(port) });
  for (const name of Object.keys(hostMethods)) {
    const asked = { method: 'POST', path: `/${owner.secret}/api/${name}`, headers: ownHeaders(owner.port) };
    expect((await knock(owner.port, asked)).text).toMatch(/"ok":false/);
  }

  const { said, heard, backup } = await app.failInEveryWay();
  const files = filesIn(app.dataDir);
  const names = files.map(({ name }) => name);
  const { stderr } = await app.stop();
  const log = app.log();
  expect(log).toMatch(/could not be followed/);
  for (const [name, secret] of Object.entries({ ...KEYS, page: page.secret, owner: owner.secret })) {
    const telling = (texts: string[]) => texts.filter((text) => text.includes(secret));
    expect(telling([...log.split('\n'), stderr, ...said]), name).toEqual([]);
    // Each key did go to its server, and the secrets went nowhere.
    expect(telling(heard).length > 0, name).toBe(name in KEYS);
    if (name !== 'node') expect(backup.text, name).not.toContain(secret);
  }

  for (const ending of ['owner.json', '.sqlite', '.sqlite-wal', '.backup', 'causeway.log', 'settings.json'])
    expect(names).toContainEqual(expect.stringContaining(ending));
  if (process.platform !== 'win32') {
    const holdsSecrets = ({ name }: { name: string }) => /\.(json|log)$/.test(name);
    expect(files.filter((file) => !(holdsSecrets(file) ? file.isPrivateItself : file.isPrivate))).toEqual([]);
    expect(backup.isPrivate).toBe(true);
  }
  Object.assign(figures, {
    answersRead: said.length,
    logLines: log.split('\n').length - 1,
    privateFiles: files.length,
  });
});
