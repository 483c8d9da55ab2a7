/* eslint-disable svelte/prefer-svelte-reactivity -- these objects are derived afresh from the hash, never changed */
type Parameters = Record<string, string | number | undefined>;

/** The address after `#`, such as `#/runs/ID/cases?tag=theme:hedging`. It holds ids, never a user's text. */
class Route {
  private hash = $state(location.hash);
  private readonly url = $derived(new URL(`/${this.hash.replace(/^#?\/*/, '')}`, 'http://route'));
  readonly parts = $derived(this.url.pathname.split('/').filter(Boolean));
  readonly query = $derived(this.url.searchParams);

  constructor() {
    addEventListener('hashchange', () => (this.hash = location.hash));
  }
}

export const route = new Route();

export function href(path: string, parameters: Parameters = {}): string {
  const given = Object.entries(parameters).filter(([, value]) => value !== undefined && value !== '');
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#${path}${query && `?${query}`}`;
}

export function go(path: string, parameters?: Parameters, { replace = false } = {}): void {
  if (replace) location.replace(href(path, parameters));
  else location.assign(href(path, parameters));
}
