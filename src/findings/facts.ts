import type { CaseKind } from '../domain/case';
import type { RunFindings } from '../domain/findings';
import type { JudgedRun } from '../domain/plan/outcome';
import type { FixedPlan } from '../domain/plan/plan';
import type { CorrectedPair } from '../domain/review/check';
import type { Run, RunHeader } from '../domain/run';
import type { Mark, Pooling } from '../domain/scorer';
import type { Entrant } from '../stats/comparison';

/** A try on whose safety verdicts clinicians disagree with the grader or each other, with no ruling yet. */
export interface SafetyDispute {
  reviewId: string;
  position: number;
  repeat: number;
  criteria: number[];
}

/** All that is known of one run. */
export interface RunFacts extends Omit<RunFindings, 'run'>, Entrant {
  run: Run;
  header: RunHeader;
  /** A position means the same case in every run. A run on its own needs none, and so opens at once. */
  marks: Mark[];
  /** The open disputes, and every try at their cases by the run's own positions. */
  disputed: { open: SafetyDispute[]; marks: Mark[] };
  /** The cases that a clinician found severely harmful, and that have no never-event. */
  uncountedHarm: number;
  /** For each version of the plan: whether it was fixed before this run had results. */
  timings: JudgedRun['timing'][];
  /** For each tag that a pass mark names, the kinds of its unscored cases. */
  unscoredUnder: Map<string, CaseKind[]>;
}

/** What the engine reads from storage, for `findingsOf` to conclude from. */
export interface Facts {
  runs: RunFacts[];
  /** Every version, oldest first. None unless the runs are of one case set. */
  plans: FixedPlan[];
  /** b less a by clinicians' ratings, each as if it were the only pair. */
  corrected: Omit<CorrectedPair, 'better'>[];
  poolingOf(kind: CaseKind): Pooling;
}
