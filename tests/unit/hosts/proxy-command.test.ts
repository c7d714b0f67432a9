import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Context } from '../../../src/main/hosts/cli/context.ts';
import { Output } from '../../../src/main/hosts/cli/output.ts';
import { buildProgram } from '../../../src/main/hosts/cli/program.ts';
import { temporaryFolder } from '../../support/folders.ts';

const ADDRESS = 'socks5://127.0.0.1:9050';
const PASSWORD = 'open sesame@%';

/** The command line in this process, on a folder of its own. */
function start() {
  const dataDir = temporaryFolder();
  const profile = join(dataDir, 'lab.json');
  const chains = ['900001', '900002'].map((id) => ({ id, rpc: ['http://127.0.0.1:1'] }));
  writeFileSync(profile, JSON.stringify({ name: 'lab', chains }));
  onTestFinished(() => void vi.restoreAllMocks());

  async function run(args: string[], typed = ''): Promise<string> {
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([typed]) as typeof process.stdin);
    const said: string[] = [];
    const output = new Output(false);
    output.say = (...lines) => void said.push(...lines);
    output.print = (items, forPeople) => void said.push(...forPeople(items), JSON.stringify(items));
    const context = new Context(output, new AbortController().signal);
    try {
      await buildProgram(context).parseAsync([...args, '--network', profile, '--data-dir', dataDir], { from: 'user' });
      return said.join('\n');
    } finally {
      await context.close(AbortSignal.abort());
    }
  }
  return { run, file: join(dataDir, 'settings.json') };
}

test('the proxy is set with a password from standard input, shown without it, and removed', async () => {
  const { run, file } = start();
  expect(await run(['proxy'])).toContain('No proxy is set');

  const set = await run(['proxy', 'set', ADDRESS, '--user', 'me'], `${PASSWORD}\r\n`);
  expect(set).toContain(`through ${ADDRESS}, with a user name and password`);
  expect(set).not.toContain('sesame');
  expect(readFileSync(file, 'utf8')).toContain(`socks5://me:${encodeURIComponent(PASSWORD)}@127.0.0.1:9050`);
  await expect(run(['proxy', 'set', 'http://127.0.0.1:1', '--user', 'me'])).rejects.toThrow('No password was given');
  await expect(run(['proxy', 'set', 'localhost:9050'])).rejects.toThrow('must start with socks5://');
  expect(await run(['proxy', 'show'])).toBe(set);

  expect(await run(['proxy', 'off'])).toContain('No proxy is set');
  expect(readFileSync(file, 'utf8')).not.toContain('sesame');
});

test.each([
  [['set', 'socks5://me:sesame@127.0.0.1:9050']],
  [['socks5://me:sesame@127.0.0.1:9050']],
  [['set', ADDRESS, '--password=sesame']],
  [['set', ADDRESS, '--user', 'me', 'sesame']],
])('a password among the arguments is refused and not repeated: %j', async (args) => {
  await expect(start().run(['proxy', ...args])).rejects.toMatchObject({
    code: 'usage',
    message: expect.not.stringContaining('sesame'),
  });
});

test.skipIf(process.platform === 'win32')('a settings file that others can read becomes private', async () => {
  const { run, file } = start();
  writeFileSync(file, JSON.stringify({ preferences: { proxy: 'socks5://me:sesame@127.0.0.1:9050' } }));
  chmodSync(file, 0o644);
  expect(await run(['proxy'])).toContain(ADDRESS);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

test('the operator does not go past the proxy unasked', async () => {
  const { run } = start();
  // A bad price is the next thing that stops it, before any node is contacted.
  const operate = (...args: string[]) => run(['operator', ...args, '--price', 'none']);
  await run(['proxy', 'set', ADDRESS, '--loopback']);
  await expect(operate()).rejects.toThrow('the operator cannot use it');
  await expect(operate('--direct')).rejects.toThrow('--price takes');
  await run(['proxy', 'set', ADDRESS]);
  await expect(operate(), 'its nodes are on this computer').rejects.toThrow('--price takes');
});
