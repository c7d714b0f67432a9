import { hasCode } from './errors.ts';

/** The `details` of an error that `storage.recover` puts an end to. */
export type Damage = {
  recover: 'database' | 'settings';
  file: string;
  /** The newest copy that this release can read. */
  backup: { file: string; madeAt: string } | null;
};

export function damageIn(error: unknown): Damage | null {
  return hasCode(error, 'storage', 'databaseTooNew') && error.details?.recover ? (error.details as Damage) : null;
}

/** `2026-12-24 10:00 UTC`. */
export const utcMinute = (iso: string) => `${iso.slice(0, 16).replace('T', ' ')} UTC`;
