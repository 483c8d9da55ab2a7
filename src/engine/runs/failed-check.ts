import { asPublished } from '../../domain/analysis/published';
import type { Model } from '../../domain/model';
import { judgesAlike } from '../../domain/model-change';
import { write } from '../../storage/store';
import { jobOf } from './control';
import { allRuns, putRun } from './store';

/** Runs freeze their graders, so a check that fails later is written into those that it speaks of. */
export async function noteFailedCheck(model: Model): Promise<void> {
  const changed = (await allRuns()).flatMap((stored) => {
    const job = jobOf(stored.group);
    const run = job?.runs.find(({ id }) => id === stored.id) ?? stored;
    const checked = run.grading.template ? asPublished(model) : model;
    const same = run.graders.filter((grader) => grader.id === model.id && judgesAlike(grader, checked));
    for (const grader of same) grader.check = model.check;
    if (same.length > 0) job?.journal.noteRun(run);
    return same.length > 0 && !job ? putRun(run) : [];
  });
  await write(changed);
}
