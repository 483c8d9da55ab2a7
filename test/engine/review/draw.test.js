import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answersOf, dealt, frameOf, priorityCases, randomCases } from '../../../src/engine/review/draw';

const mark = (position, more) => ({
  position,
  repeat: 0,
  kind: 'rubric',
  finish: 'complete',
  score: 1,
  met: [true],
  ...more,
});
const run = (n) =>
  answersOf(
    Array.from({ length: n }, (_, position) => mark(position)),
    true,
  );

test('a sample is drawn from what every run answered in its turn', () => {
  const patchy = answersOf(
    [mark(0), mark(1, { finish: undefined }), mark(2, { extra: true }), mark(3, { kind: 'open' }), mark(4)],
    true,
  );
  expect(frameOf([run(9), patchy])).toEqual([0, 4]);
});

test('every case is as likely to be drawn, and every model to come first', () => {
  const drawn = Array.from({ length: 2000 }, (_, seed) =>
    randomCases([run(10), run(10)], { size: 3, seed, paired: true, taken: new Set() }),
  ).flat(2);
  for (let position = 0; position < 10; position++)
    expect(Math.abs(drawn.filter((item) => item.position === position).length - 600)).toBeLessThan(75);
  expect(Math.abs(drawn.filter(({ answers }) => answers[0].entrant === 0).length - 3000)).toBeLessThan(140);
});

test('a further sample takes new cases first', () => {
  const drawn = randomCases([run(5)], { size: 2, seed: 1, taken: new Set([0, 2, 3]) });
  expect(drawn.map(([{ position }]) => position).sort()).toEqual([1, 4]);
});

test('every reviewer shares some cases with another', () => {
  const shares = dealt(Array(30).fill([{}]), 3, 0.5);
  const isShared = (item) => shares.filter((share) => share.includes(item)).length > 1;
  expect(shares.map((share) => share.filter(isShared).length)).toEqual([10, 10, 10]);
});

test('the priority queue takes never-events first, then the worst and the disputed in turn', () => {
  const marks = [
    mark(0),
    mark(1, { score: 0.9, safety: [{ critical: true, failed: true }] }),
    mark(2, { score: 0.1 }),
    mark(3, { score: 0.2 }),
    mark(4),
  ];
  const rivals = (_, { position }) => [mark(position, { met: [position !== 4] })];
  const first = (size) =>
    priorityCases([answersOf(marks, true)], rivals, size, 1)
      .map(([{ position }]) => position)
      .sort();
  expect([1, 2, 3, 9].map(first)).toEqual([[1], [1, 2], [1, 2, 4], [1, 2, 3, 4]]);
});

test('shares are even, cover every sheet, and overlap as asked', () => {
  const inputs = [fc.integer({ min: 1, max: 80 }), fc.integer({ min: 1, max: 7 }), fc.nat(100)];
  const property = fc.property(...inputs, (cases, reviewers, percent) => {
    const shares = dealt(Array(cases).fill([{}]), reviewers, percent / 100);
    const sizes = shares.map((share) => new Set(share).size);
    expect(new Set(shares.flat()).size).toBe(cases);
    expect(sizes.reduce((a, b) => a + b) - cases).toBe(
      reviewers > 1 ? Math.ceil((cases * percent) / 100) : 0,
    );
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 8 });
});
