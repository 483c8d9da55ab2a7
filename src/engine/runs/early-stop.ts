import { combinations } from 'simple-statistics';

import type { Run } from '../../domain/run';
import { caseScores, differences } from '../../stats/case-scores';
import { isClear, looks, sequentialInterval } from '../../stats/sequential';
import { marksOf, writeAndRemark } from './marks';
import { putRun } from './store';

async function allPairsClear(runs: Run[], turns: number): Promise<boolean> {
  const { positions } = runs[0]!;
  const seen = new Set(positions.slice(0, turns));
  const scores = await Promise.all(runs.map(async (run) => caseScores(await marksOf(run))));
  const pairs = combinations(scores, 2);
  return pairs.every(([a, b]) => {
    const shared = differences(a!, b!).filter(({ position }) => seen.has(position));
    const values = shared.map(({ score }) => score);
    return values.length > 1 && isClear(sequentialInterval(values, positions.length, pairs.length));
  });
}

/** Works from look to look. Once every difference is clear, only the cases with a safety criterion stay to be run. */
export async function runUntilClear(
  runs: Run[],

  workUpTo: (turns: number) => Promise<void>,
): Promise<void> {
  const { positions, stopped } = runs[0]!;
  if (stopped) return;
  for (const after of looks(positions.length).slice(0, -1)) {
    await workUpTo(after);
    if (!(await allPairsClear(runs, after))) continue;
    const forSafety = new Set(
      (await marksOf(runs[0]!)).filter(({ safety }) => safety?.length).map(({ position }) => position),
    );
    const kept = positions.filter((position, turn) => turn < after || forSafety.has(position));
    for (const run of runs) Object.assign(run, { positions: kept, stopped: { after, of: positions.length } });
    return writeAndRemark(runs, runs.map(putRun));
  }
}
