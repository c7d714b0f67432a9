import { ChevronDown } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useChain } from '../engine/app-info.ts';
import { ChainMark } from '../ui/marks.tsx';
import { type ChainChoices, ChainPicker } from './chain-picker.tsx';
import { PickerButton } from './picker-button.tsx';

export function ChainButton({ label, ...choices }: ChainChoices & { label: string }) {
  const { t } = useTranslation();
  const { chain } = choices;
  const shown = useChain(chain)?.name ?? t('form.selectNetwork');
  return (
    <PickerButton
      label={label}
      shown={shown}
      picker={(close) => <ChainPicker {...choices} onClose={close} />}
      className="flex h-7 min-w-0 items-center gap-1.5 rounded-lg px-1.5 font-medium hover:bg-hover"
    >
      {chain && <ChainMark chain={chain} size={18} />}
      <span className="truncate">{shown}</span>
      <ChevronDown size={14} className="text-muted" aria-hidden />
    </PickerButton>
  );
}
