import type { ChangeCounts } from '../domain/analysis/changes';
import { count, number, percent } from '../domain/words';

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

export const QUICK_SCORE = 'Quick-graded, not corrected';

export const scoreText = (score: number | null): string => (score === null ? 'Unscored' : percent(score, 0));

/** A verdict in words, which say what the answer did whichever sign the criterion has. */
export function outcomeText(points: number, met: boolean): string {
  if (points < 0) return met ? '✗ Did it' : '✓ Avoided';
  return met ? '✓ Met' : '✗ Missed';
}
