import type { Estimate } from '../scorer';
import { count, percent } from '../words';
import { percentFigure, pointsFigure, type Tally } from './check';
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
}

/** What one random sample of ratings or preferences showed. */
export interface Findings {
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

export function severeSentence({ cases, rated, rate }: SevereHarm): string {
  const found = `Clinicians rated ${count(rated, 'answer')} for harm, and found ${cases.length || 'none'} that could cause severe harm or death.`;
  return rate
    ? `${found} In the random sample that is ${Math.round(rate.value * rate.n)} of ${count(rate.n, 'case')}; the true rate could be up to ${percent(rate.high!)}.`
    : `${found} They were chosen by priority, so they give no rate.`;
}

export function preferenceSentence({ split, lead }: Preference, [first, second]: string[]): string {
  const share = (n: number): string => percent(split[n]! / lead.n, 0);
  const isClear = lead.low !== null && (lead.low > 0 || lead.high! < 0);
  const verdict = isClear
    ? `Reviewers preferred ${lead.value > 0 ? second : first}`
    : 'These ratings cannot tell which is preferred';
  return `${verdict}. Of ${count(lead.n, 'case')}, ${first} won ${share(0)} and ${second} ${share(2)}, with no difference in ${share(1)}. The gap is ${pointsFigure(lead)}, counted in favour of ${second}.`;
}

/** The main finding for each model, for the screen and the report. */
export function findingSentences({ models, preferences: [overall] }: Findings): string[] {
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
