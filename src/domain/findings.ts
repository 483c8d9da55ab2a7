import type { Comparison, Named, Pair } from './analysis/comparison';
import type { Difference } from './analysis/like-for-like';
import type { Published } from './analysis/published';
import type { HarmCounts } from './analysis/safety';
import type { CaseKind, CaseSet } from './case';
import type { Caution } from './caution';
import type { Figures } from './figures';
import type { PlanOutcome } from './plan/outcome';
import type { CorrectedPair, GraderCheck } from './review/check';
import type { SevereHarm } from './review/findings';
import type { RunHeader } from './run';

/** What the findings know of one run. */
export interface RunFindings extends Named {
  run: RunHeader;
  set: CaseSet;
  /** The run that first held these answers. */
  source: string;
  figures: Figures;
  /** Over all the run's cases, shared or not: no failure is left out. */
  harms: HarmCounts;
  check: GraderCheck;
  severe?: SevereHarm;
}

/** The answer to "which scored higher?" */
export type Lead =
  | { code: 'unscorable' | 'grader-test' | 'unlike' | 'no-shared-case' | 'no-difference' }
  | { code: 'pair'; pair: Pair }
  | { code: 'leader'; label: string }
  | { code: 'shared-lead'; labels: string[] }
  | { code: 'highest'; label: string; tiedWith: string[] };

/** The runs side by side, on one kind of case. */
export interface KindFindings extends Comparison {
  kind: CaseKind;
  /** How many cases the ranking rests on. */
  shared: number;
  differences: Difference[];
  /** If not, there are no pairs and no ranking. */
  comparable: boolean;
  lead: Lead;
  published: Published | null;
}

/** All that may be concluded from some runs. Screens, the report, exports and the command line only render it. */
export interface Findings {
  /** No two have the same label. */
  runs: RunFindings[];
  /** The cases test graders against physicians' labels, so there is no candidate to rank. */
  testsGraders: boolean;
  /** One for each kind of case, the commonest first. */
  comparisons: KindFindings[];
  corrected: CorrectedPair[];
  /** Absent unless the runs are of one case set, which has a plan. */
  plan?: PlanOutcome;
  /** The gravest first. */
  cautions: Caution[];
}

/** The findings, with one kind of case in view. */
export type RunComparison = Findings & KindFindings;

/** Whether two graders rank the same answers alike, and if not, a pair on which they part. */
export type RankingHolds =
  | { code: 'one-model' | 'no-shared-case' | 'no-difference' | 'holds' }
  | { code: 'reversed' | 'in-part'; a: Named; b: Named };
