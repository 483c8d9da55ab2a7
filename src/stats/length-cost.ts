import { mean, median } from 'simple-statistics';
import { type Expense, LENGTH, type LengthProfile } from '../domain/analysis/length-cost';
import type { Mark } from '../domain/scorer';
import { byCase, grouped, isScored, meanScore, scoreEstimate } from './cases';

const [MOST_BANDS, FEWEST_IN_BAND] = [5, 5];

export const lengthAdjusted = (score: number, length: number, constant: number): number =>
  score - (constant * (length - LENGTH.pivot)) / LENGTH.per;

export function lengthProfile(marks: Mark[], constant: number | undefined): LengthProfile | null {
  const measured = marks.filter(isScored).filter(({ length }) => length !== undefined);
  const cases = [...byCase(measured).values()]
    .map((tries) => ({ score: meanScore(tries), length: mean(tries.map(({ length }) => length!)) }))
    .sort((a, b) => a.length - b.length);
  if (cases.length === 0) return null;

  const bands = Math.max(1, Math.min(MOST_BANDS, Math.floor(cases.length / FEWEST_IN_BAND)));
  // Keyed by length, so that answers of one length fall in one band.
  const bandOf = new Map(
    cases.map(({ length }, rank) => [length, Math.floor((rank * bands) / cases.length)]),
  );
  return {
    meanLength: mean(cases.map(({ length }) => length)),
    raw: scoreEstimate(cases.map(({ score }) => score))!,
    adjusted:
      constant === undefined
        ? null
        : scoreEstimate(cases.map(({ score, length }) => lengthAdjusted(score, length, constant))),
    bands: [...grouped(cases, ({ length }) => bandOf.get(length)).values()].map((band) => ({
      from: band[0]!.length,
      to: band.at(-1)!.length,
      length: mean(band.map(({ length }) => length)),
      score: scoreEstimate(band.map(({ score }) => score))!,
    })),
  };
}

/** The candidate's own cost and time: grading is no part of running it in service. */
export function expenseOf(marks: Mark[]): Expense {
  const scored = marks.filter(isScored);
  const known = (values: (number | undefined)[], typical: (values: number[]) => number): number | null => {
    const given = values.filter((value) => value !== undefined);
    return given.length === 0 ? null : typical(given);
  };
  return {
    dollars: known(
      scored.map(({ dollars }) => dollars.candidate),
      mean,
    ),
    seconds: known(
      scored.map(({ seconds }) => seconds),
      median,
    ),
  };
}
