import { tInterval, widened } from './intervals';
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
  return widened(tInterval(differences, -1), looks(total).length * pairs);
}

export const isClear = ({ low, high }: Estimate): boolean =>
  low !== null && high !== null && (low > 0 || high < 0);
