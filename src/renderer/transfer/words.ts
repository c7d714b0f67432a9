import { t } from 'i18next';
import { shorten, shortSymbol } from '../../shared/format.ts';
import type { Token } from '../../shared/token.ts';
import type { Transfer } from '../../shared/transfer/transfer.ts';
import { formatAmount } from '../ui/numbers.ts';
import { isRevocation } from './status.ts';

/** For lists: cut short, never rounded up. */
export function briefTokens(amount: string, token: Token, decimals = 4): string {
  return `${formatAmount(amount, token.decimals, decimals)} ${shortSymbol(token.symbol)}`;
}

/** What a record is called: its amount, or its hash while nothing else is known. */
export function titleOf(transfer: Transfer): string {
  const { kind, source, expected, pool } = transfer;
  const { amount, token, hash } = source;
  if (token && isRevocation(transfer)) return t('transfer.title.revocation', { symbol: shortSymbol(token.symbol) });
  if (token && kind === 'setup') return t('transfer.title.setup', { what: shortSymbol(token.symbol) });
  const what = amount !== null && token ? briefTokens(amount, token) : hash ? shorten(hash, 8, 6) : t('common.unknown');
  if (pool) return t(`pools.record.title.${pool.operation}`, { what, name: pool.name });
  if (kind === 'transfer' && token && expected && expected.token.symbol !== token.symbol) {
    return t('transfer.title.swap', { what, symbol: shortSymbol(expected.token.symbol) });
  }
  return t(`transfer.title.${kind}`, { what });
}
