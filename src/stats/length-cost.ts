import { mean, median } from 'simple-statistics';
import { type Expense, LENGTH, type LengthProfile } from '../domain/analysis/length-cost';
import type { Mark } from '../domain/scorer';
import { auditShift, caseScore, counted, shownScore } from './case-scores';
import { grouped } from './grouped';

const [MOST_BANDS, FEWEST_IN_BAND] = [5, 5];

export const lengthAdjusted = (score: number, length: number, constant: number): number =>
  score - (constant * (length - LENGTH.pivot)) / LENGTH.per;

export function lengthProfile(marks: Mark[], constant: number | undefined): LengthProfile | null {
  const cases = counted(marks)
    .map((tries) => ({ ...caseScore(tries), length: mean(tries.map(({ length = 0 }) => length)) }))
    .sort((a, b) => a.length - b.length);
  if (cases.length === 0) return null;

  const bands = Math.max(1, Math.min(MOST_BANDS, Math.floor(cases.length / FEWEST_IN_BAND)));
  // Keyed by length, so that answers of one length fall in one band.
  const bandOf = new Map(
    cases.map(({ length }, rank) => [length, Math.floor((rank * bands) / cases.length)]),
  );
  const adjusted = (by: number) =>
    cases.map(({ score, quick, length, ...rest }) => ({
      ...rest,
      score: lengthAdjusted(score, length, by),
      quick: quick === undefined ? undefined : lengthAdjusted(quick, length, by),
    }));
  return {
    meanLength: mean(cases.map(({ length }) => length)),
    raw: shownScore(cases),
    adjusted: constant === undefined ? null : shownScore(adjusted(constant)),
    bands: [...grouped(cases, ({ length }) => bandOf.get(length)).values()].map((band) => ({
      from: band[0]!.length,
      to: band.at(-1)!.length,
      length: mean(band.map(({ length }) => length)),
      score: shownScore(band, auditShift(cases)),
    })),
  };
}

/** The candidate's own cost and time: grading is no part of running it in service. */
export function expenseOf(marks: Mark[]): Expense {
  const scored = counted(marks).flat();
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
