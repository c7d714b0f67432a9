import { useTranslation } from 'react-i18next';
import type { Overview } from '../../../shared/api/overview.ts';
import { Unknown } from '../../ui/states.tsx';
import { counted, MEASURES, type Measure, measureText, missingFrom, missingText } from './measures.ts';

interface TotalProps {
  label: string;
  measure: Measure;
  size: string | number | null;
  basis: string;
  missing: number;
}

function Total({ label, measure, size, basis, missing }: TotalProps) {
  return (
    <div className="card min-w-0 p-4">
      <dt className="text-xs font-medium text-muted">{label}</dt>
      <dd className="mt-1 text-xl font-semibold tracking-tight wrap-anywhere sm:text-2xl">
        {size === null ? <Unknown /> : measureText(measure, Number(size))}
      </dd>
      <dd className="mt-1 text-xs text-muted">{basis}</dd>
      {missing > 0 && <dd className="text-xs text-warn">{missingText(measure, missing)}</dd>}
    </div>
  );
}

export function Totals({ total, inFlight }: Pick<Overview, 'total' | 'inFlight'>) {
  const { t } = useTranslation();
  const bases = {
    valueUsd: counted('transfers', total.count),
    feesUsd: counted('arrivals', total.arrived),
    medianSeconds: counted('median', total.arrived - total.untimed),
  };
  return (
    <dl className="grid grid-cols-2 gap-3 sm:gap-4 lg:grid-cols-4">
      <Total
        label={t('overview.inFlight')}
        measure="valueUsd"
        size={inFlight.valueUsd}
        basis={counted('transfers', inFlight.count)}
        missing={inFlight.unvalued}
      />
      {MEASURES.map((measure) => (
        <Total
          key={measure}
          label={t(`overview.${measure}`)}
          measure={measure}
          size={total[measure]}
          basis={bases[measure]}
          missing={missingFrom(total, measure)}
        />
      ))}
    </dl>
  );
}
