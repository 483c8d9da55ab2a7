import { combinations } from 'simple-statistics';
import type { Run } from '../../domain/run';
import type { Mark } from '../../domain/scorer';
import { scorerOf } from '../../scorers';
import { caseScores } from '../../stats/case-scores';
import { pooledTest } from '../../stats/pooled-test';
import { chancesOf, isClear, looks, testAtLook } from '../../stats/sequential';
import { marksOf, writeAndRemark } from './marks';
import { putRun } from './store';

/** Every pair of models, on the headline of every kind of case. */
function allClear(entrants: Mark[][], chances: number): boolean {
  return [...new Set(entrants[0]!.map(({ kind }) => kind))].every((kind) => {
    const { headline } = scorerOf(kind);
    const own = entrants.map((marks) => marks.filter((mark) => mark.kind === kind));
    return combinations(own, 2).every(([a, b]) => {
      const test = testAtLook(caseScores(a!), caseScores(b!), chances);
      return isClear(test && headline ? pooledTest(a!, b!, headline, test, chances) : test);
    });
  });
}

/** Works from look to look. Once every difference is clear, only the cases with a safety criterion stay to be run. */
export async function runUntilClear(
  runs: Run[],
  workUpTo: (turns: number) => Promise<boolean>,
): Promise<void> {
  const { positions, stopped, grading } = runs[0]!;
  if (stopped || runs.length < 2) return;
  for (const after of looks(positions.length).slice(0, -1)) {
    if (!(await workUpTo(after))) return;
    const entrants = await Promise.all(runs.map(marksOf));
    const seen = new Set(positions.slice(0, after));
    // A look that the run has gone past is not taken again, or a retry could throw later cases away.
    const isPast = entrants
      .flat()
      .some((mark) => !seen.has(mark.position) && (mark.score !== null || mark.failed));
    if (isPast || !allClear(entrants, chancesOf(positions.length, runs.length))) continue;

    const forSafety = new Set(
      entrants[0]!.filter(({ safety }) => safety?.length).map(({ position }) => position),
    );
    const ending = {
      positions: positions.filter((position) => seen.has(position) || forSafety.has(position)),
      stopped: { after, of: positions.length },
      grading: { ...grading, audited: grading.audited && Math.min(grading.audited, after) },
    };
    return writeAndRemark(
      runs,
      runs.map((run) => putRun(Object.assign(run, ending))),
    );
  }
}
