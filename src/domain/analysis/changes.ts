import { count, number, percent } from '../words';

/** A case in two runs, each at the try that shows the change best. */
export interface CasePair {
  position: number;
  caseId: string;
  title: string;
  before: { repeat: number; score: number | null };
  after: { repeat: number; score: number | null };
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

export function changeSentence(criteria: ChangeCounts, cases: ChangeCounts): string {
  const fail = (n: number): string => (n === 1 ? 'fails' : 'fail');
  const flips = ({ failing, passing, compared }: ChangeCounts, one: string, many?: string): string =>
    compared === 0
      ? ''
      : `Of ${count(compared, one, many)}, ${number(failing)} newly ${fail(failing)} and ${number(passing)} newly ${passing === 1 ? 'passes' : 'pass'}.`;
  const critical = criteria.criticalFailing;
  const sentences = [
    critical > 0 && `${count(critical, 'critical criterion', 'critical criteria')} newly ${fail(critical)}.`,
    flips(cases, 'case'),
    flips(criteria, 'criterion', 'criteria'),
  ];
  return sentences.filter(Boolean).join(' ') || 'No case has been graded in both runs.';
}

/** For two graders on the same answers. */
export function disagreementSentence(
  { failing, passing, compared }: ChangeCounts,
  unit: [string, string?],
): string {
  if (compared === 0) return 'No answer has been graded by both.';
  const apart = failing + passing;
  return `The graders disagree on ${number(apart)} of ${count(compared, ...unit)} (${percent(apart / compared)}).`;
}

export const scoreText = (score: number | null): string => (score === null ? 'Unscored' : percent(score, 0));
