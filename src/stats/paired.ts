import binomialCdf from '@stdlib/stats-base-dists-binomial-cdf';
import studentCdf from '@stdlib/stats-base-dists-t-cdf';
import { mean, sampleVariance } from 'simple-statistics';
import type { PairedTest } from '../domain/analysis/comparison';
import type { Estimate } from '../domain/scorer';
import { allAlike, ALPHA, nearlyAlike, ROUNDING, tInterval, tQuantile, zQuantile } from './intervals';

const POWER = 0.8;

/** The exact two-sided McNemar test, from the cases that only one side got right. */
export const mcnemar = (onlyA: number, onlyB: number): number =>
  Math.min(1, 2 * binomialCdf(Math.min(onlyA, onlyB), onlyA + onlyB, 0.5));

const twoSided = (t: number, degrees: number): number => 2 * studentCdf(-Math.abs(t), degrees);

function tTest(differences: number[]): number {
  const n = differences.length;
  const size = Math.abs(mean(differences));
  if (n < 2) return 1;
  const p = allAlike(differences) ? 0 : twoSided(size / Math.sqrt(sampleVariance(differences) / n), n - 1);
  // The level at which the wider interval of nearly identical values would just leave out zero.
  return nearlyAlike(differences) ? Math.max(p, Math.min(1, 2 * (1 + size) ** -n)) : p;
}

/** The p-value that agrees with a 95% interval of a difference, whatever made that interval. */
export function pOfInterval({ value, low, high }: Estimate, degrees: number): number {
  if (low === null || high === null) return 1;
  const towardsZero = value > 0 ? value - low : high - value;
  return twoSided((value / towardsZero) * tQuantile(degrees), degrees);
}

/** b against a, where both hold the scores of the same cases (at least one) in the same order. */
export function pairedTest(a: number[], b: number[]): PairedTest {
  const differences = a.map((score, index) => b[index]! - score);
  const wins = differences.filter((each) => each > ROUNDING).length;
  const losses = differences.filter((each) => each < -ROUNDING).length;
  const rightOrWrong = [a, b].every((scores) => scores.every((score) => score === 0 || score === 1));
  return {
    difference: tInterval(differences, -1),
    p: rightOrWrong ? mcnemar(losses, wins) : tTest(differences),
    test: rightOrWrong ? 'mcnemar' : 't',
    variance: allAlike(differences) ? 0 : sampleVariance(differences),
    wins,
    ties: a.length - wins - losses,
    losses,
  };
}

/** Holm's adjusted p-values, in the order given. */
export function holm(ps: number[]): number[] {
  const adjusted = [...ps];
  let floor = 0;
  [...ps.entries()]
    .sort(([, a], [, b]) => a - b)
    .forEach(([index, p], rank) => {
      floor = Math.max(floor, Math.min(1, (ps.length - rank) * p));
      adjusted[index] = floor;
    });
  return adjusted;
}

/** How many cases find a true difference of this size four times in five. */
export const casesNeeded = (difference: number, variance: number, alpha = ALPHA): number =>
  Math.ceil(((zQuantile(1 - alpha / 2) + zQuantile(POWER)) ** 2 * variance) / difference ** 2);
