import betaQuantile from '@stdlib/stats-base-dists-beta-quantile';
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import studentQuantile from '@stdlib/stats-base-dists-t-quantile';
import { mean, median, sampleVariance } from 'simple-statistics';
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

const FEW = 5;

/** Most values are identical, and too few differ to show how far such values stray. */
export function nearlyAlike(values: number[]): boolean {
  const usual = median(values);
  const unlike = values.filter((value) => Math.abs(value - usual) >= ROUNDING).length;
  return unlike < Math.min(FEW, values.length / 2);
}

/**
 * The t interval of a mean. Values that are (nearly) all identical would give it next to no width, so there it
 * also allows for the share of unlike cases that n draws could have missed, at either end of the scale from
 * `least` to 1.
 */
export function tInterval(values: number[], least = 0): Estimate {
  const n = values.length;
  const value = mean(values);
  if (n < 2) return { value, low: null, high: null, n };
  const half = tQuantile(n - 1) * Math.sqrt(sampleVariance(values) / n);
  const missed = nearlyAlike(values) ? upperBound(0, n, ALPHA / 2) : 0;
  const low = value - Math.max(half, missed * (value - least));
  return { value, low, high: value + Math.max(half, missed * (1 - value)), n };
}

/** The mean of one value per case (at least one), unclipped: Wilson for right or wrong, else the t interval. */
export function meanEstimate(values: number[]): Estimate {
  const isRate = values.length > 1 && values.every((value) => value === 0 || value === 1);
  return isRate ? wilson(values.filter(Boolean).length, values.length) : tInterval(values);
}

/** A 95% t interval, widened so that this many of them together still err at most 5% of the time. */
export function widened(estimate: Estimate, chances: number, degrees = estimate.n - 1): Estimate {
  const { value, low, high, n } = estimate;
  if (low === null || high === null) return estimate;
  const wider = tQuantile(degrees, 1 - ALPHA / 2 / chances) / tQuantile(degrees);
  return { value, low: value - wider * (value - low), high: value + wider * (high - value), n };
}
