import { probit } from 'simple-statistics';
import { expect, test } from 'vitest';
import { seeded } from '../../src/stats/random';
import { chancesOf, isClear, looks, testAtLook } from '../../src/stats/sequential';

const TOTAL = 499;

/** The test at the look where the rule stops. */
function stop(difference) {
  const b = Array.from({ length: TOTAL }, (_, position) => ({ position, score: 0.5 + difference() }));
  const a = b.map(({ position }) => ({ position, score: 0.5 }));
  let test;
  looks(TOTAL).some((n) => isClear((test = testAtLook(a.slice(0, n), b.slice(0, n), chancesOf(TOTAL, 2)))));
  return test;
}

const share = (trials, happens) => Array.from({ length: trials }, happens).filter(Boolean).length / trials;

test('the looks grow by half, and end with the whole run', () => {
  expect(looks(120)).toEqual([30, 45, 68, 102, 120]);
  expect(looks(10)).toEqual([10]);
});

test.each([
  ['rubric scores', (random) => 0.25 * probit(random())],
  ['right or wrong', (random) => Number(random() < 0.8) - Number(random() < 0.8)],
  ['rare disagreement', (random) => (random() < 0.05 ? Math.sign(random() - 0.5) : 0)],
])('equal models get a winner at most once in twenty: %s', (_, difference) => {
  const random = seeded(9);
  expect(share(2000, () => isClear(stop(() => difference(random))))).toBeLessThanOrEqual(0.05);
});

test('the interval covers a real difference wherever the rule stops', () => {
  const random = seeded(9);
  const covers = ({ difference: { low, high } }) => low <= 0.1 && 0.1 <= high;
  expect(share(1000, () => covers(stop(() => 0.1 + 0.25 * probit(random()))))).toBeGreaterThanOrEqual(0.95);
});
