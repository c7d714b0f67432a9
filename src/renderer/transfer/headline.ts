import { t } from 'i18next';
import { shorten, shortSymbol } from '../../shared/format.ts';
import type { Transfer } from '../../shared/transfer/transfer.ts';
import { isRevocation, statusOf } from './status.ts';

/** What setting up an account is called where a family has a word for it. */
const SETUPS: Partial<Record<string, 'trustLine' | 'storage' | 'account' | 'registration'>> = {
  stellar: 'trustLine',
  xrp: 'trustLine',
  near: 'storage',
  solana: 'account',
  aptos: 'registration',
};

/** The heading of a refusal that a setup mends. */
export function setupNeededOn(family = ''): string {
  return t(`transfer.setup.${SETUPS[family] ?? 'other'}.needed`);
}

/** A toast's title for a record that has moved on. */
export function headlineOf(transfer: Transfer, family = ''): string {
  const { kind, state, action, funds, source } = transfer;
  if (action) return t(`transfer.action.${action}`);
  if (kind === 'setup' && (state === 'completed' || state === 'failed')) {
    return t(`transfer.setup.${SETUPS[family] ?? 'other'}.${state}`, { hash: shorten(source.hash ?? '') });
  }
  if (state === 'failed' && kind === 'approval' && source.token && !isRevocation(transfer)) {
    return t('transfer.notApproved', { symbol: shortSymbol(source.token.symbol) });
  }
  return t(state === 'failed' && funds === 'kept' ? 'transfer.reverted' : `transfer.status.${statusOf(transfer)}`);
}
