import { CausewayError } from '../../../shared/errors.ts';
import { formatTokens, plainSymbol } from '../../../shared/format.ts';
import { MAX_DECIMALS } from '../../../shared/token.ts';
import { decodeText } from '../../net/abi-text.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import { orNull } from '../driver/support.ts';
import { erc20, router } from '../evm/abi.ts';
import type { Objection, Receipt } from '../family.ts';
import { defaultEvmAddress, evmAddressInside, isEvmAddress, keylessAccount } from './address.ts';
import { contractAddress } from './calls.ts';
import { costOf, USUAL_LIMITS } from './fees.ts';
import { Finder } from './look.ts';
import { GENESIS } from './networks.ts';
import {
  accountBehind,
  bestHeight,
  evmAddressOf,
  evmComplaint,
  fundsOf,
  hash,
  hex,
  read,
  runtimesOf,
  spendableOf,
  timeOf,
} from './node.ts';

const ZERO = `0x${'00'.repeat(20)}`;
const USUAL_CALL = { kind: 'evm', contract: ZERO, data: `0x${'00'.repeat(228)}`, value: 0n, ...USUAL_LIMITS } as const;
const KEYLESS: Objection = {
  code: 'badRecipient',
  level: 'refused',
  message: "This is a contract or an EVM address, and no Reef account with a key. Use a Reef wallet's address.",
};

export function reefReading(context: DriverContext): Reading {
  const { chain, nodes } = context;
  const runtimeAt = runtimesOf(context);
  const finder = new Finder(runtimeAt);

  /** Null if it reverts, or there is no such contract. */
  async function view(contract: string, data: string): Promise<string | null> {
    const to = orNull(() => contractAddress(contract));
    if (!to) return null;
    const returned = await nodes.ask((node) =>
      node.rpc('evm_call', [{ to, data, storageLimit: 0 }], hex).catch((error: unknown) => {
        evmComplaint(node, error);
        return '0x';
      }),
    );
    return returned.length >= 66 ? returned : null;
  }

  async function amountFrom(token: string, name: string, args: string[]): Promise<bigint> {
    const returned = await view(token, erc20.encodeFunctionData(name, args));
    if (returned) return BigInt(returned.slice(0, 66));
    throw new CausewayError('unknownToken', `${token} does not answer as a token on ${chain.name}.`);
  }

  async function addressFrom(contract: string, name: string): Promise<string | null> {
    const returned = await view(contract, router.encodeFunctionData(name));
    const address = returned && `0x${returned.slice(26, 66)}`;
    return address === ZERO ? null : address;
  }

  /** Until the account has claimed one, the address that the remedy will give it. Its objection stands until then. */
  async function evmAddress(account: string): Promise<string> {
    if (isEvmAddress(account)) return account.toLowerCase();
    const claimed = await nodes.ask((node) => evmAddressOf(node, account));
    return claimed ?? evmAddressInside(account) ?? defaultEvmAddress(account);
  }

  async function objectionsOn(node: NodeLine, { address, token, amount }: Receipt): Promise<Objection[]> {
    const [runtime, funds, claimed] = await Promise.all([
      runtimeAt(node),
      fundsOf(node, address),
      evmAddressOf(node, address),
    ]);
    const objections: Objection[] = [];
    if (!funds && token === null && amount < runtime.existentialDeposit) {
      const message = `This Reef account does not exist, and less than ${formatTokens(runtime.existentialDeposit, chain)} does not create it.`;
      objections.push({ code: 'belowMinimum', level: 'refused', message });
    }
    if (!claimed) {
      const first = funds ? '' : ' It first needs some REEF for the fee.';
      const message = `This Reef account has not claimed an EVM address, so neither tokens nor the router's payments can reach it. Its owner has to claim one.${first}`;
      const remedy = { label: 'Claim the EVM address', signer: 'recipient' } as const;
      objections.push({ code: 'recipientNotReady', level: 'refused', message, remedy });
    }
    return objections;
  }

  return {
    async probe(node) {
      const genesis = await read(node, 'chain_getBlockHash', [0], hash);
      if (genesis !== GENESIS[chain.id]) throw node.wrongChain(genesis);
      const [height, time] = await Promise.all([bestHeight(node), timeOf(node)]);
      return { height, time };
    },
    async balance(account, token) {
      if (token !== null) return amountFrom(token, 'balanceOf', [await evmAddress(account)]);
      return nodes.ask(async (node) => {
        // A pool's holdings are asked by its contract's address.
        const holder = isEvmAddress(account) ? await accountBehind(node, account.toLowerCase()) : account;
        return spendableOf(node, await runtimeAt(node), holder);
      });
    },
    async describe(address) {
      const [places, name] = await Promise.all(
        ['decimals', 'symbol'].map((one) => view(address, erc20.encodeFunctionData(one))),
      );
      const decimals = places ? Number(places.slice(0, 66)) : null;
      if (decimals === null || decimals > MAX_DECIMALS) return null;
      return { address, decimals, symbol: plainSymbol(decodeText(name ?? '0x') ?? '') || '?' };
    },
    usualFee: () => nodes.ask(async (node) => costOf(node, await runtimeAt(node), keylessAccount(ZERO), USUAL_CALL)),
    objections: async (receipt) =>
      isEvmAddress(receipt.address) || evmAddressInside(receipt.address)
        ? [KEYLESS]
        : nodes.ask((node) => objectionsOn(node, receipt)),
    look: (sought) => nodes.ask((node) => finder.look(node, sought)),
    routerRecipient: evmAddress,
    routerProblem: async (contract) =>
      (await addressFrom(contract, 'mpc')) ? null : `${contract} does not answer as a router on ${chain.name}.`,
    allowance: async ({ token, owner, spender }) =>
      amountFrom(token, 'allowance', [await evmAddress(owner), contractAddress(spender)]),
    underlyingOf: (poolToken) => addressFrom(poolToken, 'underlying'),
  };
}
