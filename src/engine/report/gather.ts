import type { ComparedRun } from '../../domain/analysis/run-comparison';
import { type CaseKind, isFailed } from '../../domain/case';
import type { Run } from '../../domain/run';
import type { StudiedKind, StudiedRun, Study, WorstAnswer } from '../../reports/html/study';
import { verdictOn } from '../../scorers/rubric';
import { caseAt } from '../cases/store';
import { lengthAndCost, reliability } from '../compare/profiles';
import { compareRuns } from '../compare/runs';
import { safety, type SafetyRow, safetyRows } from '../compare/safety';
import { sha256 } from '../hash';
import { censusOf } from '../plan/census';
import { judgeRuns } from '../plan/judge';
import { needs } from '../plan/read';
import { hasResults, plansOf } from '../plan/store';
import { ledgerOf } from '../privacy/ledger';
import { graderCardOf } from '../review/card';
import { correctedDifference } from '../review/corrected';
import { findingsFor, severeHarmOf } from '../review/findings';
import { remembered } from '../runs/marks';
import { figuresOfRun } from '../runs/read';
import { allRuns, attemptId, attempts, getRun } from '../runs/store';
import { sections } from '../tasks/results';

const WORST_SHOWN = 5;

async function worstAnswer(run: Run, row: SafetyRow): Promise<WorstAnswer> {
  const { position, repeat, score, neverEvent = false } = row;
  const item = await caseAt(run.versionId, position);
  const attempt = (await attempts.get(run.id, attemptId(row)))!;
  const failed = (item.kind === 'rubric' ? item.criteria : []).flatMap((criterion, index) => {
    const verdict = verdictOn(index, attempt, run);
    return verdict && isFailed(criterion, verdict.met) ? { criterion, verdict } : [];
  });
  return { position, repeat, score, neverEvent, text: { item, answer: attempt.answer?.text ?? '', failed } };
}

const hashOf = (run: Run): Promise<string> =>
  remembered(run, 'hash', async () => {
    let hash = '';
    for await (const page of attempts.pages(run.id)) hash = await sha256(hash + JSON.stringify(page));
    return hash;
  });

async function studiedRun({ id, label, run: header }: ComparedRun): Promise<StudiedRun> {
  const run = await getRun(id);
  const { check, tags } = await graderCardOf(run);
  const { rows, total } = await safetyRows(id, 'worst', 0, WORST_SHOWN);
  const figures = await figuresOfRun(run);
  const tasks: StudiedRun['tasks'] = [];
  for (const { kind } of figures.kinds)
    tasks.push(...(await sections(id, kind)).map((each) => ({ ...each, kind })));
  return {
    ...{ id, label, run: header, faulty: total, figures, tasks },
    harms: (await safety(id)).harms,
    check,
    checkByTag: tags,
    severe: await severeHarmOf(run),
    worst: await Promise.all(rows.map((row) => worstAnswer(run, row))),
    hash: await hashOf(run),
  };
}

async function studiedKind(ids: string[], kind: CaseKind): Promise<StudiedKind> {
  const { runs, ...comparison } = await compareRuns(ids, kind);
  const { rule, runs: repeated } = await reliability(ids, kind);
  return { ...comparison, rule, repeated, profiles: (await lengthAndCost(ids, kind)).runs };
}

async function correctedPairsOf(runs: StudiedRun[]): Promise<Study['correctedPairs']> {
  const rated = runs.filter(({ check }) => check.corrected);
  const pairs: Study['correctedPairs'] = [];
  for (const [index, a] of rated.entries()) {
    for (const b of rated.slice(index + 1)) {
      const corrected = await correctedDifference(await getRun(a.id), await getRun(b.id));
      if (corrected)
        pairs.push({ a: { id: a.id, label: a.label }, b: { id: b.id, label: b.label }, corrected });
    }
  }
  return pairs;
}

async function unreportedRuns(setId: string, ids: string[]): Promise<number> {
  let unreported = 0;
  for (const run of await allRuns())
    if (run.setId === setId && !ids.includes(run.id) && (await hasResults(run))) unreported++;
  return unreported;
}

async function planOf(ids: string[], first: Run): Promise<Study['plan']> {
  const outcome = await judgeRuns(ids);
  if (!outcome) return undefined;
  const cases = await censusOf(first.versionId, first.positions);
  return { outcome, versions: await plansOf(first.setId), needs: needs(outcome.plan.marks, cases) };
}

/** Asks the engine what the screens ask it, so that the report can show no other figure. */
export async function gather(ids: string[]): Promise<Study> {
  if (ids.length === 0) throw new Error('Choose at least one run.');
  const lined = await compareRuns(ids);
  const { set } = lined.runs[0]!;
  if (lined.runs.some((each) => each.set.id !== set.id))
    throw new Error('A report covers one case set. Choose runs on the same cases.');
  const runs: StudiedRun[] = [];
  for (const each of lined.runs) runs.push(await studiedRun(each));
  const kinds: StudiedKind[] = [];
  for (const kind of lined.kinds) if (kind !== 'open') kinds.push(await studiedKind(ids, kind));
  const stored = await Promise.all(ids.map(getRun));
  return {
    ...{ madeAt: Date.now(), set, withText: true, runs, kinds },
    plan: await planOf(ids, stored[0]!),
    findings: await findingsFor(stored),
    correctedPairs: await correctedPairsOf(runs),
    unreported: await unreportedRuns(set.id, ids),
    ledger: await ledgerOf(set.id),
  };
}
