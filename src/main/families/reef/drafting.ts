import { z } from 'zod';
import { smaller } from '../../../shared/amounts/units.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { hasCode } from '../../../shared/errors.ts';
import { formatTokens } from '../../../shared/format.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import type { Draft } from '../driver/driver.ts';
import { tooLittleForFee, wouldFail } from '../driver/support.ts';
import { router } from '../evm/abi.ts';
import type { Intent } from '../intent.ts';
import { isEvmAddress } from './address.ts';
import { callFor } from './calls.ts';
import { type Call, eraFrom, PERIOD, writeCall, writeExtrinsic } from './extrinsic.ts';
import { costOf, limitsFor, NO_SIGNATURE, USUAL_LIMITS } from './fees.ts';
import type { Expiry } from './look.ts';
import type { Runtime } from './metadata.ts';
import { bestHeight, evmAddressOf, evmComplaint, finalizedHead, fundsOf, hex, read, spendableOf } from './node.ts';

/** A draft or a signed transaction. Its text form is this as JSON. */
export const envelope = z.object({
  extrinsic: hex,
  /** What is signed and not sent. */
  implied: z.object({ specVersion: z.int(), transactionVersion: z.int(), birth: z.int(), blockHash: hex }),
  /** What the review says and the chain does not: how a contract is spelt, and the token that a claim is for. */
  wording: z.object({ byEvmAddress: z.boolean(), token: z.string() }),
});
export type Envelope = z.infer<typeof envelope>;

/** REEF as a token. What it moves is the coin itself. */
const COIN_CONTRACT = '0x0000000000000000000000000000000001000000';

const MPC = router.encodeFunctionData('mpc');

export interface Drafting {
  node: NodeLine;
  chain: Chain;
  runtime: Runtime;
  sender: string;
  intent: Intent;
}

const coinIn = (call: Call) => (call.kind === 'claim' ? 0n : call.value);

/** Gives an EVM call its limits. Throws if the call cannot work. */
async function rehearse({ node, chain, runtime, sender, intent }: Drafting, call: Call, spare: bigint): Promise<Call> {
  if (call.kind === 'transfer') {
    if (call.value <= 0n) throw wouldFail('the amount must be more than zero');
    if (call.value >= runtime.existentialDeposit || (await fundsOf(node, call.to))) return call;
    throw wouldFail(`a new Reef account needs at least ${formatTokens(runtime.existentialDeposit, chain)}`);
  }
  const from = await evmAddressOf(node, sender);
  if (call.kind === 'claim') {
    if (from) throw wouldFail('this account has claimed its EVM address already');
    return call;
  }
  if (!from) throw wouldFail('this account has no EVM address yet, so claim one in the wallet first');
  const limits = await limitsFor(node, runtime, from, call, spare);
  // A call to an address without code succeeds, and keeps the REEF that comes with it.
  if (intent.kind === 'swapOut') {
    const operator = await node
      .rpc('evm_call', [{ to: call.contract, data: MPC, storageLimit: 0 }], hex)
      .catch(refuse(node));
    if (operator.length < 66) throw wouldFail('there is no router at that address');
  } else {
    const request = { from, to: call.contract, data: call.data, storageLimit: limits.storageLimit };
    const returned = await node.rpc('evm_call', [request], hex).catch(refuse(node));
    if (/^0x0{64}$/.test(returned)) throw wouldFail('the token returned false');
  }
  return { ...call, ...limits };
}

const refuse = (node: NodeLine) => (error: unknown) => Promise.reject(wouldFail(evmComplaint(node, error)));

export async function draftOn(drafting: Drafting): Promise<Draft> {
  const { node, chain, runtime, sender, intent } = drafting;
  const [asked, spendable, nonce, finalized, best] = await Promise.all([
    callFor(node, sender, intent),
    spendableOf(node, runtime, sender),
    read(node, 'system_accountNextIndex', [sender], z.uint32()),
    finalizedHead(node),
    bestHeight(node),
  ]);
  // Its era starts at a finalized block, as a newer one could be undone and take the transaction with it.
  if (best - finalized.height > PERIOD / 2) throw node.unusable('its blocks are not being finalized');
  const spent = intent.kind === 'payment' && intent.token === COIN_CONTRACT ? intent.amount : coinIn(asked);
  if (spent >= spendable) throw tooLittleForFee(chain, spent + (await costOf(node, runtime, sender, asked)), spendable);
  const call = await rehearse(drafting, asked, spendable - spent);
  const fee = await costOf(node, runtime, sender, call);
  if (spent + fee > spendable) throw tooLittleForFee(chain, spent + fee, spendable);

  const { height: birth, hash: blockHash } = finalized;
  const { specVersion, transactionVersion } = runtime;
  const contract = intent.kind === 'swapOut' ? intent.contract : intent.kind === 'approval' ? intent.spender : null;
  const unsigned = { sender, signature: NO_SIGNATURE, era: eraFrom(birth), nonce, tip: 0n };
  const draft: Envelope = {
    extrinsic: writeExtrinsic({ ...unsigned, call: writeCall(runtime, call) }),
    implied: { specVersion, transactionVersion, birth, blockHash },
    wording: { byEvmAddress: !contract || isEvmAddress(contract), token: intent.kind === 'setup' ? intent.token : '' },
  };
  return {
    bytes: JSON.stringify(draft),
    fee,
    expiry: { sender, nonce, birth, death: birth + PERIOD } satisfies Expiry,
  };
}

/** The call is tried with half of what can be spent, since all of it would leave nothing for its storage. */
export async function reserveOn(drafting: Drafting): Promise<bigint> {
  const { node, runtime, sender, intent } = drafting;
  const [asked, spendable] = await Promise.all([callFor(node, sender, intent), spendableOf(node, runtime, sender)]);
  let call = asked;
  if (asked.kind === 'evm') {
    const half = spendable / 2n;
    call = await rehearse(drafting, { ...asked, value: smaller(asked.value, half) }, half).catch((error: unknown) => {
      if (!hasCode(error, 'simulationFailed')) throw error;
      return { ...asked, ...USUAL_LIMITS };
    });
  }
  return ((await costOf(node, runtime, sender, call)) * 12n) / 10n;
}
