import { ChevronDown } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { shortSymbol } from '../../shared/format.ts';
import { TokenMark } from '../ui/marks.tsx';
import { Skeleton } from '../ui/states.tsx';
import { PickerButton } from './picker-button.tsx';
import { type TokenChoices, TokenPicker } from './token-picker.tsx';

export function TokenButton({ label, loading, ...choices }: TokenChoices & { label: string; loading: boolean }) {
  const { t } = useTranslation();
  if (loading) return <Skeleton className="h-10 w-28 shrink-0 rounded-full!" />;
  const { token } = choices;
  const shown = token ? shortSymbol(token.symbol) : t('form.selectToken');
  return (
    <PickerButton
      label={label}
      shown={shown}
      picker={(close) => <TokenPicker {...choices} onClose={close} />}
      className="flex h-10 shrink-0 items-center gap-2 rounded-full border bg-raised pr-2.5 pl-1.5 text-[15px] font-semibold shadow-card hover:bg-hover"
    >
      {token && <TokenMark symbol={token.imported ? undefined : token.symbol} size={26} />}
      <span className={token ? undefined : 'pl-2'}>{shown}</span>
      <ChevronDown size={16} className="text-muted" aria-hidden />
    </PickerButton>
  );
}
