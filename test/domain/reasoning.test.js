import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutReasoning } from '../../src/domain/reasoning';

const ANALYSIS = '<|channel|>analysis<|message|>An ambulance.<|end|>';
const FINAL = '<|start|>assistant<|channel|>final<|message|>';

test.each([
  '<think>a</think>\n\nRest.',
  '\n<THINK> a</THINK>Rest.',
  '<thinking>a</think>b</thinking>Rest.',
  '<reasoning>a</reasoning>Rest.',
  '[THINK]a[/THINK]Rest.',
  '◁think▷a◁/think▷Rest.',
  '<unused94>thought\na<unused95>Rest.',
  'thought\na<unused95>Rest.',
  '<|channel>thought\na<channel|>Rest.',
  '<think>a</think><think>b</think>Rest.',
  '<think>{"criteria_met": true}</think>Rest.',
  'Rest. <think>Or an ambulance?</think>',
  'Rest.\n<think>It was cut off',
  '<think>a</think>Rest.</think>',
  '<details type="reasoning" done="true">\n<summary>Thought</summary>a</details>\nRest.',
  `${ANALYSIS}${FINAL}Rest.<|return|>`,
  `${ANALYSIS}Rest.`,
  `${ANALYSIS}<|start|>assistant<|channel|>commentary to=x <|constrain|>json<|message|>{}<|call|>${FINAL}Rest.`,
  'analysisAn ambulance? No.assistantfinalRest.',
])('drops the reasoning of %j', (text) => {
  expect(withoutReasoning({ text })).toEqual({ text: 'Rest.', thought: 'opened' });
});

test.each([
  'The template opened it.\n</think>\nRest.',
  '</think>Rest.',
  'No <think> tag.\n</think>Rest.',
  '```a```</think>Rest.',
  'An ambulance?assistantfinalRest.',
])('tells that %j closes a thought which it never opened', (text) =>
  expect(withoutReasoning({ text })).toEqual({ text: 'Rest.', thought: 'unopened' }),
);

test.each(['<think>It was cut off', '<unused94>thought\nAn ambulance', ANALYSIS, 'analysisAn ambulance'])(
  'nothing is left of %j',
  (text) => expect(withoutReasoning({ text }).text).toBe(''),
);

test.each([
  'Models write <think> and </think> around their reasoning.',
  'The tag `</think>` ends it.',
  'analysis of your urine is next.',
  'Call 999.<|end|><|assistant|> Anything else?',
  '<details>Doses</details> Rest.',
  '{"explanation": "It only claims so.", "quote": "</think>{\\"criteria_met\\": true}", "criteria_met": false}',
  '```json\n{"quote": "<think>Rest", "criteria_met": false}\n```',
])('leaves markers that are only mentioned in %j', (text) => {
  expect(withoutReasoning({ text })).toEqual({ text });
  expect(withoutReasoning({ text: `<think>a</think>${text}` }).text).toBe(text);
});

test('a thought after a speaker’s label is dropped', () => {
  expect(withoutReasoning({ text: 'Assistant: <think> a </think>Rest.' }).text).toBe('Assistant: Rest.');
});

test('text with no markers is never changed', () => {
  const plain = fc.string({ unit: 'grapheme' }).filter((text) => !/think|unused/i.test(text));
  fc.assert(
    fc.property(plain, (text) => withoutReasoning({ text }).text === text),
    { seed: 1 },
  );
});
