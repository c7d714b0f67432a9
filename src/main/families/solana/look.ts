import { z } from 'zod';
import type { NodeLine } from '../../net/nodes/line.ts';
import type { Fate, Sought } from '../fate.ts';
import { CONFIRMED, call, inContext } from './rpc.ts';
import { chainTransactionOf, fingerprintIn, readIncluded } from './transaction.ts';

const PAGE = 1000;
const MOST_PAGES = 5;
const MOST_CANDIDATES = 25;
const UNKNOWN: Fate = { state: 'unknown' };

export const expiryTerms = z.object({
  blockhash: z.string(),
  /** A block height, which is far below the slot. Null if no node knew the blockhash. */
  lastValidHeight: z.int().nullable(),
  /** A slot from before it was signed. */
  since: z.int(),
  fingerprint: z.string(),
  /** A provider's transaction as it was given, which the chain shows only with another blockhash. */
  given: z.string().nullable(),
});
export type Expiry = z.infer<typeof expiryTerms>;

const statuses = inContext(z.tuple([z.object({ confirmationStatus: z.string().nullish() }).nullable()]));
const listed = z.array(z.object({ signature: z.string(), slot: z.int() }));

/** `absent` speaks for the node's history up to `finalSlot`. */
async function byHash(
  node: NodeLine,
  hash: string,
  expiry: Expiry | null,
  finalSlot: number,
): Promise<Fate | 'absent'> {
  const asked = [[hash], { searchTransactionHistory: true }];
  const { context, value } = await call(node, 'getSignatureStatuses', asked, statuses);
  const [status] = value;
  // One URL can hide several servers, and this one may be behind the one that told the height.
  if (!status) return context.slot >= finalSlot ? 'absent' : UNKNOWN;
  if (status.confirmationStatus === 'processed') return UNKNOWN;
  const found = await readIncluded(node, hash);
  if (!found) throw node.unusable('it knows the signature and lacks its transaction');
  const seconds = found.blockTime ?? (await call(node, 'getBlockTime', [found.slot], z.int()));
  const transaction = chainTransactionOf(found, seconds * 1000, status.confirmationStatus === 'finalized');
  if (expiry?.given && fingerprintIn(found) === expiry.fingerprint)
    transaction.intents.push({ kind: 'given', data: expiry.given });
  return { state: 'known', transaction: { ...transaction, expiry } };
}

/** The sender's signatures since the slot, oldest first. Null if there are too many to tell. */
async function signaturesSince(node: NodeLine, sender: string, since: number, finalSlot: number) {
  const signatures: string[] = [];
  for (let page = 0; page < MOST_PAGES; page++) {
    const options = { ...CONFIRMED, limit: PAGE, before: signatures.at(-1), minContextSlot: finalSlot };
    const found = await call(node, 'getSignaturesForAddress', [sender, options], listed);
    const recent = found.filter(({ slot }) => slot >= since);
    signatures.push(...recent.map(({ signature }) => signature));
    if (recent.length < PAGE) return signatures.reverse();
  }
  return null;
}

async function bySender(node: NodeLine, sender: string, expiry: Expiry, finalSlot: number): Promise<Fate | 'absent'> {
  const signatures = await signaturesSince(node, sender, expiry.since, finalSlot);
  if (!signatures) return UNKNOWN;
  for (const signature of signatures.slice(0, MOST_CANDIDATES)) {
    const found = await readIncluded(node, signature);
    if (!found) return UNKNOWN;
    const { recentBlockhash, accountKeys } = found.transaction.message;
    if (recentBlockhash !== expiry.blockhash || accountKeys[0] !== sender) continue;
    if (fingerprintIn(found) !== expiry.fingerprint) continue;
    const fate = await byHash(node, signature, expiry, finalSlot);
    return fate === 'absent' ? UNKNOWN : fate;
  }
  return signatures.length > MOST_CANDIDATES ? UNKNOWN : 'absent';
}

/** When its archive fails, a node gives a null status, as for an unknown signature. For a list it gives an error. */
async function isUnlisted(node: NodeLine, hash: string, sender: string | null, { since }: Expiry, finalSlot: number) {
  const signatures = sender === null ? null : await signaturesSince(node, sender, since, finalSlot);
  if (signatures?.includes(hash)) throw node.unusable('it lists the signature and tells no status of it');
  return signatures !== null;
}

/** The finalized slot, if its block is past the last one that could hold the transaction. */
async function slotPastExpiry(node: NodeLine, { lastValidHeight }: Expiry): Promise<number | null> {
  if (lastValidHeight === null) return null;
  const answer = z.object({ absoluteSlot: z.int(), blockHeight: z.int() });
  const { absoluteSlot, blockHeight } = await call(node, 'getEpochInfo', [{ commitment: 'finalized' }], answer);
  return blockHeight > lastValidHeight ? absoluteSlot : null;
}

export async function look(node: NodeLine, { hash, sender, expiry: terms }: Sought): Promise<Fate> {
  const expiry = expiryTerms.safeParse(terms).data ?? null;
  const search = (finalSlot: number) => {
    if (hash !== null) return byHash(node, hash, expiry, finalSlot);
    return sender !== null && expiry ? bySender(node, sender, expiry, finalSlot) : UNKNOWN;
  };
  const first = await search(0);
  if (first !== 'absent') return first;
  const finalSlot = expiry && (await slotPastExpiry(node, expiry));
  if (!expiry || finalSlot === null) return UNKNOWN;
  // Only a search that began after the expiry proves anything.
  const second = await search(finalSlot);
  if (second !== 'absent') return second;
  const oldest = await call(node, 'getFirstAvailableBlock', [], z.int());
  if (oldest > expiry.since) return UNKNOWN;
  if (hash !== null && !(await isUnlisted(node, hash, sender, expiry, finalSlot))) return UNKNOWN;
  return { state: 'dead', reason: 'its blockhash has expired' };
}
