import { z } from 'zod';
import { plainSymbol } from '../../../shared/format.ts';
import { MAX_DECIMALS } from '../../../shared/token.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import { isCoinType, publisherOf } from './address.ts';
import { look } from './look.ts';
import { objectionsTo } from './objections.ts';
import { balanceOf, gasPriceOf, LEAST_GAS, ledgerOf, resourceAt } from './rest.ts';

const tokenFacts = z.object({ symbol: z.string(), decimals: z.int().min(0) });
const routerStatus = z.object({ open: z.int() });

export function aptosReading({ chain, nodes }: DriverContext): Reading {
  return {
    async probe(node) {
      const { block_height, ledger_timestamp } = await ledgerOf(node, chain);
      return { height: Number(block_height), time: Number(ledger_timestamp / 1000n) };
    },
    balance: (account, token) => nodes.ask((node) => balanceOf(node, account, token)),
    async describe(token) {
      const [owner, type] = isCoinType(token)
        ? [publisherOf(token), `0x1::coin::CoinInfo<${token}>`]
        : [token, '0x1::fungible_asset::Metadata'];
      const facts = await nodes.ask((node) => resourceAt(node, owner, type, tokenFacts));
      if (!facts || facts.decimals > MAX_DECIMALS) return null;
      return { address: token, symbol: plainSymbol(facts.symbol), decimals: facts.decimals };
    },
    usualFee: async () => LEAST_GAS * (await nodes.ask(gasPriceOf)),
    objections: (receipt) => nodes.ask((node) => objectionsTo(node, receipt)),
    look: (sought) => nodes.ask((node) => look(node, chain, sought)),
    async routerProblem(router) {
      const status = await nodes.ask((node) => resourceAt(node, router, `${router}::Router::Status`, routerStatus));
      if (!status) return `${chain.name} has no router at the listed address.`;
      return status.open === 1 ? null : `The router on ${chain.name} is paused.`;
    },
  };
}
