import { expect, test } from 'vitest';
import { exactInterval, upperBound, wilson } from '../../src/stats/intervals';
import { holm, mcnemar, pairedTest } from '../../src/stats/paired';
import { passAllK, passAtK, worstAtK } from '../../src/stats/reliability';
import { jsonOf } from './folder';

const reference = jsonOf('reference/statistics.json');
const near = (values) => values.map((value) => expect.closeTo(value, 6));
const bounds = ({ low, high }) => [low, high];

test.for(reference.wilson95)('Wilson interval for $k of $n', ({ k, n, interval }) => {
  expect(bounds(wilson(k, n))).toEqual(near(interval));
});

test.for(reference.clopper_pearson95)('exact interval for $k of $n', ({ k, n, interval }) => {
  expect(bounds(exactInterval(k, n))).toEqual(near(interval));
});

test.for(reference.upper_bound95_one_sided)('upper bound for $k of $n', ({ k, n, bound }) => {
  expect(upperBound(k, n)).toBeCloseTo(bound, 6);
});

test.for(reference.mcnemar_exact)('McNemar for $only_a against $only_b', ({ only_a, only_b, p }) => {
  expect(mcnemar(only_a, only_b)).toBeCloseTo(p, 6);
});

test('paired t', () => {
  const { a, b, p, interval } = reference.paired_t;
  const result = pairedTest(a, b);
  expect([result.p, ...bounds(result.difference)]).toEqual(near([p, ...interval]));
});

test('Holm', () => {
  expect(holm(reference.holm.p)).toEqual(near(reference.holm.adjusted));
});

test('worst at k', () => {
  const { scores, by_k } = reference.worst_at_k;
  expect(by_k.map((_, index) => worstAtK(scores, index + 1))).toEqual(near(by_k));
});

test('pass@k and pass^k', () => {
  const { tries, passes, k, pass_at_k, pass_all_k } = reference.pass_k;
  expect([passAtK(tries, passes, k), passAllK(tries, passes, k)]).toEqual(near([pass_at_k, pass_all_k]));
});
