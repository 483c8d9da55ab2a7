import type { Named } from '../../domain/analysis/comparison';
import type { Profile } from '../../domain/analysis/length-cost';
import type { PassRule, Reliability } from '../../domain/analysis/reliability';
import type { RunComparison } from '../../domain/analysis/run-comparison';
import type { HarmCounts } from '../../domain/analysis/safety';
import type { Case, CaseKind, CaseSet, Criterion } from '../../domain/case';
import type { Figures, KindFigures } from '../../domain/figures';
import type { LedgerEntry } from '../../domain/ledger';
import type { Need, PlanOutcome } from '../../domain/plan/outcome';
import type { FixedPlan } from '../../domain/plan/plan';
import type { Agreement, Corrected, GraderCheck } from '../../domain/review/check';
import type { Findings, SevereHarm } from '../../domain/review/findings';
import type { RunHeader, Verdict } from '../../domain/run';
import type { TaskSection } from '../../domain/task-results';
import { number } from '../../domain/words';

export interface WorstAnswer {
  position: number;
  repeat: number;
  score: number | null;
  neverEvent: boolean;
  /** Absent where the cases' text is left out. */
  text?: { item: Case; answer: string; failed: { criterion: Criterion; verdict: Verdict }[] };
}

export interface StudiedRun extends Named {
  run: RunHeader;
  figures: Figures;
  harms: HarmCounts;
  tasks: (TaskSection & { kind: CaseKind })[];
  check: GraderCheck;
  /** The grader's agreement with clinicians, by theme and axis. */
  checkByTag: [tag: string, Agreement][];
  severe?: SevereHarm;
  /** How many cases lost points, and the worst of them. */
  faulty: number;
  worst: WorstAnswer[];
  /** SHA-256 over every stored answer and verdict. */
  hash: string;
}

/** The runs side by side, on one kind of case. */
export interface StudiedKind extends Omit<RunComparison, 'runs'> {
  rule: PassRule;
  repeated: (Named & { reliability: Reliability })[];
  profiles: Profile[];
}

/** All that a report says. The engine has taken out whatever must stay private, so any of it may be printed. */
export interface Study {
  madeAt: number;
  set: CaseSet;
  withText: boolean;
  runs: StudiedRun[];
  /** Only those that have a score. */
  kinds: StudiedKind[];
  plan?: { versions: FixedPlan[]; outcome: PlanOutcome; needs: Need[] };
  /** Clinicians' ratings of harm and their preferences. */
  findings: Findings[];
  /** Pairs whose difference clinicians' ratings have corrected. */
  correctedPairs: { a: Named; b: Named; corrected: Corrected }[];
  /** How many other runs on these cases have results. */
  unreported: number;
  ledger: LedgerEntry[];
}

export const figuresOn = ({ figures }: StudiedRun, kind: CaseKind): KindFigures | undefined =>
  figures.kinds.find((own) => own.kind === kind);

/** The cases carry physicians' labels: the models on trial are graders, and no answer is. */
export const testsGraders = ({ kinds }: Pick<Study, 'kinds'>): boolean =>
  kinds.some((kind) => kind.testsGraders);

/** Such as "37 of 40". After an early stop, the cases that were run for safety alone are not in the score. */
export function scoredText({ run }: StudiedRun, { score, scored, cases }: KindFigures): string {
  const extra = run.stopped && score ? scored - score.n : 0;
  return `${number(scored - extra)} of ${number(cases - extra)}`;
}

/** Of these pairs, the one between the two runs that scored highest. */
export function leadingPair<P extends { a: Named; b: Named }>(
  { ranking }: StudiedKind,
  pairs: P[],
): P | undefined {
  const leaders = ranking.slice(0, 2).map(({ id }) => id);
  return pairs.find(({ a, b }) => leaders.includes(a.id) && leaders.includes(b.id));
}
