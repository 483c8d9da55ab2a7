import { signed, signedInterval } from '../charts/units';
import type { Verdict } from '../run';
import type { Estimate } from '../scorer';
import { count, interval, number, percent } from '../words';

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

/** A score, or a difference of two, on the cases that the sample was drawn from. */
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
  corrected?: Corrected;
  /** Verdicts of the grader's that were corrected on adjudication. */
  corrections: number;
  /** In scoring by hand: rated answers that have no score until a ruling. */
  unsettled?: number;
  /** The same grader and prompt, tested on other cases. */
  elsewhere?: { runId: string; set: string; f1: Estimate };
}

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

/** The corrected difference is the second model's score less the first's. */
export function differenceSentence(
  { estimate, grader, ratings }: Corrected,
  first: string,
  second: string,
): string {
  const { value, low, high } = estimate;
  const isClear = low !== null && high !== null && (low > 0 || high < 0);
  const verdict = isClear
    ? `${value > 0 ? second : first} scores higher`
    : 'these ratings cannot tell them apart';
  return `Corrected by clinicians, ${second} less ${first} is ${pointsFigure(estimate)}: ${verdict}. That rests on ${count(ratings.n, 'case')} rated for both; the grader alone gave ${signed(grader.value)}.`;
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

/** A reason to distrust a grader that has been checked. */
export function concernAbout({ status, agreement }: GraderCheck): string | undefined {
  if (!agreement || status === 'begun') return undefined;
  if ((agreement.kappa?.low ?? 1) <= 0)
    return 'The ratings do not show that the grader does better than chance.';
  if ((agreement.gap?.high ?? 0) < 0)
    return 'The grader agrees with clinicians less than they agree with each other.';
}

/** Whether and how well a run's grader has been checked, for the screen and the report. */
export function checkSentences(check: GraderCheck): string[] {
  const { agreement, corrected, corrections, unsettled = 0, elsewhere } = check;
  return [
    concernAbout(check),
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
