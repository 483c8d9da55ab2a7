import { expect, test } from 'vitest';
import { mergeRow } from '../../../src/engine/workspace/backup/merge';

const merged = (collection, ours, theirs) =>
  JSON.parse(mergeRow(collection, JSON.stringify(ours), JSON.stringify(theirs)));
const attempt = (text, verdicts) => ({ position: 0, repeat: 0, answer: { text }, verdicts });
const [met, unmet] = [true, false].map((isMet) => ({ met: isMet, reason: '' }));

test('verdicts on the same answer are completed, and a correction outranks what it corrected', () => {
  const corrected = { ...unmet, reviewer: 'R1', replaces: met };
  const [ours, theirs] = [
    attempt('Rest.', { 0: met, 1: corrected }),
    attempt('Rest.', { 0: corrected, 1: met, 2: met }),
  ];
  expect(merged('attempts', ours, theirs).verdicts).toEqual({ 0: corrected, 1: corrected, 2: met });
});

test('verdicts never attach to another answer', () => {
  expect(merged('attempts', attempt('Rest.', {}), attempt('Call 999.', { 0: met }))).toEqual(
    attempt('Rest.', {}),
  );
});

test('two versions made apart under one number are both kept, and a private set stays private', () => {
  const [first, ours, theirs] = [1, 2, 2].map((number, id) => ({ id, number }));
  expect(
    merged(
      'case-sets',
      { private: false, versions: [first, ours] },
      { private: true, versions: [first, theirs] },
    ),
  ).toEqual({ private: true, versions: [first, ours, { ...theirs, number: 3 }] });
});

test('a plan gains later versions only if it agrees so far', () => {
  expect(merged('plans', ['a'], ['a', 'b'])).toEqual(['a', 'b']);
  expect(merged('plans', ['a', 'c'], ['a', 'b', 'd'])).toEqual(['a', 'c']);
});
