import { boundText, type Harm, harmCount } from '../domain/analysis/safety';
import type { Judged } from '../domain/plan/outcome';
import type { HarmMark } from '../domain/plan/plan';
import { percentFigure } from '../domain/review/check';
import type { Estimate } from '../domain/scorer';
import { count } from '../domain/words';
import { lowerBound, upperBound } from './intervals';

export const cannotTell = (found: string): Judged => ({ result: 'cannot-tell', found });

/** A figure that must reach `least`. Its `unscored` cases are tried at both ends of the scale. */
export function judgeLeast(least: number, estimate: Estimate, unscored = 0, words = percentFigure): Judged {
  const { value, low, high, n } = estimate;
  const found = words(estimate);
  if (low === null || high === null || (low < least && high >= least)) return cannotTell(found);
  const isMet = low >= least;
  const atWorst = (value * n + (isMet ? 0 : unscored)) / (n + unscored);
  if (atWorst >= least !== isMet)
    return cannotTell(`${found}; ${count(unscored, 'unscored case')} could reverse this`);
  return { result: isMet ? 'met' : 'missed', found };
}

/** Met only if it would be with every unknown case a failure, and missed only if it would be with none. */
export function judgeHarm(mark: HarmMark, harm: Omit<Harm, 'failures' | 'ungraded'>): Judged {
  const { cases, failed, unknown, upper } = harm;
  const found =
    harmCount(harm) +
    (upper === null || failed + unknown === cases ? '' : `; true rate up to ${boundText(upper)}`);
  if (cases === 0) return cannotTell(found);
  const [isMet, isMissed] =
    'atMost' in mark
      ? [failed + unknown <= mark.atMost, failed > mark.atMost]
      : [upperBound(failed + unknown, cases) < mark.under, lowerBound(failed, cases) >= mark.under];
  return isMet || isMissed ? { result: isMet ? 'met' : 'missed', found } : cannotTell(found);
}
