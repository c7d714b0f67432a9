import './no-eval.ts';
import './text/i18n.ts';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { HashRouter } from 'react-router-dom';
import { App } from './app.tsx';
import { keepQueriesLive } from './engine/live.ts';
import { loadPreferences, onPreferences } from './engine/preferences.ts';
import { holdAnswer, queryClient } from './engine/queries.ts';
import { connect } from './engine/transport.ts';
import { showTheme } from './shell/theme.ts';
import { settleRoute } from './start/route.ts';
import { takeOver } from './start/take-over.ts';

/** Draws the app once the engine has described itself, or has failed to. */
export async function launch(root: HTMLElement): Promise<void> {
  onPreferences(({ theme }) => showTheme(theme));
  keepQueriesLive();
  connect();
  // The form asks for its token list only when it knows the providers.
  const [releaseInfo, releaseProviders] = await Promise.all([
    holdAnswer('app.info', {}),
    holdAnswer('providers.list', {}),
    loadPreferences(),
  ]);
  settleRoute();
  takeOver(
    root,
    <StrictMode>
      <QueryClientProvider client={queryClient}>
        <HashRouter>
          <App />
        </HashRouter>
      </QueryClientProvider>
    </StrictMode>,
  );
  releaseInfo();
  releaseProviders();
}
