// The form's geometry, which the start screen shares with the route screen so that nothing moves between them.
import { clsx } from 'clsx';
import type { ReactNode } from 'react';

export const TAB_PATHS = { swap: '/router', bridge: '/bridge', buy: '/buy' } as const;
export type Tab = keyof typeof TAB_PATHS;

export const tabsOffered = (compact: boolean): Tab[] => (compact ? ['swap', 'bridge'] : ['swap', 'bridge', 'buy']);

export const FORM_CARD = 'card flex flex-col p-4';
export const TAB_ROW = 'mb-3 flex items-center gap-1';
export const TAB = 'flex h-8 items-center rounded-lg px-3 text-[15px] font-semibold tracking-tight text-muted';
export const DIRECTION_SWITCH =
  'relative mx-auto -my-4 flex size-9.5 items-center justify-center rounded-xl border-4 border-surface bg-hover text-muted';

export const columnsClass = (chartOffered: boolean) =>
  clsx(
    'mx-auto grid w-full max-w-126 grid-cols-1 items-start gap-4 p-3 sm:py-8 lg:grid-cols-[480px_minmax(0,1fr)]',
    chartOffered ? 'lg:max-w-265' : 'lg:max-w-225',
  );

/** Long amounts shrink so that more of them shows. */
export function amountClass(text: string): string {
  const size = text.length > 19 ? 'text-base' : text.length > 11 ? 'text-xl' : 'text-[32px]';
  return clsx('min-w-0 flex-1 font-medium tracking-tight', size);
}

interface SideBoxProps {
  label: string;
  /** The chain and the balance. */
  heading: ReactNode;
  worth: ReactNode;
  /** The amount and the token. */
  children: ReactNode;
}

export function SideBox({ label, heading, worth, children }: SideBoxProps) {
  return (
    <section
      aria-label={label}
      className="rounded-xl border border-transparent bg-sunken px-4 py-3 has-[input:focus]:border-accent-ink"
    >
      <div className="flex h-7 items-center gap-1 text-[13px]">
        <span className="w-9 shrink-0 text-muted">{label}</span>
        {heading}
      </div>
      <div className="mt-1.5 flex min-h-12 items-center gap-3">{children}</div>
      {worth}
    </section>
  );
}
