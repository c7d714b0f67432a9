import { clsx } from 'clsx';
import { MAX_AMOUNT_LENGTH } from '../../shared/amounts/units.ts';
import { amountClass } from './layout.tsx';

interface AmountInputProps {
  label: string;
  amount: string;
  onChange: (amount: string) => void;
}

export function AmountInput({ label, amount, onChange }: AmountInputProps) {
  return (
    <input
      data-amount
      aria-label={label}
      value={amount}
      onChange={(event) => onChange(event.target.value)}
      placeholder="0.0"
      inputMode="decimal"
      maxLength={MAX_AMOUNT_LENGTH}
      autoComplete="off"
      spellCheck={false}
      className={clsx(amountClass(amount), 'h-12 w-full outline-none')}
    />
  );
}
