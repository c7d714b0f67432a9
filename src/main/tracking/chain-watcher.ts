import type { Chain } from '../../shared/chains/chain.ts';
import type { Needs } from '../../shared/transfer/needs.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import type { ChainReader } from '../families/reader.ts';
import { timeLeft } from '../net/clock.ts';
import { Anchors } from './anchors.ts';
import { Arrivals } from './arrivals.ts';
import { matchBlocks, readBlocks, type SourceContext } from './block-matching.ts';
import { clamp, soonest, type TrackingContext } from './context.ts';
import { Heads } from './heads.ts';
import { Lookups } from './lookups.ts';
import { Loop } from './loop.ts';
import { NonceSearch } from './nonce-search.ts';
import { Proposals } from './proposals.ts';
import { type Awaited, isLive, Unmined } from './unmined.ts';

const BLOCKS_PER_STEP = 50;
const CHECKPOINT_MS = 10_000;
const SLOWEST_RETRY_MS = 10_000;
const WRITTEN_OFF_MS = 30_000;
const SHORTEST_GAP_MS = 20;
/** Some nodes go on showing a replaced transaction as waiting, so its receipt and nonce are checked this often too. */
const LONGEST_QUIET_MS = 60_000;

/** Three looks a block, but one a second where blocks come faster than that. */
function pollInterval({ blockSeconds }: Chain): number {
  return blockSeconds < 1 ? 1000 : clamp((blockSeconds * 1000) / 3, 500, 4000);
}

/** Does all of one chain's tracking, in steps that share one reading of its head. It sleeps while there is none. */
export class ChainWatcher {
  readonly #context: SourceContext;
  readonly #chain: Chain;
  readonly #reader: ChainReader;
  readonly #heads: Heads;
  readonly #unmined = new Unmined();
  readonly #lookups: Lookups;
  readonly #nonces: NonceSearch;
  readonly #proposals: Proposals;
  readonly #anchors: Anchors;
  readonly #arrivals: Arrivals;
  readonly #loop: Loop;
  /** No live transaction is in a block up to this one, except those marked as swept. */
  #scanned: number | null;
  #steppedAt = 0;
  #thoroughAt = 0;
  #checkpointAt = 0;
  #failures = 0;
  #isCatchingUp = false;

  constructor(context: TrackingContext, chainId: string) {
    const client = context.chains.client(chainId);
    const cursor = context.cursors.get(chainId);
    this.#chain = client.chain;
    this.#reader = client.reader;
    this.#scanned = cursor.sources;
    this.#heads = new Heads(client.chain, client.reader, cursor.tip);
    this.#context = { ...context, chain: chainId, reader: client.reader, heads: this.#heads, unmined: this.#unmined };
    this.#lookups = new Lookups(this.#context);
    this.#nonces = new NonceSearch(this.#context);
    this.#proposals = new Proposals(this.#context);
    this.#anchors = new Anchors(context, this.#heads);
    this.#arrivals = new Arrivals(context, client, this.#heads, cursor.arrivals);
    this.#loop = new Loop(context.clock, { delay: () => this.#delay(), step: () => this.#guardedStep() });
  }

  /** `needs` is null for a record that was removed. */
  update(record: TransferRecord, needs: Needs | null): void {
    const isSource = needs !== null && record.chain === this.#chain.id;
    const isDestination = needs !== null && record.toChain === this.#chain.id;
    this.#unmined.update(record, isSource && needs.source && !record.proposal);
    this.#proposals.update(record, isSource && needs.source);
    this.#anchors.update(record.id, 'source', isSource && needs.sourceAnchor ? record.mined : null);
    this.#anchors.update(record.id, 'destination', isDestination && needs.payoutAnchor ? record.payout : null);
    this.#arrivals.update(record, isDestination && needs.arrival);
    this.#loop.poke();
  }

  async stop(): Promise<void> {
    await this.#loop.stop();
    if (this.#steppedAt > 0) this.#checkpoint();
  }

  #delay(): number | null {
    const chain = this.#chain;
    const isUrgent = this.#anchors.isUrgent || this.#arrivals.isUrgent || this.#unmined.all().some(isLive);
    const intervals = [
      isUrgent ? pollInterval(chain) : null,
      this.#anchors.size > 0 ? clamp((chain.finality * chain.blockSeconds * 1000) / 30, 2000, 30_000) : null,
      this.#arrivals.size > 0 ? WRITTEN_OFF_MS : null,
      this.#isCatchingUp || this.#arrivals.isBehind ? SHORTEST_GAP_MS : null,
    ];
    const after = (ms: number | null) => ms && timeLeft(this.#context.clock.now(), this.#steppedAt, ms);
    const delay = soonest([
      ...intervals.map(after),
      this.#lookups.delay(),
      this.#nonces.delay(),
      this.#proposals.delay(),
    ]);
    const rest = this.#failures > 0 ? Math.min(SLOWEST_RETRY_MS, 250 * 2 ** this.#failures) : SHORTEST_GAP_MS;
    return delay === null ? null : Math.max(delay, after(rest) ?? 0);
  }

  async #guardedStep(): Promise<void> {
    const { clock, log } = this.#context;
    this.#steppedAt = clock.now();
    try {
      if (timeLeft(clock.now(), this.#checkpointAt, CHECKPOINT_MS) === 0) this.#checkpoint();
      if (!(await this.#isQuiet())) await this.#step();
      this.#failures = 0;
    } catch (error) {
      // Records keep their state; the chain's health shows that it cannot be read.
      this.#steppedAt = clock.now();
      this.#failures += 1;
      if (this.#failures === 1) log.warn({ chain: this.#chain.id, err: error }, 'A chain could not be followed');
    }
  }

  #live(): Awaited[] {
    return this.#unmined.all().filter(isLive).toArray();
  }

  /** With no more transactions than new blocks, and nothing else to watch, asking for each is all that a step needs. */
  async #isQuiet(): Promise<boolean> {
    const blocksPerStep = Math.max(1, pollInterval(this.#chain) / (this.#chain.blockSeconds * 1000));
    if (this.#anchors.size + this.#arrivals.size + this.#proposals.size > 0 || this.#unmined.size > blocksPerStep)
      return false;
    if (timeLeft(this.#steppedAt, this.#thoroughAt, LONGEST_QUIET_MS) === 0) return false;
    const live = this.#live();
    if (live.length === 0 || live.some(({ failures }) => failures > 0)) return false;
    if (this.#lookups.delay() === 0 || this.#nonces.delay() === 0) return false;
    const answers = await Promise.all(live.map(({ hash }) => this.#reader.broadcast(hash ?? '')));
    for (const [index, awaited] of live.entries()) awaited.lookedAt = answers[index] ? this.#steppedAt : 0;
    return answers.every((answer) => answer?.height === null);
  }

  async #step(): Promise<void> {
    this.#thoroughAt = this.#steppedAt;
    const latest = await this.#reader.latest();
    const live = this.#live();
    const scanned = this.#scanned;
    const unread = scanned === null ? Infinity : latest.height - scanned;
    const isScanning = scanned !== null && live.filter(({ isSwept }) => !isSwept).length > unread;
    const last = isScanning ? Math.min(latest.height, scanned + BLOCKS_PER_STEP) : latest.height;
    const blocks =
      isScanning && unread > 0
        ? await readBlocks(this.#reader, scanned + 1, last, latest.height - this.#chain.finality)
        : [];

    const head = (last === latest.height && blocks.at(-1)) || latest;
    const advance = await this.#heads.advance(head, blocks, this.#context.clock.now());
    if (advance.lagging) throw new Error(`The head went back to ${head.height}`);
    if (advance.fork !== null) return this.#rewindTo(advance.fork);

    await matchBlocks(this.#context, blocks);
    if (!isScanning && unread > 0)
      for (const awaited of live) Object.assign(awaited, { isSwept: true, isNonceInDoubt: true });
    this.#scanned = last;
    this.#isCatchingUp = last < latest.height;

    // One part's trouble does not keep the others from their work.
    const results = await Promise.allSettled([
      this.#lookups.step(head.height).then(() => this.#nonces.step(head.height)),
      this.#proposals.step(head.height),
      this.#anchors.step(head.height),
      this.#arrivals.step(head),
    ]);
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }

  #rewindTo(fork: number): void {
    this.#context.log.info({ chain: this.#chain.id, fork }, 'The chain reorganised');
    this.#scanned = this.#scanned === null ? null : Math.min(this.#scanned, fork);
    this.#proposals.rewindTo(fork);
    this.#anchors.doubtAbove(fork);
    this.#arrivals.rewindTo(fork);
    this.#isCatchingUp = true;
    this.#nonces.rewindTo(fork);
  }

  #checkpoint(): void {
    const { ledger, cursors, clock } = this.#context;
    this.#checkpointAt = clock.now();
    const isSweeping = this.#unmined.all().some(({ isSwept, isNonceInDoubt }) => isSwept || isNonceInDoubt);
    ledger.together(() => {
      const arrivals = this.#arrivals.checkpoint();
      // While a reorganisation is being worked through, the old tip stays, so that a restart finds it again.
      const tip = this.#anchors.hasDoubts ? cursors.get(this.#chain.id).tip : this.#heads.tip;
      cursors.set(this.#chain.id, { tip, sources: isSweeping ? null : this.#scanned, arrivals });
    });
  }
}
