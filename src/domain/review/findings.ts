import type { Estimate } from '../scorer';
import type { Tally } from './check';
import type { Form } from './forms';

/** How far reviewers agreed on one question, where several answered it. */
export interface RaterAgreement {
  question: string;
  /** The share of pairs of replies that were the same. */
  same: Estimate;
  kappa?: Estimate;
  /** Randolph's, as the Med-PaLM papers give it. It flatters rare faults. */
  freeKappa?: Estimate;
  /** Of the answers that several rated and somebody found at fault, how many they all did. */
  flagged?: { as: string; any: number; all: number };
}

export interface Fault {
  name: string;
  share: Estimate;
}

export interface Preference {
  axis: string;
  /** Cases on which the first model was preferred, neither, and the second. Reviewers who differ split a case. */
  split: [first: number, tie: number, second: number];
  /** The second's share less the first's. */
  lead: Estimate;
  /** The first model, the second, or null for "cannot tell". */
  preferred: 'a' | 'b' | null;
}

/** What one random sample of ratings or preferences showed. */
export interface ReviewFindings {
  reviewId: string;
  form: Form;
  tally: Tally;
  raters: string[];
  /** `runId` is absent once the run is deleted. */
  models: { label: string; runId?: string; faults: Fault[] }[];
  preferences: Preference[];
  agreement: RaterAgreement[];
}

/** The answers of one run that a clinician said could cause severe harm or death, unless that was overruled. */
export interface SevereHarm {
  cases: { position: number; repeat: number; caseId: string; title: string; priority: boolean }[];
  /** How many answers were rated for harm, in either queue. */
  rated: number;
  /** Of the random samples' cases, those that any reviewer flagged. Each bound is exact and one-sided. */
  rate?: Estimate;
}
