import type { Trail } from '../../shared/transfer/record.ts';
import { timeLeft } from '../net/clock.ts';
import { matchBlocks, readBlocks, type SourceContext } from './block-matching.ts';
import { backOff, soonest } from './context.ts';
import { applyToTransaction } from './settle.ts';
import { trailFromJournal } from './trails.ts';
import { type Awaited, isLive } from './unmined.ts';

const SENDERS_PER_STEP = 2;
const SEARCHES_PER_SENDER = 5;
/** For a transaction that nodes still have waiting; they usually forget one that was replaced. */
const LIVE_CHECK_MS = 30_000;
const SLOWEST_CHECK_MS = 10 * 60_000;
const STEP_GAP_MS = 1000;
/** Up to this many blocks are cheaper to read than to search. */
const FEW_BLOCKS = 8;
const BLOCKS_PER_SEARCH = 50;

/**
 * Finds what became of a transaction that cannot be found by its hash: one that was replaced, or whose wallet never
 * answered. It costs one call per sender, and more only when the sender's nonce has moved on.
 */
export class NonceSearch {
  readonly #context: SourceContext;
  readonly #finality: number;
  readonly #checkedAt = new Map<string, number>();
  #steppedAt = 0;

  constructor(context: SourceContext) {
    this.#context = context;
    this.#finality = context.chains.get(context.chain).finality;
  }

  delay(): number | null {
    const now = this.#context.clock.now();
    const delay = soonest(this.#context.unmined.all().map((awaited) => this.#delayOf(awaited, now)));
    return delay === null ? null : Math.max(delay, timeLeft(now, this.#steppedAt, STEP_GAP_MS));
  }

  async step(tip: number): Promise<void> {
    const { unmined, clock } = this.#context;
    const now = clock.now();
    if (timeLeft(now, this.#steppedAt, STEP_GAP_MS) > 0) return;
    const due = unmined.all().filter((awaited) => this.#delayOf(awaited, now) === 0);
    const waitedLongest = (left: string, right: string) =>
      (this.#checkedAt.get(left) ?? 0) - (this.#checkedAt.get(right) ?? 0);
    const senders = [...new Set(due.map(({ trail }) => trail?.sender ?? ''))].sort(waitedLongest);
    if (senders.length > 0) this.#steppedAt = now;
    for (const sender of senders.slice(0, SENDERS_PER_STEP)) {
      this.#checkedAt.set(sender, now);
      if (await this.#check(sender, tip)) this.#checkedAt.set(sender, 1);
    }
  }

  /** A nonce that was passed over in a lost block is free again, and may yet be the one sought. */
  rewindTo(fork: number): void {
    const context = this.#context;
    const undone = [...context.unmined.all()].filter(({ trail }) => trail?.exact === false && trail.after > fork);
    for (const { id } of undone) {
      const journal = context.ledger.rows.get(id)?.journal;
      if (!journal) continue;
      const { nonce, after } = trailFromJournal(journal);
      context.ledger.together(() => applyToTransaction(context, id, { type: 'trailed', nonce, after }));
    }
  }

  #delayOf(awaited: Awaited, now: number): number | null {
    const { trail, hash, lookup, isSwept, isNonceInDoubt, createdAt } = awaited;
    if (!trail) return null;
    const checkedAt = this.#checkedAt.get(trail.sender) ?? 0;
    if (isLive(awaited)) return isNonceInDoubt && !isSwept ? timeLeft(now, checkedAt, LIVE_CHECK_MS) : null;
    if (hash !== null && lookup !== 'missing') return null;
    // One that has only just gone missing is checked at once.
    if (awaited.lookedAt > checkedAt) return 0;
    return timeLeft(now, Math.max(checkedAt, createdAt), backOff(now - createdAt, 2000, SLOWEST_CHECK_MS));
  }

  /** True if there is more to search. */
  async #check(sender: string, tip: number): Promise<boolean> {
    const { reader, unmined } = this.#context;
    const used = await reader.nonceAt(sender, tip);
    if (used === null) throw new Error(`No node tells the nonce of ${sender}`);
    const overtaken: Awaited[] = [];
    for (const awaited of unmined.all()) {
      const { trail, hash, lookup, isSwept } = awaited;
      if (trail?.sender !== sender) continue;
      if (trail.nonce >= used) awaited.isNonceInDoubt = false;
      else if (!isSwept && (hash === null || lookup === 'found' || lookup === 'missing')) overtaken.push(awaited);
    }
    let hasMore = false;
    for (const awaited of overtaken.slice(0, SEARCHES_PER_SENDER)) {
      if (unmined.has(awaited) && awaited.trail)
        hasMore = (await this.#search(awaited, awaited.trail, used, tip)) || hasMore;
    }
    return hasMore || overtaken.length > SEARCHES_PER_SENDER;
  }

  async #search(awaited: Awaited, trail: Trail, used: number, tip: number): Promise<boolean> {
    const context = this.#context;
    const { from, to, isLast } = await this.#blocksToRead(trail, tip);
    const blocks = await readBlocks(context.reader, from, to, tip - this.#finality);
    await matchBlocks(context, blocks);
    // Nonces from before a reorganisation, and blocks from after it, would pass over the transaction for good.
    if (!trail.exact && (await context.reader.header(tip))?.hash !== context.heads.tip?.hash)
      throw new Error(`Block ${tip} changed during a search`);
    if (!context.unmined.has(awaited) || awaited.trail?.exact !== trail.exact) return false;

    const nonces = blocks.flatMap(({ transactions }) => transactions.filter(({ sender }) => sender === trail.sender));
    const passed = Math.max(trail.nonce + Number(isLast), ...nonces.map(({ nonce }) => nonce + 1));
    const nonce = to === tip ? used : passed;
    context.ledger.together(() => applyToTransaction(context, awaited.id, { type: 'trailed', nonce, after: to }));
    return to < tip && (trail.exact ? !isLast : nonce < used);
  }

  /** The block in which the sender's nonce passed the trail's, or where nodes keep no old state, the next blocks in turn. */
  async #blocksToRead({ sender, nonce, after }: Trail, tip: number) {
    const hadPassed = async (height: number) => {
      const used = await this.#context.reader.nonceAt(sender, height);
      return used === null ? null : used > nonce;
    };
    // A reorganisation can put the transaction below where the search was to start.
    const start = Math.min(after, tip - 1);
    let below = (await hadPassed(Math.max(0, start))) ? Math.max(0, start - this.#finality) : start;
    let [low, high] = [below, tip];
    while (high - low > 1 && high - below > FEW_BLOCKS) {
      const middle = Math.floor((low + high) / 2);
      const passed = await hadPassed(middle);
      if (passed) high = middle;
      else low = middle;
      if (passed === false) below = middle;
    }
    const to = Math.min(high, below + BLOCKS_PER_SEARCH);
    return { from: below + 1, to, isLast: to === high };
  }
}
