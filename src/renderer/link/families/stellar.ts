import freighter from '@stellar/freighter-api';
import type { LinkChain } from '../../../shared/api/link.ts';
import {
  type FamilyWallet,
  type LinkFamily,
  otherAccount,
  otherNetwork,
  rejected,
  unsupported,
} from './link-family.ts';

const DECLINED = -4;

const passphraseOf = ({ testnet }: LinkChain) =>
  testnet ? 'Test SDF Network ; September 2015' : 'Public Global Stellar Network ; September 2015';

/** Freighter returns its errors. */
async function orThrow<T extends { error?: { code: number; message: string } }>(call: Promise<T>): Promise<T> {
  const answer = await call;
  if (!answer.error) return answer;
  throw answer.error.code === DECLINED ? rejected() : new Error(answer.error.message);
}

const currentNetwork = async () => (await orThrow(freighter.getNetworkDetails())).networkPassphrase;

const wallet: FamilyWallet = {
  name: 'Freighter',
  icon: null,
  async connect(chains) {
    const { address } = await orThrow(freighter.requestAccess());
    if (!address) throw rejected();
    // An account has the same address on every network. The network is checked when it matters, before signing.
    return chains.map(({ id }) => ({ chain: id, address }));
  },
  async request(chain, method, params) {
    if (method !== 'stellar_signXDR') throw unsupported(method);
    const { xdr, account } = params as { xdr: string; account: string };
    // CAIP-10: the chain's id comes first.
    const address = account.slice(account.lastIndexOf(':') + 1);
    const networkPassphrase = passphraseOf(chain);
    if ((await orThrow(freighter.getAddress())).address !== address) throw otherAccount();
    if ((await currentNetwork()) !== networkPassphrase) throw otherNetwork(chain);
    const { signedTxXdr, signerAddress } = await orThrow(
      freighter.signTransaction(xdr, { networkPassphrase, address }),
    );
    // The account can be switched while the prompt is open.
    if (signerAddress && signerAddress !== address) throw otherAccount();
    return { signedXDR: signedTxXdr };
  },
};

export const stellar: LinkFamily = {
  install: { prompt: 'Please install Freighter.', url: 'https://www.freighter.app/' },
  discover: async () => ((await freighter.isConnected()).isConnected ? [wallet] : []),
};
