import { z } from 'zod';
import type { Chain } from '../../../shared/chains/chain.ts';
import { plainText } from '../../../shared/format.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import type { ChainTransaction, Fate, Sought } from '../fate.ts';
import type { Intent } from '../intent.ts';
import type { Delivery } from '../reader.ts';
import { intentOf, swapOutBy } from './calls.ts';
import { deliveriesIn, type Effects, effects } from './deliveries.ts';
import { address, digest, find, ledgerOf, secondsOf, sequenceAt, unsigned } from './rest.ts';

const UNKNOWN: Fate = { state: 'unknown' };
/** What an orderless transaction usually shows in place of a sequence number. */
const NO_SEQUENCE = 2n ** 64n - 1n;

const request = z.object({
  hash: digest,
  sender: address,
  sequence_number: unsigned,
  /** An orderless transaction has one, and then its sequence number means nothing. */
  replay_protection_nonce: unsigned.nullish(),
  expiration_timestamp_secs: unsigned,
  payload: z.unknown(),
});
const pending = request.extend({ type: z.literal('pending_transaction') });
const committed = request.extend(effects.shape).extend({
  type: z.literal('user_transaction'),
  version: unsigned,
  timestamp: unsigned,
  success: z.boolean(),
  vm_status: z.string(),
});
const ofTheChain = z.object({ type: z.string().regex(/^(?!user_|pending_)/) }).transform(() => null);
const entryFunction = z.object({
  type: z.literal('entry_function_payload'),
  function: z.string(),
  type_arguments: z.array(z.string()),
  arguments: z.array(z.unknown()),
});
const block = z.object({ block_height: unsigned, block_hash: digest });
const swapOutEvent = z.object({ token: z.string(), to: z.string(), amount: unsigned, to_chain_id: unsigned });
/** `since` is a ledger version from before it was signed. */
const expiryTerms = z.object({ sequence: unsigned, expires: unsigned, since: unsigned });

export function byHash(node: NodeLine, hash: string) {
  const path = `/transactions/by_hash/${encodeURIComponent(hash)}`;
  return find(node, path, z.union([pending, committed, ofTheChain]), ['transaction_not_found', 'version_pruned']);
}

async function bySequence(node: NodeLine, sender: string, sequence: bigint) {
  const path = `/accounts/${encodeURIComponent(sender)}/transactions?start=${sequence}&limit=1`;
  const found = await find(node, path, z.array(committed), ['version_pruned']);
  // A node that has pruned it may answer with a later one.
  return found?.find(({ sequence_number }) => sequence_number === sequence);
}

function asRequested(transaction: z.infer<typeof request>, since: bigint): ChainTransaction {
  const { hash, sender, payload, sequence_number: sequence, expiration_timestamp_secs: expires } = transaction;
  const call = entryFunction.safeParse(payload).data;
  const intent = call && intentOf(sender, call);
  const isOrderless = sequence === NO_SEQUENCE || typeof transaction.replay_protection_nonce === 'bigint';
  const expiry = isOrderless ? null : { sequence: `${sequence}`, expires: `${expires}`, since: `${since}` };
  return { hash, sender, inclusion: null, intents: intent ? [intent] : [], deliveries: [], expiry };
}

/** A swap-out counts by its router's event, as it does for the operator, and a payment by what arrived. */
function carriedOut(node: NodeLine, asked: Intent[], { events }: Effects, deliveries: Delivery[]): Intent[] {
  // Anyone's module can have an event of this name. After a call of the router's own form, another shape is the node's fault.
  const read = asked.some(({ kind }) => kind === 'swapOut')
    ? (data: unknown) => node.check(swapOutEvent, data)
    : (data: unknown) => swapOutEvent.safeParse(data).data;
  const swapOuts = events.flatMap(({ type, data }) => {
    const sent = /^0x[0-9a-f]+::Router::SwapOutEvent$/.test(type) && read(data);
    return sent ? [swapOutBy(type, sent.token, sent.amount, sent.to, sent.to_chain_id)] : [];
  });
  const others = asked.flatMap((intent): Intent[] => {
    if (intent.kind !== 'payment') return intent.kind === 'swapOut' ? [] : [intent];
    const arrived = deliveries.filter(({ recipient }) => recipient === intent.to);
    return arrived.map(({ token, amount }) => ({ ...intent, token, amount }));
  });
  return [...swapOuts, ...others];
}

async function fateOf(node: NodeLine, transaction: z.infer<typeof committed>): Promise<Fate> {
  const { version, success, vm_status, timestamp } = transaction;
  const [place, deliveries] = await Promise.all([
    find(node, `/blocks/by_version/${version}`, block, ['block_pruned', 'version_pruned']),
    success ? deliveriesIn(node, transaction) : [],
  ]);
  if (!place) return UNKNOWN;
  const requested = asRequested(transaction, version);
  const inclusion = {
    height: Number(place.block_height),
    blockHash: place.block_hash,
    depth: 'final' as const,
    time: Number(timestamp / 1000n),
    failure: success ? null : plainText(vm_status) || 'the node gives no cause',
  };
  const intents = success ? carriedOut(node, requested.intents, transaction, deliveries) : requested.intents;
  return { state: 'known', transaction: { ...requested, inclusion, intents, deliveries } };
}

export async function look(node: NodeLine, chain: Chain, { hash, sender, expiry }: Sought): Promise<Fate> {
  const found = hash === null ? null : await byHash(node, hash);
  if (found?.type === 'user_transaction') return fateOf(node, found);
  const terms = expiryTerms.safeParse(expiry).data;
  if (!found && !(terms && sender)) return UNKNOWN;

  const ledger = await ledgerOf(node, chain);
  if (terms && sender) {
    if ((await sequenceAt(node, sender, ledger)) > terms.sequence) {
      const taker = await bySequence(node, sender, terms.sequence);
      return taker ? fateOf(node, taker) : UNKNOWN;
    }
    if (secondsOf(ledger) > terms.expires && ledger.oldest_ledger_version <= terms.since)
      return { state: 'dead', reason: 'it expired before it was included' };
  }
  return found ? { state: 'known', transaction: asRequested(found, terms?.since ?? ledger.ledger_version) } : UNKNOWN;
}
