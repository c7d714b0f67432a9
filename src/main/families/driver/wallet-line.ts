import type { z } from 'zod';
import type { Chain } from '../../../shared/chains/chain.ts';
import { CausewayError, describeIssue, hasCode } from '../../../shared/errors.ts';
import { plainText } from '../../../shared/format.ts';
import { checkShape } from '../../../shared/shape.ts';
import { UNSUPPORTED, USER_REJECTED, type WalletChannel, type WalletRequest } from '../sender.ts';

const UNAUTHORISED = 4100;

type Asking = <T>(method: string, params: unknown, answer: z.ZodType<T>) => Promise<T | null>;

/**
 * A wallet, asked in the methods that WalletConnect has for its family. Each call answers null if the wallet lacks the
 * method, and throws if it refuses.
 */
export interface WalletLine {
  /** Signs nothing. `wallet_sessionProperties` answers what a WalletConnect wallet declared on connecting. */
  read: Asking;
  /** The wallet signs and does not send, so after any failure nothing has left. */
  sign: Asking;
  /** The wallet sends by itself, so only a refusal shows that nothing has left. */
  send: Asking;
}

export function cannotSign({ name }: Chain): CausewayError {
  return new CausewayError('walletRejected', `This wallet offers no way to sign on ${name} that Causeway knows.`);
}

export function walletLine(wallet: WalletChannel, chain: Chain): WalletLine {
  const asking =
    (purpose: NonNullable<WalletRequest['purpose']>): Asking =>
    async (method, params, schema) => {
      const doubt = purpose === 'send' ? 'walletSilent' : 'walletUnavailable';
      const answer = await wallet({ chain, method, params, purpose }).catch((error: unknown) => {
        throw hasCode(error, 'walletSilent') ? new CausewayError(doubt, error.message, { cause: error }) : error;
      });
      if ('result' in answer) {
        const checked = checkShape(schema, answer.result);
        if (checked.success) return checked.data;
        throw new CausewayError(doubt, `The wallet's answer is malformed: ${plainText(describeIssue(checked.error))}.`);
      }
      const { code, message } = answer.error;
      if (UNSUPPORTED.includes(code)) return null;
      if (USER_REJECTED.includes(code)) throw new CausewayError('walletRejected', 'Transaction rejected from wallet.');
      const said = `The wallet answered with an error: ${plainText(message).replace(/\.$/, '')}.`;
      throw new CausewayError(purpose === 'send' && code !== UNAUTHORISED ? 'walletSilent' : 'walletRejected', said);
    };
  return { read: asking('read'), sign: asking('sign'), send: asking('send') };
}
