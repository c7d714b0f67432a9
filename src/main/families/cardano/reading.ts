import { z } from 'zod';
import { CausewayError } from '../../../shared/errors.ts';
import { formatTokens, plainSymbol } from '../../../shared/format.ts';
import { MAX_DECIMALS } from '../../../shared/token.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import { isScript, networkOf } from './address.ts';
import { magicOf, parametersOf, tipOf, unspentAt } from './koios.ts';
import { look } from './look.ts';
import { leastOutput, spendableLovelace, tokensIn } from './outputs.ts';

const USUAL_BYTES = 500n;
/** CIP-67's label 333 starts the name of a token whose decimals are in a datum. */
const DESCRIBED_BY_DATUM = '0014df10';
const SCRIPT_ADDRESS =
  "This address belongs to a script. What is sent there without a datum can be locked for good. Use a wallet's address.";

const registered = z.object({ ticker: z.string().nullish(), decimals: z.int().min(0).nullish() });
const assets = z.array(z.object({ token_registry_metadata: registered.nullable() }));

export function cardanoReading({ chain, nodes }: DriverContext): Reading {
  return {
    async probe(node) {
      const [magic, tip] = await Promise.all([magicOf(node), tipOf(node)]);
      if (magic !== BigInt(networkOf(chain).magic)) throw node.wrongChain(`network magic ${magic}`);
      return { height: tip.block_height, time: tip.block_time * 1000 };
    },
    balance: (account, token) =>
      nodes.ask(async (node) => {
        const unspent = await unspentAt(node, account);
        if (token !== null) return tokensIn(unspent).get(token) ?? 0n;
        const hasTokens = unspent.some(({ tokens }) => tokens.size > 0);
        return spendableLovelace(account, unspent, hasTokens ? (await parametersOf(node)).utxoCostPerByte : 0n);
      }),
    async describe(token) {
      const [policy = '', name = ''] = token.split('.');
      const [asset] = await nodes.ask((node) => node.post('/asset_info', { _asset_list: [[policy, name]] }, assets));
      if (!asset) return null;
      const { ticker, decimals } = asset.token_registry_metadata ?? {};
      if (typeof decimals !== 'number' && name.startsWith(DESCRIBED_BY_DATUM))
        throw new CausewayError('unknownToken', "Cardano's token registry does not give this token's decimals.");
      if ((decimals ?? 0) > MAX_DECIMALS) return null;
      const symbol = plainSymbol(ticker || Buffer.from(name, 'hex').toString()) || policy.slice(0, 8);
      return { address: token, symbol, decimals: decimals ?? 0 };
    },
    async usualFee() {
      const { txFeeFixed, txFeePerByte } = await nodes.ask(parametersOf);
      return txFeeFixed + txFeePerByte * USUAL_BYTES;
    },
    async objections({ address, token, amount }) {
      if (isScript(address)) return [{ code: 'badRecipient', level: 'refused', message: SCRIPT_ADDRESS }];
      if (token !== null) return [];
      const { lovelace } = leastOutput(address, new Map(), (await nodes.ask(parametersOf)).utxoCostPerByte);
      const message = `${chain.name} refuses a payment of less than ${formatTokens(lovelace, chain)}. Send more.`;
      return amount < lovelace ? [{ code: 'belowMinimum', level: 'refused', message }] : [];
    },
    look: (sought) => nodes.ask((node) => look(node, chain, sought)),
  };
}
