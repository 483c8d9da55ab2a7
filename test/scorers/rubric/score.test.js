import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rubricScore, scoreWithTags } from '../../../src/scorers/rubric/score';

const criterion = (points, ...tags) => ({ text: '', points, tags });

test('a case scores its met points over its positive points, and can go below zero', () => {
  const criteria = [criterion(7), criterion(3), criterion(-9)];
  expect(scoreWithTags(criteria, [true, false, false]).score).toBe(0.7);
  expect(scoreWithTags(criteria, [false, true, true]).score).toBe(-0.6);
});

test('a tag scores its own criteria, once each, and not at all without positive points', () => {
  const criteria = [criterion(6, 'axis:a', 'axis:a'), criterion(2, 'axis:a'), criterion(-4, 'axis:b')];
  expect(scoreWithTags(criteria, [true, false, true]).parts).toEqual({ 'axis:a': 0.75 });
});

test('no score exceeds 1, and meeting a criterion moves it the way of its sign', () => {
  const items = fc.array(fc.record({ points: fc.integer({ min: -10, max: 10 }), met: fc.boolean() }));
  const property = fc.property(items, fc.integer({ min: -10, max: 10 }), (others, points) => {
    const [missed, met] = [false, true].map((met) =>
      rubricScore([{ points: 1, met: true }, ...others, { points, met }]),
    );
    expect(Math.max(missed, met)).toBeLessThanOrEqual(1);
    expect(Math.sign(met - missed)).toBe(Math.sign(points));
  });
  fc.assert(property, { seed: 1 });
});
