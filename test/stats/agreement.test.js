import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  f1Estimate,
  freeKappa,
  kappa,
  kappaEstimate,
  macroF1,
  pairsWithin,
  tableOf,
} from '../../src/stats/agreement';
import { agreementOf, graderGain, graderTestFigures } from '../../src/stats/agreement-card';
import { seeded } from '../../src/stats/random';

const item = (position, grader, mets, more) => ({
  ...{ position, repeat: 0, criterion: 0, points: 1, tags: [], grader },
  labels: mets.map((met, n) => ({ rater: `r${n}`, met })),
  ...more,
});

test('F1 and kappa of a table', () => {
  const table = [20, 5, 10, 15];
  expect(macroF1(table)).toBeCloseTo((40 / 55 + 30 / 45) / 2, 12);
  expect(kappa(table)).toBeCloseTo((0.7 - 0.5) / 0.5, 12);
});

test('Randolph’s kappa flatters two raters who flag different answers, and Fleiss’s does not', () => {
  const labels = [...Array(90).fill([0, 0]), ...Array(10).fill([0, 2])];
  const table = tableOf(labels.flatMap(pairsWithin), 3);
  expect(freeKappa(table)).toBeCloseTo(0.85, 12);
  expect(kappa(table)).toBeLessThan(0);
});

test('a failure is a missed good thing or a bad thing done', () => {
  const { passedFailures, failedPasses } = agreementOf([
    item(0, true, [false]),
    item(1, false, [true, true], { points: -5 }),
    item(2, false, [false]),
    item(3, false, [false], { points: -5 }),
  ]);
  expect([passedFailures.value, failedPasses.value]).toEqual([3 / 4, 0]);
});

test('a grader that passes everything gets an F1 of nought for "not met"', () => {
  expect(agreementOf([item(0, true, [true]), item(1, true, [false])]).f1.value).toBeCloseTo(1 / 3, 12);
  expect(agreementOf([item(0, true, [true]), item(1, true, [true])]).f1).toBeUndefined();
});

test('perfect agreement is no certainty, least of all with few failures', () => {
  const perfect = (failures) =>
    agreementOf(Array.from({ length: 40 }, (_, n) => item(n, n >= failures, [n >= failures]))).f1;
  expect(perfect(20)).toMatchObject({ value: 1, low: expect.closeTo(20 / (20 + 1.959964 ** 2), 6) });
  expect(perfect(2).low).toBeLessThan(0.5);
});

test('a second grader is compared on what both judged', () => {
  const truths = [true, true, false, false];
  const first = truths.map((met, n) => item(n, n === 0 ? false : met, [met]));
  const second = [...truths.map((met, n) => item(n, met, [met])), item(9, true, [false])];
  expect(graderGain(first, second)).toMatchObject({
    value: expect.closeTo(1 - (2 / 3 + 4 / 5) / 2, 12),
    n: 4,
  });
});

test('a test of a grader uses what the grader said, not a correction', () => {
  const marks = [true, false].map((met, position) => ({
    position,
    tags: [],
    met: [!met],
    graderMet: [met],
    labels: [{ rater: 'a', met }],
  }));
  expect(graderTestFigures(marks).score.value).toBe(1);
});

test('an interval holds its figure, within its scale', () => {
  const tables = fc.array(fc.array(fc.nat(4), { minLength: 4, maxLength: 4 }), {
    minLength: 2,
    maxLength: 30,
  });
  const property = fc.property(tables, (cases) =>
    [
      [f1Estimate(cases), 0],
      [kappaEstimate(cases), -1],
    ].every(([found, least]) => {
      if (!found || found.low === null) return true;
      const ends = [least, found.low, found.value, found.high, 1];
      return found.low < found.high && ends.every((end, n) => n === 0 || end >= ends[n - 1] - 1e-12);
    }),
  );
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test.for([
  { cases: 30, criteria: 10, slip: 0.15 },
  { cases: 50, criteria: 1, slip: 0.15 },
  { cases: 30, criteria: 5, slip: 0.02 },
])(
  'intervals cover on $cases cases of $criteria criteria, with slips at $slip',
  ({ cases, criteria, slip }) => {
    const random = seeded(8);
    const truth = [0.3 * (1 - slip), 0.7 * slip, 0.3 * slip, 0.7 * (1 - slip)];
    // Slips come in clusters: a case has twice its share of them, or none.
    const draw = () => {
      const own = random() < 0.5 ? 2 * slip : 0;
      const mets = Array.from({ length: criteria }, () => Number(random() < 0.7));
      return tableOf(
        mets.map((met) => [random() < own ? 1 - met : met, met]),
        2,
      );
    };
    const trials = Array.from({ length: 1000 }, () => Array.from({ length: cases }, draw));
    for (const [estimate, figure] of [
      [f1Estimate, macroF1],
      [kappaEstimate, kappa],
    ]) {
      const covered = trials
        .map(estimate)
        .filter(({ low, high }) => low <= figure(truth) && figure(truth) <= high);
      if (process.env.SHOW_COVERAGE) console.log(covered.length);
      expect(covered.length).toBeGreaterThanOrEqual(930);
    }
  },
);
