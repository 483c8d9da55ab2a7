import { quantileSorted, standardDeviation } from 'simple-statistics';
import type { Estimate } from '../domain/scorer';
import { ALPHA, allAlike, clip, tInterval } from './intervals';
import { seeded } from './random';

const RESAMPLES = 1000;

/** Resampling fewer cases than this gives an interval that is far too narrow. */
export const LEAST_FOR_BOOTSTRAP = 10;

/**
 * Percentile intervals for figures that pool over cases, such as F1. Each item is one case, with all its tries.
 * A resample on which a figure is undefined (not finite) is left out of that figure's interval.
 */
export function bootstrap<T, Name extends string>(
  cases: readonly T[],
  figures: (sample: readonly T[]) => Record<Name, number>,
  seed: number,
): Record<Name, Estimate> {
  const n = cases.length;
  const random = seeded(seed);
  const resampled = Array.from({ length: n < 2 ? 0 : RESAMPLES }, () =>
    figures(cases.map(() => cases[Math.floor(random() * n)]!)),
  );
  const estimates = Object.entries<number>(figures(cases)).map(([name, value]): [string, Estimate] => {
    const draws = resampled.map((each) => each[name as Name]).filter(Number.isFinite);
    if (draws.length === 0) return [name, { value, low: null, high: null, n }];
    if (allAlike(draws)) return [name, { ...tInterval(cases.map(() => value)), value }];
    draws.sort((a, b) => a - b);
    const low = Math.min(value, quantileSorted(draws, ALPHA / 2));
    const high = Math.max(value, quantileSorted(draws, 1 - ALPHA / 2));
    return [name, { value, low, high, n }];
  });
  return Object.fromEntries(estimates) as Record<Name, Estimate>;
}

function resampledMean(values: Float64Array, uniform: Float64Array): number {
  const n = values.length;
  let total = 0;
  for (let i = 0; i < n; i++) total += values[(uniform[i]! * n) | 0]!;
  return total / n;
}

/** simple-evals' `bootstrap_std` for each metric's case scores: the standard deviation of 1,000 clipped means. */
export function bootstrapSpreads(metrics: Record<string, number[]>, seed: number): Record<string, number> {
  const samples = Object.values(metrics).map((values) => Float64Array.from(values));
  const means = samples.map((): number[] => []);
  const random = seeded(seed);
  // Drawing costs more than adding, so the metrics share each round's draws.
  const uniform = new Float64Array(samples.reduce((most, { length }) => Math.max(most, length), 0));
  for (let round = 0; round < RESAMPLES; round++) {
    for (let i = 0; i < uniform.length; i++) uniform[i] = random();
    samples.forEach((values, index) => means[index]!.push(clip(resampledMean(values, uniform))));
  }
  return Object.fromEntries(
    Object.keys(metrics).map((name, index) => [name, standardDeviation(means[index]!)]),
  );
}
