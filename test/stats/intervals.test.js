import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bootstrap, bootstrapSpreads } from '../../src/stats/bootstrap';
import { clipped, exactInterval, meanEstimate, upperBound, wilson } from '../../src/stats/intervals';
import { shuffled } from '../../src/stats/random';

const near = (value, low, high, n, digits = 6) => ({
  value: expect.closeTo(value, digits),
  low: expect.closeTo(low, digits),
  high: expect.closeTo(high, digits),
  n,
});
const repeated = (value, n) => Array(n).fill(value);

test('a mean has the t interval that SciPy gives', () => {
  expect(meanEstimate([0.2, 0.5, 0.9, 0.4, -0.1, 0.7])).toEqual(near(2.6 / 6, 0.05983645, 0.80683021, 6));
});

test('right or wrong has the Wilson interval: 17 of 20 is 64.0% to 94.8%', () => {
  expect(meanEstimate([...repeated(1, 17), 0, 0, 0])).toEqual(near(0.85, 0.64, 0.948, 20, 3));
});

test('only the mean is clipped', () => {
  expect(clipped(meanEstimate([-1, 1]))).toEqual({ value: 0, low: 0, high: 1, n: 2 });
});

test('one case has no interval', () => {
  expect(meanEstimate([1])).toEqual({ value: 1, low: null, high: null, n: 1 });
});

test('identical values, or nearly, are not certainty', () => {
  const missed = 1 - 0.025 ** (1 / 30);
  expect(meanEstimate(repeated(0.5, 30))).toEqual(near(0.5, 0.5 - missed / 2, 0.5 + missed / 2, 30));
  expect(meanEstimate([...repeated(1, 29), 0.7]).low).toBeCloseTo(0.99 * (1 - missed), 6);
});

test('exact bounds', () => {
  expect(upperBound(0, 100)).toBeCloseTo(1 - 0.05 ** (1 / 100), 9);
  expect(upperBound(5, 5)).toBe(1);
  expect(exactInterval(3, 40)).toEqual(near(0.075, 0.01574218, 0.20386475, 40));
});

test('every interval has a width and holds its own value', () => {
  const scores = fc.array(fc.integer({ min: -20, max: 10 }), { minLength: 2 });
  const holds = ({ value, low, high }) => low <= value && value <= high && low < high;
  fc.assert(
    fc.property(scores, fc.nat(50), fc.integer({ min: 1, max: 50 }), (tenths, k, more) =>
      [meanEstimate(tenths.map((each) => each / 10)), wilson(k, k + more), exactInterval(k, k + more)].every(
        holds,
      ),
    ),
    { seed: 1 },
  );
});

test('a shuffle is fair across neighbouring seeds, and repeats for one seed', () => {
  const firsts = [0, 0, 0];
  for (let seed = 1; seed <= 3000; seed++) firsts[shuffled([0, 1, 2], seed)[0]]++;
  for (const times of firsts) expect(Math.abs(times - 1000)).toBeLessThan(80);
  const items = [...Array(50).keys()];
  expect(shuffled(items, 7)).toEqual(shuffled(items, 7));
  expect(shuffled(items, 7).sort((a, b) => a - b)).toEqual(items);
});

test('the bootstrap agrees with the standard error of a uniform mean', () => {
  const values = Array.from({ length: 1200 }, (_, index) => ((index % 300) + 0.5) / 300);
  const error = Math.sqrt(1 / 12 / 1200);
  const spreads = bootstrapSpreads({ all: values, quarter: values.slice(0, 300), clipped: [-2, -1] }, 1);
  // A standard deviation from 1,000 resamples is itself uncertain by 2.2%.
  expect(Math.abs(spreads.all / error - 1)).toBeLessThan(0.07);
  expect(Math.abs(spreads.quarter / error / 2 - 1)).toBeLessThan(0.07);
  expect(spreads.clipped).toBe(0);
  const { mean } = bootstrap(values, (sample) => ({ mean: sample.reduce((a, b) => a + b) / 1200 }), 1);
  expect(mean.high - mean.low).toBeCloseTo(2 * 1.96 * error, 2);
});

test('a pooled figure that never varies is not certainty either', () => {
  expect(bootstrap(repeated(1, 10), () => ({ f1: 1 }), 1).f1).toEqual(near(1, 0.025 ** 0.1, 1, 10));
});
