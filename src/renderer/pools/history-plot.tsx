import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import { Area, Bar, CartesianGrid, ComposedChart, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, areaOver, CURSOR, dayName, Fade, FRAME, GRID, LINE, Readout } from '../chart/parts.tsx';
import { formatDollars } from '../ui/numbers.ts';
import { compactDollars } from './figures.ts';
import { Dollars } from './parts.tsx';

interface Day {
  time: number;
  /** Null leaves a gap. */
  dollars: number | null;
}

function Reading({ day, date }: { day: Day | undefined; date: (time: number) => string }) {
  if (!day) return null;
  return <Readout figure={<Dollars value={day.dollars} format={formatDollars} />} when={date(day.time)} />;
}

export default function HistoryPlot({ points, bars, label }: { points: Day[]; bars: boolean; label: string }) {
  const { i18n } = useTranslation();
  const fill = useId();
  const date = (time: number) => dayName(time, i18n.language);
  return (
    <ComposedChart {...FRAME} data={points} aria-label={label}>
      <Fade id={fill} />
      <CartesianGrid {...GRID} />
      <XAxis {...AXIS} dataKey="time" tickFormatter={date} minTickGap={28} height={22} />
      <YAxis {...AXIS} orientation="right" width="auto" tickCount={4} tickFormatter={compactDollars} />
      <Tooltip
        isAnimationActive={false}
        filterNull={false}
        cursor={CURSOR}
        content={({ label: time }) => <Reading day={points.find((day) => day.time === time)} date={date} />}
      />
      {bars ? (
        <Bar dataKey="dollars" fill={LINE} radius={[2, 2, 0, 0]} isAnimationActive={false} />
      ) : (
        <Area dataKey="dollars" {...areaOver(fill)} />
      )}
    </ComposedChart>
  );
}
