import { ALPHA, tInterval, tQuantile } from './intervals';
import type { Estimate } from '../domain/scorer';

const FIRST_LOOK = 30;
const GROWTH = 1.5;

/** After how many cases a comparison is looked at. The looks are fixed in advance, and the last is the whole run. */
export function looks(total: number): number[] {
  const sizes: number[] = [];
  for (let n = FIRST_LOOK; n < total; n = Math.ceil(n * GROWTH)) sizes.push(n);
  return [...sizes, total];
}

/**
 * The mean paired difference, with an interval that holds wherever the run stopped: the 5% chance of error is
 * shared equally among all the looks and all the pairs of models.
 */
export function sequentialInterval(differences: number[], total: number, pairs: number): Estimate {
  const { value, low, high, n } = tInterval(differences, -1);
  if (low === null || high === null) return { value, low, high, n };
  const wider = tQuantile(n - 1, 1 - ALPHA / 2 / looks(total).length / pairs) / tQuantile(n - 1);
  return { value, low: value - wider * (value - low), high: value + wider * (high - value), n };
}

export const isClear = ({ low, high }: Estimate): boolean =>
  low !== null && high !== null && (low > 0 || high < 0);
