import { z } from 'zod';
import { CATALOGUE, MIN_FINALITY_BLOCKS } from './chains/catalogue.ts';
import { type Chain, FAMILIES, LIVE } from './chains/chain.ts';
import { CausewayError, describeIssue } from './errors.ts';
import { plainText } from './format.ts';
import { checkShape } from './shape.ts';
import { MAX_DECIMALS } from './token.ts';

function isLoopback(url: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/.test(URL.parse(url)?.hostname ?? '');
}

function isAllowed(url: string): boolean {
  const protocol = URL.parse(url)?.protocol;
  return protocol === 'https:' || (protocol === 'http:' && isLoopback(url));
}

const MAX_URL_LENGTH = 2000;

export const serviceUrl = z
  .string()
  .max(MAX_URL_LENGTH)
  .refine(isAllowed, 'must be an https URL, or an http URL on loopback');
const baseUrl = serviceUrl.transform((text) => text.replace(/\/+$/, ''));
const evmAddress = z.string().regex(/^0x[0-9a-fA-F]{40}$/, 'must be 0x and 40 hex digits');

const chainEntry = z.strictObject({
  id: z.string('must be a string, such as "1" or "SOL"'),
  family: z.enum(FAMILIES).optional(),
  name: z.string().min(1).max(60).optional(),
  symbol: z.string().min(1).max(20).optional(),
  decimals: z.number().int().min(0).max(MAX_DECIMALS).optional(),
  blockSeconds: z.number().positive().max(3600).optional(),
  confirmations: z.number().int().min(1).optional(),
  finality: z.number().int().min(1).optional(),
  multicall: evmAddress.nullable().optional(),
  explorer: baseUrl.nullable().optional(),
  hot: z.boolean().optional(),
  rpc: z.array(serviceUrl).max(20).optional(),
});

const profileFile = z.strictObject({
  name: z.string().regex(/^[a-z0-9-]{1,64}$/, 'must be up to 64 of a-z, digits and -'),
  chains: z.array(chainEntry).min(1).max(1000),
  bridgeApi: baseUrl.optional(),
  contracts: z.record(z.string(), z.record(z.string(), z.array(z.string()))).default({}),
  knownAs: z.record(z.string(), z.record(z.string(), z.string().max(60))).default({}),
  signingKeys: z.record(z.string(), z.string().max(200)).default({}),
  tokens: z.record(z.string(), z.array(z.string())).default({}),
  providers: z.record(z.string(), baseUrl).default({}),
  prices: z.record(z.string(), baseUrl).default({}),
  practiceWallet: serviceUrl.refine(isLoopback, 'must be on loopback').optional(),
  walletConnectRelay: z
    .string()
    .refine(
      (text) => /^wss?:/.test(text) && isAllowed(text.replace(/^ws/, 'http')),
      'must be a wss URL, or a ws URL on loopback',
    )
    .optional(),
  stopSystem: z.boolean().default(false),
  supportUrl: serviceUrl.optional(),
});

/** A network profile, checked, and with every chain's fields filled in. */
export interface Profile extends Omit<z.output<typeof profileFile>, 'chains'> {
  chains: Chain[];
}

/** For an EVM chain outside the catalogue: Ethereum's pace, and caution about confirmations. */
function unlistedChain(id: string): Chain | undefined {
  if (!/^[1-9]\d{0,14}$/.test(id)) return undefined;
  return {
    id,
    routerId: id,
    family: 'evm',
    name: `Chain ${id}`,
    symbol: 'ETH',
    decimals: 18,
    testnet: false,
    hot: false,
    ...LIVE,
    explorer: null,
    blockSeconds: 12,
    confirmations: 12,
    finality: MIN_FINALITY_BLOCKS,
    multicall: null,
    rpc: [],
  };
}

/** A chain as the catalogue has it, or else any EVM chain by its number. */
export function describeChain(id: string): Chain | undefined {
  return CATALOGUE.get(id) ?? unlistedChain(id);
}

/** `origin` names the profile in messages: its path, or a built-in network's name. */
export function parseProfile(json: unknown, origin: string): Profile {
  const invalid = (reason: string) =>
    new CausewayError('invalidProfile', `The network profile ${origin} is not valid: ${plainText(reason, 300)}.`);
  const parsed = checkShape(profileFile, json);
  if (!parsed.success) throw invalid(describeIssue(parsed.error));

  const chains = new Map<string, Chain>();
  for (const [index, entry] of parsed.data.chains.entries()) {
    const at = `chains[${index}]`;
    const base = describeChain(entry.id);
    if (!base)
      throw invalid(`${at}.id: "${plainText(entry.id, 40)}" is neither an EVM chain's number nor a name such as SOL`);
    if (chains.has(entry.id)) throw invalid(`${at}.id: chain ${entry.id} is listed twice`);
    if (entry.family && entry.family !== base.family)
      throw invalid(`${at}.family: chain ${entry.id} is ${base.family}`);
    if (!CATALOGUE.has(entry.id) && !entry.rpc) throw invalid(`${at}.rpc: needed for a chain outside the catalogue`);
    const chain = { ...base, ...entry };
    chains.set(entry.id, { ...chain, finality: Math.max(chain.finality, chain.confirmations) });
  }

  for (const [id, protocols] of Object.entries(parsed.data.contracts)) {
    const family = (chains.get(id) ?? CATALOGUE.get(id))?.family ?? 'evm';
    const bad = Object.values(protocols)
      .flat()
      .find((address) => family === 'evm' && !evmAddress.safeParse(address).success);
    if (bad !== undefined) throw invalid(`contracts.${id}: "${plainText(bad, 80)}" is not an address`);
  }
  return { ...parsed.data, chains: [...chains.values()] };
}
