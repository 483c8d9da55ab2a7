import { latestVersion } from '../../domain/case';
import { changesBetween, type FixedPlan, type Plan, PLAN_LIMITS } from '../../domain/plan/plan';
import type { Run } from '../../domain/run';
import { readPlan, writePlan } from '../../formats/plan';
import { plans } from '../../storage/collections/runs';
import { type Change, ROOT, write } from '../../storage/store';
import { get as getSet } from '../cases/store';
import { sha256 } from '../hash';
import { marksOf } from '../runs/marks';
import { allRuns } from '../runs/store';
import { caseCountsOf, checkAgainst } from './case-counts';

/** Every version of a case set's plan, oldest first. */
export const plansOf = async (setId: string): Promise<FixedPlan[]> => (await plans.get(ROOT, setId)) ?? [];

export const removePlan = (setId: string): Change => plans.remove(ROOT, setId);

export const hasResults = async (run: Run): Promise<boolean> =>
  (await marksOf(run)).some(({ score, met }) => score !== null || met?.some((each) => each !== null));

async function earlierRuns(setId: string): Promise<FixedPlan['earlier']> {
  const earlier: FixedPlan['earlier'] = { withResults: 0, blank: [] };
  for (const run of await allRuns()) {
    if (run.setId !== setId) continue;
    if (await hasResults(run)) earlier.withResults++;
    else earlier.blank.push(run.id);
  }
  return earlier;
}

/** Dates and freezes a plan as the case set's next version. A plan that has not changed keeps its date. */
export async function fixPlan(setId: string, draft: Plan, reason = ''): Promise<FixedPlan> {
  const text = writePlan(readPlan(writePlan(draft)));
  const plan = readPlan(text);
  checkAgainst(plan, await caseCountsOf(latestVersion(await getSet(setId)).id));
  const versions = await plansOf(setId);
  const last = versions.at(-1);
  if (last && changesBetween(last, plan).length === 0) return last;
  if (last && !reason.trim()) throw new Error('Say why the plan is changing. The report will show it.');
  const fixed: FixedPlan = {
    ...plan,
    number: versions.length + 1,
    hash: await sha256(text),
    reason: last && reason.trim().slice(0, PLAN_LIMITS.words),
    earlier: await earlierRuns(setId),
    fixedAt: Date.now(),
  };
  await write([plans.put(ROOT, setId, [...versions, fixed])]);
  return fixed;
}
