import type { Comparison } from '../../domain/analysis/comparison';
import { gradedAlike, graderModel } from '../../domain/analysis/likeness';
import { rankingVerdict } from '../../domain/analysis/ranking-holds';
import { MOST_RUNS } from '../../domain/analysis/run-comparison';
import { caseScores, sharedBy } from '../../stats/case-scores';
import { compare } from '../../stats/comparison';
import { allRuns, getRun } from '../runs/store';
import { lineUp, sourceOf } from './line-up';
import type { PairRef } from './pair';

export interface GraderRankings {
  sentence: string;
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
  if (sources.length < 2) {
    return {
      sentence: 'To see whether the ranking holds, grade another model’s answers with both graders too.',
      rankings: [],
    };
  }

  const sides = await Promise.all(
    [first!, second!].map((runs) =>
      lineUp(
        sources.map((source) => runs.get(source)!),
        kind,
      ),
    ),
  );
  const shared = sharedBy(sides.flatMap(({ entrants }) => entrants.map(({ marks }) => caseScores(marks))));
  const names = pair.map(graderModel);
  const rankings = sides.map(({ entrants }, side) => ({
    grader: names[0] === names[1] ? `${names[side]} (set-up ${side + 1})` : names[side]!,
    ...compare(
      entrants.map((each) => ({
        ...each,
        id: each.source,
        marks: each.marks.filter(({ position }) => shared.has(position)),
      })),
    ),
  }));
  return { sentence: rankingVerdict(rankings[0]!, rankings[1]!), rankings };
}
