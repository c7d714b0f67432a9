import { createHash, createPrivateKey, createPublicKey, sign } from 'node:crypto';
import { concat, encodeBase58, getBytes, id } from 'ethers';
import type { QuoteResponse } from './wire.ts';

/** RFC 8410: what stands before an Ed25519 seed in PKCS #8. */
const SEED_PREFIX = '0x302e020100300506032b657004220420';

const privateKey = createPrivateKey({
  key: Buffer.from(getBytes(concat([SEED_PREFIX, id('causeway practice oneclick signer')]))),
  format: 'der',
  type: 'pkcs8',
});

const written = (bytes: Uint8Array) => `ed25519:${encodeBase58(bytes)}`;

export const PUBLIC_KEY = written(createPublicKey(privateKey).export({ format: 'der', type: 'spki' }).subarray(-32));

type Unsigned = Omit<QuoteResponse, 'signature'>;

function signedFields({ quoteRequest, quote, timestamp }: Unsigned) {
  const { depositMode: _mode, appFees: _fees, quoteWaitingTimeMs, referral, ...request } = quoteRequest;
  const { timeEstimate: _time, refundFee: _refund, withdrawFee: _withdraw, ...amounts } = quote;
  return {
    ...request,
    quoteWaitingTimeMs: quoteWaitingTimeMs || undefined,
    referral: referral || undefined,
    ...(request.dry ? amounts : quote),
    timestamp,
  };
}

export function signed(response: Unsigned): QuoteResponse {
  const fields = signedFields(response);
  const digest = createHash('sha256').update(JSON.stringify(fields, Object.keys(fields).toSorted()));
  return { ...response, signature: written(sign(null, Buffer.from(encodeBase58(digest.digest())), privateKey)) };
}
