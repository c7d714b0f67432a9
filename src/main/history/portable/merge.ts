import { plainText } from '../../../shared/format.ts';
import { needsOf } from '../../../shared/transfer/needs.ts';
import { isOwn, isUnexplained, type TransferRecord } from '../../../shared/transfer/record.ts';
import { standingOf } from '../../../shared/transfer/standing.ts';
import { hasEnded } from '../../../shared/transfer/transfer.ts';
import type { HistoryParts } from '../parts.ts';
import { awaitedPayouts } from './awaited-payouts.ts';
import { withoutForeignPage } from './claim-pages.ts';
import { isFollowable } from './followable.ts';
import type { Portable } from './portable.ts';

export type Merged = 'added' | 'known' | { reason: string };

type Parts = Pick<HistoryParts, 'ledger' | 'chains' | 'providers'>;
type Refusal = { reason: string };

/** Hashes are compared as text, so another spelling of one must not make another transfer. */
function inUsualSpelling({ chains }: Parts, record: TransferRecord): TransferRecord | Refusal {
  const chain = chains.all.find(({ id }) => id === record.chain);
  if (!chain) return { reason: `This network has no chain "${plainText(record.chain, 40)}".` };
  const family = chains.family(chain);
  const hash = record.hash === null ? null : family.checkHash(record.hash);
  const aliases = record.aliases.flatMap((alias) => family.checkHash(alias) ?? []);
  if ((record.hash !== null && hash === null) || aliases.length < record.aliases.length)
    return { reason: `Not a transaction hash of ${chain.name}, which is ${family.hashFormat}.` };
  return { ...record, hash, aliases };
}

/** The stored records of its transaction, under any hash that either side knows. */
function sameTransaction({ ledger: { rows } }: Parts, { chain, hash, aliases }: TransferRecord): TransferRecord[] {
  const hashes = hash === null ? aliases : [hash, ...aliases];
  return hashes.flatMap((each) => [...rows.withHash(chain, each), ...rows.withAlias(chain, each)]);
}

function takesPayout({ ledger, chains }: Parts, { toChain, payout }: TransferRecord): boolean {
  if (!payout || !toChain) return false;
  const to = chains.describe(toChain);
  const spellings = new Set([payout.hash, (to && chains.family(to).checkHash(payout.hash)) ?? payout.hash]);
  return (
    spellings.values().some((hash) => ledger.rows.isCredited(toChain, hash, payout.place)) ||
    awaitedPayouts(ledger).has(toChain, payout.hash)
  );
}

/** A claim counts as under way or done for its transfer, so a forged one would keep the user from the real one. */
function claimsOpenTransfer({ ledger }: Parts, { parent }: TransferRecord): boolean {
  const claimed = parent === null ? undefined : ledger.rows.get(parent);
  return claimed !== undefined && !claimed.imported && !hasEnded(standingOf(claimed).state);
}

function objectionTo(parts: Parts, record: TransferRecord, siblings: TransferRecord[]): string | null {
  if (siblings.some(({ imported }) => !imported))
    return 'Its transaction is followed here already, and only the chain says which transfers that holds.';
  if (takesPayout(parts, record)) return 'Its payout belongs to another stored transfer.';
  if (claimsOpenTransfer(parts, record)) return 'It is a claim of a stored transfer that has not ended.';
  if (!isFollowable(parts, record)) return "Its bridge's own facts are damaged. Import its hash instead.";
  return null;
}

const isBare = (stored: TransferRecord) => stored.protocol === null && !isOwn(stored);

/**
 * A bare hash, in which no bridge is known. Only the whole record tells that it paid an order. One that was tracked
 * here gives way only once the chain has shown a success with no bridge in it, so that no file overrules the chain.
 */
function isStubFor({ ledger }: Parts, stored: TransferRecord, record: TransferRecord): boolean {
  const isIdFree = record.id === stored.id || !ledger.rows.get(record.id);
  return isBare(stored) && (stored.imported || isUnexplained(stored)) && record.protocol !== null && isIdFree;
}

function mergeOne(parts: Parts, { record: read, events }: Portable): Merged {
  const { ledger, chains } = parts;
  const record = inUsualSpelling(parts, read);
  if ('reason' in record) return record;
  const siblings = sameTransaction(parts, record);
  const stored = siblings.find(({ position }) => position === record.position) ?? ledger.rows.get(record.id);
  if (stored && !(siblings.includes(stored) && isStubFor(parts, stored, record))) {
    const isSame =
      siblings.includes(stored) || (stored.chain === record.chain && stored.createdAt === record.createdAt);
    if (!isSame) return { reason: 'Its id belongs to another stored transfer.' };
    if (record.deposit && !stored.imported && isBare(stored) && needsOf(stored).source)
      return {
        reason: 'Its payment is tracked here, and the chain has not shown it yet. Read the file again after that.',
      };
    if (record.userNote && !stored.userNote) ledger.apply(stored.id, { type: 'annotated', text: record.userNote });
    return 'known';
  }
  const reason = objectionTo(
    parts,
    record,
    siblings.filter(({ id }) => id !== stored?.id),
  );
  if (reason) return { reason };
  if (stored) ledger.remove(stored);
  const own = {
    imported: true as const,
    ...(stored?.userNote && { userNote: stored.userNote }),
    // That was another database's cursor.
    ...(record.searched === 'cursor' && { searched: null }),
  };
  // At once, so that the rest of the batch is held against it too.
  ledger.addMany([{ record: { ...withoutForeignPage(chains, record), ...own }, events }]);
  return 'added';
}

/** Adds, in one commit, the records that are new. What is stored stays as it is, though an empty note is filled. */
export function mergePortables(parts: Parts, portables: Portable[]): Merged[] {
  return parts.ledger.together(() => portables.map((portable) => mergeOne(parts, portable)));
}
