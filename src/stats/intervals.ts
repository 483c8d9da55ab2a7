import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import studentQuantile from '@stdlib/stats-base-dists-t-quantile';
import { mean, sampleVariance } from 'simple-statistics';
import type { Estimate } from '../domain/scorer';

/** Every interval is at 95%, and every test at 5%. */
export const ALPHA = 0.05;

export const zQuantile = (p = 1 - ALPHA / 2): number => normalQuantile(p, 0, 1);

/** By default, the multiplier of a two-sided 95% interval. */
export const tQuantile = (degrees: number, p = 1 - ALPHA / 2): number => studentQuantile(p, degrees);

export const clip = (value: number, least = 0, most = 1): number => Math.min(most, Math.max(least, value));

export const clipped = ({ value, low, high, n }: Estimate): Estimate => ({
  value: clip(value),
  low: low === null ? null : clip(low),
  high: high === null ? null : clip(high),
  n,
});

/** The Wilson interval for k of n, where n is at least 1. */
export function wilson(k: number, n: number): Estimate {
  const z2 = zQuantile() ** 2;
  const centre = (k + z2 / 2) / (n + z2);
  const half = Math.sqrt(z2 * ((k * (n - k)) / n + z2 / 4)) / (n + z2);
  return { value: k / n, low: k === 0 ? 0 : centre - half, high: k === n ? 1 : centre + half, n };
}

/** The exact one-sided bound: after k of n, the true rate is below this with 95% confidence. */
export const upperBound = (k: number, n: number, alpha = ALPHA): number =>
  k === n ? 1 : betaQuantile(1 - alpha, k + 1, n - k);

export const lowerBound = (k: number, n: number, alpha = ALPHA): number => 1 - upperBound(n - k, n, alpha);

/** The exact two-sided (Clopper–Pearson) interval. */
export const exactInterval = (k: number, n: number): Estimate => ({
  value: k / n,
  low: lowerBound(k, n, ALPHA / 2),
  high: upperBound(k, n, ALPHA / 2),
  n,
});

/** Scores that differ by less than this differ only by rounding. */
export const ROUNDING = 1e-9;

export const allAlike = (values: number[]): boolean =>
  values.every((value) => Math.abs(value - values[0]!) < ROUNDING);

/**
 * The t interval of a mean. Identical values would give it no width, so there the share of unlike cases
 * that n draws could have missed is put at either end of the scale, which runs from `least` to 1.
 */
export function tInterval(values: number[], least = 0): Estimate {
  const n = values.length;
  const value = mean(values);
  if (n < 2) return { value, low: null, high: null, n };
  if (allAlike(values)) {
    const missed = upperBound(0, n, ALPHA / 2);
    const [bottom, top] = [Math.min(least, value), Math.max(1, value)];
    return { value, low: value - missed * (value - bottom), high: value + missed * (top - value), n };
  }
  const half = tQuantile(n - 1) * Math.sqrt(sampleVariance(values) / n);
  return { value, low: value - half, high: value + half, n };
}

/** The mean of one value per case (at least one), unclipped: Wilson for right or wrong, else the t interval. */
export function meanEstimate(values: number[]): Estimate {
  const isRate = values.length > 1 && values.every((value) => value === 0 || value === 1);
  return isRate ? wilson(values.filter(Boolean).length, values.length) : tInterval(values);
}
