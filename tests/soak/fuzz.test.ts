import { afterAll, expect, test } from 'vitest';
import { SIMULATED } from '../../src/practice/families/list.ts';
import { FAMILIES } from '../../src/shared/chains/chain.ts';
import { spellings } from './fuzz/addresses.ts';
import { lifiCalls, ownCalls } from './fuzz/calldata.ts';
import { backups, lists, ownRecords } from './fuzz/files.ts';
import { logs, receipts } from './fuzz/logs.ts';
import { counts, slowest } from './fuzz/run.ts';
import { amounts, explorerLinks, links, parameters, profiles, symbols } from './fuzz/text.ts';
import { carriedOut, givenTransactions, transactions } from './fuzz/transactions.ts';
import { IS_FULL, report, sized } from './trial.ts';

const MOST_MEGABYTES = 1500;
/** Most families' SDKs take a second to load, and these two have none. */
const CHAINS = sized(['ADA_TEST', 'NAS_TEST'], Object.keys(SIMULATED));

test('amounts', () => amounts(sized(300, 10_000)));
test('links', () => links(sized(100, 2000)));
test('URL parameters', () => parameters(sized(50, 1000)));
test('explorer links', () => explorerLinks(sized(50, 2000)));
test('profiles', () => profiles(sized(100, 2000)));
test("tokens' symbols", () => symbols(sized(50, 2000)));
test.each(FAMILIES)('addresses, tokens, hashes and memos of %s', (name) => spellings(name, sized(30, 500), IS_FULL));

test('own records', () => ownRecords(sized(40, 1000)));
test("explorers' files and lists", () => lists(sized(40, 600)));
test('backups', () => backups(sized(20, 300)));

test('calls of the router, the pools and CCTP', () => ownCalls(sized(40, 800)));
test("LI.FI's calls", () => lifiCalls(sized(30, 600)));
test.each(CHAINS)('transactions of %s', (id) => transactions(id, sized(20, 120)));
test.runIf(IS_FULL)("providers' transactions on Solana", () => givenTransactions('SOL_TEST', 100, 'base64'));
test.runIf(IS_FULL)("providers' transactions on Bitcoin", () => givenTransactions('BTC_TEST', 150, 'hex'));

test('receipts', () => receipts(sized(30, 1000)));
test("followers' logs", () => logs(sized(8, 120)));

afterAll(() => {
  const megabytes = Math.round(process.resourceUsage().maxRSS / 1024);
  report('Fuzzing', { ...counts, carriedOut, slowest, megabytes });
  if (IS_FULL && Object.keys(carriedOut).length === CHAINS.length)
    expect(Math.max(...Object.values(carriedOut))).toBeGreaterThan(0);
  expect(megabytes).toBeLessThan(MOST_MEGABYTES);
  expect({}).not.toHaveProperty('polluted');
});
