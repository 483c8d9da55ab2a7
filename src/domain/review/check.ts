import type { Named } from '../analysis/comparison';
import type { Verdict } from '../run';
import type { Estimate } from '../scorer';

/** One clinician's word on one criterion. */
export interface Label {
  rater: string;
  met: boolean;
}

/** A correction keeps what it replaced, so the grader's own verdict is the earliest. */
export const gradersOwn = (verdict: Verdict | undefined): Verdict | undefined =>
  verdict?.reviewer ? gradersOwn(verdict.replaces) : verdict;

/** A grader against clinicians. A figure is absent where the labels cannot give it. */
export interface Agreement {
  cases: number;
  labels: number;
  /** Macro F1, as HealthBench computes it. */
  f1?: Estimate;
  kappa?: Estimate;
  /** Of what clinicians failed, the share that the grader passed; and the reverse. */
  passedFailures?: Estimate;
  failedPasses?: Estimate;
  /** On the criteria that several clinicians judged: the grader against them, and they against each other. */
  sharedF1?: Estimate;
  sharedKappa?: Estimate;
  cliniciansF1?: Estimate;
  cliniciansKappa?: Estimate;
  /** `sharedF1` less `cliniciansF1`. */
  gap?: Estimate;
}

/** What became of the answers in a sample. */
export interface Tally {
  drawn: number;
  rated: number;
  /** Passed over, and rated by nobody else. */
  skipped: number;
  /** Replies of "unsure", each to one question. */
  unsure: number;
}

/** A score, or a difference of two, on all the cases that the grader scored. */
export interface Corrected {
  estimate: Estimate;
  /** By the grader alone, and by the ratings alone. */
  grader: Estimate;
  ratings: Estimate;
}

export interface GraderCheck {
  /**
   * `needless`: nothing here is graded. `by-hand`: clinicians give the verdicts. `begun`: too few cases are rated to
   * count as a check. `test`: the run is itself a test of its grader, on labels that came with the cases.
   */
  status: 'needless' | 'by-hand' | 'unchecked' | 'begun' | 'checked' | 'test';
  /** A jury's marks have no criteria for clinicians to check. */
  jury: boolean;
  raters: string[];
  /** Of the random samples alone, as is every figure here. */
  tally: Tally;
  /** How many cases make a check. */
  needed: number;
  agreement?: Agreement;
  /** A reason to distrust a grader that has been checked. */
  concern?: 'chance' | 'below-clinicians';
  corrected?: Corrected;
  /** Verdicts of the grader's that were corrected on adjudication. */
  corrections: number;
  /** In scoring by hand: rated answers that have no score until a ruling. */
  unsettled?: number;
  /** The same grader and prompt, tested on other cases. */
  elsewhere?: { runId: string; set: string; f1: Estimate };
}

/** Two runs' difference, b less a, as clinicians' ratings correct it. */
export interface CorrectedPair {
  a: Named;
  b: Named;
  /** Where there are several pairs, their intervals hold together. */
  corrected: Corrected;
  /** Null is "cannot tell". */
  better: 'a' | 'b' | null;
}
