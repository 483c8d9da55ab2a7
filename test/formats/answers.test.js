import { expect, test } from 'vitest';
import { readAnswers } from '../../src/formats/answers';
import { errorsOf, warningsOf } from './support';

const item = (id, content) => ({
  kind: 'rubric',
  id,
  conversation: [{ role: 'user', content }],
  tags: [],
  criteria: [],
});
const CASES = [item('007', 'One?'), item('b', 'Two?'), item('c', 'Three?')];
const answers = (content, cases = CASES) => readAnswers(new File([content], 'vendor.csv'), cases);
const shape = ({ runs }) =>
  runs.map(({ label, attempts }) => [
    label,
    ...attempts.map(({ position, repeat, answer }) => `${position}.${repeat} ${answer.text}`),
  ]);

test('rows match as Excel leaves them, and the rest are listed', async () => {
  const result = await answers('From the vendor\nCase;Response\n7;x\nB;y\nc;\nzz;w');
  expect(shape(result)).toEqual([['vendor', '0.0 x', '1.0 y']]);
  expect(warningsOf(result)).toEqual([
    [6, expect.stringContaining('no case “zz”')],
    [undefined, 'vendor has no answer to 1 case, left unscored: c'],
  ]);
});

test.each([
  ['Chatbot response', 'vendor'],
  ['The model’s answer', 'vendor'],
  ['Acme response', 'Acme response'],
])('answers under “%s” are by %s', async (header, label) => {
  expect(shape(await answers(`case,${header}\nb,x`))).toEqual([[label, '1.0 x']]);
});

test('an exact id wins over a loose one', async () => {
  expect(shape(await answers('case,answer\n7,x\n007,y', [item('007', 'One?'), item('7', 'Two?')]))).toEqual([
    ['vendor', '1.0 x', '0.0 y'],
  ]);
});

test('each model, or each column of answers, is a run', async () => {
  expect(shape(await answers('case,model,answer\nb,A,x\nb,Nurses,y\nc,a,z'))).toEqual([
    ['A', '1.0 x', '2.0 z'],
    ['Nurses', '1.0 y'],
  ]);
  expect(shape(await answers('case,Bot answer,Nurse reply\nb,x,y'))).toEqual([
    ['Bot answer', '1.0 x'],
    ['Nurse reply', '1.0 y'],
  ]);
});

test('second answers are repeats only if every case has them', async () => {
  expect(shape(await answers('case,answer\nb,x\nb,y\nc,z\nc,w'))).toEqual([
    ['vendor', '1.0 x', '1.1 y', '2.0 z', '2.1 w'],
  ]);
  const slip = await answers('case,answer\nb,x\nb,y\nc,z');
  expect(slip.runs).toEqual([]);
  expect(errorsOf(slip)).toEqual([[3, expect.stringContaining('already has an answer, in row 2')]]);
});

test('a repeated id is settled by the conversation', async () => {
  const cases = [item('a', 'One?'), item('a', 'Two?'), item('a', 'Two?')];
  expect(shape(await answers('case,question,answer\na,Two?,x', cases))).toEqual([
    ['vendor', '1.0 x', '2.0 x'],
  ]);
  expect(errorsOf(await answers('case,answer\na,x', cases))[0][1]).toContain('3 cases have the id');
});

test('ids that have slipped against their questions are refused', async () => {
  expect(errorsOf(await answers('case,conversation,answer\nb,Three?,x'))).toEqual([
    [2, expect.stringContaining('conversation of case “c”')],
  ]);
});

test.each([
  ['case,note\nb,x', 'needs the columns'],
  ['case,answer\nzz,x', 'No answer in this file'],
])('%j is refused', async (content, cause) => {
  expect(errorsOf(await answers(content))[0][1]).toContain(cause);
});
