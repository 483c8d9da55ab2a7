import type { Estimate } from '../scorer';
import type { Named } from './comparison';

/** The length adjustment takes its constant off the score for every `per` characters over `pivot`. */
export const LENGTH = { pivot: 2000, per: 500 };

export interface LengthProfile {
  /** Of an answer, in characters. */
  meanLength: number;
  raw: Estimate;
  /** Null with no constant. */
  adjusted: Estimate | null;
  /** The cases in up to five groups of like size, from the shortest answers to the longest. */
  bands: { from: number; to: number; length: number; score: Estimate }[];
}

/** What one answer takes: the mean cost and the median time. Null where it is not known. */
export interface Expense {
  dollars: number | null;
  seconds: number | null;
}

export interface Offer extends Named {
  score: Estimate;
  amount: number;
}

/** The offers that no other beats on one of score and amount without losing on the other, cheapest first. */
export const frontierOf = (offers: Offer[]): Offer[] =>
  offers
    .filter(
      ({ score, amount }) =>
        !offers.some(
          (other) =>
            other.amount <= amount &&
            other.score.value >= score.value &&
            (other.amount < amount || other.score.value > score.value),
        ),
    )
    .sort((a, b) => a.amount - b.amount);

export type Profile = Named & Expense & { length: LengthProfile };

export const offersOf = (runs: Profile[], kind: keyof Expense): Offer[] =>
  runs.flatMap(({ id, label, length, [kind]: amount }) =>
    amount === null ? [] : { id, label, amount, score: length.raw },
  );
