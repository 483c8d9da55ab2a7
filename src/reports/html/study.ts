import type { Named } from '../../domain/analysis/comparison';
import type { Profile } from '../../domain/analysis/length-cost';
import type { PassRule, Reliability } from '../../domain/analysis/reliability';
import type { Case, CaseKind, CaseSet, Criterion } from '../../domain/case';
import type { Findings, KindFindings, RunFindings } from '../../domain/findings';
import type { LedgerEntry } from '../../domain/ledger';
import type { Need, PlanOutcome } from '../../domain/plan/outcome';
import type { FixedPlan } from '../../domain/plan/plan';
import type { Agreement } from '../../domain/review/check';
import type { ReviewFindings } from '../../domain/review/findings';
import type { Verdict } from '../../domain/run';
import type { TaskSection } from '../../presentation/task-results';

export interface WorstAnswer {
  position: number;
  repeat: number;
  score: number | null;
  isQuick?: boolean;
  neverEvent: boolean;
  /** Absent where the cases' text is left out. */
  text?: { item: Case; answer: string; failed: { criterion: Criterion; verdict: Verdict }[] };
}

export interface StudiedRun extends RunFindings {
  tasks: (TaskSection & { kind: CaseKind })[];
  /** The grader's agreement with clinicians, by theme and axis. */
  checkByTag: [tag: string, Agreement][];
  /** How many cases lost points, and the worst of them. */
  faulty: number;
  worst: WorstAnswer[];
  /** SHA-256 over every stored answer and verdict. */
  hash: string;
}

/** The runs side by side, on one kind of case. */
export interface StudiedKind extends KindFindings {
  rule: PassRule;
  repeated: (Named & { reliability: Reliability })[];
  profiles: Profile[];
  /** The benchmark's own, by which `profiles` are adjusted. */
  lengthConstant?: number;
}

/** All that a report says. The engine has taken out whatever must stay private, so any of it may be printed. */
export interface Study extends Omit<Findings, 'comparisons' | 'plan'> {
  madeAt: number;
  set: CaseSet;
  withText: boolean;
  runs: StudiedRun[];
  /** Only those that have a score. */
  kinds: StudiedKind[];
  plan?: { versions: FixedPlan[]; outcome: PlanOutcome; needs: Need[] };
  /** Clinicians' ratings of harm and their preferences. */
  reviews: ReviewFindings[];
  /** How many other runs on these cases have results. */
  unreported: number;
  ledger: LedgerEntry[];
}
