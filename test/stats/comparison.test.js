import fc from 'fast-check';
import { expect, test } from 'vitest';
import { leadOf } from '../../src/findings/comparison';
import { leadSentence, placeText, settleSentence } from '../../src/presentation/comparison';
import { compare } from '../../src/stats/comparison';
import { casesNeeded, holm, pairedTest } from '../../src/stats/paired';
import { marksOf } from './marks';

const headline = (comparison) => leadSentence({ ...comparison, lead: leadOf(comparison) });

const entrant = (label, scores, more) => ({ id: label, label, marks: marksOf(scores, more) });
const times = (n, at) => Array.from({ length: n }, (_, index) => at(index));
const A = [0.2, 0.5, 0.9, 0.4, -0.1, 0.7];
const B = [0.3, 0.7, 0.8, 0.7, 0.2, 0.75];
const SCIPY = { p: 0.07705534, low: -0.0223164, high: 0.30564973 };

test('a gap inside the noise has no winner, and says what would settle it', () => {
  const result = compare([entrant('A', A), entrant('B', B)]);
  const [pair] = result.pairs;
  expect(pair).toMatchObject({ better: null, test: 't', wins: 5, ties: 0, losses: 1 });
  expect([pair.p, pair.difference.low, pair.difference.high]).toEqual(
    Object.values(SCIPY).map((value) => expect.closeTo(value, 6)),
  );
  expect(headline(result)).toMatch(/^Cannot tell which is better/);
  expect(settleSentence(pair)).toContain('about 24 more cases');
});

test('repeats are averaged first, and only cases that both scored in full count', () => {
  const a = entrant('A', [[0, 1], [0.2, 0.2], [0.4, null], 0.9]);
  const b = entrant('B', [[1, 1], [0.3, 0.3], [1, 1], null, 1]);
  expect(compare([a, b]).pairs[0].difference).toMatchObject({ value: expect.closeTo(0.3, 9), n: 2 });
});

test('cases run after an early stop enter no difference', () => {
  const extra = (position) => ({ extra: position > 3 });
  expect(compare([entrant('A', A, extra), entrant('B', B, extra)]).pairs[0].difference.n).toBe(4);
});

test('right or wrong takes the exact McNemar test', () => {
  const a = times(40, (index) => Number(index < 3));
  const b = times(40, (index) => Number(index >= 3 && index < 15));
  expect(pairedTest(a, b)).toMatchObject({
    test: 'mcnemar',
    p: expect.closeTo((2 * 576) / 2 ** 15, 9),
    ties: 25,
  });
  expect(headline(compare([entrant('B', b), entrant('A', a)]))).toMatch(
    /^B scored higher than A, by 22.5 points/,
  );
});

test('Holm, and the cases needed for 5 points at SD 0.30', () => {
  expect(holm([0.04, 0.01, 0.03])).toEqual([0.06, 0.03, 0.06]);
  expect(casesNeeded(0.05, 0.09)).toBe(283);
});

test('the t-test and its interval agree, and swapping the sides changes only the sign', () => {
  const score = fc.constantFrom(0.1, 0.1, 0.1, 0.5, 0.9, -0.3);
  fc.assert(
    fc.property(fc.array(fc.tuple(score, score), { minLength: 2, size: 'medium' }), (pairs) => {
      const [a, b] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
      const { p, difference } = pairedTest(a, b);
      expect(p < 0.05).toBe(difference.low > 0 || difference.high < 0);
      expect(pairedTest(b, a)).toMatchObject({ p, difference: { low: expect.closeTo(-difference.high, 9) } });
    }),
    { seed: 1 },
  );
});

test('a few cases with the same gap name no winner', () => {
  expect(compare([entrant('A', [0.5, 0.5, 0.5]), entrant('B', [0.6, 0.6, 0.6])]).pairs[0].better).toBeNull();
});

test('a ranking shows ties', () => {
  const around = (centre, phase) => times(40, (index) => centre + 0.1 * Math.sin(index + phase));
  const result = compare([
    entrant('Low', around(0.2, 0)),
    entrant('One', around(0.7, 1)),
    entrant('Two', around(0.71, 3)),
  ]);
  expect(result.ranking.map((standing) => [standing.label, placeText(standing)])).toEqual([
    ['Two', '1–2'],
    ['One', '1–2'],
    ['Low', '3'],
  ]);
  expect(headline(result)).toBe('Two and One share the lead: Locum cannot tell them apart.');
});

test('breakdowns by case tag and by part are corrected together', () => {
  const more = (scores) => (position) => ({ tags: ['theme:x'], parts: { 'axis:y': scores[position] } });
  const { breakdown } = compare([entrant('A', A, more(A)), entrant('B', B, more(B))]).pairs[0];
  expect(breakdown).toMatchObject(
    ['axis:y', 'theme:x'].map((tag) => ({ tag, adjustedP: expect.closeTo(2 * SCIPY.p, 6) })),
  );
});

test('a run that could stop early gets the stricter test', () => {
  const stopping = { group: 'g', chances: 4 };
  const [pair] = compare([entrant('A', A), entrant('B', B)].map((each) => ({ ...each, stopping }))).pairs;
  expect(pair.adjustedP).toBeCloseTo(4 * SCIPY.p, 6);
  expect(pair.difference.high - pair.difference.low).toBeCloseTo((SCIPY.high - SCIPY.low) * 1.48215655, 6);
});

test('quick grading that flatters one model is corrected by its audit', () => {
  const truth = (phase) => times(300, (index) => 0.5 + 0.2 * Math.sin(index * phase));
  const graded = (label, scores, flattery) =>
    entrant(
      label,
      scores.map((score, position) => (position < 40 ? score : score + flattery)),
      (position) => ({ quick: { score: scores[position] + flattery, parts: {}, audited: position < 40 } }),
    );
  const [pair] = compare([graded('A', truth(1), 0), graded('B', truth(2), 0.15)]).pairs;
  expect(pair).toMatchObject({ test: 'audited', better: null, difference: { value: expect.closeTo(0, 1) } });
});

test('runs that share no case are not compared', () => {
  const result = compare([entrant('A', [1, null]), entrant('B', [null, 1])]);
  expect(result).toEqual({ pairs: [], ranking: [] });
  expect(headline(result)).toMatch(/^Cannot tell/);
});
