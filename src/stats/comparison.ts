import { mean } from 'simple-statistics';
import type { Comparison, Finding, Named, Pair, PairedTest, Standing } from '../domain/analysis/comparison';
import type { Mark } from '../domain/scorer';
import { caseScores, scoreEstimate, taggedScores } from './cases';
import { ALPHA, ROUNDING } from './intervals';
import { casesNeeded, holm, pairedTest } from './paired';

/** A run's marks, of one kind of case, with positions that mean the same case in every entrant. */
export interface Entrant extends Named {
  marks: Mark[];
}

type Scores = Map<number, number>;

/** Fewer cases than this give too rough a variance to plan on. */
const FEWEST_PLANNED = 30;

function testShared(a: Scores, b: Scores | undefined): PairedTest[] {
  const shared = [...a.keys()].filter((position) => b?.has(position));
  const scoresIn = (scores: Scores): number[] => shared.map((position) => scores.get(position)!);
  return b && shared.length > 0 ? [pairedTest(scoresIn(a), scoresIn(b))] : [];
}

function corrected<T extends PairedTest>(family: T[]): (T & Finding)[] {
  return holm(family.map(({ p }) => p)).map((adjustedP, index) => {
    const test = family[index]!;
    const ahead = test.difference.value > 0 ? 'b' : 'a';
    return { ...test, adjustedP, better: adjustedP < ALPHA ? ahead : null };
  });
}

function moreCases({ better, difference: { value, n }, variance }: Finding, alpha: number): number | null {
  if (better || Math.abs(value) < ROUNDING) return null;
  const needed =
    variance > 0
      ? casesNeeded(value, variance, alpha)
      : Math.ceil(Math.log(2 / alpha) / Math.log1p(Math.abs(value)));
  return Math.max(needed, FEWEST_PLANNED, n + 1) - n;
}

function rank(runs: (Named & { scores: Scores })[], pairs: Pair[]): Standing[] {
  const shared = [...(runs[0]?.scores.keys() ?? [])].filter((at) =>
    runs.every(({ scores }) => scores.has(at)),
  );
  if (shared.length === 0) return [];
  return runs
    .map(({ scores, ...run }) => ({ ...run, values: shared.map((position) => scores.get(position)!) }))
    .sort((a, b) => mean(b.values) - mean(a.values))
    .map(({ id, label, values }) => {
      const own = pairs.filter(({ a, b }) => a.id === id || b.id === id);
      const tied = own.filter(({ better }) => !better);
      const beaten = own.filter((pair) => pair.better && pair[pair.better].id === id).length;
      return {
        id,
        label,
        score: scoreEstimate(values)!,
        places: [runs.length - beaten - tied.length, runs.length - beaten],
        tiedWith: tied.map(({ a, b }) => (a.id === id ? b : a).label),
      };
    });
}

/**
 * Every run against every later one. The overall differences are corrected as one family, and all the
 * breakdowns as another.
 */
export function compare(entrants: Entrant[]): Comparison {
  const runs = entrants.map(({ id, label, marks }) => ({
    id,
    label,
    scores: caseScores(marks),
    tagged: taggedScores(marks),
  }));
  const couples = runs.flatMap((a, index) => runs.slice(index + 1).map((b) => ({ a, b })));
  const overall = corrected(
    couples.flatMap(({ a, b }) => testShared(a.scores, b.scores).map((test) => ({ ...test, a, b }))),
  );
  const breakdowns = corrected(
    overall.flatMap(({ a, b }, pair) =>
      [...a.tagged]
        .flatMap(([tag, scores]) =>
          testShared(scores, b.tagged.get(tag)).map((test) => ({ ...test, tag, pair })),
        )
        .filter(({ difference }) => difference.n > 1),
    ),
  );
  const pairs = overall.map(({ a, b, ...finding }, index) => ({
    ...finding,
    a: { id: a.id, label: a.label },
    b: { id: b.id, label: b.label },
    moreCases: moreCases(finding, ALPHA / overall.length),
    breakdown: breakdowns
      .flatMap(({ pair, ...row }) => (pair === index ? [row] : []))
      .sort((x, y) => x.tag.localeCompare(y.tag)),
  }));
  return { pairs, ranking: rank(runs, pairs) };
}
