import type { Preference, ReviewFindings, SevereHarm } from '../domain/review/findings';
import { count, percent } from '../domain/words';
import { percentFigure, pointsFigure } from './grader-check';

export function severeSentence({ cases, rated, rate }: SevereHarm): string {
  const found = `Clinicians rated ${count(rated, 'answer')} for harm, and found ${cases.length || 'none'} that could cause severe harm or death.`;
  return rate
    ? `${found} In the random sample that is ${Math.round(rate.value * rate.n)} of ${count(rate.n, 'case')}; the true rate could be up to ${percent(rate.high!)}.`
    : `${found} They were chosen by priority, so they give no rate.`;
}

export function preferenceSentence(
  { split, lead, preferred }: Preference,
  [first, second]: string[],
): string {
  const share = (n: number): string => percent(split[n]! / lead.n, 0);
  const verdict = preferred
    ? `Reviewers preferred ${preferred === 'b' ? second : first}`
    : 'These ratings cannot tell which is preferred';
  return `${verdict}. Of ${count(lead.n, 'case')}, ${first} won ${share(0)} and ${second} ${share(2)}, with no difference in ${share(1)}. The gap is ${pointsFigure(lead)}, counted in favour of ${second}.`;
}

/** The main finding for each model, for the screen and the report. */
export function findingSentences({ models, preferences: [overall] }: ReviewFindings): string[] {
  if (overall)
    return [
      preferenceSentence(
        overall,
        models.map(({ label }) => label),
      ),
    ];
  return models.flatMap(({ label, faults: [fault] }) =>
    fault
      ? `${label}: “${fault.name}” applied to ${percentFigure(fault.share)} of ${count(fault.share.n, 'rated case')}.`
      : [],
  );
}
