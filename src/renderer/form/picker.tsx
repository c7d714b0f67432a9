import { SearchX } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type KeyboardEvent, type ReactNode, useMemo, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { SearchField } from '../ui/fields.tsx';
import { Notice } from '../ui/notice.tsx';
import { EmptyState } from '../ui/states.tsx';
import { TAB } from '../ui/tabs.tsx';
import { type Choice, PickerRow } from './picker-row.tsx';
import { type Matcher, type Searchable, search } from './search.ts';

const PAGE = 20;

interface PickerProps<Tab extends string, Item> {
  title: string;
  searchLabel: string;
  matches: Matcher;
  tabs: { value: Tab; label: string }[];
  tab: Tab;
  onTab: (tab: Tab) => void;
  /** Those of the open tab. */
  items: Item[];
  /** Called only for the rows that are drawn, as a list can have thousands. */
  toChoice: (item: Item) => Choice;
  /** Answers why the star could not be stored, or null. */
  onStar: (choice: Choice) => Promise<string | null>;
  /** Shown in place of "No record found", unless it answers null. */
  whenEmpty?: (query: string) => ReactNode;
  footer?: ReactNode;
  onClose: () => void;
}

export function Picker<Tab extends string, Item extends Searchable>(props: PickerProps<Tab, Item>) {
  const { title, searchLabel, matches, tabs, tab, onTab, items, toChoice, onStar, whenEmpty, footer, onClose } = props;
  const { t } = useTranslation();
  const [query, setQuery] = useState('');
  const [shown, setShown] = useState(PAGE);
  const [unsaved, setUnsaved] = useState<string | null>(null);
  const body = useRef<HTMLDivElement>(null);
  const found = useMemo(() => search(items, query, matches), [items, query, matches]);
  const choices = found.slice(0, shown).map(toChoice);

  const pick = (choice: Choice | undefined) => {
    if (!choice) return;
    choice.pick();
    onClose();
  };
  const moveFocus = (event: KeyboardEvent<HTMLElement>) => {
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
    event.preventDefault();
    const stops = [...(body.current?.querySelectorAll<HTMLElement>('[data-stop]:enabled') ?? [])];
    stops[stops.indexOf(event.currentTarget) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus();
  };
  const onSearchKey = (event: KeyboardEvent<HTMLElement>) => {
    if (event.key !== 'Enter') return moveFocus(event);
    event.preventDefault();
    pick(choices.find(({ disabled }) => !disabled));
  };
  const showMore = () => setShown(shown + PAGE);

  return (
    <Dialog title={title} onClose={onClose} footer={footer} bare>
      <Tabs.Root
        ref={body}
        value={tab}
        onValueChange={(value) => {
          setShown(PAGE);
          onTab(value as Tab);
        }}
        className="flex h-116 min-h-0 flex-col"
      >
        <SearchField
          label={searchLabel}
          value={query}
          onChange={(typed) => {
            setShown(PAGE);
            setQuery(typed);
          }}
          onKeyDown={onSearchKey}
          className="mx-5"
          data-autofocus
          data-stop
        />
        <Tabs.List aria-label={title} className="mt-1 flex gap-5 border-b px-5 text-[13px]">
          {tabs.map(({ value, label }) => (
            <Tabs.Trigger key={value} value={value} className={TAB}>
              {label}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content
          key={tab}
          value={tab}
          tabIndex={-1}
          className="relative flex min-h-0 flex-1 flex-col gap-2 overflow-y-auto p-2.5 outline-none"
          onScroll={({ currentTarget: list }) => {
            if (found.length > shown && list.scrollTop + 2 * list.clientHeight > list.scrollHeight) showMore();
          }}
        >
          {unsaved && <Notice tone="bad">{unsaved}</Notice>}
          {found.length === 0 ? (
            (whenEmpty?.(query.trim()) ?? (
              <EmptyState icon={SearchX} title={t('common.noRecord')}>
                {tab === 'favorites' && t('form.favoritesHint')}
              </EmptyState>
            ))
          ) : (
            <ul>
              {choices.map((choice) => (
                <PickerRow
                  key={choice.key}
                  choice={choice}
                  onPick={() => pick(choice)}
                  onStar={() => void onStar(choice).then(setUnsaved)}
                  onKeyDown={moveFocus}
                />
              ))}
            </ul>
          )}
          {found.length > shown && (
            <Button look="ghost" className="shrink-0" data-stop onClick={showMore} onKeyDown={moveFocus}>
              {t('form.showMore')}
            </Button>
          )}
        </Tabs.Content>
      </Tabs.Root>
    </Dialog>
  );
}

/** The stars, with that of `key` set or taken away. */
export function toggled(starred: string[], key: string): string[] {
  return starred.includes(key) ? starred.filter((other) => other !== key) : [...starred, key];
}
