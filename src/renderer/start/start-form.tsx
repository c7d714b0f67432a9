import { clsx } from 'clsx';
import { ArrowUpDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RouteKind } from '../../shared/token.ts';
import { AmountInput } from '../form/amount-input.tsx';
import { columnsClass, DIRECTION_SWITCH, FORM_CARD, SideBox, TAB, TAB_ROW, tabsOffered } from '../form/layout.tsx';
import { form } from '../text/form.ts';
import { shell } from '../text/shell.ts';
import { Blank } from './blank.tsx';

function UnknownSide({ label, children }: { label: string; children: ReactNode }) {
  return (
    <SideBox label={label} heading={<Blank className="ml-1.5 h-4.5 w-20" />} worth={<div className="h-4" />}>
      {children}
      <Blank className="ml-auto h-10 w-28 shrink-0 rounded-full!" />
    </SideBox>
  );
}

/** The form before its chains and tokens are known. `takeOver` carries what is typed into the route screen. */
export function StartForm({ kind, compact }: { kind: RouteKind; compact: boolean }) {
  return (
    <div className={columnsClass(!compact)}>
      <div className={FORM_CARD}>
        <div aria-hidden className={TAB_ROW}>
          {tabsOffered(compact).map((tab) => (
            <span key={tab} className={clsx(TAB, tab === kind && 'bg-hover text-ink!')}>
              {form.tab[tab]}
            </span>
          ))}
        </div>
        <UnknownSide label={form.from}>
          <AmountInput label={form.amount} amount="" onChange={() => undefined} />
        </UnknownSide>
        <div className={DIRECTION_SWITCH}>
          <ArrowUpDown size={15} aria-hidden />
        </div>
        <UnknownSide label={form.to}>
          <Blank className="h-8 w-28" />
        </UnknownSide>
        <output className="mt-13 flex h-12 items-center justify-center rounded-xl bg-hover text-[15px] font-medium text-muted">
          {shell.starting}
        </output>
        <Blank className="mt-3 h-19" />
      </div>
      <div className="card p-4">
        <Blank className="h-5 w-28" />
        <Blank className="mt-9 mb-4 h-52" />
      </div>
    </div>
  );
}
