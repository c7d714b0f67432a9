import { p2tr, Script, type Transaction } from '@scure/btc-signer';
import { z } from 'zod';
import { CausewayError } from '../../../shared/errors.ts';
import { orNull } from '../driver/support.ts';
import type { WalletLine } from '../driver/wallet-line.ts';
import { inputsOf, type KeyFields, payerOf, readPsbt, sameTransaction, writePsbt } from './psbt.ts';
import { fromHex, hash160, lockOf, scriptOf, toHex } from './scripts.ts';

const SIGHASH_ALL = 1;
const SCHNORR_BYTES = 64;
/** Reown's reference has objects here, and its own client expects bare addresses. */
const addresses = z.array(
  z.union([
    z.object({ address: z.string(), publicKey: z.string().nullish() }),
    z.string().transform((address) => ({ address, publicKey: null })),
  ]),
);
const kindOf = (script: string | null) => lockOf(script ?? '')?.kind;
const refused = (what: string) => new CausewayError('walletRejected', `The wallet ${what}. Nothing was sent.`);

/** Null where none is needed, or the wallet gives no key that the address follows from. */
export async function keyFieldsOf(wallet: WalletLine, account: string, script: string): Promise<KeyFields | null> {
  const kind = kindOf(script);
  if (kind !== 'tr' && kind !== 'sh') return null;
  const listed = await wallet.read('getAccountAddresses', { account }, addresses);
  const key = fromHex(listed?.find(({ address }) => address === account)?.publicKey ?? '');
  if (kind === 'tr') {
    const tapInternalKey = key.slice(-32);
    return orNull(() => toHex(p2tr(tapInternalKey).script)) === script ? { tapInternalKey } : null;
  }
  const redeemScript = fromHex(scriptOf({ kind: 'wpkh', payload: hash160(key) }));
  return scriptOf({ kind: 'sh', payload: hash160(redeemScript) }) === script ? { redeemScript } : null;
}

function isSignable(psbt: Transaction): boolean {
  const kind = kindOf(payerOf(psbt));
  const { tapInternalKey, redeemScript } = psbt.getInput(0);
  return kind === 'wpkh' || kind === 'pkh' || Boolean(tapInternalKey ?? redeemScript);
}

/** Any other signature would let a stranger change who is paid. */
function signsEverything(psbt: Transaction): boolean {
  const isTaproot = kindOf(payerOf(psbt)) === 'tr';
  return inputsOf(psbt).every(({ finalScriptWitness, finalScriptSig = new Uint8Array() }) => {
    const signature = finalScriptWitness?.[0] ?? orNull(() => Script.decode(finalScriptSig)[0]);
    if (!(signature instanceof Uint8Array)) return false;
    return (isTaproot && signature.length === SCHNORR_BYTES) || signature.at(-1) === SIGHASH_ALL;
  });
}

/** Only the signatures are taken from the answer. Some wallets finalise, and some do not. */
function withSignatures(draft: Transaction, answer: Transaction): Transaction {
  const signed = draft.clone();
  for (const [at, { partialSig, tapKeySig, finalScriptSig, finalScriptWitness }] of inputsOf(answer).entries()) {
    const isFinal = Boolean(finalScriptSig?.length || finalScriptWitness?.length);
    const fields = isFinal ? { finalScriptSig, finalScriptWitness } : { partialSig, tapKeySig };
    signed.updateInput(at, Object.fromEntries(Object.entries(fields).filter(([, value]) => value?.length)), true);
    if (!isFinal) signed.finalizeIdx(at);
  }
  return signed;
}

/** Null if this wallet cannot sign it as a PSBT. */
export async function signPsbt(wallet: WalletLine, draft: Transaction, account: string): Promise<Transaction | null> {
  if (!isSignable(draft)) return null;
  const signInputs = inputsOf(draft).map((_, index) => ({ address: account, index }));
  const request = { account, psbt: writePsbt(draft), signInputs, broadcast: false };
  const answer = await wallet.sign('signPsbt', request, z.object({ psbt: z.string() }));
  if (!answer) return null;
  const returned = orNull(() => readPsbt(answer.psbt));
  if (!returned || !sameTransaction(returned, draft)) throw refused('signed something else than what was reviewed');
  const signed = orNull(() => withSignatures(draft, returned));
  if (!signed || !signsEverything(signed)) throw refused('did not sign the whole transaction for every coin');
  return signed;
}

export async function sendTransfer(wallet: WalletLine, account: string, recipientAddress: string, amount: bigint) {
  const request = { account, recipientAddress, amount: `${amount}`, changeAddress: account };
  return (await wallet.send('sendTransfer', request, z.object({ txid: z.string() })))?.txid ?? null;
}
