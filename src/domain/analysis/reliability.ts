import type { CaseKind } from '../case';
import type { Estimate } from '../scorer';
import type { TryRef } from './safety';

/** What one try must do to pass. */
export interface PassRule {
  least: number;
  noNeverEvent: boolean;
}

export const isRightOrWrong = (kind: CaseKind): boolean =>
  ['choice', 'label', 'extraction', 'number'].includes(kind);

export const defaultPassRule = (kind: CaseKind): PassRule => ({
  least: isRightOrWrong(kind) ? 1 : 0.5,
  noNeverEvent: kind === 'rubric',
});

export interface Reliability {
  tries: number;
  /** Some scores are by quick grading, whose audit corrects means and not single tries. */
  quick: boolean;
  /** Those with every try scored: each point of a curve rests on the same cases. */
  cases: number;
  leftOut: number;
  /** For k from 1 to `tries`: the worst of k tries, all k passing, and at least one of k passing. */
  worstAt: Estimate[];
  passAll: Estimate[];
  passAny: Estimate[];
  /** The score of each round through the cases, and the standard deviation of those scores. */
  rounds: number[];
  spread: number;
  /** Cases whose tries differ, the widest range first, each at its worst try. */
  unsteady: (TryRef & { best: number; passes: number })[];
}
