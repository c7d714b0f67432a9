import type { LinkChain } from '../../../shared/api/link.ts';
import { askGemWallet, hasGemWallet } from './gem-messages.ts';
import {
  type FamilyWallet,
  type LinkFamily,
  otherAccount,
  otherNetwork,
  rejected,
  unsupported,
} from './link-family.ts';

type TxJson = { Account?: unknown };
type Network = 'main' | 'test' | 'other';

interface Extension {
  name: string;
  /** The account and the network that it is on now. It may ask the user. */
  session(): Promise<{ address: string; network: Network }>;
  /** Answers the signed bytes, and submits nothing. */
  sign(tx: TxJson): Promise<string>;
}

const serves = (network: Network, { testnet }: LinkChain) => network === (testnet ? 'test' : 'main');

function walletOf(extension: Extension): FamilyWallet {
  return {
    name: extension.name,
    icon: null,
    async connect(chains) {
      const { address, network } = await extension.session();
      const served = chains.filter((chain) => serves(network, chain));
      if (served.length === 0 && chains[0]) throw otherNetwork(chains[0]);
      return served.map(({ id }) => ({ chain: id, address }));
    },
    async request(chain, method, params) {
      const tx = (params as { tx_json?: TxJson } | null)?.tx_json;
      if (method !== 'xrpl_signTransaction' || !tx) throw unsupported(method);
      const { address, network } = await extension.session();
      if (!serves(network, chain)) throw otherNetwork(chain);
      if (address !== tx.Account) throw otherAccount();
      return { tx_blob: await extension.sign(tx) };
    },
  };
}

/** Both extensions answer a refusal by leaving out what was asked for. */
function granted<T>(value: T | null | undefined): T {
  if (!value) throw rejected();
  return value;
}

const GEM_NETWORKS: Record<string, Network> = { 'XRPL Mainnet': 'main', 'XRPL Testnet': 'test' };

async function gemWallet(): Promise<Extension | null> {
  if (!(await hasGemWallet())) return null;
  return {
    name: 'GemWallet',
    async session() {
      const site = { url: window.location.origin, title: document.title };
      const { address } = granted(await askGemWallet<{ address: string }>('REQUEST_GET_ADDRESS/V3', site));
      const { chain, network } = granted(
        await askGemWallet<{ chain: string; network: string }>('REQUEST_GET_NETWORK/V3'),
      );
      return { address, network: GEM_NETWORKS[`${chain} ${network}`] ?? 'other' };
    },
    async sign(tx) {
      const signed = await askGemWallet<{ signature?: string }>('REQUEST_SIGN_TRANSACTION/V3', { transaction: tx });
      return granted(signed?.signature);
    },
  };
}

type Answer<Data> = Promise<{ response: { data: Partial<Data> } }>;
interface CrossmarkMethods {
  signInAndWait(): Answer<{ address: string; network: { protocol: string; type: string; label?: string } }>;
  signAndWait(tx: TxJson): Answer<{ txBlob: string }>;
}
/** Sites find its methods in each of these three places. */
type Crossmark = Partial<CrossmarkMethods> & { async?: Partial<CrossmarkMethods>; methods?: Partial<CrossmarkMethods> };

const XRPL_LABEL = 'xrp ledger';
const CROSSMARK_NETWORKS: Record<string, Network> = {
  'xrpl live': 'main',
  'xrpl main': 'main',
  'xrpl mainnet': 'main',
  'xrpl test': 'test',
  'xrpl testnet': 'test',
};

function crossmark(): Extension | null {
  const injected = (window as { xrpl?: { crossmark?: Crossmark } }).xrpl?.crossmark;
  const methods = [injected?.async, injected?.methods, injected].find(
    (place): place is CrossmarkMethods => !!place?.signInAndWait && !!place.signAndWait,
  );
  if (!methods) return null;
  return {
    name: 'Crossmark',
    async session() {
      const { address, network } = (await methods.signInAndWait()).response.data;
      const named = `${network?.protocol} ${network?.type}`.toLowerCase();
      // Xahau has the same protocol and types. Only the label, which older releases lack, tells it apart.
      const isXrpl = (network?.label ?? XRPL_LABEL) === XRPL_LABEL;
      return { address: granted(address), network: (isXrpl && CROSSMARK_NETWORKS[named]) || 'other' };
    },
    sign: async (tx) => granted((await methods.signAndWait(tx)).response.data.txBlob),
  };
}

export const xrp: LinkFamily = {
  install: { prompt: 'Please install GemWallet or Crossmark.', url: 'https://gemwallet.app' },
  discover: async () => [await gemWallet(), crossmark()].filter((found) => found !== null).map(walletOf),
};
