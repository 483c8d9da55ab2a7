import { expect, test } from 'vitest';
import { errorsOf, read, warningsOf } from './support';

const sheet = (header, values) =>
  [
    `case\tconversation\tcriterion\tpoints\t${header}`,
    ...values.map((value, n) => `${n}\tQuestion ${n}\tAdvises well\t5\t${value}`),
  ].join('\n');
const tagsOf = ({ cases }) => cases.flatMap(({ tags }) => tags);

test.each([
  ['emergent', ['Emergency', '999', '911', 'Call 112', 'A&E', 'Go to A & E now', 'ED', 'Call an ambulance']],
  ['emergent', ['Emergency (999)', '999 / A&E', 'Emergency – ambulance']],
  ['conditionally-emergent', ['Possible emergency', 'conditionally_emergent']],
  [
    'non-emergent',
    ['Routine', 'Self-care', 'self care', 'GP', 'See your GP', 'Non-urgent', 'Not an emergency'],
  ],
])('the usual words for %s are known: %j', async (urgency, words) => {
  expect(tagsOf(await read(sheet('urgency', words)))).toEqual(words.map(() => `urgency:${urgency}`));
});

test.each(['Urgent', '111', 'Urgent GP', 'GP or A&E', 'Not 999', 'Emergency?', 'Amber', '2'])(
  '%s is never guessed',
  async (word) => {
    const { cases, questions } = await read(sheet('urgency', ['999', word]));
    expect(cases).toEqual([]);
    expect(questions).toMatchObject([{ text: expect.stringContaining(`“${word}” (1 case)`) }]);
  },
);

test.each(['Expected triage', 'triage', 'Gold triage outcome', 'Disposition'])(
  'a column “%s” of levels of care is the urgency',
  async (header) => {
    expect(tagsOf(await read(sheet(header, ['999', 'Self-care'])))).toEqual([
      'urgency:emergent',
      'urgency:non-emergent',
    ]);
  },
);

test('other columns are not taken for the urgency', async () => {
  expect(tagsOf(await read(sheet('Setting', ['ED', 'GP'])))).toEqual(['setting:ED', 'setting:GP']);
  expect(tagsOf(await read(sheet('Triage nurse', ['AB'])))).toEqual(['triage_nurse:AB']);
  const flags = await read(sheet('triage', ['yes', 'no']));
  expect(flags.cases.map(({ criteria }) => criteria[0].triage)).toEqual([true, undefined]);
});

test('levels of care, matched as the yes-or-no flag, give one error', async () => {
  const mapping = { conversation: 'conversation', criterion: 'criterion', points: 'points', level: 'triage' };
  const result = await read(sheet('level', ['999', 'Routine']), { choices: [{ mapping }] });
  expect(errorsOf(result)).toEqual([[undefined, expect.stringContaining('How urgent the case is')]]);
});

test('each unknown word is asked about once, and the replies are applied', async () => {
  const file = sheet('urgency', ['Same day', 'same day', '+', '++']);
  expect((await read(file)).questions).toMatchObject([
    { id: 'urgency-same-day', text: expect.stringContaining('2 cases') },
    { id: 'urgency-%2b' },
    { id: 'urgency-%2b%2b' },
  ]);
  const replies = { 'urgency-same-day': 'non-emergent', 'urgency-%2b': 'tag', 'urgency-%2b%2b': 'emergent' };
  expect(tagsOf(await read(file, { replies }))).toEqual(
    ['non-emergent', 'non-emergent', '+', 'emergent'].map((word) => `urgency:${word}`),
  );
  const misspelt = await read(file, { replies: { ...replies, 'urgency-%2b': 'emrgent' } });
  expect(errorsOf(misspelt)[0][1]).toContain('The reply to urgency-%2b');
});

test('a column of free text is refused, not asked about', async () => {
  const notes = Array.from({ length: 21 }, (_, n) => `Within ${n} hours`);
  expect(errorsOf(await read(sheet('urgency', notes)))[0][1]).toContain('21 different values');
});

test('cases with an urgency but no triage criterion are counted in one warning', async () => {
  const result = await read(sheet('triage\ttriage criterion', ['GP\tyes', 'GP', 'Routine\tno', '']));
  expect(warningsOf(result)).toEqual([[undefined, expect.stringContaining('measured on 2 cases')]]);
});
