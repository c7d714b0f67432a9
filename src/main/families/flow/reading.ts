import { z } from 'zod';
import { plainSymbol } from '../../../shared/format.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import { checkAddress, DECIMALS, networkOf } from './address.ts';
import { feeFor, hasRouter, spendable, symbolOf } from './holdings.ts';
import { look } from './look.ts';
import { objectionsTo } from './objections.ts';
import { exists, read, sealedHead } from './rest.ts';

const USUAL_COMPUTATION = 50;
const parameters = z.object({ chain_id: z.string() });

export function flowReading({ chain, nodes }: DriverContext): Reading {
  return {
    async probe(node) {
      const [{ chain_id }, { height, time }] = await Promise.all([
        read(node, '/network/parameters', parameters),
        sealedHead(node),
      ]);
      if (chain_id !== `flow-${networkOf(chain).name}`) throw node.wrongChain(chain_id);
      return { height, time };
    },
    balance: (account, token) =>
      nodes.ask(async (node) => ((await exists(node, account)) ? spendable(node, chain, account, token) : 0n)),
    async describe(token) {
      const symbol = await nodes.ask((node) => symbolOf(node, chain, token));
      return symbol === null ? null : { address: token, symbol: plainSymbol(symbol), decimals: DECIMALS };
    },
    usualFee: () => nodes.ask((node) => feeFor(node, chain, USUAL_COMPUTATION)),
    objections: (receipt) => nodes.ask((node) => objectionsTo(node, chain, receipt)),
    look: (sought) => nodes.ask((node) => look(node, chain, sought)),
    async routerProblem(router) {
      const isThere = checkAddress(router, chain).valid && (await nodes.ask((node) => hasRouter(node, router)));
      return isThere ? null : `${chain.name} has no router at the listed address.`;
    },
  };
}
