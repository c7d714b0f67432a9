import { setMaxListeners } from 'node:events';
import { CausewayError, hasCode } from '../../../shared/errors.ts';
import type { HostBudgets } from '../budget.ts';
import { type Clock, timeLeft } from '../clock.ts';
import { withoutKeysOf } from '../echoed-keys.ts';
import { Endpoint, type EndpointHealth, type Fault } from '../endpoints/endpoint.ts';
import { hedge } from '../endpoints/hedge.ts';
import { Referee } from '../endpoints/referee.ts';
import type { Http, HttpAnswer } from '../http.ts';
import { pause } from '../pause.ts';
import { allowedUrl, hostOf } from '../url.ts';
import { EndpointFault, type LineRequest, limited, NodeLine } from './line.ts';

const TIMEOUT_MS = 10_000;
const PROBE_GOOD_MS = { least: 5000, most: 60_000 };

export interface NodePoolOptions<Head extends { height: number }> {
  chain: { name: string; blockSeconds: number };
  urls: string[];
  http: Http;
  clock: Clock;
  budgets: HostBudgets;
  onHealthChange: () => void;
  /** The endpoint's newest block. Throws `wrongChain` unless it serves this chain. */
  probe: (node: NodeLine) => Promise<Head>;
}

/** An endpoint, and when it was last found to be on this chain and in step with it. */
class Member extends Endpoint {
  vouchedAt: number | null = null;
}

/** Reads one chain through several HTTP endpoints, whatever its protocol: ranked, hedged, and checked for their chain. */
export class NodePool<Head extends { height: number }> {
  readonly #options: NodePoolOptions<Head>;
  readonly #closing = new AbortController();
  readonly #referee: Referee<Member>;
  readonly #inFlight = new Map<string, Promise<HttpAnswer>>();
  #members: Member[] = [];

  constructor(options: NodePoolOptions<Head>) {
    this.#options = options;
    this.#members = this.#membersFor(options.urls);
    setMaxListeners(0, this.#closing.signal);
    const witnesses = {
      all: () => this.#members,
      head: (member: Member) => options.probe(this.#lineTo(member)).then(({ height }) => height, faultIn),
      hasBlock: () => Promise.resolve(null),
    };
    this.#referee = new Referee(witnesses, options.chain.blockSeconds, options.clock, this.#closing.signal);
  }

  /**
   * Runs `work` on the best endpoint, and again on the next if that one is at fault or slow. Throws what `work` throws
   * otherwise, and `chainUnreachable` when no endpoint can answer.
   */
  ask<T>(work: (node: NodeLine) => Promise<T>): Promise<T> {
    return this.#run((member) => this.#vouchFor(member).then(() => work(this.#lineTo(member))), 500);
  }

  /** As `ask`, for a broadcast: the next endpoint is tried only once this one has failed. */
  tell<T>(work: (node: NodeLine) => Promise<T>): Promise<T> {
    return this.#run((member) => this.#vouchFor(member).then(() => work(this.#lineTo(member))), 6 * TIMEOUT_MS);
  }

  head(): Promise<Head> {
    return this.#run((member) => this.#probe(member), 500);
  }

  health(): EndpointHealth[] {
    return this.#members.map(({ health }) => ({ ...health }));
  }

  /** Throws, naming the cause, unless the URL is allowed and serves this chain. */
  async check(url: string): Promise<void> {
    const { chain, clock, probe } = this.#options;
    const { host } = allowedUrl(url, 'invalidInput');
    await probe(this.#lineTo(new Member(url, clock, () => {}))).catch((error: unknown) => {
      if (!(error instanceof EndpointFault)) throw error;
      const code = error.fault.status === 'wrongChain' ? 'wrongChain' : 'badAnswer';
      throw new CausewayError(code, `${host} cannot be used for ${chain.name}: ${error.message}.`);
    });
  }

  replace(urls: string[]): void {
    const before = this.#members;
    this.#members = this.#membersFor(urls);
    for (const member of before) if (!this.#members.includes(member)) this.#referee.heads.forget(member);
    this.#options.onHealthChange();
  }

  close(): void {
    this.#closing.abort();
  }

  async #run<T>(work: (member: Member) => Promise<T>, extraMs: number): Promise<T> {
    const answers: T[] = [];
    const attempt = async (member: Member) => {
      try {
        answers.push(await work(member));
        member.succeeded('work');
      } catch (error) {
        if (!(error instanceof EndpointFault)) throw error;
        member.vouchedAt = null;
        member.failed(error.fault);
      }
    };
    const errand = { attempt, done: () => answers.length > 0, extraMs };
    await hedge(this.#members, errand, this.#options.clock, this.#closing.signal);
    for (const answer of answers) return answer;
    const causes = this.#members.map(({ health }) => `${hostOf(health.url)}: ${health.problem ?? 'no answer'}`);
    const why = causes.length > 0 ? causes.join('; ') : 'the network profile names none';
    throw new CausewayError('chainUnreachable', `No node of ${this.#options.chain.name} answered (${why}).`);
  }

  async #vouchFor(member: Member): Promise<void> {
    const { chain, clock } = this.#options;
    const goodMs = Math.min(PROBE_GOOD_MS.most, Math.max(PROBE_GOOD_MS.least, chain.blockSeconds * 1000));
    if (member.vouchedAt === null || timeLeft(clock.now(), member.vouchedAt, goodMs) === 0) await this.#probe(member);
  }

  async #probe(member: Member): Promise<Head> {
    const asked = this.#referee.asking();
    this.#referee.checkOthers(member);
    const head = await this.#options.probe(this.#lineTo(member)).catch((error: unknown) => {
      // A node that will not tell its head is no use, whatever its reason.
      throw hasCode(error, 'nodeRefused') ? new EndpointFault({ status: 'down', problem: 'it tells no head' }) : error;
    });
    const ruling = await this.#referee.rule(member, head.height, asked);
    if (typeof ruling !== 'string') throw new EndpointFault(ruling);
    member.vouchedAt = this.#options.clock.now();
    return head;
  }

  #lineTo(member: Member): NodeLine {
    const send = (request: LineRequest) => {
      const key = JSON.stringify([member.health.url, request]);
      const sending = this.#inFlight.get(key) ?? this.#send(member, request).finally(() => this.#inFlight.delete(key));
      this.#inFlight.set(key, sending);
      return sending;
    };
    return new NodeLine(send, () => this.#options.clock.now());
  }

  async #send(member: Member, { path, body, contentType }: LineRequest): Promise<HttpAnswer> {
    const { http, clock, budgets } = this.#options;
    const { signal } = this.#closing;
    const url = withPath(member.health.url, path);
    for (let wait = budgets.take(url); wait > 0 && !signal.aborted; wait = budgets.take(url))
      await pause(clock, wait, signal);
    // A limit may have been announced while this one waited.
    if (member.barredMs > 0) throw limited(member.barredMs);
    const sentAt = clock.elapsed();
    member.health.requests += 1;
    try {
      const headers = contentType ? { 'content-type': contentType } : undefined;
      const answer = await http.request({ url, body, headers, signal, timeoutMs: TIMEOUT_MS });
      member.timed(clock.elapsed() - sentAt);
      return withoutKeysOf(member.health.url, answer);
    } catch (error) {
      if (!hasCode(error, 'unreachable', 'badAnswer')) throw error;
      const reason = error.details?.reason;
      throw new EndpointFault({
        status: 'down',
        problem: typeof reason === 'string' ? reason : 'it cannot be reached',
      });
    }
  }

  #membersFor(urls: string[]): Member[] {
    const { clock, onHealthChange } = this.#options;
    return [...new Set(urls)].map(
      (url) => this.#members.find(({ health }) => health.url === url) ?? new Member(url, clock, onHealthChange),
    );
  }
}

function faultIn(error: unknown): Fault | null {
  return error instanceof EndpointFault ? error.fault : null;
}

/** An endpoint's own query, which may hold a key, stays. */
function withPath(url: string, path: string): string {
  if (!path) return url;
  const [base = '', query] = url.split('?');
  return `${base.replace(/\/+$/, '')}${path}${query ? `${path.includes('?') ? '&' : '?'}${query}` : ''}`;
}
