import { mean, median, sampleCovariance, sampleVariance, sum } from 'simple-statistics';
import type { Estimate } from '../domain/scorer';
import { grouped } from './grouped';
import { clip, meanEstimate, ROUNDING, tQuantile, zQuantile } from './intervals';

/** With fewer trusted cases than this, the interval covers too seldom. */
export const LEAST_TRUSTED = 30;

/** From this many disagreements on, a sample shows their variance well enough by itself. */
const ENOUGH_DISAGREEMENTS = 20;

interface Pair {
  trusted: number;
  cheap: number;
}

/** The mean squared gap between two values that differ: 1 for right or wrong, twice the variance for a scale. */
function squaredGap(values: number[]): number {
  const alike = [...grouped(values, (value) => Math.round(value / ROUNDING)).values()];
  const differing = sum(alike.map(({ length }) => length * (values.length - length)));
  return differing && (2 * sampleVariance(values) * values.length * (values.length - 1)) / differing;
}

/**
 * A sample with few disagreements does not show that there are none. As the Wilson interval does for a rate, this
 * adds the variance of about four that it could have missed, and fades as real ones are seen.
 */
function unseenVariance(sample: Pair[], cheap: number[]): number {
  const gaps = sample.map((pair) => pair.trusted - pair.cheap);
  // A grader that is always out by the same amount shows no variance either.
  const usual = median(gaps);
  const seen = gaps.filter((gap) => Math.abs(gap - usual) >= ROUNDING).length;
  return (zQuantile() ** 2 * clip(1 - seen / ENOUGH_DISAGREEMENTS) * squaredGap(cheap)) / sample.length;
}

/**
 * Prediction-powered inference: the mean of a trusted measure, from a random sample that has both it and a cheap
 * one, and other cases that have the cheap one alone. Unclipped, so that it serves for differences too. Where the
 * cheap measure adds nothing, `plain` estimates the mean from the sample alone.
 */
export function correctedMean(sample: Pair[], others: number[], plain = meanEstimate): Estimate {
  const trusted = sample.map((pair) => pair.trusted);
  const cheap = sample.map((pair) => pair.cheap);
  const [n, N] = [sample.length, others.length];
  if (n < 2 || N < 2) return plain(trusted);

  const everyCheap = [...cheap, ...others];
  const spread = sampleVariance(everyCheap);
  const weight = spread > ROUNDING ? clip(sampleCovariance(trusted, cheap) / ((1 + n / N) * spread)) : 0;
  if (weight < ROUNDING) return { ...plain(trusted), n: n + N };
  const residuals = sample.map((pair) => pair.trusted - weight * pair.cheap);
  const residual = sampleVariance(residuals) + weight ** 2 * unseenVariance(sample, everyCheap);
  const value = weight * mean(others) + mean(residuals);
  const half = tQuantile(n - 1) * Math.sqrt((weight ** 2 * sampleVariance(others)) / N + residual / n);
  return { value, low: value - half, high: value + half, n: n + N };
}
