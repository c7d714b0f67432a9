import { Check, ChevronDown, RotateCcw, Search } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { PoolQuery } from '../../shared/api/pools.ts';
import { useAppInfo, useChainName } from '../engine/app-info.ts';
import { toggled } from '../form/picker.tsx';
import { IconButton } from '../ui/button.tsx';
import { Segments } from '../ui/fields.tsx';
import { ChainLabel } from '../ui/marks.tsx';
import { MENU_ITEM, Menu } from '../ui/menu.tsx';

export type Filter = Pick<PoolQuery, 'search' | 'type' | 'chains'>;

export const NO_FILTER: Filter = { search: '', type: 'all', chains: [] };

export const isFiltered = ({ search, type, chains }: Filter) => search !== '' || type !== 'all' || chains.length > 0;

const TYPES = ['all', 'swap', 'bridge'] as const;

function NetworkFilter({ chains, onChange }: { chains: string[]; onChange: (chains: string[]) => void }) {
  const { t } = useTranslation();
  const { poolChains } = useAppInfo().network;
  const chainName = useChainName();
  const shown =
    chains.length > 2
      ? t('pools.someNetworks', { count: chains.length })
      : chains.map(chainName).join(', ') || t('pools.allNetworks');
  const trigger = (
    <button
      type="button"
      aria-label={`${t('pools.networks')}: ${shown}`}
      className="field flex min-w-0 items-center justify-between gap-2 max-sm:flex-1 sm:w-40"
    >
      <span className="truncate">{shown}</span>
      <ChevronDown size={15} className="text-muted" aria-hidden />
    </button>
  );
  return (
    <Menu trigger={trigger} align="start">
      <div className="max-h-56 overflow-y-auto">
        {poolChains.map((chain) => (
          <DropdownMenu.CheckboxItem
            key={chain}
            className={MENU_ITEM}
            checked={chains.includes(chain)}
            onCheckedChange={() => onChange(toggled(chains, chain))}
            onSelect={(event) => event.preventDefault()}
          >
            <ChainLabel chain={chain} />
            <DropdownMenu.ItemIndicator className="ml-auto">
              <Check size={16} className="text-accent-ink" aria-hidden />
            </DropdownMenu.ItemIndicator>
          </DropdownMenu.CheckboxItem>
        ))}
      </div>
    </Menu>
  );
}

export function Filters({ filter, onChange }: { filter: Filter; onChange: (changes: Partial<Filter>) => void }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState('');
  return (
    <div className="flex flex-wrap items-center gap-2">
      <form
        className="relative w-full sm:w-72"
        onSubmit={(event) => {
          event.preventDefault();
          onChange({ search: typed.trim() });
        }}
      >
        <input
          type="search"
          aria-label={t('pools.search')}
          placeholder={t('pools.search')}
          maxLength={200}
          spellCheck={false}
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          className="field w-full pr-9"
        />
        <IconButton type="submit" icon={Search} label={t('pools.runSearch')} className="absolute top-1 right-1" />
      </form>
      <NetworkFilter chains={filter.chains} onChange={(chains) => onChange({ chains })} />
      <Segments
        label={t('pools.column.type')}
        value={filter.type}
        options={TYPES.map((value) => ({ value, label: t(`pools.type.${value}`) }))}
        onChange={(type) => onChange({ type })}
        className="w-48"
      />
      <IconButton
        icon={RotateCcw}
        label={t('pools.reset')}
        disabled={!isFiltered(filter)}
        onClick={() => {
          setTyped('');
          onChange(NO_FILTER);
        }}
      />
    </div>
  );
}
