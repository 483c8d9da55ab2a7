import { type Comparison, headline } from '../../domain/analysis/comparison';
import { selfGrading } from '../../domain/analysis/family';
import { type Difference, differencesOf, isGraded } from '../../domain/analysis/likeness';
import { type Published, publishedFor } from '../../domain/analysis/published';
import { countsOnly, type HarmCounts } from '../../domain/analysis/safety';
import type { CaseKind, CaseSet } from '../../domain/case';
import type { RunHeader } from '../../domain/run';
import { caseScores, sharedBy } from '../../stats/case-scores';
import { compare } from '../../stats/comparison';
import { safetyOf } from '../../stats/safety';
import { get as getSet } from '../cases/store';
import { headerOf } from '../runs/store';
import { type Lined, lineUp } from './line-up';

/** A row of a comparison: a model, a configuration and a date. */
export interface ComparedRun {
  id: string;
  /** No two are the same. */
  label: string;
  run: RunHeader;
  set: CaseSet;
  /** The run that first held these answers. */
  source: string;
  cases: number;
  scored: number;
  /** Over all the run's cases, shared or not: no failure is left out. */
  harms: HarmCounts;
}

export interface RunComparison extends Comparison {
  kind: CaseKind;
  kinds: CaseKind[];
  runs: ComparedRun[];
  /** How many cases every run scored. */
  shared: number;
  differences: Difference[];
  /** If not, there are no pairs and no ranking. */
  comparable: boolean;
  headline: string;
  warnings: string[];
  published: Published | null;
}

const UNLIKE =
  'These scores cannot be compared: the answers were not graded in the same way, so a gap may come from the grading.';

async function rowOf({ id, label, run, source, marks }: Lined): Promise<ComparedRun> {
  return {
    ...{ id, label, source, run: headerOf(run), set: await getSet(run.setId) },
    cases: new Set(marks.map(({ position }) => position)).size,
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
    return `${cases.toLocaleString('en')} of ${set.name}, version ${version?.number}`;
  });
  return [{ what: 'Cases', values, decisive: false }];
}

/** Checks like with like, then compares every run with every later one, on one kind of case. */
export async function compareRuns(ids: string[], wanted?: CaseKind): Promise<RunComparison> {
  const { kind, kinds, entrants } = await lineUp(ids, wanted);
  const runs = await Promise.all(entrants.map(rowOf));
  const stored = entrants.map(({ run, label }) => ({ ...run, label }));
  const differences = [...caseDifference(runs, entrants), ...differencesOf(stored, kind)];
  const comparable = !differences.some(({ decisive }) => decisive);
  const comparison = comparable ? compare(entrants) : { pairs: [], ranking: [] };
  const isOneSet = runs.every(({ set }) => set.benchmark === runs[0]!.set.benchmark);
  const unfinished = runs.filter(({ run }) => run.state === 'running' || run.state === 'paused');
  return {
    ...{ ...comparison, kind, kinds, runs, differences, comparable },
    shared: sharedBy(entrants.map(({ marks }) => caseScores(marks))).size,
    headline: comparable ? headline(comparison) : UNLIKE,
    warnings: [
      ...unfinished.map(({ label }) => `${label} has not finished. Wait for it before you trust a winner.`),
      ...entrants.flatMap(({ run }) => (isGraded(kind) && selfGrading(run)) || []),
    ].filter((warning, index, all) => all.indexOf(warning) === index),
    published: publishedFor(
      isOneSet ? runs[0]?.set.benchmark : undefined,
      stored.map((run, index) => ({ run, scored: runs[index]!.scored })),
    ),
  };
}
