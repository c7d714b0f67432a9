import { join } from 'node:path';
import Conf from 'conf';
import { onTestFinished } from 'vitest';
import { Chains } from '../../../src/main/families/chains.ts';
import { HostBudgets } from '../../../src/main/net/budget.ts';
import { createHttp } from '../../../src/main/net/http.ts';
import type { Follower } from '../../../src/main/providers/follower.ts';
import { ProviderKeys } from '../../../src/main/providers/keys.ts';
import { lifi } from '../../../src/main/providers/lifi/index.ts';
import { withDeployments } from '../../../src/main/providers/registry.ts';
import type { Freshness } from '../../../src/main/providers/route-source.ts';
import { Cache } from '../../../src/main/store/cache.ts';
import { openDatabase } from '../../../src/main/store/database.ts';
import { PreferenceStore } from '../../../src/main/store/preferences.ts';
import { openSettings } from '../../../src/main/store/settings.ts';
import { UserData } from '../../../src/main/store/user-data.ts';
import { parseProfile } from '../../../src/shared/profile.ts';
import type { Token } from '../../../src/shared/token.ts';
import { FakeClock } from '../../support/fake-clock.ts';
import { type Outcome, startProxy } from '../../support/proxy.ts';
import { temporaryFolder } from '../../support/rig.ts';
import { AMOUNT, ME, quoteAnswer, TOKENS, USDC_1, USDC_10, YOU } from './answers.ts';

type Handler = (query: URLSearchParams) => Outcome;

/** LI.FI's provider with real storage and HTTP, on Ethereum and OP Mainnet, and a server whose answers a test sets. */
export async function startWorld(moreChains: string[] = []) {
  const folder = temporaryFolder();
  const clock = new FakeClock();
  const http = createHttp();
  const server = await startProxy('');
  const handlers: Record<string, Handler> = {
    '/v1/tokens': () => ({ body: { tokens: TOKENS } }),
    '/v1/quote': (query) => ({ body: quoteAnswer(query) }),
  };
  server.intercept(({ path }) => {
    const { pathname, searchParams } = new URL(path, server.url);
    return handlers[pathname]?.(searchParams) ?? { status: 404, body: { message: 'Not Found', code: 1003 } };
  });
  const listed = ['1', '10', ...moreChains].map((id) => ({ id, rpc: [`${server.url}/node`] }));
  const profile = withDeployments(
    parseProfile({ name: 'lifi', chains: listed, providers: { lifi: `${server.url}/v1` } }, 'of the test'),
  );
  const network = { http, clock, budgets: new HostBudgets(clock), onHealthChange() {} };
  const chains = new Chains(profile, network, () => undefined);
  const settings = openSettings(folder, (options) => new Conf(options));
  const preferences = new PreferenceStore(settings, 'test', () => {});
  const followers = new Map<string, Follower>();
  const announced = { count: 0 };

  /** As after a start of the app: nothing is carried over but the files. */
  function open() {
    const database = openDatabase(join(folder, 'lifi.sqlite'));
    onTestFinished(() => void database.close());
    const userData = new UserData(database);
    const keys = new ProviderKeys(userData, null);
    const parts = { profile, chains, http, clock, cache: new Cache(database), userData, preferences, keys, followers };
    const provider = lifi.create({ ...parts, announce: () => void (announced.count += 1) });

    async function offer(freshness: Freshness = 'form', token: Token = USDC_1, to = '10', toToken: Token = USDC_10) {
      const priceIds = { token: null, toToken: null };
      const pair = { from: chains.get('1'), to: chains.get(to), token, toToken, kind: 'bridge', priceIds } as const;
      const [made] = (await provider.routes?.offers(pair, freshness)) ?? [];
      if (!made) throw new Error('There is no offer');
      return made;
    }
    const quote = async (freshness: Freshness = 'form', amount = AMOUNT) =>
      (await offer(freshness)).quote(amount, { sender: ME, recipient: YOU, refundTo: null });
    return { provider, keys, offer, quote };
  }

  onTestFinished(async () => {
    chains.close();
    await Promise.all([http.close(), server.close()]);
  });
  const asked = (pathname: string) =>
    server.requests.map(({ path }) => new URL(path, server.url)).filter((url) => url.pathname === pathname);
  return { ...open(), open, chains, clock, server, handlers, asked, preferences, followers, announced };
}
