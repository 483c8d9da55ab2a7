import { mean } from 'simple-statistics';
import { caveatsOf } from '../../domain/figures';
import type { Run } from '../../domain/run';
import type { Estimate, Mark } from '../../domain/scorer';
import { byCase, isScored } from '../../stats/case-scores';
import { type Printed, printedComparisons } from '../compare/printed';
import { judgeGroup, type PrintedPlan } from '../plan/command';
import { unsavedCause } from '../runs/control';
import { metricsOf } from '../runs/figures';
import { marksOf } from '../runs/marks';
import { figuresOfRun } from '../runs/read';
import { headerOf, runsOfGroup } from '../runs/store';

interface CaseResult {
  id: string;
  score: number | null;
  parsed: string | null;
  unscored?: string;
  /** Each try's score, where there are several. */
  tries?: (number | null)[];
}

interface RunResult extends Pick<Run, 'stopped' | 'notes'> {
  model: string;
  cases: number;
  scored: number;
  unscored: number;
  refused: number;
  cutOff: number;
  empty: number;
  dollars?: number;
  metrics: Record<string, Estimate>;
  quickShift?: Estimate;
  versions: Run['versionsSeen'];
  results: CaseResult[];
}

export interface Outcome extends Printed {
  runs: RunResult[];
  plan?: PrintedPlan;
  /** Why the work stopped before its end. The results are those so far. */
  unfinished?: string;
}

const resultOf = (tries: Mark[]): CaseResult => ({
  id: tries[0]!.caseId,
  score: isScored(tries) ? mean(tries.map(({ score }) => score!)) : null,
  parsed: tries[0]!.parsed ?? null,
  unscored: tries.find(({ unscored }) => unscored)?.unscored,
  tries: tries.length > 1 ? tries.map(({ score }) => score) : undefined,
});

async function runResult(run: Run): Promise<RunResult> {
  const marks = await marksOf(run);
  const figures = await figuresOfRun(run);
  const { cases, scored, unscored, refused, cutOff, empty } = figures;
  const notes = caveatsOf(headerOf(run), figures).map(({ text }) => text);
  return {
    ...{ model: run.label, cases, scored, unscored, refused, cutOff, empty },
    ...{ stopped: run.stopped, notes: notes.length > 0 ? notes : undefined, versions: run.versionsSeen },
    dollars: figures.dollars,
    metrics: metricsOf(figures),
    quickShift: figures.kinds[0]?.shift,
    results: byCase(marks.toSorted((a, b) => a.position - b.position)).map(resultOf),
  };
}

/** What `locum run` prints. */
export async function outcome(group: string, hasPlan: boolean): Promise<Outcome> {
  const runs = await runsOfGroup(group);
  const stopped = runs.filter(({ state, batch }) => state !== 'finished' && !batch);
  const causes = stopped.map(({ cause }) => unsavedCause(group) ?? cause ?? 'The run was stopped.');
  return {
    runs: await Promise.all(runs.map(runResult)),
    ...(await printedComparisons(runs.map(({ id }) => id))),
    plan: hasPlan ? await judgeGroup(group) : undefined,
    unfinished: [...new Set(causes)].join('\n') || undefined,
  };
}
