// The form waits for all that this file imports, so React and the rest of the app belong behind `launch.tsx`.
import { isCompact } from './shell/compact-choice.ts';
import { showRememberedTheme } from './shell/theme.ts';
import { afterFirstPaint } from './start/first-paint.ts';
import { currentRoute } from './start/route.ts';
import { formTemplate, showTemplate } from './start/templates.ts';

const root = document.getElementById('root');
if (!root) throw new Error('The page has no root element.');

const { path, search } = currentRoute();
showRememberedTheme();
if (!showTemplate(root, formTemplate(path, isCompact(search)))) showTemplate(root, 'starting');

afterFirstPaint()
  .then(() => import('./launch.tsx'))
  .then(({ launch }) => launch(root))
  .catch((error: unknown) => {
    showTemplate(root, 'not-loaded');
    root.querySelector('button')?.addEventListener('click', () => location.reload());
    reportError(error);
  });
