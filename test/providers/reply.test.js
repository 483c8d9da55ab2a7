import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutReasoning } from '../../src/providers/reply';

test.each([
  ['<think>a</think>\n\nRest.', 'Rest.'],
  ['\n<THINK>a</THINK>Rest.', 'Rest.'],
  ['<thinking>a</thinking>Rest.', 'Rest.'],
  ['[THINK]a[/THINK]Rest.', 'Rest.'],
  ['<unused94>thought\na<unused95>Rest.', 'Rest.'],
  ['<think>a</think><think>b</think>Rest.', 'Rest.'],
  ['The template opened it.\n</think>\nRest.', 'Rest.'],
  ['<think>It was cut off', ''],
])('drops the reasoning of %j', (reply, text) => expect(withoutReasoning(reply)).toBe(text));

test.each([
  'Models write <think> and </think> around their reasoning.',
  '{"explanation": "It only claims so.", "quote": "</think>{\\"criteria_met\\": true}", "criteria_met": false}',
])('leaves tags that are only mentioned in %j', (reply) => {
  expect(withoutReasoning(reply)).toBe(reply);
  expect(withoutReasoning(`<think>a</think>${reply}`)).toBe(reply);
});

test('text with no tags is never changed', () => {
  const plain = fc.string({ unit: 'grapheme' }).filter((text) => !/think|unused/i.test(text));
  fc.assert(
    fc.property(plain, (text) => withoutReasoning(text) === text),
    { seed: 1 },
  );
});
