import { z } from 'zod';
import { CausewayError } from '../../../shared/errors.ts';
import type { DriverContext, Reading, Sending } from '../driver/driver.ts';
import { cannotSign } from '../driver/wallet-line.ts';
import { chainIdOf } from './address.ts';
import { broadcast } from './broadcast.ts';
import { draft } from './draft.ts';
import { decode, hashOf, openEnvelope } from './envelope.ts';

const signedAnswer = z.object({ signedXDR: z.string() });
/** As Reown's reference has it, and as WalletConnect's does. */
const sentAnswer = z.union([z.object({ status: z.enum(['success', 'pending']) }), z.object({ tx_hash: z.string() })]);
const notAsReviewed = () =>
  new CausewayError('walletRejected', 'The wallet signed something else than what was reviewed.');

export function stellarSending({ chain, nodes }: DriverContext, reading: Reading): Sending {
  function open(bytes: string) {
    const transaction = openEnvelope(bytes, chain);
    if (!transaction) throw notAsReviewed();
    return { hash: hashOf(transaction), isSigned: transaction.signatures.length > 0 };
  }

  return {
    draft: (sender, intent) => nodes.ask((node) => draft(node, chain, sender, intent)),
    decode: async (bytes, kind) => decode(bytes, chain, kind),
    feeReserve: async () => 2n * (await reading.usualFee()),

    async sign(wallet, { bytes: xdr, expiry }, sender) {
      const { hash } = open(xdr);
      const request = { xdr, chain: chainIdOf(chain), account: `${chainIdOf(chain)}:${sender}` };
      const answer = await wallet.sign('stellar_signXDR', request, signedAnswer);
      if (answer) {
        const signed = open(answer.signedXDR);
        // The hash covers the fee, the sequence number and the time limit too.
        if (signed.hash !== hash) throw notAsReviewed();
        if (!signed.isSigned)
          throw new CausewayError('walletRejected', 'The wallet returned the transaction unsigned.');
        return { signed: answer.signedXDR, hash, expiry };
      }
      if (await wallet.send('stellar_signAndSubmitXDR', request, sentAnswer)) return { sent: hash };
      throw cannotSign(chain);
    },
    broadcast: (signed) => nodes.tell((node) => broadcast(node, signed, open(signed).hash)),
  };
}
