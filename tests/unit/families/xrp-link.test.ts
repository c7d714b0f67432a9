import { afterEach, describe, expect, test, vi } from 'vitest';
import { xrp } from '../../../src/renderer/link/families/xrp.ts';

const ACCOUNT = 'rGWrZyQqhTp9Xu7G5Pkayo7bXjH4k4QYpf';
const MAIN = { id: 'XRP', family: 'xrp', name: 'XRP Ledger', testnet: false } as const;
const TEST = { ...MAIN, id: 'XRP_TEST', testnet: true };
const TX = { TransactionType: 'Payment', Account: ACCOUNT };

interface Extension {
  address: string;
  ledger: string;
  network: string;
  blob: string | undefined;
  asked: unknown[];
}
type Message = { source: string; app: string; type: string; messageId: number; payload?: { transaction: unknown } };

/** A page with GemWallet's content script, which ignores what is not addressed to it. */
function pageWith(answer: (message: Message) => object) {
  const listeners = new Set<(event: object) => void>();
  const page = {
    location: { origin: 'http://127.0.0.1' },
    addEventListener: (_type: string, listener: (event: object) => void) => listeners.add(listener),
    removeEventListener: (_type: string, listener: (event: object) => void) => listeners.delete(listener),
    postMessage(message: Message) {
      if (message.source !== 'GEM_WALLET_MSG_REQUEST' || message.app !== 'gem-wallet') return;
      const data = { source: 'GEM_WALLET_MSG_RESPONSE', messagedId: message.messageId, ...answer(message) };
      queueMicrotask(() => {
        for (const listener of listeners) listener({ source: page, data });
      });
    },
  };
  return page;
}

const PAGES = {
  GemWallet: (extension: Extension) =>
    pageWith(({ type, payload }) => {
      const { address, ledger: chain, network, blob } = extension;
      if (type === 'REQUEST_IS_INSTALLED/V3') return { isInstalled: true };
      if (type === 'REQUEST_GET_ADDRESS/V3') return { result: { address } };
      if (type === 'REQUEST_GET_NETWORK/V3') return { result: { chain, network } };
      if (type === 'REQUEST_SIGN_TRANSACTION/V3') extension.asked.push(payload?.transaction);
      return { result: blob && { signature: blob } };
    }),
  Crossmark(extension: Extension) {
    const answer = (data: object) => Promise.resolve({ response: { data } });
    const methods = {
      signInAndWait() {
        const { address, ledger, network } = extension;
        const label = ledger === 'XRPL' ? 'xrp ledger' : ledger.toLowerCase();
        return answer({ address, network: { protocol: 'XRPL', type: network.toLowerCase(), label } });
      },
      signAndWait(tx: unknown) {
        extension.asked.push(tx);
        return answer({ txBlob: extension.blob });
      },
    };
    return Object.assign(
      pageWith(() => ({})),
      { xrpl: { crossmark: { async: methods } } },
    );
  },
};

afterEach(() => vi.unstubAllGlobals());

test('a browser without an extension has no wallet', async () => {
  vi.stubGlobal(
    'window',
    pageWith(() => ({})),
  );
  expect(await xrp.discover()).toEqual([]);
});

test('Crossmark is found wherever its object keeps the methods', async () => {
  const page = PAGES.Crossmark({ address: ACCOUNT, ledger: 'XRPL', network: 'test', blob: '1200', asked: [] });
  const methods = page.xrpl.crossmark.async;
  for (const crossmark of [methods, { methods }]) {
    vi.stubGlobal('window', { ...page, xrpl: { crossmark } });
    const [wallet] = await xrp.discover();
    expect(await wallet?.request(TEST, 'xrpl_signTransaction', { tx_json: TX })).toEqual({ tx_blob: '1200' });
  }
});

describe.each(['GemWallet', 'Crossmark'] as const)('%s', (name) => {
  async function start() {
    const extension: Extension = { address: ACCOUNT, ledger: 'XRPL', network: 'Testnet', blob: '1200', asked: [] };
    vi.stubGlobal('window', PAGES[name](extension));
    vi.stubGlobal('document', { title: 'Causeway', querySelector: () => null });
    const [wallet] = await xrp.discover();
    if (wallet?.name !== name) throw new Error(`${name} was not found`);
    return { extension, wallet, sign: () => wallet.request(TEST, 'xrpl_signTransaction', { tx_json: TX }) };
  }

  test('connects on its own network, and signs without sending', async () => {
    const { extension, wallet, sign } = await start();
    expect(await wallet.connect([MAIN, TEST])).toEqual([{ chain: 'XRP_TEST', address: ACCOUNT }]);
    expect(await sign()).toEqual({ tx_blob: '1200' });
    expect(extension.asked).toEqual([TX]);
    await expect(wallet.request(TEST, 'xrpl_signTransactionFor', { tx_json: TX })).rejects.toMatchObject({
      code: 4200,
    });
    extension.blob = undefined;
    await expect(sign()).rejects.toMatchObject({ code: 4001 });
  });

  test.each([{ address: 'rOther' }, { network: 'Mainnet' }, { ledger: 'XAHAU' }])(
    'is not asked after %o',
    async (change) => {
      const { extension, sign } = await start();
      Object.assign(extension, change);
      await expect(sign()).rejects.toMatchObject({ code: 4100 });
      expect(extension.asked).toEqual([]);
    },
  );
});
