import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { pad } from 'viem';
import { expect, it, vi } from 'vitest';
import { joinPractice, resetPractice, storedPracticeProfile } from '../../../src/practice/client.ts';
import { deployerOf } from '../../../src/practice/genesis/accounts.ts';
import { compileContracts, startPractice, withGenesis } from '../../support/practice.ts';
import { stranger, until, userOf } from './bridge-user.ts';
import { exchangeUser } from './exchange-user.ts';
import { allGone, isAlive, pidsOf, runningIn, temporaryFolder } from './processes.ts';

it('starts once for clients that race, stops after the last, and refuses chains of another version', async () => {
  const dataDir = temporaryFolder();
  const [last, ...others] = await Promise.all([1, 2, 3].map(() => startPractice(dataDir)));
  const pids = pidsOf(runningIn(dataDir));
  for (const other of others) {
    expect(other.profile).toEqual(last?.profile);
    await other.stop();
  }
  expect(await last?.rpc('31338', 'eth_chainId')).toBe('0x7a6a');
  await last?.rpc('31338', 'anvil_setStorageAt', [deployerOf('31338').address, '0x0', pad('0x1')]);
  await last?.stop();
  expect(pids.filter(isAlive)).toEqual([]);
  expect(storedPracticeProfile(dataDir)).toEqual(last?.profile);
  expect(readdirSync(dataDir)).toEqual(['practice']);

  await expect(joinPractice(dataDir)).rejects.toThrow(/another version.*causeway practice --reset/);
  await resetPractice(dataDir, () => undefined);
});

it('keeps its state and ports for a client that joins while it stops, and is wiped by a reset', async () => {
  const dataDir = withGenesis(temporaryFolder());
  const first = await startPractice(dataDir);
  const way = await userOf(first).way('31337', 'USDC', '31338');
  const recipient = stranger();
  const hash = await userOf(first).bridge(way, '100', recipient);
  const exchange = exchangeUser(userOf(first));
  const order = await exchange.order(await userOf(first).way('31338', 'ETH', '31337', 'USDC', 'tokenlist'), '1');
  const txid = await exchange.pay(order);
  const { pid } = runningIn(dataDir);
  const stopped = first.stop();
  await until(() => expect(fetch(`${first.profile.bridgeApi}/token/version`)).rejects.toThrow());
  const second = await startPractice(dataDir);
  await stopped;
  expect(runningIn(dataDir).pid).not.toBe(pid);
  expect(second.profile.contracts).toEqual(first.profile.contracts);
  await userOf(second).reaches(10, '31337', hash);
  expect(await exchangeUser(userOf(second)).reaches('finished', order)).toMatchObject({ txid });
  await second.stop();

  const failing = () => {
    throw new Error('disk full');
  };
  await expect(resetPractice(dataDir, failing)).rejects.toThrow('disk full');
  expect(readdirSync(join(dataDir, 'practice', 'state'))).toContain('operator.sqlite');

  const archive = vi.fn();
  await resetPractice(dataDir, archive);
  expect(archive).toHaveBeenCalledOnce();
  const squatter = createServer().listen(Number(new URL(second.profile.bridgeApi).port), '127.0.0.1');
  await once(squatter, 'listening');
  const third = await startPractice(dataDir);
  expect(third.profile.bridgeApi).not.toBe(second.profile.bridgeApi);
  expect(third.profile.practiceWallet).toBe(second.profile.practiceWallet);
  expect(await userOf(third).status('31337', hash)).toBe('swap not found');
  expect(await userOf(third).balance('31338', way.route.address, recipient)).toBe(0n);
  squatter.close();
  await third.stop();
});

it('stops when its only client is killed', async () => {
  compileContracts();
  const dataDir = withGenesis(temporaryFolder());
  const client = new URL('../../../src/practice/client.ts', import.meta.url).href;
  const script = `const { joinPractice } = await import(process.argv[1]); await joinPractice(process.argv[2]); console.log('in');`;
  const child = spawn(process.execPath, ['--input-type=module', '-e', script, client, dataDir], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(child.stdout, 'data');
  const pids = pidsOf(runningIn(dataDir));
  expect(pids.filter(isAlive)).toHaveLength(4);
  child.kill('SIGKILL');
  await allGone(pids);
});

it('names a damaged snapshot, and a folder that cannot be written', async () => {
  compileContracts();
  const dataDir = temporaryFolder();
  const state = join(dataDir, 'practice', 'state');
  mkdirSync(state, { recursive: true });
  writeFileSync(join(state, '31338.json.gz'), 'not a snapshot');
  await expect(joinPractice(dataDir)).rejects.toMatchObject({
    code: 'practiceFailed',
    message: expect.stringMatching(/31338\.json\.gz is damaged.*Reset the practice network/),
  });
  await resetPractice(dataDir, () => undefined);

  writeFileSync(join(dataDir, 'file'), '');
  await expect(joinPractice(join(dataDir, 'file'))).rejects.toMatchObject({
    code: 'practiceFailed',
    message: expect.stringContaining('cannot be written: a file stands where its folder should be'),
  });
});

it('describes a network that never ran without writing anything', () => {
  const dataDir = temporaryFolder();
  expect(storedPracticeProfile(dataDir)).toEqual({
    name: 'practice',
    chains: ['31337', '31338', '31339'].map((id) => expect.objectContaining({ id, rpc: [] })),
  });
  expect(readdirSync(dataDir)).toEqual([]);
});
