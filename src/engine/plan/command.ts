import { outcomeSentences, type Result, timingSentence } from '../../domain/plan/outcome';
import { markText, type PassMark } from '../../domain/plan/plan';
import type { RunSpec } from '../../domain/run';
import { readPlan } from '../../formats/plan';
import { runsOfGroup } from '../runs/store';
import { judgeRuns } from './judge';
import { prospects } from './read';
import { fixPlan } from './store';

/** What `locum run --plan` prints. */
export interface PrintedPlan {
  /** Every run met every mark. */
  passed: boolean;
  summary: string;
  sha256: string;
  runs: { model: string; result: Result; marks: (PassMark & { result: Result; found: string })[] }[];
}

/** Makes a file the case set's plan, and warns of each mark that the run's cases are too few to meet. */
export async function fixPlanFile(setId: string, text: string, spec?: RunSpec): Promise<string[]> {
  await fixPlan(setId, readPlan(text), 'Another plan file was given on the command line.');
  const { needs } = (await prospects(setId, spec))!;
  return needs
    .filter(({ fit }) => fit === 'too-few' || fit === 'review')
    .map(({ mark, text }) => `${markText(mark)}. ${text}`);
}

export async function judgeGroup(group: string): Promise<PrintedPlan> {
  const outcome = await judgeRuns((await runsOfGroup(group)).map(({ id }) => id));
  if (!outcome) throw new Error('These cases have no plan.');
  const { plan, runs } = outcome;
  return {
    passed: runs.every(({ result }) => result === 'met'),
    summary: [...outcomeSentences(outcome), timingSentence(outcome)].join(' '),
    sha256: plan.hash,
    runs: runs.map(({ label, result, marks }) => ({
      model: label,
      result,
      marks: marks.map((judged, index) => ({ ...plan.marks[index]!, ...judged })),
    })),
  };
}
