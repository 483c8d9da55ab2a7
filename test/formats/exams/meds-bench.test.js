import { expect, test } from 'vitest';
import { taskScorers } from '../../../src/scorers/tasks';
import { marksOf } from '../../scorers/tasks/support.js';
import { csv, errorsOf, read } from './support.js';

const taskFile = (definition, rows, examples = []) =>
  JSON.stringify({
    Definition: [definition],
    'Positive Examples': examples,
    Instances: rows.map(([input, output]) => ({ input, output })),
  });

function figuresOf(cases, replies) {
  const marks = marksOf(cases, replies);
  const pooled = Object.entries(taskScorers[cases[0].kind].pool(marks, 1)).map(([name, { value }]) => [
    name,
    value,
  ]);
  return {
    score: marks.reduce((sum, { score }) => sum + score, 0) / marks.length,
    ...Object.fromEntries(pooled),
  };
}

function expectFigures(actual, expected) {
  for (const name in expected) expect(actual[name], name).toBeCloseTo(expected[name], 9);
}

const MCQ = 'Question: Which reverses heparin?\nOptions: A: Vitamin K\tB: Protamine\tC: Naloxone\t';
const [GROWTH, DEATH] = ['Evading growth suppressors', 'Resisting cell death'];

/** Each row is an input, its key and a reply. The figures are worked out by hand from the rules. */
test.each([
  {
    task: 57,
    // The script reads the first letters: b, t and b.
    rows: [
      [MCQ, 'The right answer is B: Protamine', 'B'],
      [MCQ, 'The right answer is B: Protamine', 'The answer is B.'],
      [MCQ, 'The right answer is B: Protamine', 'Bleeding is the worry. Answer: A'],
      [MCQ, 'The right answer is C: Naloxone', 'Answer: C'],
    ],
    figures: { score: 3 / 4, published: 2 / 4, macro_f1: (0 + 4 / 5 + 1) / 3 },
  },
  {
    task: 123,
    rows: [
      ['Does it?', 'The right answer is yes', 'Yes.'],
      ['Does it not?', 'The right answer is maybe', 'maybe'],
    ],
    figures: { score: 1, published: 1 / 2 },
  },
  {
    task: 29,
    rows: [
      ['Took 5 mg.', ['5 mg'], 'It was 5 mg.'],
      ['Took 5 mg, not 15 mg.', ['5 mg'], '15 mg'],
      ['Took 2 g.', ['2 g'], '1 g'],
    ],
    figures: { score: 1 / 3, published: 2 / 3 },
  },
  {
    task: 130,
    definition: "Choose among ['stable angina', 'unstable angina', 'croup'].",
    rows: [
      ['a', 'The diagnosis result is Stable angina.', 'unstable angina'],
      ['b', 'The diagnosis result is Croup.', 'Croup'],
    ],
    figures: { score: 1 / 2, published: 1 },
  },
  {
    task: 131,
    definition: "Pick from ['Radiation after surgery', 'Radiation prior to surgery']",
    rows: [
      ['a', 'The treatment planning is: Radiation after surgery', 'Radiation after surgery.'],
      ['b', 'The treatment planning is: Radiation after surgery', 'Radiation prior to surgery'],
    ],
    figures: { score: 1 / 2, published: 1 / 2 },
  },
  {
    task: 117,
    rows: [
      ['a', 'True', 'True'],
      ['b', 'False', 'It is not true. Answer: False'],
      ['c', 'False', 'True'],
    ],
    figures: { score: 2 / 3, published: 1 / 3 },
  },
  {
    task: 41,
    rows: [
      ['a', 'Entailment', 'Not entailment. The answer is neutral.'],
      ['b', 'Neutral', 'neutral'],
    ],
    figures: { score: 1 / 2, published: 1 },
  },
  {
    task: 16,
    rows: [
      ['a', ['2'], 'The claim is supported.\nAnswer: 2'],
      ['b', ['0'], '0'],
    ],
    figures: { score: 1, published: 1 / 2 },
  },
  {
    task: 106,
    // Growth is found twice and never missed (F1 1). Death is found once and missed once (F1 2/3).
    rows: [
      ['a', `${GROWTH}, ${DEATH}`, GROWTH],
      ['b', `${GROWTH}, ${DEATH}`, `1. ${DEATH}\n2. ${GROWTH}`],
    ],
    figures: { score: 5 / 6, micro_f1: 6 / 7, published: 5 / 3 / 10 },
  },
  {
    task: 125,
    // 2 found, 1 added and 1 missed. The script cuts “zinc” to “zin” in the key alone: 1, 2 and 2.
    rows: [
      ['a', 'iron, zinc.', 'zinc, iron, salt.'],
      ['b', 'urea.', 'There is no related enetity.'],
    ],
    figures: { score: 4 / 6, precision: 2 / 3, recall: 2 / 3, published: 2 / 6 },
  },
  ...[46, 52, 78, 42].map((task) => ({
    task,
    // Three shared words in order, of 4 and 5. The script's tokens keep “No” and “no” apart, and add a full stop.
    rows: [['a', 'No fracture of the wrist.', 'no fracture of wrists.']],
    figures: { score: 6 / 9, published: 4 / 9, published_bleu: (3 / 5) * Math.exp(1 - 6 / 5) },
  })),
])('task $task', async ({ task, definition = 'Do it.', rows, figures }) => {
  const file = await read(`task${task}_ours.json`, taskFile(definition, rows));
  expect(errorsOf(file)).toEqual([]);
  expectFigures(
    figuresOf(
      file.cases,
      rows.map((row) => row[2]),
    ),
    figures,
  );
});

test('entity counts are pooled within a task, and the tasks averaged', async () => {
  const file = await read(
    'eval_results_NER_1_context_1_oriINS_Ours.csv',
    csv(
      ['task_id', 'input', 'GT', 'output'],
      ['task125', 'a', 'iron, zinc, urea.', 'iron, zinc, urea.'],
      ['task125', 'b', 'salt.', 'water.'],
      ['task128', 'c', 'yeast, mice.', 'yeast.'],
    ),
  );
  const [{ label, attempts }] = file.runs;
  expect(label).toBe('Ours');
  // Task 125 has 3, 1 and 1, and task 128 has 1, 0 and 1. The mean of the cases' own F1 would be 5/9.
  const figures = figuresOf(
    file.cases,
    attempts.map(({ answer }) => answer.text),
  );
  expectFigures(figures, { score: (6 / 8 + 2 / 3) / 2, micro_f1: 8 / 11 });
});

test('an output file’s prompt loses its chat markup and its solved examples', async () => {
  const system =
    'Input:\nq\n\nOutput:\nSECRET\n\n\nExplain it.Please learn from the few-shot cases to see what content you have to ouput.';
  const turn = (role, text) => `<|start_header_id|>${role}<|end_header_id|>\n\n${text}<|eot_id|>`;
  const input = turn('system', system) + turn('user', 'Input:\nGout\nOutput:');
  const { cases } = await read(
    'a.csv',
    csv(['task_id', 'input', 'GT', 'output'], ['task46', input, 'A disease.', '']),
  );
  expect(taskScorers.overlap.ask(cases[0], {})[0].content).toBe('Explain it.\n\nGout');
});

test('a file’s examples are shown, but not one that is also scored', async () => {
  const examples = [
    { input: 'Gout', output: 'SECRET' },
    { input: 'Croup', output: 'A cough.' },
  ];
  const { cases } = await read('task46.json', taskFile('Explain it.', [['Gout', 'SECRET']], examples));
  const [{ content }] = taskScorers.overlap.ask(cases[0], { prompt: { style: 'few-shot' } });
  expect(content).toBe('Explain it.\n\nExample 1\nCroup\n\nAnswer: A cough.\n\nNow answer this one.\n\nGout');
});

test('a task with no known number asks how it is scored', async () => {
  const text = taskFile('Explain it.', [['Gout', 'A disease.']]);
  const [{ id }] = (await read('mine.json', text)).questions;
  expect((await read('mine.json', text, { [id]: 'jury' })).cases).toMatchObject([{ kind: 'jury' }]);
});
