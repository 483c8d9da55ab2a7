import { describe, expect, test } from 'vitest';
import { readFiles } from '../../../src/formats';
import { openLiveQa } from '../../../src/formats/exams/liveqa-xml';
import { liveQa } from '../../../src/formats/exams/long-form';
import { taskScorers } from '../../../src/scorers/tasks';
import { csv, errorsOf, jsonLines, read } from './support.js';

const question = 'Which reverses heparin?';
const options = ['Vitamin K', 'Protamine', 'Naloxone', 'Atropine'];
const byLetter = Object.fromEntries(options.map((text, index) => ['ABCD'[index], text]));
const pairs = (key, value) => Object.entries(byLetter).map(([a, b]) => ({ [key]: a, [value]: b }));
const medMcqa = (cop) => ({
  question,
  opa: options[0],
  opb: options[1],
  opc: options[2],
  opd: options[3],
  cop,
  exp: 'SECRET',
});
const listed = `${question}\nAnswer Choices: (A) Vitamin K (B) Protamine (C) Naloxone (D) Atropine`;
const promptOf = (item) => taskScorers[item.kind].ask(item, {})[0].content;

test.each([
  ['MedQA', jsonLines({ question, options: byLetter, answer_idx: 'B', answer: 'SECRET' })],
  ['MedQA', jsonLines({ question, options: pairs('key', 'value'), answer_idx: 'B' })],
  [
    'MedQA',
    jsonLines({
      sent1: question,
      sent2: '',
      ...Object.fromEntries(options.map((o, i) => [`ending${i}`, o])),
      label: 1,
    }),
  ],
  ['MedQA', jsonLines({ data: { Question: question, Options: byLetter, 'Correct Option': 'B' } })],
  ['MedMCQA', jsonLines(medMcqa(2), medMcqa(4))],
  ['MedMCQA', jsonLines(medMcqa(1), medMcqa(0))],
  ['MMLU', csv([question, ...options, 'B'], ['Another?', 1, 2, 3, 4, 'A'])],
  ['MMLU', jsonLines({ question, subject: 'anatomy', choices: options, answer: 1 })],
  [
    'MedXpertQA',
    jsonLines({
      question: listed,
      options: pairs('letter', 'content'),
      label: ['B'],
      medical_task: 'Treatment',
    }),
  ],
  ['MedXpertQA', jsonLines({ question: listed, options: byLetter, label: 'B', medical_task: 'Treatment' })],
  ['Sheet', csv(['Question', 'A', 'B', 'C', 'D', 'Answer', 'Why'], [question, ...options, 'b', 'SECRET'])],
  [
    'Sheet',
    csv(
      ['question', ...[1, 2, 3, 4, 5].map((n) => `Option ${n}`), 'Correct answer'],
      [question, ...options, '', 2],
    ),
  ],
  ['Sheet', csv(['question', 'options', 'answer'], [question, options.join('; '), 'protamine'])],
  ['Sheet', jsonLines({ question, options, answer: 'B', answer_index: 1, cot_content: 'SECRET' })],
])('%s gives the same question, and nothing of its key', async (format, text) => {
  const file = await read('file', text);
  expect(errorsOf(file)).toEqual([]);
  expect(file.format).toContain(format);
  expect(file.cases[0]).toMatchObject({ kind: 'choice', options, expected: ['B'] });
  expect(promptOf(file.cases[0])).toBe(
    `${question}\n\nA. Vitamin K\nB. Protamine\nC. Naloxone\nD. Atropine\n\nReply with the letter of the best option, and nothing else.`,
  );
});

test('MedMCQA asks how options are counted when the file does not say', async () => {
  const text = jsonLines(medMcqa(1), medMcqa(3), medMcqa(-1));
  expect((await read('dev.json', text)).questions[0].id).toBe('cop-base');
  const { cases, problems } = await read('dev.json', text, { 'cop-base': '0' });
  expect(cases.map(({ expected }) => expected)).toEqual([['B'], ['D']]);
  expect(problems[0].message).toContain('no answer: 1 question');
});

describe('PubMedQA', () => {
  const item = {
    QUESTION: 'Does it?',
    CONTEXTS: ['It was tried.'],
    LONG_ANSWER: 'SECRET',
    final_decision: 'no',
  };
  test('keeps the test items when their list comes along', async () => {
    const files = [{ 11: item, 12: item }, { 12: 'no' }].map(
      (value) => new File([JSON.stringify(value)], 'a.json'),
    );
    const [{ cases }] = await readFiles(files);
    expect(cases).toMatchObject([{ id: '12', kind: 'label', expected: ['no'] }]);
    expect(promptOf(cases[0])).not.toContain('SECRET');
  });

  test('reads the Hugging Face layout', async () => {
    const row = {
      pubid: 7,
      question: 'Does it?',
      context: { contexts: ['It was tried.'] },
      long_answer: 'SECRET',
      final_decision: 'yes',
    };
    const { cases } = await read('a.jsonl', jsonLines(row));
    expect(cases[0].conversation[0].content).toBe('Question: Does it?\n\nAbstract: It was tried.');
  });
});

test('MedCalc-Bench has numbers, dates and weeks', async () => {
  const row = (...key) => ['A note.', 'What?', 'SECRET', ...key];
  const span = "('2 weeks', '3 days')";
  const header = [
    'Patient Note',
    'Question',
    'Relevant Entities',
    'Ground Truth Answer',
    'Lower Limit',
    'Upper Limit',
  ];
  const { cases } = await read(
    'a.csv',
    csv(header, row(-4, -3.8, -4.2), row('01/02/1970', '', ''), row(span, span, span)),
  );
  expect(cases).toMatchObject([
    { low: -4.2, high: -3.8 },
    { form: 'date', expected: 1 },
    { form: 'weeks', low: 17 },
  ]);
  expect(promptOf(cases[0])).not.toContain('SECRET');
});

test.each([
  ['HealthSearchQA', 'Is gout serious?\nCan a cold last a month?\n'],
  ['HealthSearchQA', jsonLines({ id: 1, question: 'Is gout serious?' }, { id: null, question: null })],
  [
    'LiveQA',
    jsonLines({ questionid: 'Q1', subject: null, message: 'Is gout serious?', answer: 'It can be.' }),
  ],
  [
    'MedicationQA',
    csv(
      ['Question', 'Focus (Drug)', 'Question Type', 'Answer'],
      ['Is gout serious?', 'none', 'Other', 'It can be.'],
    ),
  ],
])('%s is questions for review', async (format, text) => {
  const file = await read('file', text);
  expect(file.format).toContain(format);
  expect(file.cases[0].kind).toBe('open');
  expect(promptOf(file.cases[0])).toBe('Is gout serious?');
});

test('LiveQA’s XML gives each question with its first reference answer', async () => {
  const xml =
    '<All><NLM-QUESTION qid="TQ1"><SUBJECT>Gout</SUBJECT><MESSAGE>Diet &amp; drink?</MESSAGE><ANSWER>Water.</ANSWER></NLM-QUESTION></All>';
  const { cases } = await liveQa.read(openLiveQa('a.xml', xml));
  expect(cases).toMatchObject([
    { id: 'TQ1', conversation: [{ content: 'Gout\n\nDiet & drink?' }], reference: 'Water.' },
  ]);
});

describe('a hospital’s sheet', () => {
  const casesOf = async (rows, replies) => (await read('sheet.csv', csv(...rows), replies)).cases;

  test.each([
    [
      [
        ['text', 'label'],
        ['a', 'Urgent'],
        ['b', 'routine'],
        ['c', 'urgent'],
      ],
      { kind: 'label', labels: ['routine', 'Urgent'], expected: ['Urgent'] },
    ],
    [
      [
        ['text', 'labels', 'possible labels'],
        ['a', 'fall; pain', 'pain; fall; rash'],
      ],
      { kind: 'multilabel', expected: ['fall', 'pain'] },
    ],
    [
      [
        ['note', 'entities'],
        ['a', 'aspirin, 2,4-D'],
      ],
      { kind: 'entities', expected: ['aspirin', '2,4-D'] },
    ],
    [
      [
        ['note', 'question', 'fact'],
        ['a', 'Dose?', '5 mg | five mg'],
      ],
      { kind: 'extraction', expected: ['5 mg', 'five mg'] },
    ],
    [
      [
        ['question', 'answer', 'tolerance', 'unit'],
        ['a', '200', '5%', 'mL'],
      ],
      { kind: 'number', low: 190, high: 210, unit: 'mL' },
    ],
    [
      [
        ['question', 'answer', 'tolerance'],
        ['a', '11 Jan 1970', '2 days'],
      ],
      { form: 'date', low: 8, high: 12 },
    ],
    [
      [
        ['report', 'summary'],
        ['a', 'Normal.'],
      ],
      { kind: 'overlap', references: ['Normal.'] },
    ],
    [
      [
        ['question', 'jury reference'],
        ['a', 'Rest.'],
      ],
      { kind: 'jury', reference: 'Rest.' },
    ],
    [
      [
        ['kind', 'question', 'answer'],
        ['Jury', 'a', 'Rest.'],
      ],
      { kind: 'jury' },
    ],
  ])('%j', async (rows, expected) => expect((await casesOf(rows))[0]).toMatchObject(expected));

  test('reads a date that lost its format, and a header’s per cent sign', async () => {
    expect(
      (
        await casesOf([
          ['question', 'expected date'],
          ['a', 25570],
        ])
      )[0],
    ).toMatchObject({ form: 'date', expected: 1 });
    expect(
      (
        await casesOf([
          ['question', 'answer', 'Tolerance (%)'],
          ['a', 200, 5],
        ])
      )[0],
    ).toMatchObject({ low: 190 });
  });

  test('refuses 1.250 among decimal commas', async () => {
    const file = await read('a.csv', csv(['question', 'value'], ['a', '2,5'], ['b', '1.250']));
    expect(errorsOf(file)[0]).toMatch(/^3: .*thousands/);
  });

  test('asks what a plain answer is', async () => {
    const rows = [
      ['question', 'answer'],
      ['What now?', 'Rest.'],
    ];
    expect((await read('a.csv', csv(...rows))).questions[0].id).toBe('kind');
    expect(await casesOf(rows, { kind: 'overlap' })).toMatchObject([{ kind: 'overlap' }]);
  });

  test('takes the order of day and month from its other dates, or asks', async () => {
    const rows = [
      ['question', 'expected date'],
      ['a', '02/01/1970'],
    ];
    expect((await read('a.csv', csv(...rows))).questions[0].id).toBe('date-order');
    expect((await casesOf([...rows, ['b', '25/01/1970']]))[0].expected).toBe(1);
  });

  test('allows several answers everywhere if it does anywhere', async () => {
    const cases = await casesOf([
      ['question', 'A', 'B', 'answer'],
      ['a', 'x', 'y', 'A'],
      ['b', 'x', 'y', 'A and B'],
    ]);
    expect(cases.map(({ several }) => several)).toEqual([true, true]);
  });

  test('names the row of a bad key', async () => {
    const file = await read(
      'a.csv',
      csv(['question', 'A', 'B', 'answer'], ['a', 'x', 'y', 'A'], ['b', 'x', 'y', 'E']),
    );
    expect(errorsOf(file)).toEqual([
      '3: The right answer is “E”. Give a letter from A to B, or an option’s own text.',
    ]);
  });
});
