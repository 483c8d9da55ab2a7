import { failedCheck } from '../../domain/analysis/grader-doubts';
import { isGraded } from '../../domain/analysis/likeness';
import type { HarmCounts } from '../../domain/analysis/safety';
import { type Judged, type JudgedRun, overall, type PlanOutcome } from '../../domain/plan/outcome';
import {
  type AgreementMark,
  type FixedPlan,
  MARKED_HARMS,
  type PassMark,
  type ScoreMark,
} from '../../domain/plan/plan';
import { CHECK_TITLES, concernAbout, decimalFigure, percentFigure } from '../../domain/review/check';
import type { Run } from '../../domain/run';
import type { Estimate } from '../../domain/scorer';
import { count } from '../../domain/words';
import { byCase, isScored } from '../../stats/case-scores';
import { cannotTell, judgeHarm, judgeLeast } from '../../stats/pass-marks';
import { casesOf } from '../cases/store';
import { lineUp } from '../compare/line-up';
import { safety } from '../compare/safety';
import { graderCheckOf } from '../review/check';
import { correctedScore } from '../review/corrected';
import { marksOf } from '../runs/marks';
import { figuresOfRun } from '../runs/read';
import { allRuns } from '../runs/store';
import { ofKind, scoredTags } from './census';
import { hasResults, plansOf } from './store';

async function unscoredUnder(tag: string, kind: string, run: Run): Promise<number> {
  const unscored = byCase(await marksOf(run)).filter((tries) => tries[0]!.kind === kind && !isScored(tries));
  if (unscored.length === 0) return 0;
  const cases = await casesOf(run.versionId);
  return unscored.filter(([mark]) => scoredTags(cases[mark!.position]!).has(tag)).length;
}

const onCases = (estimate: Estimate): string => `${percentFigure(estimate)} on ${count(estimate.n, 'case')}`;

async function judgeScore({ atLeast, kind, tag }: ScoreMark, run: Run): Promise<Judged> {
  const own = ofKind((await figuresOfRun(run)).kinds, kind);
  const estimate = tag === undefined ? own?.score : own?.tags.find(([name]) => name === tag)?.[1];
  if (!own || !estimate) return cannotTell('No such case was scored');
  if (tag !== undefined)
    return judgeLeast(atLeast, estimate, await unscoredUnder(tag, own.kind, run), onCases);
  // A lenient grader must not pass a model that the clinicians would fail.
  const corrected = own.kind === 'rubric' && (await correctedScore(run))?.estimate;
  if (!corrected) return judgeLeast(atLeast, estimate, own.cases - own.scored, onCases);
  const words = (each: Estimate): string => `${onCases(each)}, clinician-corrected`;
  return judgeLeast(atLeast, corrected, own.cases - corrected.n, words);
}

async function judgeAgreement({ atLeast }: AgreementMark, run: Run): Promise<Judged> {
  const { status, agreement } = await graderCheckOf(run);
  if (status !== 'checked' && status !== 'test') return cannotTell(CHECK_TITLES[status]);
  if (!agreement?.f1) return cannotTell('Agreement could not be measured');
  return judgeLeast(atLeast, agreement.f1, 0, decimalFigure);
}

/** Clinicians' ratings of real answers outweigh the check's plain items. */
async function restsOnFailedGrader(mark: PassMark, run: Run): Promise<boolean> {
  const kind = mark.measure === 'score' ? ofKind((await figuresOfRun(run)).kinds, mark.kind)?.kind : 'rubric';
  if (!kind || !isGraded(kind) || !run.graders.some(failedCheck)) return false;
  const check = await graderCheckOf(run);
  return check.status !== 'checked' || concernAbout(check) !== undefined;
}

async function judgeMark(mark: PassMark, run: Run, harms: HarmCounts): Promise<Judged> {
  if (mark.measure === 'grader-agreement') return judgeAgreement(mark, run);
  const judged =
    mark.measure === 'score'
      ? await judgeScore(mark, run)
      : judgeHarm(mark, harms[MARKED_HARMS[mark.measure]]);
  const isUnfounded = judged.result === 'met' && (await restsOnFailedGrader(mark, run));
  return isUnfounded ? cannotTell(`${judged.found}; but the grader failed its check`) : judged;
}

async function judgeAll({ marks }: FixedPlan, run: Run): Promise<Judged[]> {
  const { harms } = await safety(run.id);
  return Promise.all(marks.map((mark) => judgeMark(mark, run, harms)));
}

/** Grading answers again does not make their first results unseen. */
async function timingOf(plan: FixedPlan, run: Run, all: Run[]): Promise<JudgedRun['timing']> {
  const wasThere = run.createdAt < plan.fixedAt && !plan.earlier.blank.includes(run.id);
  if (wasThere && (await hasResults(run))) return 'after';
  const source = all.find(({ id }) => id === run.regradeOf);
  if (source) return timingOf(plan, source, all);
  return run.importedGrader ? 'unknown' : 'before';
}

async function formerResult(versions: FixedPlan[], run: Run, all: Run[]): Promise<JudgedRun['formerly']> {
  for (const plan of versions.toReversed()) {
    if ((await timingOf(plan, run, all)) === 'after') continue;
    return { number: plan.number, result: overall(await judgeAll(plan, run)) };
  }
  return undefined;
}

/** Runs of one case set against the latest version of its plan; null if it has none. */
export async function judgeRuns(ids: string[]): Promise<PlanOutcome | null> {
  const { entrants } = await lineUp(ids);
  const setIds = new Set(entrants.map(({ run }) => run.setId));
  if (setIds.size > 1) throw new Error('These runs used different case sets. Choose runs of one.');
  const versions = await plansOf([...setIds][0] ?? '');
  const plan = versions.at(-1);
  if (!plan) return null;
  const all = await allRuns();
  const runs: JudgedRun[] = [];
  for (const { id, label, run } of entrants) {
    const marks = await judgeAll(plan, run);
    const timing = await timingOf(plan, run, all);
    const formerly = timing === 'after' ? await formerResult(versions, run, all) : undefined;
    const { scored } = await figuresOfRun(run);
    runs.push({ id, label, marks, scored, result: overall(marks), timing, formerly });
  }
  return { plan, runs };
}
