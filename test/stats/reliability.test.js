import fc from 'fast-check';
import { combinations, mean } from 'simple-statistics';
import { expect, test } from 'vitest';
import { defaultPassRule } from '../../src/domain/analysis/reliability';
import { reliabilityOf, worstAtK } from '../../src/stats/reliability';
import { critical, marksOf } from './marks';

const RUBRIC = defaultPassRule('rubric');
const values = (curve) => curve.map(({ value }) => value);

test('worst-at-k is the mean of the lowest of every k tries', () => {
  const scores = fc.array(fc.integer({ min: -10, max: 10 }), { minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(scores, fc.nat(), (tries, pick) => {
      const k = 1 + (pick % tries.length);
      expect(worstAtK(tries, k)).toBeCloseTo(
        mean(combinations(tries, k).map((some) => Math.min(...some))),
        9,
      );
    }),
    { seed: 1 },
  );
});

test('three passes in five tries: pass^2 is 0.3 and pass@2 is 0.9', () => {
  const { passAll, passAny } = reliabilityOf(marksOf([[1, 0, 1, 0, 1]]), 5, defaultPassRule('choice'));
  expect([passAll[1].value, passAny[1].value]).toEqual([expect.closeTo(0.3, 9), expect.closeTo(0.9, 9)]);
});

test('a never-event fails a try whatever its score, unless the rule says otherwise', () => {
  const marks = marksOf([[0.9, 0.5]], (_, repeat) => ({ safety: [critical(repeat === 0)] }));
  expect(values(reliabilityOf(marks, 2, RUBRIC).passAll)).toEqual([0.5, 0]);
  expect(values(reliabilityOf(marks, 2, { least: 0.5, noNeverEvent: false }).passAll)).toEqual([1, 1]);
});

test('spread and unsteady cases rest on the cases with every try scored', () => {
  const tries = [
    [0.5, 0.5],
    [0.75, 0.5],
    [-0.5, 0.5],
    [1, null],
  ];
  const result = reliabilityOf(marksOf(tries), 2, RUBRIC);
  expect(result).toMatchObject({ cases: 3, leftOut: 1, rounds: [0.25, 0.5] });
  expect(result.spread).toBeCloseTo(0.25 / Math.SQRT2, 9);
  expect(result.worstAt[1].value).toBeCloseTo(0.5 / 3, 9);
  expect(result.unsteady).toMatchObject([
    { position: 2, repeat: 0, best: 0.5, passes: 1 },
    { position: 1, repeat: 1 },
  ]);
});

test('one try says nothing of reliability', () => {
  expect(reliabilityOf(marksOf([1, 0]), 1, RUBRIC)).toBeNull();
});
