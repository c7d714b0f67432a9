// What the price chart, the pools' charts and the overview's share.
import type { ReactNode } from 'react';

export const LINE = 'var(--color-accent-ink)';
export const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted)', fontSize: 11 } };
export const GRID = { vertical: false, stroke: 'var(--color-line)' };
export const CURSOR = { stroke: 'var(--color-line-strong)' };
export const FRAME = {
  responsive: true,
  width: '100%',
  height: '100%',
  margin: { top: 8, right: 0, bottom: 0, left: 0 },
} as const;

/** A line over the `Fade` with this id. */
export const areaOver = (fade: string) => ({
  stroke: LINE,
  strokeWidth: 1.75,
  fill: `url(#${fade})`,
  activeDot: { stroke: 'var(--color-surface)' },
  isAnimationActive: false,
});

export function Fade({ id }: { id: string }) {
  return (
    <defs>
      <linearGradient id={id} x1="0" y1="0" x2="0" y2="1">
        <stop offset="0" stopColor={LINE} stopOpacity={0.2} />
        <stop offset="1" stopColor={LINE} stopOpacity={0} />
      </linearGradient>
    </defs>
  );
}

/** The figure under the pointer. */
export function Readout({ figure, when, remark }: { figure: ReactNode; when: string; remark?: string | null }) {
  return (
    <output className="block rounded-lg border bg-surface px-2.5 py-1.5 text-xs shadow-float">
      <span className="block font-semibold">{figure}</span>
      <span className="block text-muted">{when}</span>
      {remark && <span className="block text-muted">{remark}</span>}
    </output>
  );
}

export function dayName(time: number, language: string): string {
  return new Date(time).toLocaleDateString(language, { month: 'short', day: 'numeric' });
}
