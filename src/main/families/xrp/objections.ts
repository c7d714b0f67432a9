import { larger } from '../../../shared/amounts/units.ts';
import type { Chain } from '../../../shared/chains/chain.ts';
import { formatTokens } from '../../../shared/format.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import type { Objection, Receipt } from '../family.ts';
import { isVoid, splitAddress, splitToken } from './address.ts';
import { roomIn, tokenOf } from './amounts.ts';
import { type AccountRoot, hasFlag, readAccount, readLine, readServer } from './node.ts';

const refused = (code: Objection['code'], message: string): Objection => ({ code, level: 'refused', message });
const warning = (message: string): Objection => ({ code: 'badRecipient', level: 'warning', message });

async function toUnfunded(node: NodeLine, chain: Chain, { token, amount }: Receipt): Promise<Objection> {
  const { base } = (await readServer(node)).reserves;
  const reserve = formatTokens(base, chain);
  const missing = 'The recipient has no account on the XRP Ledger yet';
  if (token !== null)
    return refused('recipientNotReady', `${missing}. Fund it with more than ${reserve}, then set its trust line.`);
  return amount < base
    ? refused('belowMinimum', `${missing}, and a first payment of less than ${reserve} fails.`)
    : { code: 'newRecipient', level: 'note', message: `${missing}. ${reserve} of this stays locked as its reserve.` };
}

function toAccount(root: AccountRoot, { address, token }: Receipt): Objection[] {
  const hasNoKey = hasFlag(root, 'disableMaster') && root.RegularKey !== undefined && isVoid(root.RegularKey);
  return [
    hasFlag(root, 'requireDestTag') &&
      splitAddress(address).tag === null &&
      refused('memoRequired', 'The recipient requires a destination tag. Give it as ADDRESS:TAG, or use an X-address.'),
    hasFlag(root, 'depositAuth') &&
      refused('badRecipient', 'The recipient accepts payments only from senders that it has authorised.'),
    token === null &&
      hasFlag(root, 'disallowXrp') &&
      warning('The recipient asks not to be sent XRP. The ledger would deliver it, but nobody may credit it.'),
    hasNoKey && warning('The recipient has given up its keys, so what it gets may never move again.'),
  ].filter((objection) => objection !== false);
}

async function toToken(node: NodeLine, { address, amount }: Receipt, token: string): Promise<Objection | null> {
  const { account, tag } = splitAddress(address);
  const { issuer } = splitToken(token);
  const described = tokenOf(token);
  const { symbol } = described;
  if (account === issuer) return warning(`The recipient is the issuer of ${symbol}: tokens paid to it cease to exist.`);

  const [issuing, line] = await Promise.all([readAccount(node, issuer), readLine(node, account, token)]);
  if (!issuing) return refused('badRecipient', `The issuer of ${symbol} has no account on this network.`);
  if (hasFlag(issuing, 'globalFreeze')) return refused('badRecipient', `The issuer has frozen all ${symbol}.`);
  if (line && (line.freeze || line.freeze_peer))
    return refused('badRecipient', `The recipient's trust line for ${symbol} is frozen.`);

  const room = line ? roomIn(line) : 0n;
  if (!line || room < amount) {
    const message = line
      ? `The recipient's trust line has room for only ${formatTokens(larger(room, 0n), described)}.`
      : `The recipient has no trust line for ${symbol}, so the payment would fail.`;
    // An address with a tag is a custodian's, for which the user cannot sign.
    const remedy = tag === null && ({ label: 'Set the trust line', signer: 'recipient' } as const);
    return { ...refused('recipientNotReady', message), ...(remedy && { remedy }) };
  }
  if (hasFlag(issuing, 'requireAuth') && !line.peer_authorized)
    return refused('recipientNotReady', `The issuer of ${symbol} has not authorised the recipient's trust line.`);
  return line.no_ripple_peer
    ? warning(`The issuer of ${symbol} blocks rippling on the recipient's trust line, so the payment may fail.`)
    : null;
}

export async function objectionsTo(node: NodeLine, chain: Chain, receipt: Receipt): Promise<Objection[]> {
  const root = await readAccount(node, splitAddress(receipt.address).account);
  if (!root) return [await toUnfunded(node, chain, receipt)];
  const ofToken = receipt.token === null ? null : await toToken(node, receipt, receipt.token);
  return [...toAccount(root, receipt), ...(ofToken ? [ofToken] : [])];
}
