import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startExchange } from './exchange/exchange.ts';
import { taggedPairs } from './exchange/tagged.ts';
import type { PracticeFiles } from './files.ts';
import { exchangeAccount, operatorAccount, walletAccounts } from './genesis/accounts.ts';
import { addressOf } from './genesis/addresses.ts';
import { operatorConfig } from './genesis/routes.ts';
import { seededPoolsListed } from './genesis/seed-listed.ts';
import { listen } from './listen.ts';
import { log } from './log.ts';
import { marketApi } from './market/api.ts';
import { startOperator } from './operator/operator.ts';
import { bareProfile, CHAINS, type ChainId, type PracticeProfile } from './profile.ts';
import { connectRpc } from './rpc.ts';
import { startStandIns } from './stand-ins/server.ts';
import type { Host } from './stand-ins/stand-in.ts';
import { walletApp } from './wallet/server.ts';
import { createWallet } from './wallet/wallet.ts';

const PAY_WITHIN_SECONDS = 30 * 60;

const pinnedOn = (chain: ChainId) => ({
  router: ['Router', 'AnycallClient', 'PoolRouter'].map((name) => addressOf(chain, name)),
  pools: [addressOf(chain, 'PoolRouter')],
});

/** All of the practice network but its three EVM chains, which run at `urls`. `ports` are used again where free. */
export async function startServices(
  files: PracticeFiles,
  urls: Record<ChainId, string>,
  ports: Record<string, number>,
) {
  const nodes = Object.fromEntries(CHAINS.map(({ id }) => [id, connectRpc(urls[id])])) as Host['nodes'];
  const families = existsSync(files.families)
    ? await (await import('./families/families.ts')).startFamilies(files, nodes[31337], ports)
    : null;
  const simulated = families?.chains ?? [];

  const config = operatorConfig(urls);
  config.routes.push(...(families?.routes ?? []));
  config.exchangeOnly.push(...taggedPairs(simulated));
  config.version.minor += simulated.length;
  const database = join(files.state, 'operator.sqlite');
  const operator = startOperator({ config, simulated, privateKey: operatorAccount.privateKey, database, log });
  const exchange = startExchange({
    config: { ...config, pairs: [...config.swapRoutes, ...config.exchangeOnly], payWithinSeconds: PAY_WITHIN_SECONDS },
    simulated,
    privateKey: exchangeAccount.privateKey,
    database: join(files.state, 'exchange.sqlite'),
    log,
  });
  const api = await listen(operator.app.route('/changelly', exchange.app).route('/', marketApi()), ports.api);
  const wallet = await listen(walletApp(createWallet(walletAccounts, urls), simulated), ports.wallet);
  const standIns = await startStandIns({ nodes, simulated }, files.state, ports.standIns);
  if (!(await seededPoolsListed(operator.app))) log('The operator does not list all of the seeded pools yet');

  const bare = bareProfile();
  const profile: PracticeProfile = {
    ...bare,
    chains: bare.chains.map((chain) => ({ ...chain, rpc: [urls[chain.id]] })),
    bridgeApi: api.url,
    contracts: Object.fromEntries(CHAINS.map(({ id }) => [id, pinnedOn(id)])),
    knownAs: {},
    signingKeys: {},
    providers: { exchange: `${api.url}/changelly` },
    prices: { coingecko: `${api.url}/coingecko`, defillama: `${api.url}/defillama` },
    practiceWallet: wallet.url,
  };
  families?.addTo(profile);
  standIns.addTo(profile);

  return {
    profile,
    ports: { ...families?.ports, api: api.port, wallet: wallet.port, standIns: standIns.port },
    async stop() {
      wallet.close();
      api.close();
      await Promise.all([operator.stop(), exchange.stop(), standIns.stop()]);
      await families?.stop();
    },
  };
}
