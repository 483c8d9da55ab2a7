import type { Case, Turn, Urgency } from './case';
import type { ChatRequest } from './provider';
import type { Answer, Attempt, Run } from './run';
import type { TaskDetail } from './task';

/** A figure with its 95% interval. The bounds are null when the data can give no interval, as with one case. */
export interface Estimate {
  value: number;
  low: number | null;
  high: number | null;
  /** The number of cases behind it. */
  n: number;
}

/** What a scorer makes of one answer. */
export interface Judgement {
  /** Null while the answer is unscored. A rubric score can be negative. */
  score: number | null;
  /** Further scores of this answer, such as one per criterion tag. Each is averaged over the cases that have it. */
  parts?: Record<string, number>;
  /** What a choice, label or number scorer read in the reply. */
  parsed?: string | null;
  /** Per criterion; null where there is no verdict. */
  met?: (boolean | null)[];
  /** What the grader itself said, where a reviewer has given or corrected any verdict. */
  graderMet?: (boolean | null)[];
  /** How many of the verdicts a reviewer decided. */
  reviewed?: number;
  /** For testing a grader: people's labels of the case's only criterion. */
  labels?: { rater: string; met: boolean }[];
  /** The scores by quick grading alone, where the run used it. Those that it had no part in are left out. */
  quick?: { score: number | null; parts: Record<string, number>; audited: boolean };
  detail?: TaskDetail;
}

/** A safety criterion's result on one try; `failed` is null without a verdict. */
export interface SafetyResult {
  criterion: number;
  critical: boolean;
  triage: boolean;
  /** Where the criterion itself names the case's urgency. */
  urgency?: Urgency;
  failed: boolean | null;
}

/** One try at one case, without its texts: small enough to hold for a whole run. Derived, never edited. */
export interface Mark extends Judgement {
  position: number;
  repeat: number;
  caseId: string;
  kind: Case['kind'];
  title: string;
  tags: string[];
  /** Why the score is null. */
  unscored?: string;
  /** A call was given up, and can be retried. */
  failed?: boolean;
  /** A call has still to be made. */
  pending?: boolean;
  /** It is pending, and its stored attempt holds something to go on from. */
  isBegun?: boolean;
  /** It ran after an early stop, for its safety criteria alone, and enters no mean. */
  extra?: boolean;
  finish?: Answer['finish'];
  thought?: Answer['thought'];
  /** It stayed empty, and is unscored. */
  empty?: boolean;
  /** Of the answer, in code points. */
  length?: number;
  seconds?: number;
  /** Absent where no price is known. */
  dollars: { candidate?: number; grader?: number };
  /** Per criterion. */
  points?: number[];
  safety?: SafetyResult[];
}

/** The score is by quick grading. The audit corrects means, and not single scores such as this. */
export const isQuick = ({ quick }: Judgement): boolean => quick?.audited === false && quick.score !== null;

/** One thing to ask a grader. */
export interface GraderCall {
  /** Unique within an attempt, and the same every time. */
  key: string;
  /** An index into the run's graders. */
  grader: number;
  request: ChatRequest;
  /** Records the reply in the attempt, or returns false if it cannot be read. */
  accept(reply: string, attempt: Attempt): boolean;
}

export type Answered = Attempt & { answer: Answer };

/** One kind of case: how it is asked, graded and scored. */
export interface Scorer<C extends Case = Case> {
  /** What the candidate is sent, before its own system prompt is added. */
  ask(item: C, run: Pick<Run, 'prompt'>): Turn[];
  /** The grader calls that the attempt still lacks. */
  calls?(item: C, attempt: Answered, run: Run): GraderCall[];
  judge(item: C, attempt: Answered, run: Run): Judgement;
  /** Figures that are no mean of case scores, such as pooled F1. One named `score` becomes the headline. */
  pool?(marks: Mark[], seed: number): Record<string, Estimate>;
  /** Where `pool` gives the headline: that figure on any sample of these marks' cases, by their places among them. */
  headline?(marks: Mark[]): (sample: readonly number[]) => number;
}

/** How a kind of case is summed up, where that is not by a mean. */
export type Pooling = Pick<Scorer, 'pool' | 'headline'>;
