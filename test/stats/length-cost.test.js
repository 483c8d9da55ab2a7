import { expect, test } from 'vitest';
import { frontierOf } from '../../src/domain/analysis/length-cost';
import { expenseOf, lengthProfile } from '../../src/stats/length-cost';
import { marksOf } from './marks';

test('the adjustment takes the constant off for every 500 characters over 2,000', () => {
  const marks = marksOf([0.6, 0.4], (position) => ({ length: [4000, 1000][position] }));
  expect(lengthProfile(marks, 0.03)).toMatchObject({
    meanLength: 2500,
    raw: { value: 0.5 },
    adjusted: { value: expect.closeTo(0.47, 9) },
  });
  expect(lengthProfile(marks, undefined).adjusted).toBeNull();
});

test('bands run from short to long, and answers of one length share one', () => {
  const scores = Array.from({ length: 30 }, (_, position) => (position < 12 ? 0.8 : 0.2));
  const marks = marksOf(scores, (position) => ({ length: position < 12 ? 900 : 100 }));
  expect(lengthProfile(marks, undefined).bands).toMatchObject([
    { length: 100, score: { n: 18 } },
    { length: 900, score: { n: 12 } },
  ]);
});

test('an unknown price is not a free model, and grading is not its cost', () => {
  const marks = marksOf([1, 1, 1], (position) => ({ seconds: [1, 2, 60][position], dollars: { grader: 1 } }));
  expect(expenseOf(marks)).toEqual({ dollars: null, seconds: 2 });
});

test('the frontier leaves out what is both dearer and no better', () => {
  const offer = (id, amount, value) => ({ id, amount, score: { value } });
  const offers = [offer('best', 9, 0.8), offer('waste', 5, 0.5), offer('cheap', 1, 0.5)];
  expect(frontierOf(offers).map(({ id }) => id)).toEqual(['cheap', 'best']);
});
