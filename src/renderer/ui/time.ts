import i18next, { t } from 'i18next';
import { currentPreferences } from '../engine/preferences.ts';

const SYSTEM_HOUR_CYCLE = new Intl.DateTimeFormat(undefined, { hour: 'numeric' }).resolvedOptions().hourCycle;
const HOUR_CYCLES = { system: SYSTEM_HOUR_CYCLE, 12: 'h12', 24: 'h23' } as const;

export const hourCycle = () => HOUR_CYCLES[currentPreferences().timeFormat];

const UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

/** `5 minutes ago`, in the largest unit that fits. A time that is unknown or ahead counts as a second ago. */
export function formatAgo(iso: string, now: number): string {
  const seconds = Math.max(1, (now - Date.parse(iso)) / 1000 || 1);
  const [unit, size] = UNITS.find(([, length]) => seconds >= length) ?? ['second', 1];
  return new Intl.RelativeTimeFormat(i18next.language).format(-Math.floor(seconds / size), unit);
}

/** `4:05`. */
export function formatCountdown(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** `45 s`, `12 min`, `3 h 5 min`, `2 d 4 h`. */
export function formatDuration(totalSeconds: number): string {
  const seconds = Math.max(0, Math.floor(totalSeconds));
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (minutes === 0) return t('common.seconds', { seconds });
  if (hours === 0) return t('common.minutes', { minutes });
  if (hours < 24) return t('common.hours', { hours, minutes: minutes % 60 });
  return t('common.days', { days: Math.floor(hours / 24), hours: hours % 24 });
}

/** Only the time, when the day is that of `previous`. */
export function formatMomentAfter(iso: string, previous: string | undefined): string {
  const sameDay = previous !== undefined && new Date(previous).toDateString() === new Date(iso).toDateString();
  return sameDay
    ? new Date(iso).toLocaleTimeString(i18next.language, { hourCycle: hourCycle() })
    : formatMoment(iso, 'medium');
}

export function formatMoment(iso: string, timeStyle: 'short' | 'medium' = 'short'): string {
  return new Date(iso).toLocaleString(i18next.language, { dateStyle: 'medium', timeStyle, hourCycle: hourCycle() });
}

export function formatDay(iso: string): string {
  return new Date(iso).toLocaleDateString(i18next.language, { dateStyle: 'medium' });
}
