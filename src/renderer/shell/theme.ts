import type { Preferences } from '../../shared/api/preferences.ts';

const KEY = 'causewayTheme';
const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** A browser gets the page from another port at each start, and of its stores only cookies are shared among ports. */
const memory =
  location.protocol === 'http:'
    ? {
        read: () => new RegExp(`(?:^|; )${KEY}=(\\w+)`).exec(document.cookie)?.[1],
        write(theme: string) {
          // biome-ignore lint/suspicious/noDocumentCookie: not every browser has the Cookie Store API.
          document.cookie = `${KEY}=${theme}; path=/; samesite=strict; max-age=${theme === 'system' ? 0 : YEAR_SECONDS}`;
        },
      }
    : { read: () => localStorage.getItem(KEY), write: (theme: string) => localStorage.setItem(KEY, theme) };

/** The style sheet reads `data-theme`, and follows the system for anything but `light` and `dark`. */
export function showTheme(theme: Preferences['theme']): void {
  if (document.documentElement.dataset.theme === theme) return;
  document.documentElement.dataset.theme = theme;
  memory.write(theme);
}

/** The theme of the last visit, until the engine has told the stored one. */
export function showRememberedTheme(): void {
  document.documentElement.dataset.theme = memory.read() ?? 'system';
}
