// The window's geometry, which the start screen shares with the shell so that nothing moves between them.
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import logo from './logo.svg?no-inline';

export const WINDOW = 'flex h-dvh flex-col';
export const SCROLLER = 'relative flex min-h-0 flex-1 flex-col overflow-y-auto';
export const BRAND = 'flex shrink-0 items-center gap-2.5 rounded-lg md:mr-4';
export const TOP_LINK = 'flex h-8 items-center gap-1.5 rounded-lg px-2 font-medium text-muted lg:px-3';
export const BOTTOM_BAR = 'flex border-t bg-surface md:hidden';
export const BOTTOM_LINK =
  'relative flex h-14 flex-1 flex-col items-center justify-center gap-1 text-[11px] font-medium text-muted';

export const topNavigationClass = (compact: boolean) =>
  clsx('flex gap-0.5', compact ? 'max-md:order-last max-md:w-full' : 'max-md:hidden');

export function Brand() {
  return (
    <>
      <img src={logo} alt="" className="size-7" />
      <span className="text-[15px] font-semibold tracking-tight max-lg:hidden">Causeway</span>
    </>
  );
}

export function HeaderBar({ compact, children }: { compact: boolean; children: ReactNode }) {
  return (
    <header className="border-b bg-surface">
      <div
        className={clsx('mx-auto flex min-h-14 max-w-360 items-center gap-2 px-3 py-2 sm:px-6', compact && 'flex-wrap')}
      >
        {children}
      </div>
    </header>
  );
}
