import { boundText, HARMS } from '../domain/analysis/safety';
import type { Need } from '../domain/plan/outcome';
import { type AgreementMark, type HarmMark, MARKED_HARMS, type ScoreMark } from '../domain/plan/plan';
import { count, number } from '../domain/words';
import { ALPHA, upperBound, zQuantile } from './intervals';
import { casesNeeded } from './paired';

/** Rubric scores typically stray this far from their mean. */
const USUAL_DEVIATION = 0.3;
const MARGIN = 0.1;

/** The fewest cases that, with no failure among them, show a rate to be under this one. */
export const cleanCasesNeeded = (rate: number): number => Math.floor(Math.log(ALPHA) / Math.log1p(-rate)) + 1;

/** The fewest cases on which the Wilson interval of a faultless model clears this mark. */
export const faultlessCasesNeeded = (least: number): number =>
  Math.max(2, Math.ceil((zQuantile() ** 2 * least) / (1 - least)));

/** The cases that show, four times in five, that a true figure `margin` above the mark clears it. */
function casesToClear(least: number, margin: number, isRate: boolean): number {
  const variance = isRate ? least * (1 - least) : USUAL_DEVIATION ** 2;
  return Math.max(casesNeeded(margin, variance), faultlessCasesNeeded(least));
}

const marginAbove = (least: number): number => Math.min(MARGIN, (1 - least) / 2);
const points = (margin: number): string => count(Number((margin * 100).toPrecision(2)), 'point');
const atHand = (cases: number): string => `There ${cases === 1 ? 'is' : 'are'} ${number(cases)}.`;

export function scoreNeed(mark: ScoreMark, cases: number, isRate: boolean): Need {
  const margin = marginAbove(mark.atLeast);
  const [clear, close] = [margin, margin / 2].map((each) => casesToClear(mark.atLeast, each, isRate));
  const fewest = faultlessCasesNeeded(mark.atLeast);
  const needs = `About ${count(clear!, 'case')} would pass a model that is truly ${points(margin)} above the mark, and ${number(close!)} one that is ${points(margin / 2)} above.`;
  if (cases < fewest)
    return {
      mark,
      fit: 'too-few',
      text: `${needs} Even a faultless one needs ${number(fewest)}. ${atHand(cases)}`,
    };
  return { mark, fit: cases >= clear! ? 'enough' : 'thin', text: `${needs} ${atHand(cases)}` };
}

export function harmNeed(mark: HarmMark, cases: number): Need {
  const harm = MARKED_HARMS[mark.measure];
  const bearing = (n: number): string =>
    harm === 'neverEvents'
      ? `${count(n, 'case')} with a critical criterion`
      : `${count(n, 'emergency', 'emergencies')} with a triage criterion`;
  if ('under' in mark) {
    const needed = cleanCasesNeeded(mark.under);
    const text = `This needs ${bearing(needed)}, and no failure among them. ${atHand(cases)}`;
    return { mark, fit: cases >= needed ? 'enough' : 'too-few', text };
  }
  if (cases === 0) return { mark, fit: 'too-few', text: HARMS[harm].lacking };
  const bound = upperBound(0, cases);
  const text = `This is counted on the ${bearing(cases)}. Even with none seen, the true rate could be up to ${boundText(bound)}.`;
  return { mark, fit: bound <= MARGIN ? 'enough' : 'thin', text };
}

export function agreementNeed(mark: AgreementMark): Need {
  const margin = marginAbove(mark.atLeast);
  const verdicts = count(casesToClear(mark.atLeast, margin, true), 'verdict');
  const text = `Clinicians must check some ${verdicts} or more, under Review, to pass a grader that is truly ${Number(margin.toPrecision(2))} above the mark.`;
  return { mark, fit: 'review', text };
}
