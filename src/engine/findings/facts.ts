import type { Named } from '../../domain/analysis/comparison';
import { hasNeverEvent } from '../../domain/analysis/safety';
import type { CaseKind } from '../../domain/case';
import type { JudgedRun } from '../../domain/plan/outcome';
import type { FixedPlan } from '../../domain/plan/plan';
import type { SevereHarm } from '../../domain/review/findings';
import type { Run } from '../../domain/run';
import type { Facts, RunFacts } from '../../findings/facts';
import { scorerOf } from '../../scorers';
import { byCase, isScored } from '../../stats/case-scores';
import { casesOf, get as getSet } from '../cases/store';
import { entrantsOf, type Lined } from '../compare/line-up';
import { safety } from '../compare/safety';
import { scoredTags } from '../plan/case-counts';
import { hasResults, plansOf } from '../plan/store';
import { graderCheckOf } from '../review/check';
import { correctedDifference } from '../review/corrected';
import { safetyDisputesOf } from '../review/disputes';
import { severeHarmOf } from '../review/findings';
import { marksOf } from '../runs/marks';
import { allRuns, headerOf } from '../runs/store';

/** Grading answers again does not make their first results unseen. */
async function timingOf(plan: FixedPlan, run: Run, all: Run[]): Promise<JudgedRun['timing']> {
  const wasThere = run.createdAt < plan.fixedAt && !plan.earlier.blank.includes(run.id);
  if (wasThere && (await hasResults(run))) return 'after';
  const source = all.find(({ id }) => id === run.regradeOf);
  if (source) return timingOf(plan, source, all);
  return run.importedGrader ? 'unknown' : 'before';
}

/** An unscored case has no scores to tell its criteria's tags by, so the cases are read. */
async function unscoredUnder(
  { run, figures }: Lined,
  plans: FixedPlan[],
): Promise<RunFacts['unscoredUnder']> {
  const tags = plans.flatMap(({ marks }) =>
    marks.flatMap((mark) => (mark.measure === 'score' && mark.tag) || []),
  );
  if (tags.length === 0 || figures.unscored === 0) return new Map();
  const cases = await casesOf(run.versionId);
  const unscored = byCase(await marksOf(run))
    .filter((tries) => !isScored(tries) && !tries[0]!.extra)
    .map(([mark]) => cases[mark!.position]!);
  const kindsUnder = (tag: string): CaseKind[] =>
    unscored.filter((item) => scoredTags(item).has(tag)).map(({ kind }) => kind);
  return new Map(tags.map((tag) => [tag, kindsUnder(tag)]));
}

async function uncountedHarm(run: Run, severe: SevereHarm | undefined): Promise<number> {
  if (!severe?.cases.length) return 0;
  const positions = new Set(severe.cases.map(({ position }) => position));
  for (const mark of await marksOf(run)) if (hasNeverEvent(mark)) positions.delete(mark.position);
  return positions.size;
}

async function runFacts(entrant: Lined, plans: FixedPlan[], all: Run[]): Promise<RunFacts> {
  const { run } = entrant;
  const severe = await severeHarmOf(run);
  return {
    ...entrant,
    header: headerOf(run),
    set: await getSet(run.setId),
    harms: (await safety(run.id)).harms,
    check: await graderCheckOf(run),
    severe,
    uncountedHarm: await uncountedHarm(run, severe),
    disputed: await safetyDisputesOf(run),
    timings: await Promise.all(plans.map((plan) => timingOf(plan, run, all))),
    unscoredUnder: await unscoredUnder(entrant, plans),
  };
}

async function correctedIn(runs: RunFacts[]): Promise<Facts['corrected']> {
  const rated = runs.filter(({ check }) => check.corrected);
  const named = ({ id, label }: Named): Named => ({ id, label });
  const pairs: Facts['corrected'] = [];
  for (const [index, a] of rated.entries()) {
    for (const b of rated.slice(index + 1)) {
      const corrected = await correctedDifference(a.run, b.run);
      if (corrected) pairs.push({ a: named(a), b: named(b), corrected });
    }
  }
  return pairs;
}

/** Reads from storage what the findings on these runs rest on. */
export async function factsOf(ids: string[]): Promise<Facts> {
  if (ids.length === 0) throw new Error('Choose at least one run.');
  const entrants = await entrantsOf(ids, ids.length > 1 ? marksOf : async () => []);
  const [setId, otherSet] = new Set(entrants.map(({ run }) => run.setId));
  const plans = otherSet ? [] : await plansOf(setId!);
  const all = await allRuns();
  const runs: RunFacts[] = [];
  for (const entrant of entrants) runs.push(await runFacts(entrant, plans, all));
  return { runs, plans, corrected: await correctedIn(runs), poolingOf: scorerOf };
}
