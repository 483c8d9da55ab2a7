import { headline } from '../../domain/analysis/comparison';
import { graderDoubts } from '../../domain/analysis/grader-doubts';
import { type Difference, differencesOf, isGraded } from '../../domain/analysis/likeness';
import { publishedFor } from '../../domain/analysis/published';
import type { ComparedRun, RunComparison } from '../../domain/analysis/run-comparison';
import { countsOnly } from '../../domain/analysis/safety';
import type { CaseKind } from '../../domain/case';
import { changeSentence, mixesModels } from '../../domain/model-change';
import { KINDS } from '../../domain/task';
import { count, number } from '../../domain/words';
import { caseScores, sharedBy } from '../../stats/case-scores';
import { compare } from '../../stats/comparison';
import { safetyOf } from '../../stats/safety';
import { get as getSet } from '../cases/store';
import { headerOf } from '../runs/store';
import { type Lined, lineUp } from './line-up';

const UNLIKE =
  'These scores cannot be compared: the answers were not graded in the same way, so a gap may come from the grading.';

const GRADER_TEST =
  'These runs test graders, not candidates. Their agreement with physicians is compared under Review.';

async function rowOf({ id, label, run, source, marks }: Lined): Promise<ComparedRun> {
  return {
    ...{ id, label, source, run: headerOf(run), set: await getSet(run.setId) },
    cases: new Set(marks.filter(({ extra }) => !extra).map(({ position }) => position)).size,
    scored: caseScores(marks).length,
    harms: countsOnly(safetyOf(marks)),
  };
}

function caseDifference(rows: ComparedRun[], entrants: Lined[]): Difference[] {
  const lists = entrants.map(({ marks }) =>
    [...new Set(marks.map(({ position }) => position))].sort().join(),
  );
  if (new Set(lists).size === 1) return [];
  const values = rows.map(({ set, run, cases }) => {
    const version = set.versions.find(({ id }) => id === run.versionId);
    return `${count(cases, 'case')} of ${set.name}, version ${version?.number}`;
  });
  return [{ what: 'Cases', values, decisive: false }];
}

/** Clinicians may correct the grader in one run and not in another. */
function reviewDifference(entrants: Lined[]): Difference[] {
  const values = entrants.map(({ marks }) =>
    number(marks.reduce((total, { reviewed = 0 }) => total + reviewed, 0)),
  );
  return new Set(values).size === 1
    ? []
    : [{ what: 'Verdicts decided by clinicians', values, decisive: false }];
}

/** Checks like with like, then compares every run with every later one, on one kind of case. */
export async function compareRuns(ids: string[], wanted?: CaseKind): Promise<RunComparison> {
  const { kind, kinds, entrants, testsGraders } = await lineUp(ids, wanted);
  const runs = await Promise.all(entrants.map(rowOf));
  const stored = entrants.map(({ run, label }) => ({ ...run, label }));
  const differences = [
    ...caseDifference(runs, entrants),
    ...differencesOf(stored, kind),
    ...reviewDifference(entrants),
  ];
  const comparable = !testsGraders && !differences.some(({ decisive }) => decisive);
  const refusal = testsGraders ? GRADER_TEST : UNLIKE;
  const comparison = comparable ? compare(entrants) : { pairs: [], ranking: [] };
  const isOneSet = runs.every(({ set }) => set.benchmark === runs[0]!.set.benchmark);
  const unfinished = runs.filter(({ run }) => run.state === 'running' || run.state === 'paused');
  return {
    ...{ ...comparison, kind, kinds, runs, differences, comparable, testsGraders },
    shared: sharedBy(entrants.map(({ marks }) => caseScores(marks))).size,
    headline: kind === 'open' ? KINDS.open.explains : comparable ? headline(comparison) : refusal,
    warnings: [
      ...unfinished.map(({ label }) => `${label} has not finished. Wait for it before you trust a winner.`),
      ...entrants.flatMap(({ run }) => run.changes?.filter(mixesModels).map(changeSentence) ?? []),
      ...entrants.flatMap(({ run }) => (isGraded(kind) ? graderDoubts(run) : [])),
    ].filter((warning, index, all) => all.indexOf(warning) === index),
    published: publishedFor(
      isOneSet ? runs[0]?.set.benchmark : undefined,
      stored.map((run, index) => ({ run, scored: runs[index]!.scored })),
    ),
  };
}
