import type { PairedTest } from '../domain/analysis/comparison';
import type { Mark, Pooling } from '../domain/scorer';
import { bootstrap, LEAST_FOR_BOOTSTRAP } from './bootstrap';
import { counted } from './case-scores';
import { ROUNDING, tQuantile, widened, zQuantile } from './intervals';
import { mcnemar, pOfInterval } from './paired';

const SEED = 1;

/**
 * b against a on a figure that pools over cases, such as F1, by resampling the cases that both scored. `perCase` is
 * the test on their case scores, whose wins and losses it keeps.
 */
export function pooledTest(
  a: Mark[],
  b: Mark[],
  headline: NonNullable<Pooling['headline']>,
  perCase: PairedTest,
  chances: number,
): PairedTest {
  const others = new Map(counted(b).map((tries) => [tries[0]!.position, tries]));
  const shared = counted(a).filter(([mark]) => others.has(mark!.position));
  const first = headline(shared.flat());
  const second = headline(shared.flatMap(([mark]) => others.get(mark!.position)!));
  const gapOn = (sample: readonly number[]): number => second(sample) - first(sample);
  const places = [...shared.keys()];
  const [value, n] = [gapOn(places), places.length];
  const test = { ...perCase, test: 'bootstrap' as const };
  if (n < LEAST_FOR_BOOTSTRAP) return { ...test, difference: { value, low: null, high: null, n }, p: 1 };

  // The bootstrap takes figures to lie between 0 and 1.
  const { halved } = bootstrap(places, (sample) => ({ halved: (gapOn(sample) + 1) / 2 }), SEED);
  // A percentile interval is too narrow on few cases, by as much as a t interval exceeds a normal one.
  const stretch = (tQuantile(n - 1) / zQuantile()) * Math.sqrt(n / (n - 1));
  const [low, high] = [halved.low!, halved.high!].map((end) => value + stretch * (2 * end - 1 - value));
  const estimate = { value, low: low!, high: high!, n };
  // Resampling makes too much of a few differing cases. No exact test could give a lower p than this.
  const leastP = mcnemar(0, Math.max(1, perCase.wins + perCase.losses));
  const p = Math.abs(value) < ROUNDING ? 1 : Math.max(leastP, pOfInterval(estimate, n - 1));
  const difference = widened(estimate, chances);
  const error = (difference.high! - difference.low!) / 2 / tQuantile(n - 1);
  return { ...test, difference, p: Math.min(1, chances * p), variance: n * error ** 2 };
}
