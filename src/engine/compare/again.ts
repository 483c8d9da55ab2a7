import type { RunSpec } from '../../domain/run';
import { get as getModel } from '../models/store';
import { getRun } from '../runs/store';

/** A run like this one in all but the model: the same cases, grader, grading and repeats. */
export async function againSpec(runId: string, modelId: string): Promise<RunSpec> {
  const { setId, versionId, graders, positions, repeats, seed, grading, prompt, stopped } =
    await getRun(runId);
  return {
    ...{ setId, versionId, graders, repeats, seed, prompt, mode: grading.mode, template: grading.template },
    candidates: [await getModel(modelId)],
    // Those after an early stop were chosen for their safety criteria, and are no random sample.
    positions: positions.slice(0, stopped?.after),
  };
}
