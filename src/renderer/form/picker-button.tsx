import { type ReactNode, useState } from 'react';

interface PickerButtonProps {
  label: string;
  /** The name of what is chosen. */
  shown: string;
  className: string;
  picker: (onClose: () => void) => ReactNode;
  children: ReactNode;
}

export function PickerButton({ label, shown, className, picker, children }: PickerButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-label={`${label}: ${shown}`}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
        className={className}
      >
        {children}
      </button>
      {open && picker(() => setOpen(false))}
    </>
  );
}
