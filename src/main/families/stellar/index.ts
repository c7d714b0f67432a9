import { hash } from 'node:crypto';
import { drivenFamily } from '../driver/family.ts';
import { accountOfKey, chainIdOf, checkAddress, checkToken, isVoid } from './address.ts';
import { memoProblem } from './memo.ts';

export const stellar = drivenFamily({
  checkAddress,
  checkToken,
  isVoid,
  memoProblem,
  placeholder: () => accountOfKey(hash('sha256', 'causeway placeholder', 'buffer')),
  checkHash: (text) => (/^[0-9a-f]{64}$/i.test(text) ? text.toLowerCase() : null),
  hashFormat: '64 hex digits',
  router: {},
  walletConnect: {
    chainId: chainIdOf,
    methods: ['stellar_signXDR', 'stellar_signAndSubmitXDR'],
  },
  takesTurns: true,
  reading: async (context) => (await import('./reading.ts')).stellarReading(context),
  sending: async (context, reading) => (await import('./sending.ts')).stellarSending(context, reading),
});
