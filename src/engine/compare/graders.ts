import { type Comparison, MOST_RUNS } from '../../domain/analysis/comparison';
import { gradedAlike, graderModel } from '../../domain/analysis/like-for-like';
import type { RankingHolds } from '../../domain/findings';
import { rankingHolds } from '../../findings/ranking-holds';
import { caseScores, sharedBy } from '../../stats/case-scores';
import { compare } from '../../stats/comparison';
import { allRuns, getRun } from '../runs/store';
import { lineUp, sourceOf } from './line-up';
import type { PairRef } from './pair';

export interface GraderRankings {
  holds: RankingHolds;
  /** The same answers under each grader, with ids that name the answers. Empty with one model only. */
  rankings: (Comparison & { grader: string })[];
}

/** Ranks every model whose answers were graded both as `a`'s and as `b`'s were, once under each grader. */
export async function rankingByGrader({ a, b, kind = 'rubric' }: PairRef): Promise<GraderRankings> {
  const pair = await Promise.all([a, b].map(getRun));
  const all = await allRuns();
  const [first, second] = pair.map((model) => {
    const alike = all.filter((run) => run.versionId === model.versionId && gradedAlike(run, model, kind));
    // Later entries win: the newest grading of each set of answers, and above all the one that was chosen.
    return new Map([...alike.toReversed(), model].map((run) => [sourceOf(run, all), run.id]));
  });
  const sources = [...first!.keys()]
    .filter((source) => second!.has(source) && second!.get(source) !== first!.get(source))
    .slice(-MOST_RUNS);
  if (sources.length < 2) return { holds: { code: 'one-model' }, rankings: [] };

  const sides = await Promise.all(
    [first!, second!].map((runs) =>
      lineUp(
        sources.map((source) => runs.get(source)!),
        kind,
      ),
    ),
  );
  const gradedByBoth = sources.map((_, n) =>
    sharedBy(sides.map(({ entrants }) => caseScores(entrants[n]!.marks))),
  );
  const names = pair.map(graderModel);
  const rankings = sides.map(({ entrants }, side) => ({
    grader: names[0] === names[1] ? `${names[side]} (set-up ${side + 1})` : names[side]!,
    ...compare(
      entrants.map((each, n) => ({
        ...each,
        id: each.source,
        marks: each.marks.filter(({ position }) => gradedByBoth[n]!.has(position)),
      })),
    ),
  }));
  return { holds: rankingHolds(rankings[0]!, rankings[1]!), rankings };
}
