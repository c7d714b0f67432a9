import { larger } from '../../../shared/amounts/units.ts';
import { CausewayError } from '../../../shared/errors.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import { checkToken, splitAddress, splitToken } from './address.ts';
import { tokenOf, toUnits } from './amounts.ts';
import { look } from './look.ts';
import { PAR_RATE, rateOf, readAccount, readFee, readLine, readServer, spendableOf, validatedHead } from './node.ts';
import { objectionsTo } from './objections.ts';

function requireToken(text: string): string {
  const checked = checkToken(text);
  if (!checked.valid) throw new CausewayError('unknownToken', `That is no XRP Ledger token: ${checked.reason}.`);
  return checked.address;
}

export function xrpReading({ chain, nodes }: DriverContext): Reading {
  const issuerOf = (token: string) => nodes.ask((node) => readAccount(node, splitToken(token).issuer));
  return {
    async probe(node) {
      const [{ networkId }, head] = await Promise.all([readServer(node), validatedHead(node)]);
      if (networkId !== (chain.testnet ? 1 : 0)) throw node.wrongChain(`network ${networkId}`);
      return head;
    },
    balance: (address, token) =>
      nodes.ask(async (node) => {
        const { account } = splitAddress(address);
        if (token === null) {
          const [root, { reserves }] = await Promise.all([readAccount(node, account), readServer(node)]);
          return spendableOf(root, reserves);
        }
        const held = toUnits((await readLine(node, account, requireToken(token)))?.balance ?? '0');
        return larger(held, 0n);
      }),
    async describe(text) {
      const checked = checkToken(text);
      return checked.valid && (await issuerOf(checked.address)) ? tokenOf(checked.address) : null;
    },
    async received(token, amount) {
      const issuer = await issuerOf(requireToken(token));
      if (!issuer) throw new CausewayError('unknownToken', `The token's issuer has no account on ${chain.name}.`);
      return (amount * PAR_RATE) / rateOf(issuer);
    },
    usualFee: () => nodes.ask(readFee),
    objections: (receipt) => nodes.ask((node) => objectionsTo(node, chain, receipt)),
    look: (sought) => nodes.ask((node) => look(node, sought)),
  };
}
