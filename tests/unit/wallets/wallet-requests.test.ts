import { expect, test } from 'vitest';
import { readyWallet, submit } from '../../../src/main/families/evm/wallet-requests.ts';
import type { Prepared, WalletAnswer, WalletChannel } from '../../../src/main/families/sender.ts';
import { CausewayError } from '../../../src/shared/errors.ts';
import { parseProfile } from '../../../src/shared/profile.ts';

const ACCOUNT = `0x${'ab'.repeat(20)}`;
const [chain] = parseProfile({ name: 'test', chains: [{ id: '1' }] }, 'of the test').chains;
if (!chain) throw new Error('The profile has no chain.');

const prepared: Prepared = {
  transaction: { sender: ACCOUNT, target: ACCOUNT, data: '0x', value: 0n },
  networkFee: 0n,
  lowestNonce: 0,
  head: 0,
  options: {},
  byContract: false,
};

/** A wallet that names these chains, one at each look, and then stays on the last. */
function walletOn(chains: unknown[], switched: WalletAnswer = { result: null }): WalletChannel {
  return async ({ method }) => {
    if (method === 'eth_chainId') return { result: chains.length > 1 ? chains.shift() : chains[0] };
    return method === 'eth_accounts' ? { result: [ACCOUNT] } : switched;
  };
}

test.each([
  [4001, 'No', 'walletRejected', /Transaction rejected from wallet/],
  [-32000, 'replacement transaction underpriced', 'walletRejected', /Replacement transaction underpriced/],
  [-32603, 'cannot estimate gas', 'walletRejected', /may require manual gas limit/],
  [-32002, 'Request already pending', 'walletRejected', /already pending/],
  [-32002, 'RPC endpoint not found or unavailable', 'walletSilent', /unavailable/],
  [4900, 'Disconnected', 'walletSilent', /Disconnected/],
  [4901, 'Chain disconnected', 'walletSilent', /Chain disconnected/],
])('error %i "%s" in place of a hash is %s', async (code, message, expected, text) => {
  const failure = submit(async () => ({ error: { code, message } }), chain, prepared);
  await expect(failure).rejects.toMatchObject({ code: expected, message: expect.stringMatching(text) });
});

test.each([
  [4001, /User rejected request/],
  [-32603, /Connection error: RPC not responding/],
  [-32002, /already showing a request/],
  [4200, /Please switch the wallet's network to Ethereum/],
])('a switch that fails with %i says why', async (code, text) => {
  await expect(readyWallet(walletOn(['0x2'], { error: { code, message: '' } }), chain, ACCOUNT)).rejects.toThrow(text);
});

test('a wallet that another client moves away is switched again, but not for ever', async () => {
  await expect(readyWallet(walletOn(['0x2', '0x3', '0x1']), chain, ACCOUNT)).resolves.toBeUndefined();
  await expect(readyWallet(walletOn(['0x2']), chain, ACCOUNT)).rejects.toMatchObject({ code: 'wrongChain' });
});

test('a wallet that names its chain by an object is on no chain', async () => {
  await expect(readyWallet(walletOn([{ toString: 0 }]), chain, ACCOUNT)).rejects.toMatchObject({ code: 'wrongChain' });
});

test('silence before anything is to be signed means that nothing was sent', async () => {
  const silent = () => Promise.reject(new CausewayError('walletSilent', 'The wallet has not answered.'));
  await expect(readyWallet(silent, chain, ACCOUNT)).rejects.toMatchObject({ code: 'walletUnavailable' });
});
