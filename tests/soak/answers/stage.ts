import { toHex } from 'viem';
import { expect } from 'vitest';
import { createHttp } from '../../../src/main/net/http.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { CHAINS } from '../../../src/practice/profile.ts';
import { connectRpc } from '../../../src/practice/rpc.ts';
import type { RouteRequest } from '../../../src/shared/api/routes.ts';
import { parseProfile } from '../../../src/shared/profile.ts';
import type { Transfer } from '../../../src/shared/transfer/transfer.ts';
import { startWithFamilies } from '../../support/families.ts';
import type { Practice } from '../../support/practice.ts';
import { chances } from '../../support/random.ts';
import { ALDER, engineOn, eventually } from '../../support/rig.ts';
import { transfersWith } from './flows.ts';
import type { Stage } from './replay.ts';
import { startRogue } from './rogue.ts';
import { Tape } from './tape.ts';

/** A transfer that has arrived, and its sender's database as it was when the wallet had just answered. */
export interface Sent {
  request: RouteRequest;
  transfer: Transfer;
  database: Buffer;
}

async function send({ profile, dataDir }: Practice, request: RouteRequest) {
  const database = openDatabase(':memory:');
  const engine = engineOn(profile, dataDir, { database });
  await engine.call('tokens.list', { chain: request.fromChain, patient: true });
  const { id: reviewId, findings, steps } = await engine.call('transfers.review', request);
  const { id } = await engine.call('transfers.send', { reviewId, accept: findings.map(({ code }) => code) });
  const copy = database.serialize();
  // The next engine knows nothing of this one, and would count on the allowance that it is about to spend.
  if (steps.some(({ kind }) => kind === 'approve'))
    await eventually(async () => expect((await engine.call('transfers.get', { id })).state).not.toBe('pending'));
  const arrival = eventually(async (): Promise<Sent> => {
    const transfer = await engine.call('transfers.get', { id });
    expect(transfer.state).toBe('arrived');
    return { request, transfer, database: copy };
  });
  return { arrival: arrival.finally(() => engine.close()) };
}

async function withSomeToken({ profile, dataDir }: Practice, chain: string) {
  const engine = engineOn(profile, dataDir, { database: openDatabase(':memory:') });
  const { tokens } = await engine.call('tokens.list', { chain, patient: true }).finally(() => engine.close());
  return { chain, token: chances(`a token of ${chain}`).oneOf(tokens).symbol };
}

/** A practice network with these chains, on which transfers have arrived, and whose EVM chains have stopped since. */
export async function startStage(families: string[]) {
  const practice = await startWithFamilies(families);
  const http = createHttp();
  const rogue = await startRogue(http);
  const stop = () => Promise.all([http.close(), rogue.close(), practice.stop()]);
  try {
    const requests = transfersWith(await Promise.all(families.map((chain) => withSomeToken(practice, chain))));
    // The wallet is on one EVM chain at a time, so those transfers go in turn.
    const queues = Map.groupBy(requests, ({ fromChain }) => (families.includes(fromChain) ? fromChain : 'evm'));
    const byChain = [...queues.values()].map(async (inTurn) => {
      const arrivals = [];
      for (const request of inTurn) arrivals.push((await send(practice, request)).arrival);
      return Promise.all(arrivals);
    });
    const sent = (await Promise.all(byChain)).flat();
    await Promise.all(CHAINS.map(({ id }) => practice.rpc(id, 'evm_setIntervalMining', [0])));
    // On tape the wallet cannot switch any more.
    await connectRpc(practice.profile.practiceWallet)('wallet_switchEthereumChain', { chainId: toHex(Number(ALDER)) });
    const blank = openDatabase(':memory:');
    const stage: Stage = {
      profile: parseProfile(practice.profile, 'of the trial'),
      tape: new Tape(http, practice.profile),
      rogue,
      now: Date.now(),
      blank: blank.serialize(),
      dataDir: practice.dataDir,
    };
    blank.close();
    return { ...stage, sent, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
