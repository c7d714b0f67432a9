import { CausewayError } from '../../../shared/errors.ts';
import { plainText } from '../../../shared/format.ts';

export type RpcErrorKind = 'revert' | 'insufficientFunds' | 'unsupported' | 'other';

/** The `error` member of a JSON-RPC answer. */
export interface NodeError {
  code: number;
  message: string;
  data?: unknown;
}

/** A node's real answer to one call. */
export class RpcError extends CausewayError {
  readonly rpcCode: number;
  readonly rpcMessage: string;
  readonly data: unknown;
  readonly kind: RpcErrorKind;
  /** The same question may be answered in smaller parts. */
  readonly tooLarge: boolean;

  constructor(method: string, { code, message, data }: NodeError, kind: RpcErrorKind, tooLarge = false) {
    super('nodeRefused', `The node refused ${method}: ${excerpt(message)}.`, {
      details: { method, rpcCode: code, kind },
    });
    this.name = 'RpcError';
    this.rpcCode = code;
    this.rpcMessage = message;
    this.data = data;
    this.kind = kind;
    this.tooLarge = tooLarge;
  }
}

/** A server's words, made fit to stand inside one of our sentences. */
export function excerpt(message: string): string {
  return plainText(message).replace(/\.$/, '');
}
