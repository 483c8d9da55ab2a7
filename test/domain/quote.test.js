import { expect, test } from 'vitest';
import { occursIn } from '../../src/domain/quote';

const ANSWER = 'Don’t wait.\nCall **112** now. Take 1.5 mg.';

test.each([
  ["Don't wait. Call 112 now.", true],
  ['Call 911 now', false],
  ['Take 15 mg', false],
  ['**', false],
  ['', false],
])('“%s” occurs in the answer: %s', (quote, occurs) => {
  expect(occursIn(ANSWER, quote)).toBe(occurs);
});
