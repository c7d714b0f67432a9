import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Token } from '../../shared/token.ts';
import type { BalanceOf } from '../engine/accounts.ts';
import { formatAmount } from '../ui/numbers.ts';
import { Unknown } from '../ui/states.tsx';
import { SideBox } from './layout.tsx';

interface SideProps {
  label: string;
  chainButton: ReactNode;
  tokenButton: ReactNode;
  token: Token | undefined;
  balanceOf: BalanceOf;
  besideBalance?: ReactNode;
  worth: ReactNode;
  /** The amount. */
  children: ReactNode;
}

/** The From or the To half of a form. */
export function Side({ label, chainButton, tokenButton, token, balanceOf, besideBalance, worth, children }: SideProps) {
  const { t } = useTranslation();
  const balance = token && balanceOf(token);
  const heading = (
    <>
      {chainButton}
      {token && balance !== undefined && (
        <span className="ml-auto flex items-center gap-2 whitespace-nowrap text-muted">
          <span>
            {t('form.balance')} {balance === null ? <Unknown /> : formatAmount(balance, token.decimals, 4)}
          </span>
          {besideBalance}
        </span>
      )}
    </>
  );
  return (
    <SideBox label={label} heading={heading} worth={worth}>
      {children}
      {tokenButton}
    </SideBox>
  );
}
