import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

export const TAB =
  '-mb-px h-10 border-b-2 border-transparent font-medium text-muted hover:text-ink focus-visible:rounded-xs aria-selected:border-accent-ink aria-selected:text-ink';

interface TabsProps<Value extends string> {
  label: string;
  value: Value;
  tabs: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
  /** The open tab's panel, which starts afresh with each tab. */
  children: ReactNode;
}

export function Tabs<Value extends string>({ label, value: open, tabs, onChange, children }: TabsProps<Value>) {
  return (
    <Radix.Root value={open} onValueChange={(value) => onChange(value as Value)} className="flex flex-col gap-4">
      <Radix.List aria-label={label} className="flex gap-5 border-b">
        {tabs.map(({ value, label: name }) => (
          <Radix.Trigger key={value} value={value} className={TAB}>
            {name}
          </Radix.Trigger>
        ))}
      </Radix.List>
      <Radix.Content key={open} value={open} tabIndex={-1} className="flex flex-col gap-4 outline-none">
        {children}
      </Radix.Content>
    </Radix.Root>
  );
}
