import { z } from 'zod';
import { CausewayError } from '../../../shared/errors.ts';
import { plainSymbol } from '../../../shared/format.ts';
import { MAX_DECIMALS } from '../../../shared/token.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import { networkOf } from './address.ts';
import { units } from './calls.ts';
import { gasCost, spendableOf, TERAGAS } from './costs.ts';
import { look } from './look.ts';
import { accountOf, blockAt, FINAL, statusOf, viewCall } from './node.ts';
import { objectionsTo } from './objections.ts';

const metadata = z.object({ symbol: z.string(), decimals: z.int().min(0).max(MAX_DECIMALS) });

export function nearReading({ chain, nodes }: DriverContext): Reading {
  return {
    async probe(node) {
      const { chain_id, sync_info } = await statusOf(node);
      if (chain_id !== networkOf(chain)) throw node.wrongChain(chain_id);
      if (sync_info.syncing) throw node.unusable('it is still catching up');
      return { height: sync_info.latest_block_height, time: sync_info.latest_block_time };
    },
    async balance(account, token) {
      if (token === null) return nodes.ask((node) => spendableOf(node, account));
      const held = await nodes.ask((node) => viewCall(node, token, 'ft_balance_of', { account_id: account }, units));
      if (held === undefined) throw new CausewayError('unknownToken', `${token} is not a token on ${chain.name}.`);
      return held;
    },
    async describe(address) {
      const found = await nodes.ask((node) => viewCall(node, address, 'ft_metadata', {}, metadata));
      return found ? { address, symbol: plainSymbol(found.symbol), decimals: found.decimals } : null;
    },
    usualFee: () => nodes.ask(async (node) => gasCost(30n * TERAGAS, (await blockAt(node, FINAL)).gasPrice)),
    objections: (receipt) => nodes.ask((node) => objectionsTo(node, chain, receipt)),
    look: (sought) => nodes.ask((node) => look(node, sought)),
    async routerProblem(router) {
      const account = await nodes.ask((node) => accountOf(node, router));
      return account ? null : `The router's account ${router} does not exist on ${chain.name}.`;
    },
  };
}
