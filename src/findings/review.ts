import type { HarmKind } from '../domain/analysis/safety';
import type { CorrectedPair, GraderCheck } from '../domain/review/check';
import type { Estimate, Mark } from '../domain/scorer';
import { widened } from '../stats/intervals';
import { safetyOf } from '../stats/safety';
import type { Facts, RunFacts } from './facts';

/** A reason to distrust a grader that has been checked. */
export function concernAbout({ status, agreement }: GraderCheck): GraderCheck['concern'] {
  if (!agreement || status === 'begun') return undefined;
  if ((agreement.kappa?.low ?? 1) <= 0) return 'chance';
  return (agreement.gap?.high ?? 0) < 0 ? 'below-clinicians' : undefined;
}

/** The side that a difference, b less a, clearly favours. */
export const clearSide = ({ low, high }: Estimate): 'a' | 'b' | null =>
  (low ?? 0) > 0 ? 'b' : (high ?? 0) < 0 ? 'a' : null;

/** The intervals are widened to hold together, as a winner among several pairs comes more easily by chance. */
export const correctedPairs = ({ corrected: all }: Pick<Facts, 'corrected'>): CorrectedPair[] =>
  all.map(({ a, b, corrected }) => {
    const estimate = widened(corrected.estimate, all.length, corrected.ratings.n - 1);
    return { a, b, corrected: { ...corrected, estimate }, better: clearSide(estimate) };
  });

/** How many more cases of a harm there would be if every open dispute went against the answer, and how many fewer. */
export function atStake(
  { open, marks }: RunFacts['disputed'],
  harm: HarmKind,
): { more: number; fewer: number } {
  const isOpen = (mark: Mark, criterion: number): boolean =>
    open.some(
      ({ position, repeat, criteria }) =>
        position === mark.position && repeat === mark.repeat && criteria.includes(criterion),
    );
  const failuresIf = (failed?: boolean): number => {
    const settled = marks.map((mark) => ({
      ...mark,
      safety: mark.safety?.map((each) =>
        isOpen(mark, each.criterion) ? { ...each, failed: failed ?? each.failed } : each,
      ),
    }));
    return safetyOf(settled)[harm].failed;
  };
  return { more: failuresIf(true) - failuresIf(), fewer: failuresIf() - failuresIf(false) };
}
