import type { Named } from '../analysis/comparison';
import type { Counted } from '../analysis/safety';
import type { GraderCheck } from '../review/check';
import type { Estimate } from '../scorer';
import type { FixedPlan, PassMark } from './plan';

export type Result = 'met' | 'missed' | 'cannot-tell';

/** The figure that a mark was judged on, or why there is none. */
export type Evidence =
  | { of: 'score' | 'corrected-score' | 'agreement'; estimate: Estimate }
  | { of: 'harm'; harm: Counted }
  | { of: 'no-score' }
  | { of: 'no-agreement'; status: GraderCheck['status'] };

/** Why a figure that is clear of its mark still settles nothing. */
export type Doubt =
  { code: 'unscored' | 'disputed' | 'severe-harm'; cases: number } | { code: 'grader-failed' };

export interface Judged {
  result: Result;
  evidence: Evidence;
  doubt?: Doubt;
}

export interface JudgedRun extends Named {
  /** In the order of the plan's marks. */
  marks: Judged[];
  result: Result;
  /** How many of its cases have a score. */
  scored: number;
  /** Whether the plan was fixed before this run had results. Imported verdicts carry no date. */
  timing: 'before' | 'after' | 'unknown';
  /** For a plan that changed since: the result by the last version from before the run. */
  formerly?: { number: number; result: Result };
}

export interface PlanOutcome {
  plan: FixedPlan;
  runs: JudgedRun[];
}

export const isPrior = ({ runs }: PlanOutcome): boolean => runs.every(({ timing }) => timing === 'before');

/** How many cases a mark needs, against those at hand. */
export interface Need {
  mark: PassMark;
  /** With `too-few`, not even a faultless model could meet the mark. */
  fit: 'enough' | 'thin' | 'too-few' | 'review';
  text: string;
}
