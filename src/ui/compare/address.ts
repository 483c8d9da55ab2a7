import type { HarmKind } from '../../domain/analysis/safety';
import type { Located } from '../../engine/compare/pair';
import type { CasePair } from '../../domain/analysis/changes';
import { href, route } from '../state/route.svelte';

type Parameters = Record<string, string | number | undefined>;

const KEPT = ['runs', 'kind', 'a', 'b'];

/** Another view of the comparison in the present address. */
export const viewHref = (view: string, more: Parameters = {}): string =>
  href(`/compare/${view}`, {
    ...Object.fromEntries(KEPT.map((name) => [name, route.query.get(name) ?? undefined])),
    ...more,
  });

/** The present address with some parameters changed. */
export const amended = (changes: Parameters): string =>
  href(`/${route.parts.join('/')}`, { ...Object.fromEntries(route.query), from: undefined, ...changes });

/** The two answers to a case. The address keeps the list's own parameters, for the way back. */
export const answersHref = ({
  at,
  before,
  after,
  criterion,
}: Located<CasePair> & { criterion?: number }): string =>
  href('/compare/answers', {
    ...Object.fromEntries(route.query),
    list: route.parts[1],
    at: at.join(),
    tries: [before.repeat, after.repeat].join(),
    criterion,
  });

export const runHref = (id: string): string => `#/runs/${id}`;

export const tryHref = (id: string, { position, repeat }: { position: number; repeat: number }): string =>
  href(`/runs/${id}/cases/${position}`, { try: repeat || undefined });

export const safetyHref = (id: string, list: HarmKind | 'penalties' | 'worst'): string =>
  href(`/runs/${id}/safety`, { list });

export const PAGE_SIZE = 25;

/** How far down a list the present address is. */
export const offsetIn = (): number => Math.max(0, Math.floor(Number(route.query.get('from'))) || 0);
