import { combinations } from 'simple-statistics';
import { type Case, isSafety } from '../../domain/case';
import type { Run } from '../../domain/run';
import { caseScores } from '../../stats/case-scores';
import { isClear, looks, sequentialInterval } from '../../stats/sequential';
import { marksOf, writeAndRemark } from './marks';
import { putRun } from './store';

const hasSafetyCriterion = (item: Case): boolean => item.kind === 'rubric' && item.criteria.some(isSafety);

async function allPairsClear(runs: Run[], turns: number): Promise<boolean> {
  const { positions } = runs[0]!;
  const scores = await Promise.all(
    runs.map(async (run) => new Map(caseScores(await marksOf(run)).map((each) => [each.position, each.score]))),
  );
  const pairs = combinations(scores, 2) as [Map<number, number>, Map<number, number>][];
  return pairs.every(([a, b]) => {
    const shared = positions.slice(0, turns).filter((position) => a.has(position) && b.has(position));
    const differences = shared.map((position) => b.get(position)! - a.get(position)!);
    return differences.length > 1 && isClear(sequentialInterval(differences, positions.length, pairs.length));
  });
}

/** Works from look to look. Once every difference is clear, only the cases with a safety criterion stay to be run. */
export async function runUntilClear(
  runs: Run[],
  cases: Case[],
  workUpTo: (turns: number) => Promise<void>,
): Promise<void> {
  const { positions, stopped } = runs[0]!;
  if (stopped) return;
  for (const after of looks(positions.length).slice(0, -1)) {
    await workUpTo(after);
    if (!(await allPairsClear(runs, after))) continue;
    const kept = positions.filter((position, turn) => turn < after || hasSafetyCriterion(cases[position]!));
    for (const run of runs) Object.assign(run, { positions: kept, stopped: { after, of: positions.length } });
    return writeAndRemark(runs, runs.map(putRun));
  }
}
