import type { Chain } from '../../../shared/chains/chain.ts';
import { CausewayError, hasCode } from '../../../shared/errors.ts';
import { plainText, shorten } from '../../../shared/format.ts';
import { sameAddress, type Token } from '../../../shared/token.ts';
import { type Prepared, USER_REJECTED, type WalletAnswer, type WalletChannel } from '../sender.ts';
import { checkHash } from './address.ts';
import { toQuantity } from './wire.ts';

type WalletError = Extract<WalletAnswer, { error: unknown }>['error'];

const UNKNOWN_CHAIN = 4902;
const INTERNAL_ERROR = -32603;
const PROMPT_OPEN = -32002;
/** Another site or program can move the wallet between its switch and our look at it. */
const MAX_SWITCHES = 3;
/**
 * Unauthorised, unsupported, rejected by the node, a malformed request. Not 4900 and 4901: a
 * wallet can lose its node after it has broadcast.
 */
const REFUSALS = [4100, 4200, UNKNOWN_CHAIN, -32003, -32600, -32601, -32602];

const KNOWN_REFUSALS: [RegExp, string][] = [
  [/user (rejected|denied)/i, 'Transaction rejected from wallet.'],
  [/replacement (transaction|fee).*(underpriced|too low)/i, 'Replacement transaction underpriced.'],
  [/cannot estimate gas/i, 'Cannot estimate gas; transaction may fail or may require manual gas limit.'],
  [/insufficient funds/i, 'The wallet found too little of the coin to pay for gas.'],
  [/intrinsic gas too low/i, 'Transaction failed due to insufficient gas.'],
];

function sentence(text: string): string {
  return `${plainText(text).replace(/\.$/, '')}.`;
}

/** A wallet can fail after it has broadcast, so only errors known to come before that count as a refusal. */
function sendingError({ code, message }: WalletError): CausewayError {
  const known = KNOWN_REFUSALS.find(([pattern]) => pattern.test(message))?.[1];
  if (USER_REJECTED.includes(code)) return new CausewayError('walletRejected', 'Transaction rejected from wallet.');
  const mayBeSent = /already (known|imported)|nonce too low|known transaction/i.test(message);
  if (known && !mayBeSent) return new CausewayError('walletRejected', known);
  // Wallets use the code of an open prompt for a node that fails, too.
  const isPromptOpen = code === PROMPT_OPEN && /already (pending|processing)/i.test(message);
  if ((REFUSALS.includes(code) || isPromptOpen) && !mayBeSent) {
    return new CausewayError('walletRejected', `The wallet refused the transaction: ${sentence(message)}`);
  }
  return new CausewayError(
    'walletSilent',
    `The wallet answered with an error in place of a hash: ${sentence(message)}`,
  );
}

function switchingError(chain: Chain, { code }: WalletError): CausewayError {
  if (USER_REJECTED.includes(code)) {
    return new CausewayError('walletRejected', `User rejected request to switch to ${chain.name}. Nothing was sent.`);
  }
  const reasons: Record<number, string> = {
    [INTERNAL_ERROR]: 'Connection error: RPC not responding. Use a public chain list to update the RPC in the wallet.',
    [PROMPT_OPEN]: 'The wallet is already showing a request. Answer that one, then try again.',
  };
  const message = reasons[code] ?? `Please switch the wallet's network to ${chain.name}.`;
  return new CausewayError('wrongChain', `${message} Nothing was sent.`);
}

/** Some wallets wrap 4902 in an internal error, and keep only its text. */
function isUnknownChain({ code, message }: WalletError): boolean {
  return code === UNKNOWN_CHAIN || /unrecognized chain/i.test(message);
}

async function switchChain(wallet: WalletChannel, chain: Chain): Promise<void> {
  const chainId = toQuantity(BigInt(chain.id));
  const request = () => wallet({ chain, method: 'wallet_switchEthereumChain', params: [{ chainId }] });
  let answer = await request();
  if ('error' in answer && isUnknownChain(answer.error)) {
    // Not `chain.rpc`, which may hold the user's keys: the channel adds the nodes that can be shared.
    const description = {
      chainId,
      chainName: chain.name,
      nativeCurrency: { name: chain.symbol, symbol: chain.symbol, decimals: chain.decimals },
      ...(chain.explorer?.startsWith('https') && { blockExplorerUrls: [chain.explorer] }),
    };
    answer = await wallet({ chain, method: 'wallet_addEthereumChain', params: [description] });
    if ('result' in answer) answer = await request();
  }
  if ('error' in answer) throw switchingError(chain, answer.error);
}

/** For requests that sign nothing, after which silence leaves no doubt about the funds. */
function withoutSigning(wallet: WalletChannel): WalletChannel {
  return (request) =>
    wallet(request).catch((error: unknown) => {
      if (!hasCode(error, 'walletSilent')) throw error;
      throw new CausewayError('walletUnavailable', `${error.message} Nothing was sent.`, { cause: error });
    });
}

export async function readyWallet(channel: WalletChannel, chain: Chain, account: string): Promise<void> {
  const wallet = withoutSigning(channel);
  const read = async (method: string) => {
    const answer = await wallet({ chain, method, params: [] });
    return 'result' in answer ? answer.result : null;
  };
  const isOnChain = (id: unknown) => typeof id !== 'object' && Number(id) === Number(chain.id);
  for (let switches = 0; !isOnChain(await read('eth_chainId')); switches++) {
    if (switches === MAX_SWITCHES) throw switchingError(chain, { code: 0, message: '' });
    await switchChain(wallet, chain);
  }
  const accounts = await read('eth_accounts');
  if (!Array.isArray(accounts) || !accounts.some((held) => typeof held === 'string' && sameAddress(held, account))) {
    const message = `The wallet does not hold the reviewed account ${shorten(account)} now. Nothing was sent.`;
    throw new CausewayError('noWallet', message);
  }
}

/** The wallet must be on the token's chain already. */
export async function watchAsset(wallet: WalletChannel, chain: Chain, token: Token): Promise<void> {
  const params = { type: 'ERC20', options: token };
  const answer = await withoutSigning(wallet)({ chain, method: 'wallet_watchAsset', params });
  if ('result' in answer && answer.result !== false) return;
  const declined = 'result' in answer || USER_REJECTED.includes(answer.error.code);
  const reason = declined ? 'User rejected request.' : sentence(answer.error.message);
  throw new CausewayError('walletRejected', `The wallet did not add the token. ${reason}`);
}

export async function submit(wallet: WalletChannel, chain: Chain, { transaction, options }: Prepared): Promise<string> {
  const { sender, target, data, value } = transaction;
  const request = { from: sender, to: target, data, value: toQuantity(value), chainId: toQuantity(BigInt(chain.id)) };
  const answer = await wallet({ chain, method: 'eth_sendTransaction', params: [{ ...request, ...options }] });
  if ('error' in answer) throw sendingError(answer.error);
  const hash = typeof answer.result === 'string' ? checkHash(answer.result) : null;
  if (!hash) throw new CausewayError('walletSilent', 'The wallet answered with something that is not a hash.');
  return hash;
}
