import { renderToStaticMarkup } from 'react-dom/server';
import { TAB_PATHS } from '../form/layout.tsx';
import { NotLoaded } from './not-loaded.tsx';
import { StartScreen } from './start-screen.tsx';
import { Starting } from './starting.tsx';
import { formTemplate } from './templates.ts';

/** Run by the build: the HTML of every screen that can be needed before the app's code is there. */
export function startTemplates(): string {
  const forms = (['bridge', 'swap'] as const).flatMap((kind) =>
    [false, true].map(
      (compact) =>
        [formTemplate(TAB_PATHS[kind], compact), <StartScreen key={kind} kind={kind} compact={compact} />] as const,
    ),
  );
  const screens = { ...Object.fromEntries(forms), starting: <Starting />, 'not-loaded': <NotLoaded /> };
  return renderToStaticMarkup(
    Object.entries(screens).map(([name, screen]) => (
      <template key={name} data-name={name}>
        {screen}
      </template>
    )),
  );
}
