import { ed25519 } from '@noble/curves/ed25519.js';
import { z } from 'zod';
import { WalletError } from '../../wallet/wallet-error.ts';
import type { Host } from '../simulation.ts';
import { addressOfSecret, bare } from './keys.ts';
import { type State, submit } from './ledger.ts';
import { int32s, readEnvelope } from './xdr.ts';

const CHAIN = 'stellar:testnet';
const request = z.object({ xdr: z.string(), chain: z.literal(CHAIN), account: z.string() });

function requestIn(params: unknown) {
  try {
    const { xdr, account } = request.parse(params);
    return { xdr, account, transaction: readEnvelope(xdr) };
  } catch {
    throw new WalletError('invalidParams', `It takes an envelope as xdr, an account, and the chain ${CHAIN}.`);
  }
}

export function practiceWallet(state: State, host: Host, secrets: Uint8Array[]) {
  const keys = new Map(secrets.map((secret) => [addressOfSecret(secret), secret]));

  function sign(params: unknown): string {
    const { xdr, account, transaction } = requestIn(params);
    const { source, hash, signatures } = transaction.bump ?? transaction;
    const secret = keys.get(bare(source));
    if (!secret) throw new WalletError('unauthorized', `This wallet does not hold ${source}.`);
    if (account !== `${CHAIN}:${bare(source)}`) throw new WalletError('unauthorized', 'Another account is to sign it.');
    if (signatures.length > 0) throw new WalletError('invalidParams', 'It is signed already.');
    const hint = ed25519.getPublicKey(secret).subarray(-4);
    const signature = ed25519.sign(Buffer.from(hash, 'hex'), secret);
    const body = Buffer.from(xdr, 'base64').subarray(0, -4);
    return Buffer.concat([body, int32s(1), hint, int32s(signature.length), signature]).toString('base64');
  }

  return (method: string, params: unknown) => {
    if (method === 'stellar_signXDR') return { signedXDR: sign(params) };
    if (method !== 'stellar_signAndSubmitXDR') throw new WalletError('unsupported', `This wallet has no ${method}.`);
    const signedXDR = sign(params);
    const transaction = readEnvelope(signedXDR);
    const outcome = submit(state, host, transaction);
    if (outcome !== 'PENDING' && outcome !== 'DUPLICATE') throw new WalletError('rejectedByNode', outcome);
    return { tx_hash: transaction.hash, signedXDR };
  };
}
