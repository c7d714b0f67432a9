const HOME = '/bridge';

/** The address after `#`, read without the router. */
export function currentRoute(): { path: string; search: string } {
  const [, path = '', search = ''] = /^#?([^?#]*)(\?[^#]*)?/.exec(location.hash) ?? [];
  return { path: path === '' || path === '/' ? HOME : path, search };
}

/** The router's own redirect would draw a frame without the form, and the field would lose its focus. */
export function settleRoute(): void {
  const { path, search } = currentRoute();
  if (path === HOME) history.replaceState(history.state, '', `#${path}${search}`);
}
