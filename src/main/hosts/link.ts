export const LINK_SCHEME = 'causeway';

/** All that a link can do is choose chains and a token. It carries no amount and no recipient, and never signs. */
const PARAMETERS = ['srcchainid', 'network', 'destchainid', 'toChainId', 'bridgetoken'];

export function isLink(text: string): boolean {
  return URL.parse(text)?.protocol === `${LINK_SCHEME}:`;
}

/** `causeway://bridge?srcchainid=1` is `#/bridge?srcchainid=1`. Empty when there is nothing to say. */
export function hashRoute(link: string | undefined, compact: boolean): string {
  const url = link !== undefined && isLink(link) ? new URL(link) : null;
  if (!url && !compact) return '';
  const screen = url && /^\/*([a-z]{1,30})\/*$/.exec(`${url.host}${url.pathname}`.toLowerCase())?.[1];
  const query = new URLSearchParams();
  for (const name of PARAMETERS) {
    const value = url?.searchParams.get(name);
    if (value) query.set(name, value.slice(0, 200));
  }
  if (compact) query.set('compact', '1');
  return `#/${screen ?? 'router'}${query.size > 0 ? `?${query.toString()}` : ''}`;
}
