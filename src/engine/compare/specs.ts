import { gradedAlike } from '../../domain/analysis/like-for-like';
import type { CaseKind } from '../../domain/case';
import type { Run, RunSpec } from '../../domain/run';
import { get as getModel } from '../models/store';
import { getRun } from '../runs/store';

const gradingOf = ({
  graders,
  seed,
  grading: { mode, template },
}: Run): Omit<RunSpec, 'setId' | 'candidates'> => ({
  // What one run learnt of a server need not hold for the next.
  graders: graders.map(({ adjusted, ...grader }) => grader),
  seed,
  mode,
  template,
});

/** A run like this one in all but the model: the same cases, grader, grading, repeats and cap. */
export async function againSpec(runId: string, modelId: string): Promise<RunSpec> {
  const run = await getRun(runId);
  const { setId, versionId, positions, repeats, prompt, stopped, spendingCap } = run;
  return {
    ...{ setId, versionId, repeats, prompt, spendingCap, ...gradingOf(run) },
    candidates: [await getModel(modelId)],
    // A run that stopped early kept only part of its plan, which its seed and size draw again.
    positions: stopped ? undefined : positions,
    limit: stopped?.of,
  };
}

/** For each of these runs that was not graded as `likeId` was, the regrade that makes it so. */
export async function regradeSpecs(ids: string[], likeId: string, kind: CaseKind): Promise<RunSpec[]> {
  const like = await getRun(likeId);
  const runs = await Promise.all(ids.map(getRun));
  return runs
    .filter((run) => !gradedAlike(run, like, kind))
    .map(({ id, setId }) => ({ setId, candidates: [], answersFrom: [id], ...gradingOf(like) }));
}
