import type { CaseFilter } from '../../engine/runs/read';
import { href, route } from '../state/route.svelte';

/**
 * A tag may be a user's text, which must stay out of the browser's history, so an address holds a short hash
 * of it.
 */
export function tagKey(tag: string): string {
  let hash = 0;
  for (const char of tag) hash = (Math.imul(hash, 31) + char.codePointAt(0)!) | 0;
  return (hash >>> 0).toString(36);
}

export type Listing = Omit<CaseFilter, 'text'>;

export const addressOf = ({ tag, kind, show, order }: Listing): Record<string, string | undefined> => ({
  tag: tag && tagKey(tag),
  kind,
  show,
  order,
});

/** The link from a figure to the cases behind it. */
export const casesHref = (runId: string, listing: Listing = {}): string =>
  href(`/runs/${runId}/cases`, addressOf(listing));

/** The filter in the present address. */
export const listingIn = (tags: string[]): Listing => ({
  tag: tags.find((tag) => tagKey(tag) === route.query.get('tag')),
  kind: (route.query.get('kind') ?? undefined) as Listing['kind'],
  show: (route.query.get('show') ?? undefined) as Listing['show'],
  order: (route.query.get('order') ?? undefined) as Listing['order'],
});
