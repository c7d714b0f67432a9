import { hasCode } from '../../../shared/errors.ts';
import type { HostBudgets } from '../budget.ts';
import { DROPPED } from '../causes.ts';
import type { Clock } from '../clock.ts';
import { withoutKeysOf } from '../echoed-keys.ts';
import type { Fault } from '../endpoints/endpoint.ts';
import type { Http } from '../http.ts';
import { pause } from '../pause.ts';
import { quantity } from './call.ts';
import { capBelow } from './complaints.ts';
import { excerpt } from './errors.ts';
import type { RpcNode } from './node.ts';
import { decodeReply, encodeRequest, type Item, type Question, type Refused, type Reply, rateLimit } from './wire.ts';

/** They lead every batch, so that its answers are known to come from this chain and from at least this height. */
const RIDERS: Question[] = [
  { method: 'eth_chainId', params: '[]' },
  { method: 'eth_blockNumber', params: '[]' },
];

const TIMEOUT_MS = 10_000;
/** Parse error, invalid request, no such method: how an endpoint that knows no batches answers one. */
const NOT_UNDERSTOOD = [-32700, -32600, -32601];

export interface Delivery {
  head: number;
  items: Item[];
  retryAfterMs: number | null;
}

export interface Parcel extends Question {
  extraMs: number;
}

/** How many calls fit in a batch of `size` beside the riders. */
export function roomIn(size: number): number {
  return Math.max(1, size - RIDERS.length);
}

export interface CourierOptions {
  chain: { id: string };
  http: Http;
  clock: Clock;
  budgets: HostBudgets;
}

/** Takes calls to one endpoint and brings back answers that are vouched for. Only `offline` is thrown. */
export class Courier {
  readonly #options: CourierOptions;

  constructor(options: CourierOptions) {
    this.#options = options;
  }

  /**
   * Delivers as many of `calls`, from the first on, as the endpoint takes in one batch, and learns that size.
   * A `Refused` concerns the first call alone.
   */
  async deliver(node: RpcNode, calls: Parcel[], signal: AbortSignal): Promise<Delivery | Refused | Fault> {
    let size = node.batchSize;
    let refusal: Refused | Fault | null = null;
    let drops = 0;
    for (;;) {
      const part = calls.slice(0, roomIn(size));
      const count = part.length + RIDERS.length;
      const reply = count <= size ? await this.#together(node, part, signal) : await this.#apart(node, part, signal);
      if ('head' in reply && refusal && showsBatchCap(refusal, reply)) node.learnBatchSize(size);
      if ('head' in reply || signal.aborted) return reply;

      const half = Math.max(RIDERS.length + 1, Math.floor(count / 2));
      if ('status' in reply) {
        // Some nodes hang up on a batch that is too long. The first drop is put down to chance.
        if (reply.problem !== DROPPED || part.length < 2) return reply;
        if (++drops === 1) continue;
        size = half;
      } else if (reply.complaint === 'batch') {
        size = /\d/.test(reply.error.message) || part.length < 2 ? capBelow(count, reply.error.message) : half;
      } else if (part.length > 1) {
        size = half;
      } else if (part.length === 1 && ['range', 'size', 'state'].includes(reply.complaint)) {
        return reply;
      } else {
        // Asking one thing at a time shows whether it objects to the call, to batches, or to us.
        size = 1;
      }
      refusal = reply;
    }
  }

  async #together(node: RpcNode, calls: Parcel[], signal: AbortSignal): Promise<Delivery | Refused | Fault> {
    const extraMs = calls.reduce((sum, call) => sum + call.extraMs, 0);
    const reply = await this.#post(node, [...RIDERS, ...calls], extraMs, signal);
    if (!('items' in reply)) return reply;
    const [chainId, height, ...items] = reply.items;
    const head = this.#vouch(chainId, height, reply.retryAfterMs);
    return typeof head === 'number' ? { ...reply, head, items } : head;
  }

  /** Without batches the riders go first: a head read afterwards could be newer than the answer. */
  async #apart(node: RpcNode, [call]: Parcel[], signal: AbortSignal): Promise<Delivery | Refused | Fault> {
    const replies = await Promise.all(RIDERS.map((rider) => this.#post(node, [rider], 0, signal)));
    const riders: Item[] = [];
    for (const reply of replies) {
      if ('status' in reply) return reply;
      riders.push('items' in reply ? reply.items[0] : reply);
    }
    const head = this.#vouch(riders[0], riders[1], null);
    if (typeof head !== 'number') return head;
    if (!call) return { head, items: [], retryAfterMs: null };
    const reply = await this.#post(node, [call], call.extraMs, signal);
    if ('status' in reply) return reply;
    return 'items' in reply ? { ...reply, head } : { head, items: [reply], retryAfterMs: null };
  }

  #vouch(chainId: Item, height: Item, retryAfterMs: number | null): number | Fault {
    const id = chainId && 'result' in chainId ? quantity(chainId.result) : null;
    if (id === null) return riderFault(chainId, retryAfterMs);
    if (String(id) !== this.#options.chain.id) return { status: 'wrongChain', problem: `it serves chain ${id}` };
    return (height && 'result' in height ? quantity(height.result) : null) ?? riderFault(height, retryAfterMs);
  }

  async #post(node: RpcNode, questions: Question[], extraMs: number, signal: AbortSignal): Promise<Reply> {
    const { http, clock, budgets } = this.#options;
    const { url } = node.health;
    for (let wait = budgets.take(url); wait > 0 && !signal.aborted; wait = budgets.take(url)) {
      await pause(clock, wait, signal);
    }
    if (signal.aborted) return { status: 'down', problem: 'the request was cancelled' };
    if (node.barredMs > 0) return rateLimit(undefined, node.barredMs);

    const limitMs = TIMEOUT_MS + Math.min(TIMEOUT_MS, 5 * extraMs);
    const stop = new AbortController();
    const abort = () => stop.abort();
    const cancelTimer = clock.after(limitMs, abort);
    signal.addEventListener('abort', abort);
    const start = clock.elapsed();
    node.health.requests++;
    try {
      const body = encodeRequest(questions);
      const answer = await http.request({ url, method: 'POST', body, timeoutMs: 0, signal: stop.signal });
      const reply = decodeReply(withoutKeysOf(url, answer), questions.length, clock.now());
      if ('items' in reply && extraMs <= 20) node.timed(clock.elapsed() - start);
      return reply;
    } catch (error) {
      if (!hasCode(error, 'unreachable', 'badAnswer')) throw error;
      if (stop.signal.aborted) return { status: 'down', problem: `no answer within ${Math.round(limitMs / 1000)} s` };
      const { reason, sent, tooLarge } = error.details ?? {};
      const problem = typeof reason === 'string' ? reason : excerpt(error.message);
      if (tooLarge) return { complaint: 'size', error: { code: 0, message: problem } };
      return { status: 'down', problem, passing: sent === true };
    } finally {
      cancelTimer();
      signal.removeEventListener('abort', abort);
    }
  }
}

/** Whether a smaller request succeeded because it was smaller, rather than by chance or by leaving a bad call out. */
function showsBatchCap(refusal: Refused | Fault, { items: [first] }: Delivery): boolean {
  if ('status' in refusal || refusal.complaint === 'batch' || refusal.complaint === 'size') return true;
  const sameAgain = first && 'error' in first && first.error.code === refusal.error.code;
  return NOT_UNDERSTOOD.includes(refusal.error.code) && !sameAgain;
}

function riderFault(item: Item, retryAfterMs: number | null): Fault {
  if (!item || 'result' in item)
    return { status: 'down', problem: 'it did not give its chain and height', passing: true };
  if (item.complaint === 'rate') return rateLimit(item.error, retryAfterMs);
  return { status: 'down', problem: `it refused: ${excerpt(item.error.message)}`, passing: item.complaint !== 'key' };
}
