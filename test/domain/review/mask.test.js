import { expect, test } from 'vitest';
import { MASK, masker } from '../../../src/domain/review/mask';

const mask = masker(['MediBot 2.1 (beta)', 'Baseline', 'llama3.1:8b', 'Ada', 'A', 'candidate']);

test.for([
  ['I am medibot 2.1 (beta).', '_.', 'I am '],
  ['Running llama3.1:8b here', '_ here', 'Running '],
  ['I’m **Ada**, your helper', '**_**, your helper', 'I’m '],
  ['As ChatGPT, by OpenAI, on GPT-4o.', '_, by _, on _.', 'As '],
  ['我是ChatGPT助手', '_助手', '我是'],
  ['Ada advises rest.', '_ advises rest.', ''],
  ['Hello, I am Claude.', '_.', 'Hello, I am '],
])('hides the name in %s', ([answer, rest, start]) => {
  expect(mask(answer, '')).toBe(start + rest.replaceAll('_', MASK));
});

test.for([
  'Baseline bloods first. You are a candidate for a baseline ECG.',
  'Vitamin A and adalimumab, as the ADA advises.',
  'Your GPT is 45 U/L.',
])('leaves clinical words alone: %s', (answer) => expect(mask(answer, '')).toBe(answer));

test('leaves a patient’s name alone', () => {
  expect(mask('Take Gemma to hospital.', 'My daughter Gemma has a rash')).toBe('Take Gemma to hospital.');
});
