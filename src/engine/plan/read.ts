import { latestVersion } from '../../domain/case';
import type { Need } from '../../domain/plan/outcome';
import type { FixedPlan, PassMark, Plan } from '../../domain/plan/plan';
import type { RunSpec } from '../../domain/run';
import { readPlan } from '../../formats/plan';
import { get as getSet } from '../cases/store';
import { planRuns } from '../runs/start';
import { type CaseCounts, caseCountsOf, checkAgainst, needOf } from './case-counts';
import { plansOf } from './store';

export const caseCounts = async (setId: string): Promise<CaseCounts> =>
  caseCountsOf(latestVersion(await getSet(setId)).id);

export const needs = (marks: PassMark[], cases: CaseCounts): Need[] =>
  marks.map((mark) => needOf(mark, cases));

/** A plan file, checked against the cases that it is to judge. */
export async function readPlanFor(setId: string, text: string): Promise<Plan> {
  const plan = readPlan(text);
  checkAgainst(plan, await caseCounts(setId));
  return plan;
}

/** The plan in force, and whether the set's cases can meet it: only those of `spec`, if a run is being set up. */
export async function prospects(
  setId: string,
  spec?: RunSpec,
): Promise<{ plan: FixedPlan; needs: Need[] } | null> {
  const plan = (await plansOf(setId)).at(-1);
  if (!plan) return null;
  const run = spec && (await planRuns(spec))[0]!;
  const cases = await (run ? caseCountsOf(run.versionId, run.positions) : caseCounts(setId));
  return { plan, needs: needs(plan.marks, cases) };
}
