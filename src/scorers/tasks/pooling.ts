import { mean, sum } from 'simple-statistics';
import { tagValue } from '../../domain/case';
import type { Estimate, Mark, Scorer } from '../../domain/scorer';
import type { Counts } from '../../domain/task';
import { bootstrap, LEAST_FOR_BOOTSTRAP } from '../../stats/bootstrap';
import { byCase } from '../../stats/case-scores';
import { grouped } from '../../stats/grouped';

export interface Rates {
  precision: number;
  recall: number;
  f1: number;
}

export function countsOf(expected: string[], given: string[]): Counts {
  const right = new Set(expected);
  const found = given.filter((item) => right.has(item)).length;
  return [found, given.length - found, right.size - found];
}

/** A rate with nothing to count is 0, as in scikit-learn. */
export const ratesOf = ([tp, fp, fn]: Counts): Rates => ({
  precision: tp / (tp + fp) || 0,
  recall: tp / (tp + fn) || 0,
  f1: (2 * tp) / (2 * tp + fp + fn) || 0,
});

/** One answer's F1. Rightly giving nothing is full marks. */
export const caseF1 = (counts: Counts): number => (sum(counts) === 0 ? 1 : ratesOf(counts).f1);

export const taskOf = ({ tags }: Pick<Mark, 'tags'>): string => tagValue(tags, 'task') ?? '';

/** What one answer adds to the totals of a group, such as a label or a task. */
export type Share = [group: string, numbers: readonly number[]];

export const labelShares = (expected: string[] = [], given: string[] = []): Share[] =>
  [...new Set([...expected, ...given])].map((label) => {
    const [right, said] = [expected.includes(label), given.includes(label)];
    return [label, [Number(right && said), Number(said && !right), Number(right && !said)]];
  });

type Totals = Map<string, number[]>;

/** Each case as an index to those that are alike, and the totals of any sample of those indexes. */
function totalling(
  marks: Mark[],
  sharesOf: (mark: Mark) => Share[],
): { cases: number[]; totalsOf(sample: readonly number[]): Totals } {
  const offsets = new Map<string, number>();
  let width = 0;
  const pairsOf = (tries: Mark[]): number[] =>
    tries.flatMap(sharesOf).flatMap(([group, numbers]) => {
      width = numbers.length;
      if (!offsets.has(group)) offsets.set(group, offsets.size * width);
      return numbers.flatMap((n, i) => (n === 0 ? [] : [offsets.get(group)! + i, n / tries.length]));
    });
  // Totals are taken a thousand times, so a case becomes pairs of offset and amount, and like cases are added at once.
  const pairs = byCase(marks).map(pairsOf);
  const alike = [...grouped(pairs, String).values()];
  const indexes = new Map(alike.flatMap((own, index) => own.map((each) => [each, index] as const)));
  const totalsOf = (sample: readonly number[]): Map<string, number[]> => {
    const drawn = new Uint32Array(alike.length);
    for (let i = 0; i < sample.length; i++) drawn[sample[i]!]!++;
    const totals = new Float64Array(offsets.size * width);
    drawn.forEach((times, index) => {
      const own = alike[index]![0]!;
      for (let i = 0; times > 0 && i < own.length; i += 2) totals[own[i]!]! += times * own[i + 1]!;
    });
    const groups = [...offsets].map(
      ([group, at]) => [group, Array.from(totals.subarray(at, at + width))] as const,
    );
    return new Map(groups.filter(([, numbers]) => numbers.some(Boolean)));
  };
  return { cases: pairs.map((each) => indexes.get(each)!), totalsOf };
}

/**
 * Figures of totals by group, with bootstrap intervals. A case weighs one, however many tries it had.
 * `figures` is given the groups whose totals are not all zero.
 */
export function pooled<Name extends string>(
  marks: Mark[],
  sharesOf: (mark: Mark) => Share[],
  figures: (totals: Totals) => Record<Name, number>,
  seed: number,
): Record<Name, Estimate> {
  const { cases, totalsOf } = totalling(marks, sharesOf);
  cases.sort((a, b) => a - b);
  if (cases.length >= LEAST_FOR_BOOTSTRAP)
    return bootstrap(cases, (sample) => figures(totalsOf(sample)), seed);
  const bare = Object.entries(figures(totalsOf(cases))).map(([name, value]) => [
    name,
    { value, low: null, high: null, n: cases.length },
  ]);
  return Object.fromEntries(bare);
}

/** A scorer's `headline`, where that is the mean F1 of some groups. */
export const macroF1Of =
  (sharesOf: (mark: Mark) => Share[]): NonNullable<Scorer['headline']> =>
  (marks) => {
    const { cases, totalsOf } = totalling(marks, sharesOf);
    return (sample) => macroRates(totalsOf(sample.map((place) => cases[place]!))).f1;
  };

/** Each group's rates, averaged. With nothing to find and nothing given, all is right. */
export function macroRates(totals: Map<string, number[]>): Rates {
  const groups = [...totals.values()].map((counts) => ratesOf(counts as Counts));
  const average = (rate: keyof Rates) => (groups.length > 0 ? mean(groups.map((own) => own[rate])) : 1);
  return { precision: average('precision'), recall: average('recall'), f1: average('f1') };
}

/** The rates of all groups' counts together. */
export function microRates(totals: Map<string, number[]>): Rates {
  const total = (index: number) => sum([...totals.values()].map((counts) => counts[index]!));
  return macroRates(new Map(totals.size > 0 ? [['all', [total(0), total(1), total(2)]]] : []));
}
