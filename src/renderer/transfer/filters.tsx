import { useTranslation } from 'react-i18next';
import type { State } from '../../shared/transfer/transfer.ts';
import { useAppInfo } from '../engine/app-info.ts';
import { Select } from '../ui/fields.tsx';

interface StateFilterProps {
  states: readonly State[];
  value: State | '';
  onChange: (state: State | '') => void;
}

export function StateFilter({ states, value, onChange }: StateFilterProps) {
  const { t } = useTranslation();
  const options = states.map((state) => ({ value: state, label: t(`transfer.status.${state}`) }));
  return (
    <Select<State | ''>
      label={t('transfer.state')}
      value={value}
      options={[{ value: '', label: t('transfer.allStates') }, ...options]}
      onChange={onChange}
      className="min-w-36"
    />
  );
}

interface ChainSelectProps {
  label: string;
  /** What choosing no chain is called. */
  none: string;
  value: string;
  onChange: (chain: string) => void;
  className?: string;
}

export function ChainSelect({ none, ...select }: ChainSelectProps) {
  const chains = useAppInfo().chains.map(({ id, name }) => ({ value: id, label: name }));
  return <Select {...select} options={[{ value: '', label: none }, ...chains]} />;
}
