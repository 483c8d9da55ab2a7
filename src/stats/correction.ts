import { mean, sampleCovariance, sampleVariance } from 'simple-statistics';
import type { Estimate } from '../domain/scorer';
import { clip, meanEstimate, tQuantile, upperBound } from './intervals';

/** With fewer trusted cases than this, the interval covers too seldom. */
export const LEAST_TRUSTED = 30;

/**
 * Prediction-powered inference: the mean of a trusted measure, from a random sample that has both it and a cheap
 * one, and other cases that have the cheap one alone. Unclipped, so that it serves for differences too.
 */
export function correctedMean(sample: { trusted: number; cheap: number }[], others: number[]): Estimate {
  const trusted = sample.map((pair) => pair.trusted);
  const cheap = sample.map((pair) => pair.cheap);
  const [n, N] = [sample.length, others.length];
  if (n < 2 || N < 2) return meanEstimate(trusted);

  const spread = sampleVariance([...cheap, ...others]);
  const weight = spread > 0 ? clip(sampleCovariance(trusted, cheap) / ((1 + n / N) * spread)) : 0;
  if (weight === 0) return { ...meanEstimate(trusted), n: n + N };
  const residuals = sample.map((pair) => pair.trusted - weight * pair.cheap);
  // A sample with no disagreement does not show that there is none.
  const residual = Math.max(sampleVariance(residuals), upperBound(0, n) * spread);
  const value = weight * mean(others) + mean(residuals);
  const half = tQuantile(n - 1) * Math.sqrt((weight ** 2 * sampleVariance(others)) / N + residual / n);
  return { value, low: value - half, high: value + half, n: n + N };
}
