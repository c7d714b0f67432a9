import type { Http, HttpAnswer, HttpRequest } from '../../../src/main/net/http.ts';
import type { PracticeProfile } from '../../../src/practice/profile.ts';

/** One request, or one call of a batch. */
export interface Question {
  /** The same for the same question in every run. */
  key: string;
  /** The server and what is asked of it, without the particulars. */
  kind: string;
  request: HttpRequest;
}

const PARTICULAR = /(?<=\/)([^/]*\d[^/]*\d[^/]*|\d|[^/]{25,}|[^/]*[:,%][^/]*|[A-Z]{3,5}(_TEST)?|\w+\.testnet)(?=\/|$)/g;

/** The exchange and the price services share the operator's address on the practice network. */
export function serverOf(kind: string): string {
  return /^\w+ \/(lifi|oneclick|cctp|changelly|coingecko|defillama)\//.exec(kind)?.[1] ?? kind.replace(/ .*/, '');
}

export const textOf = ({ body }: HttpRequest) => Buffer.from(body ?? '').toString('latin1');

/** The true answers of a practice network. Each is asked for once, so that time stands still on it. */
export class Tape {
  readonly #http: Http;
  readonly #servers: Map<string, string>;
  readonly #answers = new Map<string, Promise<HttpAnswer>>();

  constructor(http: Http, { chains, bridgeApi, practiceWallet }: PracticeProfile) {
    this.#http = http;
    const nodes = chains.map(({ rpc, family }) => [rpc[0] ?? '', family] as const);
    this.#servers = new Map([...nodes, [bridgeApi, 'operator'], [practiceWallet, 'wallet']]);
  }

  questionsIn(request: HttpRequest): { questions: Question[]; isBatch: boolean } {
    const isBatch = textOf(request).startsWith('[{"jsonrpc"');
    const calls = isBatch ? (JSON.parse(textOf(request)) as object[]) : [];
    const requests = isBatch ? calls.map((call) => ({ ...request, body: JSON.stringify(call) })) : [request];
    return { isBatch, questions: requests.map((one) => this.#question(one)) };
  }

  answer({ request }: Question): Promise<HttpAnswer> {
    const key = `${request.url} ${textOf(request)}`;
    const answer = this.#answers.get(key) ?? this.#http.request({ ...request, signal: undefined, timeoutMs: 60_000 });
    this.#answers.set(key, answer);
    return answer;
  }

  #question(asked: HttpRequest): Question {
    const { url, body } = asked;
    const request = typeof body === 'string' ? { ...asked, body: body.replace(/(?<="2.0","id":)\d+/, '1') } : asked;
    const text = textOf(request);
    const [base = '', server = 'provider'] = this.#servers.entries().find(([start]) => url.startsWith(start)) ?? [];
    const path = (base ? url.slice(base.length) : new URL(url).pathname).split('?')[0]?.replace(PARTICULAR, '*');
    const method = /"method":"([\w.]+)"/.exec(text)?.[1];
    const called = /"(?:data":"(0x\w{8})|(?:method_name|request_type)":"(\w+))/.exec(text);
    const kind = [server, path, method, method === 'eth_estimateGas' ? null : (called?.[1] ?? called?.[2])];
    const key = `${url} ${text.replace(/"deadline":"[^"]*"/, '')}`;
    return { key, kind: kind.filter(Boolean).join(' '), request };
  }
}
