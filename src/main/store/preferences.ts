import { appPreferences, DEFAULT_PREFERENCES, type Preferences, preferences } from '../../shared/api/preferences.ts';
import { validFields } from '../../shared/shape.ts';
import { ProxySetting } from '../net/proxy/setting.ts';
import type { Settings } from './settings.ts';

/** The user's preferences, as they apply to one network. */
export class PreferenceStore {
  readonly proxy: ProxySetting;
  readonly #settings: Settings;
  readonly #networkKey: string;
  readonly #onChange: () => void;

  constructor(settings: Settings, networkKey: string, onChange: () => void) {
    this.proxy = new ProxySetting(settings);
    this.#settings = settings;
    this.#networkKey = networkKey;
    this.#onChange = onChange;
  }

  get(): Preferences {
    const file = this.#settings.read();
    const stored = { ...file.preferences, ...file.networkPreferences[this.#networkKey] };
    return preferences.parse({
      ...DEFAULT_PREFERENCES,
      ...validFields(preferences.shape, stored),
    });
  }

  set(changes: Partial<Preferences>): Preferences {
    const file = this.#settings.read();
    const given = Object.entries(changes).filter(([, value]) => value !== undefined);
    const part = (isForApp: boolean) =>
      Object.fromEntries(given.filter(([name]) => name in appPreferences.shape === isForApp));
    const forNetwork = { ...file.networkPreferences[this.#networkKey], ...part(false) };
    this.#settings.write({
      preferences: { ...file.preferences, ...part(true) },
      networkPreferences: { ...file.networkPreferences, [this.#networkKey]: forNetwork },
    });
    this.#onChange();
    return this.get();
  }
}
