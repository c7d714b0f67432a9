// The REST gateway of a Cosmos SDK node.
import { base64 } from '@scure/base';
import { Hono } from 'hono';
import { z } from 'zod';
import type { Host } from '../simulation.ts';
import { isAddress, namedAddress } from './networks.ts';
import { type Account, decimalOf, gasPriceOf, held, supplyOf, unvested, type World } from './state.ts';
import { failure } from './status.ts';
import { txRoutes } from './tx-routes.ts';
import { keyJson } from './wire.ts';

export const DECIMALS = 6;
const BANK = '/cosmos/bank/v1beta1';

const cw20Query = z.union([
  z.strictObject({ balance: z.strictObject({ address: z.string() }) }),
  z.strictObject({ token_info: z.strictObject({}) }),
]);

function accountJson(address: string, { number, sequence, key, module, vesting }: Account, denom: string) {
  const base = { address, pub_key: key && keyJson(key), account_number: `${number}`, sequence: `${sequence}` };
  if (module) return { '@type': '/cosmos.auth.v1beta1.ModuleAccount', base_account: base, name: module };
  if (!vesting) return { '@type': '/cosmos.auth.v1beta1.BaseAccount', ...base };
  return {
    '@type': '/cosmos.vesting.v1beta1.PermanentLockedAccount',
    base_vesting_account: { base_account: base, original_vesting: [{ denom, amount: `${vesting}` }] },
  };
}

function bankRoutes(app: Hono, world: World): void {
  const { network, state, token } = world;
  app.get(`${BANK}/spendable_balances/:address`, (context) => {
    const address = context.req.param('address');
    if (!isAddress(network, address)) return failure('invalidArgument', 'invalid address: decoding bech32 failed');
    const denoms = [...(state.balances.get(address)?.keys() ?? [])].filter((one) => !state.contracts.has(one)).sort();
    const balances = denoms.map((denom) => ({ denom, amount: `${unvested(world, address, denom)}` }));
    return context.json({ balances, pagination: { next_key: null, total: `${balances.length}` } });
  });
  app.get(`${BANK}/supply/by_denom`, (context) => {
    const denom = context.req.query('denom') ?? '';
    return context.json({ amount: { denom, amount: `${supplyOf(state.balances, denom)}` } });
  });

  function metadata(denom = ''): Response {
    if (denom !== token || network.tokens === 'cw20') return failure('notFound', `client metadata for denom ${denom}`);
    const display = network.symbol.toLowerCase();
    const denom_units = [
      { denom, exponent: 0, aliases: [] },
      { denom: display, exponent: DECIMALS, aliases: [] },
    ];
    return Response.json({ metadata: { denom_units, base: denom, display, symbol: network.symbol } });
  }
  app.get(`${BANK}/denoms_metadata/:denom`, (context) => metadata(context.req.param('denom')));
  if (!network.isOld)
    app.get(`${BANK}/denoms_metadata_by_query_string`, (context) => metadata(context.req.query('denom')));
}

function wasmRoutes(app: Hono, { network, state, token }: World): void {
  const missing = (address: string) => failure('unknown', `address ${address}: no such contract`);
  app.get('/cosmwasm/wasm/v1/contract/:address', (context) => {
    const address = context.req.param('address');
    return state.contracts.has(address) ? context.json({ address, contract_info: { code_id: '1' } }) : missing(address);
  });
  app.get('/cosmwasm/wasm/v1/contract/:address/smart/:query', (context) => {
    const address = context.req.param('address');
    if (!state.contracts.has(address)) return missing(address);
    const query = address === token && cw20Query.safeParse(JSON.parse(atob(context.req.param('query')))).data;
    if (!query) return failure('unknown', 'Error parsing into type QueryMsg: query wasm contract failed');
    if ('balance' in query)
      return context.json({ data: { balance: `${held(state.balances, query.balance.address, token)}` } });
    const supply = supplyOf(state.balances, token);
    const { symbol } = network;
    return context.json({ data: { name: symbol, symbol, decimals: DECIMALS, total_supply: `${supply}` } });
  });
}

function issuerRoutes(app: Hono, { network, state: { issuer, balances }, token }: World): void {
  app.get('/coreum/asset/ft/v1/tokens/:denom', (context) => {
    const denom = context.req.param('denom');
    if (denom !== token) return failure('unknown', `denom: ${denom}: token not found`);
    const admin = namedAddress(network, 'issuer');
    const features = ['freezing', ...(issuer.whitelist ? ['whitelisting'] : [])];
    const rates = { burn_rate: decimalOf(issuer.burnRate), send_commission_rate: decimalOf(0n) };
    const names = { denom, issuer: admin, admin, symbol: network.symbol, precision: DECIMALS };
    return context.json({ token: { ...names, ...rates, features, globally_frozen: issuer.isFrozen } });
  });
  app.get('/coreum/asset/ft/v1/accounts/:address/balances/summary/:denom', (context) => {
    const { address, denom } = context.req.param();
    return context.json({
      balance: `${held(balances, address, denom)}`,
      whitelisted: `${issuer.whitelist?.get(address) ?? 0n}`,
      frozen: `${issuer.frozen.get(address) ?? 0n}`,
      locked: '0',
    });
  });
}

export function cosmosNode(host: Host, world: World): Hono {
  const { network, state } = world;
  const app = new Hono();
  app.notFound(() => failure('unimplemented', 'Not Implemented'));
  app.onError((error) => failure('invalidArgument', error.message));
  app.get('/cosmos/base/tendermint/v1beta1/blocks/latest', (context) => {
    const height = host.height();
    const time = new Date(host.timeAt(height)).toISOString().replace('Z', '000000Z');
    const header = { chain_id: network.chainId, height: `${height}`, time };
    return context.json({ block_id: { hash: base64.encode(host.hashAt(height)) }, block: { header } });
  });
  app.get('/cosmos/auth/v1beta1/accounts/:address', (context) => {
    const address = context.req.param('address');
    const account = state.accounts.get(address);
    if (!account) return failure('notFound', `account ${address} not found`);
    return context.json({ account: accountJson(address, account, network.denom) });
  });
  app.route('/cosmos/tx/v1beta1', txRoutes(host, world));
  bankRoutes(app, world);
  if (network.tokens === 'cw20') wasmRoutes(app, world);
  if (network.tokens === 'issued') issuerRoutes(app, world);
  if (network.market) {
    const [path, member] = network.market;
    app.get(path, (context) =>
      context.json({ [member]: { denom: network.denom, amount: decimalOf(gasPriceOf(world)) } }),
    );
  }
  if (network.burnTax)
    app.get('/terra/tax/v1beta1/params', (context) => {
      const gas_prices = [{ denom: network.denom, amount: decimalOf(network.gasPrice) }];
      return context.json({ params: { gas_prices, burn_tax_rate: decimalOf(state.burnTax) } });
    });
  return app;
}
