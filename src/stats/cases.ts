import { mean } from 'simple-statistics';
import type { Estimate, Mark } from '../domain/scorer';
import { clipped, meanEstimate } from './intervals';

export type Scored = Mark & { score: number };

export const isScored = (mark: Mark): mark is Scored => mark.score !== null;

export function grouped<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The tries of each case, by position. The case is the unit of every statistic. */
export const byCase = <M extends Mark>(marks: M[]): Map<number, M[]> =>
  grouped(marks, ({ position }) => position);

export const meanScore = (tries: Scored[]): number => mean(tries.map(({ score }) => score));

/** The score of each case that has one, by position: the mean of its scored tries. */
export const caseScores = (marks: Mark[]): Map<number, number> =>
  new Map([...byCase(marks.filter(isScored))].map(([position, tries]) => [position, meanScore(tries)]));

/** For each case tag and each part (such as a criterion tag), the score of each case that has it. */
export function taggedScores(marks: Mark[]): Map<string, Map<number, number>> {
  const tagged = new Map<string, Map<number, number>>();
  for (const [position, tries] of byCase(marks.filter(isScored))) {
    const score = meanScore(tries);
    const values = new Map(tries[0]!.tags.map((tag) => [tag, score]));
    const parts = tries.flatMap(({ parts = {} }) => Object.entries(parts));
    for (const [name, each] of grouped(parts, ([name]) => name))
      values.set(name, mean(each.map(([, value]) => value)));
    for (const [name, value] of values)
      tagged.set(name, (tagged.get(name) ?? new Map()).set(position, value));
  }
  return tagged;
}

/** The clipped mean of one value per case, or null if there is none. */
export const scoreEstimate = (values: number[]): Estimate | null =>
  values.length === 0 ? null : clipped(meanEstimate(values));
