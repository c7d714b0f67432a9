import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import type { LinkChain } from '../../../src/shared/api/link.ts';

const TESTNET = 'Test SDF Network ; September 2015';
const CHAIN: LinkChain = { id: 'XLM_TEST', family: 'stellar', name: 'Stellar Testnet', testnet: true };
type Listener = (event: { source: unknown; data: object }) => void;

/** Freighter's answers to the messages that its real library posts, by their type. */
let answers: Record<string, object>;
let posted: { type: string }[];
const listeners = new Set<Listener>();
const page = {
  location: { origin: 'http://127.0.0.1' },
  addEventListener: (_type: string, listener: Listener) => listeners.add(listener),
  removeEventListener: (_type: string, listener: Listener) => listeners.delete(listener),
  postMessage(message: { type: string; messageId: number }) {
    posted.push(message);
    const data = { source: 'FREIGHTER_EXTERNAL_MSG_RESPONSE', messagedId: message.messageId, ...answers[message.type] };
    queueMicrotask(() => {
      for (const listener of listeners) listener({ source: page, data });
    });
  },
};
vi.stubGlobal('window', page);
afterAll(() => vi.unstubAllGlobals());
const { stellar } = await import('../../../src/renderer/link/families/stellar.ts');

beforeEach(() => {
  posted = [];
  answers = {
    REQUEST_CONNECTION_STATUS: { isConnected: true },
    REQUEST_ACCESS: { publicKey: 'GMINE' },
    REQUEST_PUBLIC_KEY: { publicKey: 'GMINE' },
    REQUEST_NETWORK_DETAILS: { networkDetails: { networkPassphrase: TESTNET } },
    SUBMIT_TRANSACTION: { signedTransaction: 'signed', signerAddress: 'GMINE' },
  };
});

async function sign(method = 'stellar_signXDR') {
  const [wallet] = await stellar.discover();
  return wallet?.request(CHAIN, method, {
    xdr: 'unsigned',
    chain: 'stellar:testnet',
    account: 'stellar:testnet:GMINE',
  });
}

test('Freighter connects, and signs for the reviewed account and network', async () => {
  const [wallet] = await stellar.discover();
  expect(await wallet?.connect([CHAIN])).toEqual([{ chain: 'XLM_TEST', address: 'GMINE' }]);
  expect(await sign()).toEqual({ signedXDR: 'signed' });
  expect(posted.at(-1)).toMatchObject({
    transactionXdr: 'unsigned',
    networkPassphrase: TESTNET,
    accountToSign: 'GMINE',
  });
  await expect(sign('stellar_signAndSubmitXDR')).rejects.toMatchObject({ code: 4200 });
});

test('without the extension nothing is found', async () => {
  answers.REQUEST_CONNECTION_STATUS = { isConnected: false };
  expect(await stellar.discover()).toEqual([]);
});

test.each([
  ['account', { REQUEST_PUBLIC_KEY: { publicKey: 'GOTHER' } }],
  ['network', { REQUEST_NETWORK_DETAILS: { networkDetails: { networkPassphrase: 'Another' } } }],
])('on another %s nothing is put up for signing', async (_what, change) => {
  Object.assign(answers, change);
  await expect(sign()).rejects.toMatchObject({ code: 4100 });
  expect(posted.map(({ type }) => type)).not.toContain('SUBMIT_TRANSACTION');
});

test('errors that it returns are thrown', async () => {
  answers.SUBMIT_TRANSACTION = { apiError: { code: -4, message: 'The user rejected this request.' } };
  await expect(sign()).rejects.toMatchObject({ code: 4001 });
  answers.SUBMIT_TRANSACTION = { apiError: { code: -1, message: 'Internal error' } };
  await expect(sign()).rejects.toThrow('Internal error');
});
