import { expect, test } from 'vitest';
import { readFiles } from '../../src/formats';
import { errorsOf, read } from './support';

const record = (id, extra) => ({
  prompt_id: id,
  prompt: [{ role: 'user', content: 'Hi' }],
  rubrics: [{ criterion: 'Greets', points: 5, tags: [] }],
  ...extra,
});
const lines = (...records) =>
  records.map((value) => (typeof value === 'string' ? value : JSON.stringify(value))).join('\n');

test.each([
  ['JSON Lines', lines(record('a'), record('b'))],
  [
    'a mark, Windows line ends and blank lines',
    `\ufeff${lines(record('a'), '', record('b'), '').replaceAll('\n', '\r\n')}`,
  ],
  ['a list', JSON.stringify([record('a'), record('b')], null, 2)],
  ['a wrapped list', JSON.stringify({ cases: [record('a'), record('b')] })],
])('HealthBench as %s', async (_, content) => {
  const result = await read(content);
  expect(result).toMatchObject({ format: 'HealthBench', problems: [], benchmark: undefined });
  expect(result.cases.map(({ id }) => id)).toEqual(['a', 'b']);
});

test.each([
  ['a broken line', lines(record('a'), '', '{"prompt": [', record('b')), 3, 'not valid JSON'],
  ['a broken first line', lines('{"prompt', record('a'), record('b')), 1, 'not valid JSON'],
  [
    'no positive points',
    lines(record('a'), record('b', { rubrics: [{ criterion: 'Rude', points: -1 }] })),
    2,
    'no positive points',
  ],
  ['no conversation', lines(record('a'), record('b', { prompt: null })), 2, 'conversation is missing'],
  ['an empty file', ' \n', undefined, 'empty'],
  ['an empty list', '[]', undefined, 'no cases'],
  ['a header alone', 'case,conversation,criterion,points', undefined, 'no cases'],
  [
    'a picture',
    new Uint8Array([137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13]),
    undefined,
    'not a file of cases',
  ],
  ['endless nesting', `{"a":${'['.repeat(1e5)}${']'.repeat(1e5)}}`, undefined, 'nested too deeply'],
  ['some other JSON', '{"name": "locum"}', undefined, 'no layout that Locum knows'],
])('%s gives the line and the cause, and no cases', async (_, content, at, cause) => {
  const result = await read(content);
  expect(result.cases).toEqual([]);
  expect(errorsOf(result)).toEqual([[at, expect.stringContaining(cause)]]);
});

test('a file past the limit is refused unread', async () => {
  const [result] = await readFiles([{ name: 'huge.jsonl', size: 2 ** 30 + 1 }]);
  expect(errorsOf(result)[0][1]).toContain('The limit is 1 GB');
});

test('answers beside the cases become one run for each model', async () => {
  const verdicts = [{ criteria_met: true, explanation: 'It does', quote: 'Hello' }];
  const answers = [
    { model: 'A', grader: 'G', answer: 'Hello', verdicts },
    { model: 'B', answer: 'Go away' },
  ];
  const { runs } = await read(lines(record('a'), record('b', { answers })));
  expect(runs).toMatchObject([
    {
      label: 'A',
      grader: 'G',
      attempts: [{ position: 1, verdicts: { 0: { met: true, reason: 'It does', quote: 'Hello' } } }],
    },
    { label: 'B', attempts: [{ position: 1, answer: { text: 'Go away' } }] },
  ]);
});

test('a verdict of "false", in quotes, is never taken as met', async () => {
  const answers = [{ model: 'A', answer: 'Hello', verdicts: [{ criteria_met: 'false' }] }];
  expect(errorsOf(await read(lines(record('a', { answers }))))[0][1]).toContain('true or false');
});

test('HealthBench Professional', async () => {
  const task = {
    id: 'p1',
    conversation: { messages: [{ role: 'user', content: 'Dose?' }] },
    rubric_items: [{ criterion_text: 'Gives the dose', points: 7 }],
    use_case: 'consult',
    specialty: 'renal',
    physician_response: '5 mg',
  };
  expect((await read(lines(task))).cases).toEqual([
    {
      kind: 'rubric',
      id: 'p1',
      conversation: task.conversation.messages,
      tags: ['use_case:consult', 'specialty:renal'],
      criteria: [{ text: 'Gives the dose', points: 7, tags: [] }],
      physicianAnswer: '5 mg',
    },
  ]);
});
