import type { Estimate } from '../../domain/scorer';
import { percent } from '../../domain/words';

/** A difference between two scores in percentage points, with its sign. */
export function signed(share: number, digits = 1): string {
  const size = percent(share, digits).slice(0, -1);
  return share > 0 && Number(size) > 0 ? `+${size}` : size;
}

/** Two or three cases can give an interval wider than the whole scale, which says nothing. */
export const hasInterval = ({ low, high }: Estimate): boolean =>
  low !== null && high !== null && high - low <= 2;

export const signedInterval = (estimate: Estimate): string =>
  hasInterval(estimate)
    ? `${signed(estimate.low!)} to ${signed(estimate.high!)}`
    : 'too few cases for an interval';

/** The fewest decimals that tell these ticks apart as percentages. */
export const tickDigits = ([first = 0, second = 1]: number[]): number =>
  Math.max(0, Math.ceil(-Math.log10((second - first) * 100) - 1e-9));

/** The least and the most that these estimates reach, with the `also` values. */
export function reach(estimates: Estimate[], ...also: number[]): [number, number] {
  const ends = [...also, ...estimates.flatMap(({ value, low, high }) => [low ?? value, high ?? value])];
  return [Math.min(...ends), Math.max(...ends)];
}
