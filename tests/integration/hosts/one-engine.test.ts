import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../src/main/hosts/connection/connect.ts';
import type { ApiEvent } from '../../../src/shared/api/contract.ts';
import type { Transfer } from '../../../src/shared/transfer/transfer.ts';
import { hashOf, pidIn, workspace } from './workspace.ts';

const PATIENCE = { timeout: 60_000 };
const isHash = (index: number) => (line: Partial<Transfer>) => line.source?.hash === hashOf(index);

test('a second command talks to the engine of the first', async () => {
  const { start, run, ownerFile } = await workspace();
  const watcher = start<Partial<Transfer>>('watch');
  expect(await watcher.line()).toEqual({ ready: true });

  expect((await run('track', '--chain', '31337', hashOf(0))).code).toBe(0);
  await watcher.line(isHash(0));
  expect((await run('history')).lines).toHaveLength(1);
  expect(pidIn(ownerFile)).toBe(watcher.child.pid);
  expect((await watcher.stop()).code).toBe(0);
  expect(existsSync(ownerFile)).toBe(false);
});

test.each(['SIGTERM', 'SIGKILL'] as const)(
  'after %s to the owner, one guest takes over and another follows',
  async (signal) => {
    const { start, run, ownerFile } = await workspace();
    const owner = start('serve');
    await owner.line();
    const guests = [start<Partial<Transfer>>('watch'), start<Partial<Transfer>>('watch')];
    await Promise.all(guests.map((guest) => guest.line()));

    await owner.stop(signal);
    await expect.poll(() => guests.some(({ child }) => child.pid === pidIn(ownerFile)), PATIENCE).toBe(true);
    expect((await run('track', '--chain', '31337', hashOf(0))).code).toBe(0);
    await Promise.all(guests.map((guest) => guest.line(isHash(0))));
  },
);

test('a burst of short commands all succeed', async () => {
  const { run } = await workspace();
  const commands = [0, 1, 2, 3].flatMap((index) => [run('track', '--chain', '31337', hashOf(index)), run('history')]);
  for (const { code, error } of await Promise.all(commands)) expect({ code, error }).toEqual({ code: 0 });
  expect((await run('history')).lines).toHaveLength(4);
});

test('a profile is known by its content: another of the same name is refused while the first is in use', async () => {
  const { start, run, write, profile } = await workspace();
  const owner = start('serve');
  await owner.line();
  const copy = write('copy.json', JSON.stringify({ chains: profile.chains, name: profile.name }, null, 2));
  const other = write('other.json', JSON.stringify({ ...profile, stopSystem: true }));
  expect((await run('history', '--network', copy)).code).toBe(0);
  expect(await run('history', '--network', other)).toMatchObject({ code: 1, error: { code: 'profileInUse' } });
  await owner.stop('SIGKILL');
  expect((await run('history', '--network', other)).code).toBe(0);
});

test("a file's database is kept apart from a built-in network's of the same name", async () => {
  const { run, write, profile } = await workspace();
  const namesake = write('practice.json', JSON.stringify({ ...profile, name: 'practice' }));
  expect((await run('track', '--chain', '31337', hashOf(0), '--network', namesake)).code).toBe(0);
  expect(await run('history', '--network', 'practice')).toMatchObject({ code: 0, lines: [] });
});

test('an online command is told that the app is offline', async () => {
  const { start, run } = await workspace();
  await start('serve', '--offline').line();
  const error = { code: 'offline', message: expect.stringContaining('--offline') };
  expect(await run('watch')).toMatchObject({ code: 1, error });
});

test('switching stores the default, and a failed switch changes nothing', async () => {
  const { dataDir, network, write, profile, start } = await workspace();
  const api = await connect({ dataDir, offline: true });
  onTestFinished(() => api.close());
  const events: ApiEvent[] = [];
  api.subscribe((event) => events.push(event));
  const current = async () => (await api.call('app.info', {})).network;
  expect((await current()).name).toBe('practice');

  await api.call('network.switch', { network });
  expect((await current()).name).toBe('local');
  expect(events).toContainEqual({ type: 'restarted' });

  await start('serve', '--network', write('busy.json', JSON.stringify({ ...profile, name: 'busy' }))).line();
  const namesake = write('namesake.json', JSON.stringify({ ...profile, name: 'busy', stopSystem: true }));
  await expect(api.call('network.switch', { network: namesake })).rejects.toMatchObject({ code: 'profileInUse' });
  await expect(api.call('network.switch', { network: 'nowhere' })).rejects.toMatchObject({ code: 'invalidProfile' });
  await expect(api.call('practice.reset', {})).rejects.toMatchObject({ code: 'notAllowed' });
  expect((await current()).name).toBe('local');
  expect(JSON.parse(readFileSync(join(dataDir, 'settings.json'), 'utf8'))).toMatchObject({ network });

  write('local.json', JSON.stringify({ ...profile, stopSystem: true }));
  await api.call('network.switch', { network });
  expect((await current()).stopSystem).toBe(true);
});
