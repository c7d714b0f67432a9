import { z } from 'zod';
import { CausewayError } from '../../../shared/errors.ts';
import { plainSymbol } from '../../../shared/format.ts';
import { MAX_DECIMALS } from '../../../shared/token.ts';
import { type NodeLine, parseExactly } from '../../net/nodes/line.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import type { Objection } from '../family.ts';
import { accountOf, isContract } from './address.ts';
import { accountAt, blockAt, gasPriceOf, heightOf, tryCall } from './api.ts';
import { tokenAmount } from './calls.ts';
import { look } from './look.ts';

const USUAL_GAS = 25_000n;
const NOBODY = accountOf(new Uint8Array(20));

const A_CONTRACT: Objection = {
  code: 'badRecipient',
  level: 'refused',
  message: "This is a contract, such as a token. What is sent there may be lost. Use a wallet's address.",
};

/** Undefined if the contract has no such answer. */
async function view<T>(node: NodeLine, token: string, name: string, args: string[], answer: z.ZodType<T>) {
  const { result, failure } = await tryCall(node, NOBODY, token, { function: name, args: JSON.stringify(args) });
  return failure === null ? answer.safeParse(parseExactly(result)).data : undefined;
}

export function nebulasReading({ chain, nodes }: DriverContext): Reading {
  return {
    async probe(node) {
      const height = await heightOf(node, chain);
      return { height, time: Number((await blockAt(node, height)).timestamp) * 1000 };
    },
    async balance(account, token) {
      if (token === null) return (await nodes.ask((node) => accountAt(node, account))).balance;
      const held = await nodes.ask((node) => view(node, token, 'balanceOf', [account], tokenAmount));
      if (held === undefined) throw new CausewayError('unknownToken', `This token on ${chain.name} gives no balance.`);
      return held;
    },
    async describe(token) {
      const [symbol, decimals] = await nodes.ask((node) =>
        Promise.all([view(node, token, 'symbol', [], z.string()), view(node, token, 'decimals', [], tokenAmount)]),
      );
      if (symbol === undefined || decimals === undefined || decimals > MAX_DECIMALS) return null;
      return { address: token, symbol: plainSymbol(symbol), decimals: Number(decimals) };
    },
    usualFee: async () => USUAL_GAS * (await nodes.ask(gasPriceOf)),
    objections: async ({ address }) => (isContract(address) ? [A_CONTRACT] : []),
    look: (sought) => nodes.ask((node) => look(node, chain, sought)),
  };
}
