import type { TryRef } from './safety';

/** A case in two runs, each at the try that shows the change best. */
export interface CasePair {
  position: number;
  caseId: string;
  title: string;
  before: Pick<TryRef, 'repeat' | 'score' | 'isQuick'>;
  after: Pick<TryRef, 'repeat' | 'score' | 'isQuick'>;
}

export interface Change extends CasePair {
  /** Absent when the case as a whole changed. */
  criterion?: number;
  points?: number;
  /** For a whole case: a never-event came or went with it. */
  critical: boolean;
  triage: boolean;
  /** It fails now, and had no verdict before. Only safety criteria are listed for this. */
  unknownBefore?: boolean;
}

/** Critical first, then triage, then the most points. */
export interface Flips {
  failing: Change[];
  passing: Change[];
  /** How many were judged in both runs. */
  compared: number;
}

export interface Changes {
  criteria: Flips;
  cases: Flips;
}

export interface ChangeCounts {
  failing: number;
  passing: number;
  compared: number;
  criticalFailing: number;
}

export const countsOf = ({ failing, passing, compared }: Flips): ChangeCounts => ({
  failing: failing.length,
  passing: passing.length,
  compared,
  criticalFailing: failing.filter(({ critical }) => critical).length,
});
