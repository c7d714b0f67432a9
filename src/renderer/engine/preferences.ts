import { create } from 'zustand';
import { DEFAULT_PREFERENCES, type Preferences } from '../../shared/api/preferences.ts';
import { toErrorData } from '../../shared/errors.ts';
import { call } from './transport.ts';

/** `shown` is what is stored, with the changes that are still on their way on top. */
const useStore = create(() => ({ shown: DEFAULT_PREFERENCES }));

let stored = DEFAULT_PREFERENCES;
let unsaved: Partial<Preferences>[] = [];
let lastRequest: Promise<unknown> = Promise.resolve();

function show(): void {
  const shown = unsaved.reduce<Preferences>((all, changes) => ({ ...all, ...changes }), stored);
  useStore.setState({ shown });
}

/** One request at a time, so that an older answer never replaces a newer one. Answers why it failed, or null. */
function inTurn(request: () => Promise<Preferences>): Promise<string | null> {
  const outcome = lastRequest.then(request).then(
    (answer) => {
      stored = answer;
      return null;
    },
    (error: unknown) => toErrorData(error).message,
  );
  lastRequest = outcome;
  return outcome;
}

export async function loadPreferences(): Promise<void> {
  await inTurn(() => call('preferences.get', {}));
  show();
}

/** Shown at once, and taken back if it cannot be stored. It never throws: it answers the reason, or null. */
export async function setPreferences(changes: Partial<Preferences>): Promise<string | null> {
  unsaved = [...unsaved, changes];
  show();
  const problem = await inTurn(() => call('preferences.set', changes));
  unsaved = unsaved.slice(1);
  show();
  return problem;
}

/** The defaults until the engine has answered. */
export const usePreferences = (): Preferences => useStore((state) => state.shown);

export const currentPreferences = (): Preferences => useStore.getState().shown;

export const onPreferences = (listener: (preferences: Preferences) => void) =>
  useStore.subscribe(({ shown }) => listener(shown));
