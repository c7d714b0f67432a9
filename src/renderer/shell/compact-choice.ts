/** Once a query has asked for it, it holds until the window closes. */
export function isCompact(search: string): boolean {
  if (new URLSearchParams(search).get('compact') === '1') sessionStorage.setItem('compact', '1');
  return sessionStorage.getItem('compact') === '1';
}
