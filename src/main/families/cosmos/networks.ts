import type { Chain } from '../../../shared/chains/chain.ts';
import { CausewayError } from '../../../shared/errors.ts';

export interface Network {
  chainId: string;
  prefix: string;
  /** Of the coin. */
  denom: string;
  /** Base units for one unit of gas, as a decimal. */
  gasPrice: string;
  /** Where the chain raises its price under load: the query for the present one. */
  pricePath?: string;
  hasCw20?: true;
  /** Coreum's tokens, which their issuers can freeze and whitelist. */
  hasIssuerRules?: true;
  hasBurnTax?: true;
}

const HUB = { prefix: 'cosmos', denom: 'uatom', gasPrice: '0.025', pricePath: '/feemarket/v1/gas_price/uatom' };
const SEI = { prefix: 'sei', denom: 'usei' };
const COREUM = { gasPrice: '0.0625', pricePath: '/coreum/feemodel/v1/min_gas_price', hasIssuerRules: true } as const;
const TERRA = { prefix: 'terra', denom: 'uluna', gasPrice: '0.015', hasCw20: true } as const;
const CLASSIC = { ...TERRA, gasPrice: '28.325', hasBurnTax: true } as const;

export const NETWORKS: ReadonlyMap<string, Network> = new Map<string, Network>([
  ['ATOM', { ...HUB, chainId: 'cosmoshub-4' }],
  ['ATOM_TEST', { ...HUB, chainId: 'provider' }],
  ['SEI', { ...SEI, chainId: 'pacific-1', gasPrice: '0.02' }],
  ['SEI_TEST', { ...SEI, chainId: 'atlantic-2', gasPrice: '0.1' }],
  ['COREUM', { ...COREUM, chainId: 'coreum-mainnet-1', prefix: 'core', denom: 'ucore' }],
  ['COREUM_TEST', { ...COREUM, chainId: 'coreum-testnet-1', prefix: 'testcore', denom: 'utestcore' }],
  ['TERRA', { ...TERRA, chainId: 'phoenix-1' }],
  ['TERRA_TEST', { ...TERRA, chainId: 'pisco-1' }],
  ['TERRA_CLASSIC', { ...CLASSIC, chainId: 'columbus-5' }],
  ['TERRA_CLASSIC_TEST', { ...CLASSIC, chainId: 'rebel-2' }],
]);

export function networkOf({ id, name }: Chain): Network {
  const network = NETWORKS.get(id);
  if (!network) throw new CausewayError('invalidInput', `${name} is not a Cosmos chain that Causeway knows.`);
  return network;
}
