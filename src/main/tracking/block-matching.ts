import type { Change } from '../../shared/transfer/advance.ts';
import { isOwn } from '../../shared/transfer/record.ts';
import type { Block, Broadcast, ChainReader } from '../families/reader.ts';
import { absorb } from './absorb.ts';
import { commitAll, type TrackingContext, type Write } from './context.ts';
import type { Heads } from './heads.ts';
import { applyToTransaction, settle } from './settle.ts';
import { intentOf, trailOf } from './trails.ts';
import type { Awaited, Unmined } from './unmined.ts';

/** What the parts that look for one chain's source transactions share. */
export interface SourceContext extends TrackingContext {
  chain: string;
  reader: ChainReader;
  heads: Heads;
  unmined: Unmined;
}

export function noteFailure({ log, chain, clock }: SourceContext, awaited: Awaited, error: unknown): void {
  Object.assign(awaited, { isSwept: true, lookedAt: clock.now(), failures: awaited.failures + 1 });
  if (awaited.failures === 1) log.warn({ chain, transfer: awaited.id, err: error }, 'A transaction could not be read');
}

/** Consecutive blocks; throws if they are not of one chain. Up to `final`, nodes may have dropped some. */
export async function readBlocks(reader: ChainReader, from: number, to: number, final = -1): Promise<Block[]> {
  const read = await Promise.all(Array.from({ length: to - from + 1 }, (_, index) => reader.block(from + index)));
  const isBroken = (block: Block | null, index: number) =>
    block ? block.parent !== (read[index - 1]?.hash ?? block.parent) : from + index > final;
  if (read.some(isBroken)) throw new Error(`Blocks ${from} to ${to} changed while they were read`);
  return read.filter((block) => block !== null);
}

/** Moves a record to the hash under which it was really mined, unless a transfer sent from here has that hash. */
function adopt(context: SourceContext, awaited: Awaited, transaction: Broadcast): boolean {
  const { ledger, chain } = context;
  return ledger.together(() => {
    const holders = ledger.rows.withHash(chain, transaction.hash).filter(({ id }) => id !== awaited.id);
    if (holders.some(isOwn)) return false;
    // The same transaction, added by its hash: the older record carries on for both.
    for (const holder of holders) absorb(ledger, awaited.id, holder);
    applyToTransaction(context, awaited.id, { type: 'seen', hash: transaction.hash, trail: trailOf(transaction, 0) });
    return true;
  });
}

/** Gives a mined transaction to the record that it is a sped-up or unannounced copy of, and cancels those it replaced. */
function resolveStandIns(context: SourceContext, block: Block, transaction: Broadcast): void {
  const { unmined, heads, ledger } = context;
  let isTaken = false;
  for (const awaited of unmined.displacedBy(transaction)) {
    if (!isTaken && awaited.trail?.intent === intentOf(transaction) && adopt(context, awaited, transaction)) {
      isTaken = true;
      continue;
    }
    const anchor = heads.anchorOf({ height: block.height, blockHash: block.hash });
    const outcome = { ...anchor, result: 'replaced', replacement: transaction.hash, time: block.time } as const;
    ledger.together(() => applyToTransaction(context, awaited.id, { type: 'mined', outcome }));
  }
  const asked = isTaken ? undefined : unmined.askedFor(transaction);
  if (asked) adopt(context, asked, transaction);
}

/** Reads the receipt of a transaction that a node says is mined. */
export async function settleMined(context: SourceContext, awaited: Awaited, transaction: Broadcast): Promise<Write> {
  const mined = await context.reader.mined(transaction.hash, transaction.height ?? undefined);
  if (!mined) throw new Error(`A node has ${transaction.hash} in a block, but no receipt for it`);
  const write = await settle(context, context.heads, awaited.id, mined);
  return () => {
    noteSeen(context, awaited, transaction.hash, {
      type: 'seen',
      hash: transaction.hash,
      trail: trailOf(transaction, 0),
    });
    write?.();
  };
}

/** A wallet's answer can change a record's hash while a node is being asked about the old one. */
export function noteSeen(context: SourceContext, awaited: Awaited, hash: string, change: Change): void {
  if (context.unmined.has(awaited) && awaited.hash === hash) applyToTransaction(context, awaited.id, change);
}

/** Holds blocks against everything that is awaited. The only calls are for the receipts of what they hold. */
export async function matchBlocks(context: SourceContext, blocks: Block[]): Promise<void> {
  const hits: [Awaited, Broadcast][] = [];
  for (const block of blocks) {
    for (const listed of block.transactions) {
      const transaction = { ...listed, height: block.height };
      resolveStandIns(context, block, transaction);
      const awaited = context.unmined.withHash(transaction.hash);
      if (awaited) hits.push([awaited, transaction]);
    }
  }
  await commitAll(
    context,
    hits,
    ([awaited, transaction]) => settleMined(context, awaited, transaction),
    ([awaited], error) => noteFailure(context, awaited, error),
  );
}
