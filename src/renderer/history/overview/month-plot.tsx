import { useTranslation } from 'react-i18next';
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, FRAME, GRID, Readout } from '../../chart/parts.tsx';
import { formatDuration } from '../../ui/time.ts';
import {
  COLOURS,
  compactDollars,
  type Measure,
  type Month,
  measureText,
  missingFrom,
  missingText,
  monthName,
  sizeOf,
} from './measures.ts';

const TIME_STEPS = [5, 10, 20, 60, 120, 300, 600, 1200, 3600, 7200, 14_400, 28_800, 86_400];

/** Round times, where the axis would choose round numbers of seconds. */
function timeTicks(longest: number): number[] {
  const step = TIME_STEPS.find((seconds) => seconds * 3 >= longest) ?? Math.ceil(longest / 3 / 86_400) * 86_400;
  return [0, step, step * 2, step * 3];
}

function Reading({ month, measure }: { month: Month | undefined; measure: Measure }) {
  const { t } = useTranslation();
  if (!month) return null;
  const { figures } = month;
  const size = figures ? sizeOf(figures, measure) : null;
  return (
    <Readout
      figure={size === null ? t(figures ? 'common.unknown' : 'overview.noTransfers') : measureText(measure, size)}
      when={monthName(month.month)}
      remark={figures && missingText(measure, missingFrom(figures, measure))}
    />
  );
}

export default function MonthPlot({ months, measure }: { months: Month[]; measure: Measure }) {
  const { t } = useTranslation();
  const bars = months.map(({ month, figures }) => ({ month, size: figures ? sizeOf(figures, measure) : null }));
  const ticks = timeTicks(Math.max(...bars.map(({ size }) => size ?? 0)));
  const scale =
    measure === 'medianSeconds'
      ? { ticks, domain: [0, Math.max(...ticks)], tickFormatter: formatDuration }
      : { tickCount: 4, tickFormatter: compactDollars };
  return (
    <BarChart {...FRAME} data={bars} aria-label={t('overview.chart', { what: t(`overview.${measure}`) })}>
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        dataKey="month"
        ticks={months.filter((_, index) => index % 2 === 1).map(({ month }) => month)}
        tickFormatter={(month: string) => monthName(month, false)}
        height={22}
      />
      <YAxis {...AXIS} {...scale} orientation="right" width="auto" />
      <Tooltip
        isAnimationActive={false}
        filterNull={false}
        cursor={{ fill: 'var(--color-hover)' }}
        content={({ label }) => <Reading month={months.find(({ month }) => month === label)} measure={measure} />}
      />
      <Bar dataKey="size" fill={COLOURS[measure]} radius={[3, 3, 0, 0]} maxBarSize={28} isAnimationActive={false} />
    </BarChart>
  );
}
