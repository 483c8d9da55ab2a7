import type { Agreement, Corrected, CorrectedPair, GraderCheck, Tally } from '../domain/review/check';
import type { Estimate } from '../domain/scorer';
import { count, interval, number, percent } from '../domain/words';
import { signed, signedInterval } from './charts/units';

export const CHECK_TITLES: Record<GraderCheck['status'], string> = {
  needless: 'No grader needed',
  'by-hand': 'Scored by hand',
  unchecked: 'Grader not checked',
  begun: 'Grader check begun',
  checked: 'Grader checked',
  test: 'A test of the grader',
};

export const decimal = (value: number): string =>
  value
    .toFixed(2)
    .replace(/^-(?=0\.00)/, '')
    .replace('-', '−');

/** Such as "0.71 (0.66 to 0.76)". */
export const decimalFigure = ({ value, low, high }: Estimate): string =>
  `${decimal(value)} (${low === null || high === null ? 'no interval' : `${decimal(low)} to ${decimal(high)}`})`;

export const percentFigure = (estimate: Estimate): string =>
  `${percent(estimate.value)} (${interval(estimate)})`;

export const pointsFigure = (estimate: Estimate): string =>
  `${signed(estimate.value)} points (${signedInterval(estimate)})`;

export function tallySentence({ drawn, rated, skipped, unsure }: Tally, unit = 'answer'): string {
  const doubts = count(unsure, 'reply was', 'replies were');
  return `${number(rated)} of ${count(drawn, unit)} rated, ${number(skipped)} skipped; ${doubts} “unsure”.`;
}

function agreementSentences({ f1, cases, sharedF1, cliniciansF1, passedFailures }: Agreement): string[] {
  return [
    f1
      ? `The grader’s agreement with them (macro F1) is ${decimalFigure(f1)}, on ${count(cases, 'case')}.`
      : 'Every verdict went the same way, so agreement cannot be measured.',
    sharedF1 && cliniciansF1
      ? `On the ${count(cliniciansF1.n, 'case')} that several judged, they agree with each other at ${decimalFigure(cliniciansF1)}, and the grader with them at ${decimalFigure(sharedF1)}.`
      : 'Too little was rated twice to say how far clinicians agree with each other.',
    ...(passedFailures ? [`The grader passed ${percentFigure(passedFailures)} of what they failed.`] : []),
  ];
}

export const correctedSentence = ({ estimate, grader, ratings }: Corrected): string =>
  `The clinician-corrected score is ${percentFigure(estimate)}, from ${count(ratings.n, 'fully rated case')} of ${number(grader.n)}; the grader alone gave ${percent(grader.value)}.`;

export function differenceSentence(pair: CorrectedPair): string {
  const { a, b, better, corrected } = pair;
  const { estimate, grader, ratings } = corrected;
  const verdict = better ? `${pair[better].label} scores higher` : 'these ratings cannot tell them apart';
  return `Corrected by clinicians, ${b.label} less ${a.label} is ${pointsFigure(estimate)}: ${verdict}. That rests on ${count(ratings.n, 'case')} rated for both; the grader alone gave ${signed(grader.value)}.`;
}

function opening({ status, jury, raters, tally, needed, agreement }: GraderCheck): string {
  const who = count(raters.length, status === 'test' ? 'physician' : 'reviewer');
  const blind = `${who}, blind, on a random sample: ${tallySentence(tally)}`;
  switch (status) {
    case 'needless':
      return 'These cases are scored by fixed rules, with no grader to check.';
    case 'by-hand':
      return tally.rated > 0
        ? `No grader was used. The verdicts come from ${blind}`
        : 'This run has no grader. Clinicians can score it by hand.';
    case 'unchecked':
      return jury
        ? 'The jury’s marks have not been checked against clinicians.'
        : 'No clinician has checked the grader on these answers, so the score may be too high or too low.';
    case 'begun':
      return `A check takes ${count(needed, 'case')}, and has ${number(agreement?.cases ?? 0)} so far, from ${blind}`;
    case 'checked':
      return `The ratings are by ${blind}`;
    case 'test':
      return agreement
        ? `This run tests the grader against ${count(agreement.labels, 'label')} by ${who}.`
        : 'These answers come with physicians’ labels. Grade them to test a grader.';
  }
}

export const CONCERNS: Record<NonNullable<GraderCheck['concern']>, string> = {
  chance: 'The ratings do not show that the grader does better than chance.',
  'below-clinicians': 'The grader agrees with clinicians less than they agree with each other.',
};

/** Whether and how well a run's grader has been checked, for the screen and the report. */
export function checkSentences(check: GraderCheck): string[] {
  const { agreement, corrected, corrections, unsettled = 0, elsewhere } = check;
  return [
    check.concern && CONCERNS[check.concern],
    opening(check),
    unsettled > 0 &&
      `${count(unsettled, 'rated answer has', 'rated answers have')} no score until a disagreement or “unsure” is adjudicated.`,
    ...(agreement ? agreementSentences(agreement) : []),
    corrected && correctedSentence(corrected),
    corrections > 0 &&
      `${count(corrections, 'verdict was', 'verdicts were')} corrected on adjudication. The run’s score includes that; the check uses what the grader said.`,
    elsewhere &&
      `On other cases (${elsewhere.set}), the same grader and prompt reached a macro F1 of ${decimalFigure(elsewhere.f1)}.`,
  ].filter((sentence) => typeof sentence === 'string');
}
