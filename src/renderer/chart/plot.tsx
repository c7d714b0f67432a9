import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { localNumber } from '../ui/numbers.ts';
import { formatMoment, hourCycle } from '../ui/time.ts';
import { AXIS, areaOver, CURSOR, dayName, Fade, FRAME, GRID, Readout } from './parts.tsx';
import { type Point, priceText, type Range, ticksOf } from './series.ts';

function Reading({ point, unit }: { point: Point | undefined; unit: string }) {
  if (!point) return null;
  const figure = `${localNumber(priceText(point.price))} ${unit}`;
  return <Readout figure={figure} when={formatMoment(new Date(point.time).toISOString())} />;
}

interface PlotProps {
  points: Point[];
  range: Range;
  unit: string;
  label: string;
}

export default function Plot({ points, range, unit, label }: PlotProps) {
  const { i18n } = useTranslation();
  const fill = useId();
  // Left to itself, the axis of a price that never moves starts at zero.
  const level = points[0]?.price ?? 0;
  const flat = points.every(({ price }) => price === level);
  const tickText = (time: number) =>
    range === '1D'
      ? new Date(time).toLocaleTimeString(i18n.language, { timeStyle: 'short', hourCycle: hourCycle() })
      : dayName(time, i18n.language);
  return (
    <AreaChart {...FRAME} data={points} aria-label={label}>
      <Fade id={fill} />
      <CartesianGrid {...GRID} />
      <XAxis
        {...AXIS}
        dataKey="time"
        type="number"
        domain={['dataMin', 'dataMax']}
        ticks={ticksOf(points, range)}
        tickFormatter={tickText}
        interval="equidistantPreserveStart"
        minTickGap={12}
        height={22}
      />
      <YAxis
        {...AXIS}
        orientation="right"
        width="auto"
        domain={flat ? [level * 0.99, level * 1.01] : ['auto', 'auto']}
        tickCount={flat ? 3 : 4}
        tickFormatter={(price: number) => localNumber(price.toLocaleString('en-US', { maximumSignificantDigits: 6 }))}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={CURSOR}
        content={({ label: time }) => <Reading point={points.find((point) => point.time === time)} unit={unit} />}
      />
      <Area dataKey="price" {...areaOver(fill)} />
    </AreaChart>
  );
}
