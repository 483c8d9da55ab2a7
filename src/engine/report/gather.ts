import * as findings from '../findings';
import { isFailed } from '../../domain/case';
import type { KindFindings, RunFindings } from '../../domain/findings';
import type { PlanOutcome } from '../../domain/plan/outcome';
import type { Run } from '../../domain/run';
import type { StudiedKind, StudiedRun, Study, WorstAnswer } from '../../reports/html/study';
import { verdictOn } from '../../scorers/rubric';
import { caseAt } from '../cases/store';
import { lengthAndCost, reliability } from '../compare/profiles';
import { type SafetyRow, safetyRows } from '../compare/safety';
import { sha256 } from '../hash';
import { caseCountsOf } from '../plan/case-counts';
import { needs } from '../plan/read';
import { hasResults, plansOf } from '../plan/store';
import { ledgerOf } from '../privacy/ledger';
import { graderCardOf } from '../review/card';
import { findingsFor } from '../review/findings';
import { remembered } from '../runs/marks';
import { allRuns, attemptId, attempts, getRun } from '../runs/store';
import { sections } from '../tasks/results';

const WORST_SHOWN = 5;

async function worstAnswer(run: Run, row: SafetyRow): Promise<WorstAnswer> {
  const { position, repeat, score, isQuick, neverEvent = false } = row;
  const item = await caseAt(run.versionId, position);
  const attempt = (await attempts.get(run.id, attemptId(row)))!;
  const failed = (item.kind === 'rubric' ? item.criteria : []).flatMap((criterion, index) => {
    const verdict = verdictOn(index, attempt, run);
    return verdict && isFailed(criterion, verdict.met) ? { criterion, verdict } : [];
  });
  return {
    position,
    repeat,
    score,
    isQuick,
    neverEvent,
    text: { item, answer: attempt.answer?.text ?? '', failed },
  };
}

const hashOf = (run: Run): Promise<string> =>
  remembered(run, 'hash', async () => {
    let hash = '';
    for await (const page of attempts.pages(run.id)) hash = await sha256(hash + JSON.stringify(page));
    return hash;
  });

async function studiedRun(found: RunFindings): Promise<StudiedRun> {
  const { id, figures } = found;
  const run = await getRun(id);
  const { tags } = await graderCardOf(run);
  const { rows, total } = await safetyRows(id, 'worst', 0, WORST_SHOWN);
  const tasks: StudiedRun['tasks'] = [];
  for (const { kind } of figures.kinds)
    tasks.push(...(await sections(id, kind)).map((each) => ({ ...each, kind })));
  return {
    ...{ ...found, faulty: total, tasks },
    checkByTag: tags,
    worst: await Promise.all(rows.map((row) => worstAnswer(run, row))),
    hash: await hashOf(run),
  };
}

async function studiedKind(ids: string[], found: KindFindings): Promise<StudiedKind> {
  const { rule, runs: repeated } = await reliability(ids, found.kind);
  const { published: lengthConstant, runs: profiles } = await lengthAndCost(ids, found.kind);
  return { ...found, rule, repeated, profiles, lengthConstant };
}

async function unreportedRuns(setId: string, ids: string[]): Promise<number> {
  let unreported = 0;
  for (const run of await allRuns())
    if (run.setId === setId && !ids.includes(run.id) && (await hasResults(run))) unreported++;
  return unreported;
}

async function planOf(outcome: PlanOutcome, first: Run): Promise<Study['plan']> {
  const cases = await caseCountsOf(first.versionId, first.positions);
  return { outcome, versions: await plansOf(first.setId), needs: needs(outcome.plan.marks, cases) };
}

/** The findings, and the records that the report's appendix adds to them. */
export async function gather(ids: string[]): Promise<Study> {
  const { runs: found, comparisons, plan, ...rest } = await findings.of(ids);
  const { set } = found[0]!;
  if (found.some((each) => each.set.id !== set.id))
    throw new Error('A report covers one case set. Choose runs on the same cases.');
  const runs: StudiedRun[] = [];
  for (const each of found) runs.push(await studiedRun(each));
  const kinds: StudiedKind[] = [];
  for (const each of comparisons) if (each.kind !== 'open') kinds.push(await studiedKind(ids, each));
  const stored = await Promise.all(ids.map(getRun));
  return {
    ...{ ...rest, madeAt: Date.now(), set, withText: true, runs, kinds },
    plan: plan && (await planOf(plan, stored[0]!)),
    reviews: await findingsFor(stored),
    unreported: await unreportedRuns(set.id, ids),
    ledger: await ledgerOf(set.id),
  };
}
