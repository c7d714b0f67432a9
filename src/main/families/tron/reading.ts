import { CausewayError } from '../../../shared/errors.ts';
import { plainSymbol } from '../../../shared/format.ts';
import { MAX_DECIMALS } from '../../../shared/token.ts';
import { decodeText } from '../../net/abi-text.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import type { Objection, Receipt } from '../family.ts';
import { fromHex, toAbiAddress, ZERO_ADDRESS } from './address.ts';
import { type Call, routerCall, tokenCall } from './calls.ts';
import { burnFor, pricesOf, USUAL_ENERGY } from './fees.ts';
import { look } from './look.ts';
import { CHAIN_IDS } from './networks.ts';
import { accountOf, blockAt, headOf, tryCall } from './node.ts';

const USUAL_BYTES = 400n;

function objectionTo({ address, token }: Receipt, account: { type?: string | undefined } | null): Objection | null {
  const bad = (level: Objection['level'], message: string) => ({ code: 'badRecipient', level, message }) as const;
  if (address === token) return bad('refused', "This is the token's own contract. Tokens sent there are lost.");
  if (account?.type === 'Contract') {
    return token === null
      ? bad('refused', "This is a contract, which may refuse TRX or keep it for ever. Use a wallet's address.")
      : bad('warning', 'This is a contract. Unless it is made to hold this token, the tokens are lost.');
  }
  if (account) return null;
  const message =
    token === null
      ? 'This Tron account has never been used. The TRX will activate it. Check the address.'
      : 'This Tron account is not activated. The tokens will arrive, but cannot be moved until it has been sent some TRX.';
  return { code: 'newRecipient', level: token === null ? 'note' : 'warning', message };
}

export function tronReading({ chain, nodes }: DriverContext): Reading {
  /** Null if it reverts, or there is no such contract. */
  async function view(call: Call): Promise<string | null> {
    const trial = await nodes.ask((node) => tryCall(node, ZERO_ADDRESS, call));
    return trial.failure === null && trial.returned.length >= 64 ? trial.returned : null;
  }

  async function amountFrom(call: Call): Promise<bigint> {
    const returned = await view(call);
    if (returned) return BigInt(`0x${returned.slice(0, 64)}`);
    throw new CausewayError('unknownToken', `${call.contract} does not answer as a TRC-20 token on ${chain.name}.`);
  }

  async function addressFrom(call: Call): Promise<string | null> {
    const returned = await view(call);
    const address = returned && fromHex(returned.slice(0, 64));
    return address === ZERO_ADDRESS ? null : address;
  }

  return {
    async probe(node) {
      const [first, { height, time }] = await Promise.all([blockAt(node, 0), headOf(node, 'wallet')]);
      if (!first) throw node.unusable('it does not tell its first block');
      const served = `0x${first.id.slice(-8)}`;
      if (served !== CHAIN_IDS[chain.id]) throw node.wrongChain(served);
      return { height, time };
    },
    async balance(account, token) {
      if (token !== null) return amountFrom(tokenCall(token, 'balanceOf', [toAbiAddress(account)]));
      return (await nodes.ask((node) => accountOf(node, account)))?.balance ?? 0n;
    },
    async describe(address) {
      const [places, name] = await Promise.all(['decimals', 'symbol'].map((one) => view(tokenCall(address, one))));
      const decimals = places ? Number.parseInt(places.slice(0, 64), 16) : null;
      if (decimals === null || decimals > MAX_DECIMALS) return null;
      return { address, decimals, symbol: plainSymbol(decodeText(`0x${name ?? ''}`) ?? '') || '?' };
    },
    async usualFee() {
      const prices = await nodes.ask(pricesOf);
      const energyFee = USUAL_ENERGY * prices.energy;
      return burnFor({ bytes: USUAL_BYTES, energyFee, hasMemo: false, activates: false }, prices);
    },
    async objections(receipt) {
      const objection = objectionTo(receipt, await nodes.ask((node) => accountOf(node, receipt.address)));
      return objection ? [objection] : [];
    },
    look: (sought) => nodes.ask((node) => look(node, sought)),
    routerProblem: async (router) =>
      (await addressFrom(routerCall(router, 'mpc'))) ? null : `${router} does not answer as a router on ${chain.name}.`,
    allowance: ({ token, owner, spender }) =>
      amountFrom(tokenCall(token, 'allowance', [owner, spender].map(toAbiAddress))),
    underlyingOf: (poolToken) => addressFrom(routerCall(poolToken, 'underlying')),
  };
}
