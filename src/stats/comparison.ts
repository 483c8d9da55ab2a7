import type { Comparison, Finding, Named, Pair, PairedTest, Standing } from '../domain/analysis/comparison';
import type { Estimate, Mark } from '../domain/scorer';
import {
  auditShift,
  type CaseScore,
  caseScores,
  differences,
  meanScore,
  scoresByName,
  sharedBy,
  tagTest,
} from './case-scores';
import { ALPHA, clipped, ROUNDING, tInterval, tQuantile, widened } from './intervals';
import { casesNeeded, holm, pairedTest, pOfInterval } from './paired';

/** A run's marks, of one kind of case, with positions that mean the same case in every entrant. */
export interface Entrant extends Named {
  marks: Mark[];
  /** If the run could stop early: its group, which shared the chance of error among so many looks and pairs. */
  stopping?: { group: string; chances: number };
}

/** Fewer cases than this give too rough a variance to plan on. */
const FEWEST_PLANNED = 30;

/** The test on the cases that both have, if there are any. `shift` is the audit's, for the whole pair. */
export function testShared(
  a: CaseScore[],
  b: CaseScore[],
  shift: Estimate | undefined,
  chances = 1,
): PairedTest[] {
  const gaps = differences(a, b);
  if (gaps.length === 0) return [];
  const scoresIn = (scores: CaseScore[]): number[] => {
    const at = new Map(scores.map(({ position, score }) => [position, score]));
    return gaps.map(({ position }) => at.get(position)!);
  };
  const plain = pairedTest(scoresIn(a), scoresIn(b));
  const audited = gaps.some((gap) => gap.audited === false && !gap.exact);
  if (!audited && chances === 1) return [plain];

  const estimate = meanScore(gaps, shift, (values) => tInterval(values, -1));
  if (estimate.low === null) return [{ ...plain, difference: estimate, p: 1 }];
  const degrees = Math.min(gaps.length, (audited && shift?.n) || Infinity) - 1;
  const difference = widened(estimate, chances, degrees);
  const error = (difference.high! - difference.low!) / 2 / tQuantile(degrees);
  return [
    {
      ...plain,
      difference,
      p: Math.min(1, chances * pOfInterval(estimate, degrees)),
      test: chances > 1 ? 'sequential' : 'audited',
      variance: gaps.length * error ** 2,
    },
  ];
}

const decided = <T extends PairedTest>(test: T, adjustedP: number): T & Finding => ({
  ...test,
  adjustedP,
  better: adjustedP >= ALPHA ? null : test.difference.value > 0 ? 'b' : 'a',
});

const corrected = <T extends PairedTest>(family: T[]): (T & Finding)[] =>
  holm(family.map(({ p }) => p)).map((adjustedP, index) => decided(family[index]!, adjustedP));

function moreCases({ better, difference: { value, n }, variance }: Finding, alpha: number): number | null {
  if (better || Math.abs(value) < ROUNDING) return null;
  // However small the variance, the test needs this many to trust nearly identical differences.
  const steady = Math.ceil(Math.log(2 / alpha) / Math.log1p(Math.abs(value)));
  return Math.max(variance > 0 ? casesNeeded(value, variance, alpha) : steady, FEWEST_PLANNED, n + 1) - n;
}

function rank(runs: (Named & { scores: CaseScore[] })[], pairs: Pair[]): Standing[] {
  const shared = sharedBy(runs.map(({ scores }) => scores));
  const isShared = ({ position }: CaseScore): boolean => shared.has(position);
  if (shared.size === 0) return [];
  return runs
    .map(({ id, label, scores }) => ({
      id,
      label,
      mean: meanScore(scores.filter(isShared), auditShift(scores)),
    }))
    .sort((a, b) => b.mean.value - a.mean.value)
    .map(({ id, label, mean }) => {
      const own = pairs.filter(({ a, b }) => a.id === id || b.id === id);
      const tied = own.filter(({ better }) => !better);
      const beaten = own.filter((pair) => pair.better && pair[pair.better].id === id).length;
      return {
        id,
        label,
        score: clipped(mean),
        places: [runs.length - beaten - tied.length, runs.length - beaten],
        tiedWith: tied.map(({ a, b }) => (a.id === id ? b : a).label),
      };
    });
}

/** Every run against every later one. The overall differences are corrected as one family, the breakdowns as another. */
export function compare(entrants: Entrant[]): Comparison {
  const runs = entrants.map(({ marks, ...run }) => ({
    ...run,
    scores: caseScores(marks),
    named: scoresByName(marks),
    isTag: tagTest(marks),
  }));
  const couples = runs.flatMap((a, index) =>
    runs.slice(index + 1).flatMap((b) => {
      const shift = auditShift(differences(a.scores, b.scores));
      const chances = Math.max(a.stopping?.chances ?? 1, b.stopping?.chances ?? 1);
      const tagged = [...a.named]
        .filter(([name]) => a.isTag(name))
        .flatMap(([tag, scores]) =>
          testShared(scores, b.named.get(tag) ?? [], shift, chances).map((test) => ({ ...test, tag })),
        )
        .filter(({ difference }) => difference.n > 1)
        .sort((x, y) => x.tag.localeCompare(y.tag));
      return testShared(a.scores, b.scores, shift, chances).map((test) => ({ ...test, a, b, tagged }));
    }),
  );
  const breakdowns = corrected(couples.flatMap(({ tagged }) => tagged));
  // The stopping rule has already allowed for all the pairs of its own group.
  const isOneRace = runs.every(({ stopping }) => stopping && stopping.group === runs[0]!.stopping?.group);
  const pairs = corrected(couples).map(({ a, b, tagged, ...finding }): Pair => {
    const final = isOneRace ? decided(finding, finding.p) : finding;
    return {
      ...final,
      a: { id: a.id, label: a.label },
      b: { id: b.id, label: b.label },
      moreCases: moreCases(final, ALPHA / couples.length),
      breakdown: breakdowns.splice(0, tagged.length),
    };
  });
  return { pairs, ranking: rank(runs, pairs) };
}
