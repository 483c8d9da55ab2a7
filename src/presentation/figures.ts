import type { Figures, KindFigures } from '../domain/figures';
import type { Estimate } from '../domain/scorer';
import { KINDS } from '../domain/task';
import { humanise, number, tagGroup, tagName } from '../domain/words';
import type { IntervalSpec } from './charts/interval';

export const headlineOf = ({ kind, testsGrader }: KindFigures): string =>
  testsGrader ? 'Grader’s macro F1' : KINDS[kind].headline;

const MOST_ROWS = 60;

/** Theme and axis first. */
export function tagGroupsOf({ tags }: KindFigures): string[] {
  const groups = new Set(tags.map(([tag]) => tagGroup(tag)));
  return [...new Set([...['theme', 'axis'].filter((group) => groups.has(group)), ...groups])];
}

/** One group of tags, best first. A long one keeps its commonest. */
export function tagChart(
  figures: KindFigures,
  group: string,
  hrefOf?: (tag: string) => string,
): IntervalSpec {
  const all = figures.tags.filter(([tag]) => tagGroup(tag) === group);
  const shown = all.toSorted(([, a], [, b]) => b.n - a.n).slice(0, MOST_ROWS);
  return {
    title: `${headlineOf(figures)} by ${humanise(group).toLowerCase()}`,
    rows: shown
      .sort(([, a], [, b]) => b.value - a.value)
      .map(([tag, estimate]) => ({ label: tagName(tag), estimate, href: hrefOf?.(tag) })),
  };
}

/** Every figure by name. With several kinds there is no `score`, and each name starts with its kind. */
export function metricsOf({ kinds }: Figures): Record<string, Estimate> {
  const entries = kinds.flatMap(({ kind, score, tags, others }) => {
    const named = [...tags, ...others].filter(([name]) => name !== 'score');
    const all = score ? [['score', score] as const, ...named] : [];
    return all.map(([name, estimate]) => [kinds.length > 1 ? `${kind}/${name}` : name, estimate]);
  });
  return Object.fromEntries(entries);
}

/** Such as "37 of 40". */
export const scoredText = ({ scored, cases }: Pick<Figures, 'scored' | 'cases'>): string =>
  `${number(scored)} of ${number(cases)}`;
