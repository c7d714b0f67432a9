import { z } from 'zod';
import { smaller } from '../../../shared/amounts/units.ts';
import { CausewayError } from '../../../shared/errors.ts';
import { plainSymbol, plainText } from '../../../shared/format.ts';
import { MAX_DECIMALS, type Token } from '../../../shared/token.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import { isCw20 } from './address.ts';
import { coin, find, type GrpcStatus, isNotFound, read, UNIMPLEMENTED, units } from './gateway.ts';
import { issuerRules } from './issuer-rules.ts';
import type { Network } from './networks.ts';

const BANK = '/cosmos/bank/v1beta1';
const MAX_PAGES = 20;

const places = z.int().min(0).max(MAX_DECIMALS);
const balancePage = z.object({
  balances: z.array(coin),
  pagination: z.object({ next_key: z.string().nullish() }).nullish(),
});
const denomMetadata = z.object({
  metadata: z.object({
    symbol: z.string().optional(),
    display: z.string(),
    denom_units: z.array(z.object({ denom: z.string(), exponent: places })),
  }),
});

const contractPath = (address: string) => `/cosmwasm/wasm/v1/contract/${encodeURIComponent(address)}`;
const isNoContract = (status: GrpcStatus) => isNotFound(status) || /no such contract/i.test(status.message);

export async function isContract(node: NodeLine, address: string): Promise<boolean> {
  return (await find(node, contractPath(address), z.object({ contract_info: z.object({}) }), isNoContract)) !== null;
}

/** Null if there is no contract, or one that does not know the query. */
async function askContract<T>(node: NodeLine, address: string, query: object, data: z.ZodType<T>): Promise<T | null> {
  const path = `${contractPath(address)}/smart/${encodeURIComponent(btoa(JSON.stringify(query)))}`;
  const isAbsent = (status: GrpcStatus) => isNoContract(status) || /Error parsing into type/i.test(status.message);
  const answer = await find(node, path, z.object({ data: z.unknown() }), isAbsent);
  return data.safeParse(answer?.data).data ?? null;
}

/** Without what still vests. */
async function bankSpendable(node: NodeLine, account: string, denom: string): Promise<bigint> {
  const path = `${BANK}/spendable_balances/${encodeURIComponent(account)}?pagination.limit=500`;
  let from = '';
  for (let page = 0; page < MAX_PAGES; page++) {
    const { balances, pagination } = await read(node, path + from, balancePage);
    const held = balances.find((one) => one.denom === denom);
    if (held || !pagination?.next_key) return held?.amount ?? 0n;
    from = `&pagination.key=${encodeURIComponent(pagination.next_key)}`;
  }
  throw node.unusable('its list of balances does not end');
}

export async function spendable(node: NodeLine, network: Network, account: string, token: string | null) {
  if (token && isCw20(network, token)) {
    const held = await askContract(node, token, { balance: { address: account } }, z.object({ balance: units }));
    if (!held) throw new CausewayError('unknownToken', `There is no CW20 token at ${token}.`);
    return held.balance;
  }
  const [unlocked, rules] = await Promise.all([
    bankSpendable(node, account, token ?? network.denom),
    issuerRules(node, network, account, token),
  ]);
  if (!rules) return unlocked;
  const unfrozen = rules.isFrozenForAll || rules.frozen > rules.balance ? 0n : rules.balance - rules.frozen;
  return smaller(unfrozen, unlocked);
}

async function metadataOf(node: NodeLine, denom: string) {
  const name = encodeURIComponent(denom);
  const isAbsent = (status: GrpcStatus) => isNotFound(status) || status.code === UNIMPLEMENTED;
  // Many gateways cannot take a slash in the path, and older ones lack the other way to ask.
  const found =
    (await find(node, `${BANK}/denoms_metadata_by_query_string?denom=${name}`, denomMetadata, isAbsent)) ??
    (await find(node, `${BANK}/denoms_metadata/${name}`, denomMetadata, isAbsent));
  return found?.metadata;
}

export async function describeToken(node: NodeLine, network: Network, address: string): Promise<Token | null> {
  if (isCw20(network, address)) {
    const told = z.object({ symbol: z.string(), decimals: places });
    const info = await askContract(node, address, { token_info: {} }, told);
    return info && { address, symbol: plainSymbol(info.symbol), decimals: info.decimals };
  }
  const metadata = await metadataOf(node, address);
  const shown = metadata?.denom_units.find(({ denom }) => denom === metadata.display);
  // IBC writes metadata that has the base unit alone, whatever the decimals are at home.
  if (shown && (shown.exponent > 0 || !address.startsWith('ibc/')))
    return { address, symbol: plainSymbol(metadata?.symbol || shown.denom), decimals: shown.exponent };
  const path = `${BANK}/supply/by_denom?denom=${encodeURIComponent(address)}`;
  if (!metadata && (await read(node, path, z.object({ amount: coin }))).amount.amount === 0n) return null;
  throw new CausewayError('badAnswer', `The chain does not tell how many decimals ${plainText(address)} has.`);
}
