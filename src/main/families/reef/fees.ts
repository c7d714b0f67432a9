import { z } from 'zod';
import { larger, smaller } from '../../../shared/amounts/units.ts';
import { integer, type NodeLine } from '../../net/nodes/line.ts';
import { wouldFail } from '../driver/support.ts';
import { type Call, type EvmCall, eraFrom, writeCall, writeExtrinsic, writeUnsigned } from './extrinsic.ts';
import type { Runtime } from './metadata.ts';
import { evmComplaint, read } from './node.ts';

/** As long as an sr25519 signature. */
export const NO_SIGNATURE = `0x01${'00'.repeat(64)}`;
/** About what a swap-out is given. */
export const USUAL_LIMITS = { gasLimit: 600_000n, storageLimit: 400 };
const TRIAL = { gasLimit: 10_000_000n, storageBytes: 10_000n };
/** The room that Reef's own library leaves, in tenths. What is not used is given back. */
const ROOM = 31n;
/** One slot. A recipient that empties its balance first makes the call pay for a new one. */
const LEAST_STORAGE = 64n;

const gas = z.union([z.string().regex(/^0x[\da-f]{1,14}$/i), z.int().nonnegative()]).transform(BigInt);
const resources = z.object({ gas, storage: z.int32() });

/** The node reserves the storage limit even in a trial, so that is kept within what the sender has `spare`. */
export async function limitsFor(node: NodeLine, runtime: Runtime, from: string, call: EvmCall, spare: bigint) {
  const affordable = runtime.depositPerByte > 0n ? spare / runtime.depositPerByte : TRIAL.storageBytes;
  const storageLimit = Number(smaller(affordable, TRIAL.storageBytes));
  const trial = writeUnsigned(writeCall(runtime, { ...call, kind: 'evm', gasLimit: TRIAL.gasLimit, storageLimit }));
  const used = await node.rpc('evm_estimateResources', [from, trial], resources).catch((error: unknown) => {
    const complaint = evmComplaint(node, error);
    throw wouldFail(/OutOfStorage/.test(complaint) ? 'too little REEF is left for its storage deposit' : complaint);
  });
  const storage = (BigInt(used.storage) * ROOM) / 10n;
  return { gasLimit: (used.gas * ROOM) / 10n, storageLimit: Number(larger(storage, LEAST_STORAGE)) };
}

/** The fee, a tenth more as it moves with the load, and the deposit for all the storage that the call may take. */
export async function costOf(node: NodeLine, runtime: Runtime, sender: string, call: Call): Promise<bigint> {
  const blank = { sender, signature: NO_SIGNATURE, era: eraFrom(0), nonce: 2 ** 20, tip: 0n };
  const extrinsic = writeExtrinsic({ ...blank, call: writeCall(runtime, call) });
  const { partialFee } = await read(node, 'payment_queryInfo', [extrinsic], z.object({ partialFee: integer }));
  return (partialFee * 11n) / 10n + (call.kind === 'evm' ? BigInt(call.storageLimit) * runtime.depositPerByte : 0n);
}
