import * as fc from 'fast-check';
import { encodeAbiParameters, stringToHex } from 'viem';
import { expect } from 'vitest';
import { Chains } from '../../../src/main/families/chains.ts';
import type { NetworkAccess } from '../../../src/main/families/family.ts';
import { fingerprintOf } from '../../../src/main/hosts/connection/network.ts';
import { hashRoute } from '../../../src/main/hosts/link.ts';
import { decodeText } from '../../../src/main/net/abi-text.ts';
import { readHashes } from '../../../src/main/tracking/add-hashes.ts';
import { wishesOfLink } from '../../../src/renderer/form/selection.ts';
import { readAmount } from '../../../src/shared/amounts/read-amount.ts';
import { toDecimal } from '../../../src/shared/amounts/units.ts';
import { builtInProfile } from '../../../src/shared/chains/built-in-profiles.ts';
import { chainInfo } from '../../../src/shared/chains/chain.ts';
import { type Profile, parseProfile } from '../../../src/shared/profile.ts';
import { abiEdit, jsonEdit, LONG, mutated, textEdit } from './mutations.ts';
import { fuzz, refusal, refusalBy } from './run.ts';

const AMOUNTS = [
  '1',
  '0.000001',
  '1,234,567.89',
  '1.234.567,89',
  "12'345.5",
  '1 000 000',
  '12,34,567',
  '٣٫٥',
  '.5',
  '9'.repeat(59),
];

/** Every script's digits, as ICU writes them. */
function digitValues(): Map<string, number> {
  const digits = Intl.supportedValuesOf('numberingSystem').flatMap((numberingSystem) => {
    const written = new Intl.NumberFormat('en', { numberingSystem, useGrouping: false }).format(9876543210);
    return Array.from(written, (digit, at) => [digit, 9 - at] as const);
  });
  return new Map(digits);
}

export function amounts(runs: number) {
  const values = digitValues();
  const digitsIn = (text: string) =>
    text
      .match(/\p{Nd}/gu)
      ?.map((digit) => values.get(digit))
      .join('') ?? '';
  const inputs = fc.tuple(mutated(AMOUNTS, textEdit), fc.constantFrom(0, 6, 18, 36));
  return fuzz('amounts', inputs, { runs }, ([typed, decimals]) => {
    const token = { symbol: 'USDC', decimals };
    let amount: bigint;
    try {
      amount = readAmount(typed, token);
    } catch (error) {
      return refusalBy(error, 'inputNotValid', 'ambiguousAmount');
    }
    // Every typed digit counts, and the point is at the last dot or comma, or else after the last digit.
    const fraction = digitsIn(/[.,\u066b\uff0e\uff0c][^.,\u066b\uff0e\uff0c]*$/.exec(typed)?.[0] ?? '');
    const exact = BigInt(digitsIn(typed)) * 10n ** BigInt(decimals);
    expect([amount * 10n ** BigInt(fraction.length), amount]).toContain(exact);
    expect(amount).toBeLessThan(2n ** 256n);
    expect(readAmount(toDecimal(amount, decimals), token)).toBe(amount);
    return 'accepted';
  });
}

const USDC = '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48';
const LINKS = [
  `causeway://bridge?srcchainid=1&destchainid=56&bridgetoken=${USDC}`,
  'causeway:///swap/?network=Ethereum&toChainId=SOL&amount=5&recipient=0x11#/history?transfer=1',
];

export function links(runs: number) {
  const examples = [`causeway://bridge${'/'.repeat(LONG)}x`];
  return fuzz('causeway:// links', mutated(LINKS, textEdit), { runs, examples }, (link) => {
    const route = hashRoute(link, false);
    if (route === '') return 'refused';
    const [path, query] = route.split('?');
    expect(path).toMatch(/^#\/[a-z]{1,30}$/);
    for (const [name, value] of new URLSearchParams(query)) {
      expect(name).toMatch(/^(srcchainid|network|destchainid|toChainId|bridgetoken)$/);
      expect(value.length).toBeLessThanOrEqual(200);
    }
    return 'accepted';
  });
}

export function parameters(runs: number) {
  const queries = ['?srcchainid=1&amount=5', `?bridgetoken=${USDC}&recipient=0x11`, '?network=bsc&toChainId=1'];
  return fuzz('URL parameters', mutated(queries, textEdit), { runs }, (query) => {
    const wishes = wishesOfLink(query);
    if (!wishes) return 'refused';
    expect(Object.keys(wishes).sort()).toEqual(['fromChain', 'toChain', 'tokenAddress']);
    for (const wish of Object.values(wishes))
      expect([undefined, ...new URLSearchParams(query).values()]).toContain(wish);
    return 'accepted';
  });
}

export function explorerLinks(runs: number) {
  const chains = new Chains(parseProfile(builtInProfile('mainnet'), 'mainnet'), {} as NetworkAccess, () => undefined);
  const digits = 'c0ffee12'.repeat(8);
  const samples = [
    `https://etherscan.io/tx/0x${digits}#eventlog`,
    `"https://www.bscscan.com/tx/0x${digits}?from=list", 0x${digits}`,
    `${chains.get('TRX').explorer}/#/transaction/${digits}`,
    `${chains.get('SOL').explorer}/tx/${'3xyz'.repeat(22)}`,
  ];
  return fuzz('explorer links', mutated(samples, textEdit), { runs }, (text) => {
    const { wanted, loose, skipped } = readHashes(chains, text);
    for (const { reason } of skipped) refusal(reason);
    const visible = text
      .normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .toLowerCase();
    for (const { hash } of [...wanted, ...loose]) expect(visible).toContain(hash.toLowerCase());
    for (const { chain, hash } of wanted) expect(chains.family(chains.get(chain)).checkHash(hash)).toBe(hash);
    return wanted.length + loose.length > 0 ? 'accepted' : 'refused';
  });
}

const PROFILE = JSON.stringify({
  name: 'own',
  chains: [
    { id: '1', rpc: ['https://node.example/key'], confirmations: 3, explorer: 'https://scan.example/' },
    {
      id: '31337',
      family: 'evm',
      name: 'Alder',
      symbol: 'ETH',
      decimals: 18,
      blockSeconds: 1,
      rpc: ['http://127.0.0.1:8545'],
    },
    { id: 'SOL', hot: true, finality: 32 },
  ],
  bridgeApi: 'https://bridge.example/api/',
  contracts: { 1: { router: [USDC] } },
  knownAs: { 31337: { cctp: '7' } },
  tokens: { 1: [USDC] },
  providers: { lifi: 'http://localhost:9/v1' },
  practiceWallet: 'http://[::1]:9',
  walletConnectRelay: 'wss://relay.example',
  stopSystem: false,
});

function expectUsable(profile: Profile): void {
  const { chains, bridgeApi, providers, practiceWallet, walletConnectRelay } = profile;
  const urls = [...chains.flatMap(({ rpc, explorer }) => [...rpc, explorer]), bridgeApi, ...Object.values(providers)];
  for (const url of [...urls, practiceWallet, walletConnectRelay]) {
    if (typeof url !== 'string') continue;
    expect(new URL(url).origin).toMatch(/^(https|wss):|^(http|ws):\/\/(localhost|127[.\d]+|\[::1\])(:\d+)?$/);
  }
  for (const chain of chains) expect(chainInfo.parse(chain).id).toBe(chain.id);
  // It names a file.
  expect(profile.name).toMatch(/^[\w-]+$/);
  expect(fingerprintOf(profile)).toHaveLength(64);
}

export function profiles(runs: number) {
  const examples = [
    PROFILE.replace('/api/', `${'/'.repeat(LONG)}api`),
    PROFILE.replace('SOL', '\\u001b[2J'),
    PROFILE.replace('"Alder"', '{"length":{"toString":0}}'),
  ];
  return fuzz('profiles', mutated([PROFILE], jsonEdit), { runs, examples }, (json) => {
    let profile: Profile;
    try {
      profile = parseProfile(JSON.parse(json), 'of the trial');
    } catch (error) {
      return refusalBy(error, 'invalidProfile');
    }
    expectUsable(profile);
    return 'accepted';
  });
}

export function symbols(runs: number) {
  const samples = [stringToHex('MKR', { size: 32 }), encodeAbiParameters([{ type: 'string' }], ['USD₮0\u202e'])];
  return fuzz("tokens' symbols", mutated<string>(samples, abiEdit), { runs }, (data) => {
    const text = decodeText(data);
    if (text === null) return 'refused';
    expect(text).toMatch(/^[^\p{Cc}\p{Cf}\p{Cs}]+$/u);
    expect(Buffer.byteLength(text)).toBeLessThan(data.length / 2);
    return 'accepted';
  });
}
