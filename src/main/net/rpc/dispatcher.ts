import { CausewayError } from '../../../shared/errors.ts';
import type { Clock } from '../clock.ts';
import { type Fault, ranked } from '../endpoints/endpoint.ts';
import { SETTLE_MS } from '../endpoints/heads.ts';
import { hedge } from '../endpoints/hedge.ts';
import { Referee } from '../endpoints/referee.ts';
import { pause } from '../pause.ts';
import { hostOf } from '../url.ts';
import { member, quantity, type RpcCall, toHex } from './call.ts';
import { Courier, type CourierOptions, type Parcel } from './courier.ts';
import type { RpcNode } from './node.ts';
import { NOT_YET, noteRefusal, settle } from './settle.ts';

/** A call for the height: the rider answers it, so it is never sent. */
export const HEIGHT = 'eth_blockNumber';

/** How long calls wait, without any progress, for an endpoint in each condition to come round. */
const PATIENCE_MS = { limited: 15_000, behind: 2 * SETTLE_MS };
const CATCH_UP_MS = { first: 100, longest: 800 };

export interface DispatcherOptions extends CourierOptions {
  chain: { id: string; name: string; blockSeconds: number };
}

/** Sees a group of calls through to answers or errors, over as many endpoints and rounds as it takes. */
export class Dispatcher {
  readonly #chainName: string;
  readonly #clock: Clock;
  readonly #nodes: () => RpcNode[];
  readonly #closed: AbortSignal;
  readonly #courier: Courier;
  readonly #referee: Referee<RpcNode>;

  constructor(options: DispatcherOptions, nodes: () => RpcNode[], closed: AbortSignal) {
    this.#chainName = options.chain.name;
    this.#clock = options.clock;
    this.#nodes = nodes;
    this.#closed = closed;
    this.#courier = new Courier(options);
    const witnesses = {
      all: nodes,
      head: async (node: RpcNode) => {
        const reply = await this.#aside(node, []);
        return reply && 'head' in reply ? reply.head : reply && 'status' in reply ? reply : null;
      },
      hasBlock: async (node: RpcNode, height: number) => {
        const params = JSON.stringify([toHex(height), false]);
        const reply = await this.#aside(node, [{ method: 'eth_getBlockByNumber', params, extraMs: 100 }]);
        const item = reply && 'head' in reply ? reply.items[0] : undefined;
        if (item && 'result' in item) return quantity(member(item.result, 'number')) === height;
        return item && !['rate', 'key', 'method'].includes(item.complaint) ? false : null;
      },
    };
    this.#referee = new Referee(witnesses, options.chain.blockSeconds, options.clock, closed);
  }

  forget(node: RpcNode): void {
    this.#referee.heads.forget(node);
  }

  /** Throws `chainUnreachable`, for the calls still open, when no endpoint is worth another try. */
  async run(calls: RpcCall[]): Promise<void> {
    const faults = new Map<RpcNode, Fault>();
    const extraMs = calls.reduce((sum, call) => sum + call.extraMs, 0);
    let open = calls;
    let [round, waitedMs] = [0, 0];
    let nodes = this.#nodes();
    while (!this.#closed.aborted) {
      const errand = {
        extraMs,
        done: () => open.every((call) => !call.open),
        attempt: async (node: RpcNode, signal: AbortSignal) => {
          const fault = await this.#attempt(node, open, signal);
          if (fault) faults.set(node, fault);
          else faults.delete(node);
        },
      };
      const start = this.#clock.elapsed();
      const [best] = ranked(nodes);
      if (best) this.#referee.checkOthers(best);
      await hedge(nodes, errand, this.#clock, this.#closed);

      const before = open.length;
      open = open.filter((call) => call.open);
      if (open.length === 0) return;
      if (open.length < before) [round, waitedMs] = [0, 0];
      else waitedMs += this.#clock.elapsed() - start;

      const waits = new Map(this.#nodes().map((node) => [node, retryIn(node, faults.get(node), round, waitedMs)]));
      const hopeful = (call: RpcCall, node: RpcNode) => waits.get(node) !== null && !call.refusals.has(node.health.url);
      for (const call of open) {
        const refusals = [...call.refusals.values()];
        // Asking again in parts beats waiting for an endpoint that might take the call whole.
        const tooLarge = refusals.find((refusal) => refusal.tooLarge);
        const refusal = tooLarge ?? refusals.find(({ kind }) => kind === 'other') ?? refusals[0];
        if (refusal && (tooLarge || !this.#nodes().some((node) => hopeful(call, node)))) call.reject(refusal);
      }
      open = open.filter((call) => call.open);
      if (open.length === 0) return;

      nodes = this.#nodes().filter((node) => open.some((call) => hopeful(call, node)));
      if (nodes.length === 0) throw this.#unreachable(faults);
      const waitMs = Math.min(...nodes.map((node) => waits.get(node) ?? 0));
      if (waitMs > 0) await pause(this.#clock, waitMs, this.#closed);
      waitedMs += waitMs;
      round++;
    }
  }

  /** Puts every call that is still open to one endpoint. */
  async #attempt(node: RpcNode, calls: RpcCall[], signal: AbortSignal): Promise<Fault | null> {
    const { url } = node.health;
    for (const call of calls) {
      const known = node.knownRefusal(call);
      if (known) call.refusals.set(url, known);
    }
    let left = calls;
    let setback: Fault | null = null;
    for (;;) {
      left = left.filter((call) => call.open && !call.refusals.has(url));
      if (left.length === 0 || signal.aborted) return setback;
      const parcels = left.filter((call) => call.method !== HEIGHT);
      const asked = this.#referee.asking();
      const reply = await this.#courier.deliver(node, parcels, signal);
      if (signal.aborted) return null;
      if ('status' in reply) return this.#blame(node, reply);
      if ('error' in reply) {
        if (parcels[0]) noteRefusal(parcels[0], reply, node, node.health.height ?? 0);
        continue;
      }
      if (!this.#nodes().includes(node)) return null;

      const ruling = await this.#referee.rule(node, reply.head, asked);
      if (ruling === 'trailing') node.outrun();
      if (ruling !== 'fresh') return ruling === 'trailing' ? NOT_YET : this.#blame(node, ruling);

      const sent = parcels.slice(0, reply.items.length);
      const faults = [
        ...sent.map((call, index) => settle(call, reply.items[index], node, reply.head, reply.retryAfterMs)),
        ...left
          .filter((call) => call.method === HEIGHT)
          .map((call) => settle(call, { result: toHex(reply.head) }, node, reply.head, null)),
      ];
      const fault = faults.find((found) => found?.status === 'limited') ?? faults.find((found) => found?.passing);
      if (fault) return this.#blame(node, fault);
      node.succeeded('work');
      if (faults.includes(NOT_YET)) setback = NOT_YET;
      left = parcels.slice(sent.length);
    }
  }

  #blame(node: RpcNode, fault: Fault): Fault {
    if (fault.status === 'wrongChain') this.forget(node);
    node.failed(fault);
    return fault;
  }

  /** A question of the pool's own. What would be thrown here also reaches the real calls beside it. */
  async #aside(node: RpcNode, parcels: Parcel[]) {
    const reply = await this.#courier.deliver(node, parcels, this.#closed).catch(() => null);
    if (reply && 'status' in reply && reply.status === 'wrongChain') this.forget(node);
    return this.#closed.aborted ? null : reply;
  }

  #unreachable(faults: Map<RpcNode, Fault>): CausewayError {
    const causes = this.#nodes().map(
      (node) => `${hostOf(node.health.url)}: ${faults.get(node)?.problem ?? node.health.problem ?? 'no answer'}`,
    );
    const why = causes.join('; ') || 'it has no endpoints';
    return new CausewayError('chainUnreachable', `${this.#chainName} cannot be reached (${why}).`, {
      details: { causes },
    });
  }
}

/** When the endpoint is worth asking again for the same calls, or null if it is not. */
function retryIn(node: RpcNode, fault: Fault | undefined, round: number, waitedMs: number): number | null {
  if (node.barredMs > 0 || fault?.status === 'limited') {
    return waitedMs + node.barredMs <= PATIENCE_MS.limited ? node.barredMs : null;
  }
  if (fault?.status === 'behind') {
    return waitedMs < PATIENCE_MS.behind ? Math.min(CATCH_UP_MS.longest, CATCH_UP_MS.first * 2 ** round) : null;
  }
  return !fault || (fault.passing && round === 0) ? 0 : null;
}
