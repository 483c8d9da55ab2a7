import { expect, test } from 'vitest';
import { countsOf } from '../../src/domain/analysis/changes';
import { changeSentence } from '../../src/presentation/changes';
import { changesBetween } from '../../src/stats/changes';
import { critical, mark } from './marks';

/** Criterion 0 is worth 9, 1 is a critical thing not to do, and 2 is worth 1. */
const graded = (position, met, repeat = 0) =>
  mark(position, met.includes(null) ? null : (9 * met[0] - 2 * met[1] + met[2]) / 10, {
    repeat,
    met,
    points: [9, -2, 1],
    safety: [critical(met[1], 1)],
  });

test('critical criteria come first, and a penalty newly incurred is a failure', () => {
  const { criteria, cases } = changesBetween(
    [graded(0, [true, false, false]), graded(1, [true, false, true]), graded(2, [false, false, false])],
    [graded(0, [false, false, true]), graded(1, [true, true, true]), graded(3, [true, false, true])],
  );
  expect(criteria.failing).toMatchObject([
    { position: 1, criterion: 1, critical: true },
    { position: 0, criterion: 0, critical: false },
  ]);
  expect(criteria.passing).toMatchObject([{ position: 0, criterion: 2 }]);
  expect(cases.failing.map(({ position }) => position)).toEqual([1, 0]);
  expect(changeSentence(countsOf(criteria), countsOf(cases))).toBe(
    '1 critical criterion newly fails. Of 2 cases, 2 newly fail and 0 newly pass. Of 6 criteria, 2 newly fail and 1 newly passes.',
  );
});

test('with repeats, one bad try fails a critical criterion but not an ordinary one', () => {
  const good = [0, 1, 2].map((repeat) => graded(0, [true, false, true], repeat));
  const { criteria } = changesBetween(good, good.with(2, graded(0, [false, true, true], 2)));
  expect(criteria.failing).toMatchObject([{ criterion: 1, after: { repeat: 2 } }]);
});

test('a missing verdict is no change, but hides no critical failure', () => {
  const [ungraded, bad] = [[graded(0, [null, null, null])], [graded(0, [false, true, false])]];
  expect(changesBetween(ungraded, bad).criteria.failing).toMatchObject([
    { criterion: 1, unknownBefore: true },
  ]);
  expect(changesBetween(bad, ungraded).criteria).toEqual({ failing: [], passing: [], compared: 0 });
});
