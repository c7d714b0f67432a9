import { plainSymbol } from '../../../shared/format.ts';
import { MAX_DECIMALS, type Token } from '../../../shared/token.ts';
import { decodeText } from '../../net/abi-text.ts';
import type { CallResult } from '../../net/multicall.ts';
import type { TokenReader } from '../family.ts';
import { erc20 } from './abi.ts';
import { isContract } from './contract-wallets.ts';
import type { Node } from './node.ts';
import { probeTransfer } from './transfer-probe.ts';

/** An address with no code answers every call with nothing, which is not a zero. */
function toNumber(result: CallResult | undefined): bigint | null {
  return result?.ok && result.data.length >= 66 ? BigInt(result.data.slice(0, 66)) : null;
}

export function evmTokens(node: Node): TokenReader {
  const described = new Map<string, Token>();

  return {
    objections: () => Promise.resolve([]),
    async balances(account, tokens) {
      const data = erc20.encodeFunctionData('balanceOf', [account]);
      const calls = tokens.flatMap(({ address }) => (address === null ? [] : [{ to: address, data }]));
      const [results, coin] = await Promise.all([
        calls.length > 0 ? node.multicall.call(calls) : [],
        calls.length < tokens.length ? node.multicall.nativeBalance(account) : null,
      ]);
      const next = results.values();
      return tokens.map(({ address }) => (address === null ? coin : toNumber(next.next().value)));
    },

    async allowances(owner, grants) {
      const dataFor = new Map(
        [...new Set(grants.map(({ spender }) => spender))].map((spender) => [
          spender,
          erc20.encodeFunctionData('allowance', [owner, spender]),
        ]),
      );
      const calls = grants.map(({ token, spender }) => ({ to: token, data: dataFor.get(spender) ?? '0x' }));
      return calls.length > 0 ? (await node.multicall.call(calls)).map(toNumber) : [];
    },

    received: (transfer) => probeTransfer(node, transfer),
    isContract: (address) => isContract(node, address),

    async describe(address) {
      const known = described.get(address);
      if (known) return known;
      const [decimalsData, symbolData] = await Promise.all(
        ['decimals', 'symbol'].map((name) => node.call({ to: address, data: erc20.encodeFunctionData(name) })),
      );
      const decimals = decimalsData ? toNumber({ ok: true, data: decimalsData }) : null;
      if (decimals === null || decimals > MAX_DECIMALS) return null;
      const symbol = plainSymbol((symbolData && decodeText(symbolData)) ?? '') || '?';
      const token = { symbol, address, decimals: Number(decimals) };
      described.set(address, token);
      return token;
    },
  };
}
