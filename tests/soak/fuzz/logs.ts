import * as fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { Chains } from '../../../src/main/families/chains.ts';
import { receipt } from '../../../src/main/families/evm/wire.ts';
import type { Mined } from '../../../src/main/families/reader.ts';
import { recordSchema } from '../../../src/main/history/portable/record-schema.ts';
import { HostBudgets } from '../../../src/main/net/budget.ts';
import { systemClock as clock } from '../../../src/main/net/clock.ts';
import { createHttp } from '../../../src/main/net/http.ts';
import { recogniseAll } from '../../../src/main/providers/follower.ts';
import type { ProviderContext } from '../../../src/main/providers/provider.ts';
import { openProviders, withDeployments } from '../../../src/main/providers/registry.ts';
import { parseProfile } from '../../../src/shared/profile.ts';
import { present } from '../../../src/shared/transfer/present.ts';
import { descriptionOf, newRecord, type TransferRecord } from '../../../src/shared/transfer/record.ts';
import { transfer } from '../../../src/shared/transfer/transfer.ts';
import { type RecordedLog, type Recording, startRecordedNetwork, word } from '../../recorded/recorded-node.ts';
import { abiEdit, type Edit, jsonEdit, mutated } from './mutations.ts';
import { FAR_TOKEN, RECEIPTS, ROUTER, TOKEN } from './receipts.ts';
import { fuzz, refusalBy } from './run.ts';

function onOneLog(change: fc.Arbitrary<(log: RecordedLog, other: RecordedLog) => RecordedLog[]>) {
  return fc.tuple(fc.nat(), fc.nat(), change).map(
    ([which, elsewhere, replace]): Edit<Recording> =>
      (recording) => {
        const { logs: all } = recording.receipt;
        const changed = all.flatMap((log, at) =>
          at === which % all.length ? replace(log, all[elsewhere % all.length] ?? log) : log,
        );
        return { ...recording, receipt: { ...recording.receipt, logs: changed } };
      },
  );
}

const inData = abiEdit.map((edit) => (log: RecordedLog) => [{ ...log, data: edit(log.data) }]);
const inTopics = abiEdit.map((edit) => (log: RecordedLog) => {
  const words =
    edit(`0x${log.topics.join('').replaceAll('0x', '')}`)
      .slice(2)
      .match(/.{64}/g) ?? [];
  return [{ ...log, topics: words.slice(0, 5).map((digits) => `0x${digits}`) }];
});
const inOrder = fc.constantFrom<(log: RecordedLog, other: RecordedLog) => RecordedLog[]>(
  () => [],
  (log, other) => [other, log],
  (log, other) => [log, other],
  (log, other) => [{ ...log, address: other.address }],
  (log, other) => [{ ...log, data: other.data }],
  (log) => [{ ...log, data: log.data.slice(0, -1) }],
);
const logEdit = onOneLog(fc.oneof(inData, inData, inTopics, inOrder));

function asServed({ hash: transactionHash, height, blockHash, receipt: { logs: all, ...rest } }: Recording) {
  const served = all.map((log, at) => ({ logIndex: `0x${at}`, ...log, transactionHash }));
  return { ...rest, transactionHash, blockHash, blockNumber: `0x${height.toString(16)}`, logs: served };
}

/** It can be shown, and an export or a backup of it can be read back. */
function expectSound(record: TransferRecord): void {
  recordSchema.parse(record);
  transfer.parse(present(record, record.createdAt));
}

async function openFollowers() {
  const recordings = Object.values(RECEIPTS).flatMap(({ sources, payout }) => [
    ...sources,
    ...(payout ? [payout] : []),
  ]);
  const usdc = (address: string) => ({ [address.toLowerCase()]: ['USDC', 6] as [string, number] });
  const network = await startRecordedNetwork(recordings, {
    tokens: { 1: usdc(TOKEN), 8453: usdc(FAR_TOKEN) },
    profile: { contracts: { 1: { router: [ROUTER] }, 8453: { router: [ROUTER] } } },
  });
  const [profile, http] = [withDeployments(parseProfile(network.profile, 'of the trial')), createHttp()];
  const chains = new Chains(
    profile,
    { http, clock, budgets: new HostBudgets(clock), onHealthChange() {} },
    () => undefined,
  );
  onTestFinished(async () => {
    chains.close();
    await http.close();
  });
  return openProviders({ profile, chains, http, clock } as ProviderContext).followers;
}

export async function logs(runs: number) {
  const followers = await openFollowers();

  function minedOf(recording: Recording): Mined | null {
    const mined = receipt.safeParse(asServed(recording)).data ?? null;
    for (const event of mined?.events ?? [])
      for (const follower of followers.values()) follower.arrivalKey?.(recording.chain, event);
    return mined;
  }

  async function recordsIn(source: Recording): Promise<TransferRecord[]> {
    const { chain, hash, height, blockHash, time } = source;
    const outcome = {
      height,
      blockHash,
      depth: 'final',
      result: 'success',
      replacement: null,
      time: time * 1000,
    } as const;
    const mined = minedOf(source);
    const found = mined ? await recogniseAll(followers, chain, mined) : [];
    return found.map((one) =>
      newRecord({ id: 'one', chain, hash, createdAt: outcome.time, mined: outcome, ...descriptionOf(one) }),
    );
  }

  for (const [protocol, { sources, payout }] of Object.entries(RECEIPTS)) {
    const originals = (await Promise.all(sources.map(recordsIn))).flat();
    expect(originals.map((record) => record.protocol)).toEqual(sources.map(() => protocol));

    await fuzz(`source logs: ${protocol}`, mutated(sources, logEdit), { runs }, async (source) => {
      const records = await recordsIn(source);
      for (const record of records) {
        expectSound(record);
        const follower = followers.get(record.protocol ?? '');
        if (!['1', '8453', '42161'].includes(record.toChain ?? '')) continue;
        follower?.payoutHash?.(record);
        for (const emitter of follower?.arrival?.(record)?.filter.emitters ?? [])
          expect(emitter).toMatch(/^0x[\da-f]{40}$/i);
      }
      return records.length > 0 ? 'accepted' : 'refused';
    });

    const [record] = originals;
    if (!payout || !record) continue;
    await fuzz(`payout logs: ${protocol}`, mutated([payout], logEdit), { runs }, async (candidate) => {
      const mined = minedOf(candidate);
      if (!mined) return 'refused';
      const found = await followers
        .get(protocol)
        ?.payments(record, mined)
        .catch((error: unknown) => refusalBy(error, 'badAnswer'));
      if (!Array.isArray(found) || found.length === 0) return 'refused';
      for (const payment of found) {
        expectSound({
          ...record,
          payout: { ...payment, height: mined.height, blockHash: mined.blockHash, depth: 'final' },
        });
        // The amount is one that a log states, or the one that the source fixed.
        if (payment.amount !== null && payment.amount !== record.amount)
          expect(mined.events.map(({ data }) => data).join()).toContain(word(BigInt(payment.amount)).slice(2));
      }
      return 'accepted';
    });
  }
}

export function receipts(runs: number) {
  const samples = Object.values(RECEIPTS).flatMap(({ sources }) => sources.map((one) => JSON.stringify(asServed(one))));
  return fuzz('receipts', mutated(samples, jsonEdit), { runs }, (json) => {
    const mined = receipt.safeParse(JSON.parse(json)).data;
    if (!mined) return 'refused';
    expect(Number.isSafeInteger(mined.height)).toBe(true);
    for (const { emitter, topics, data } of mined.events)
      expect([emitter, ...topics, data].join()).toMatch(/^0x[\da-f]{40}(,0x[\da-f]{64})*,0x[\da-f]*$/);
    return 'accepted';
  });
}
