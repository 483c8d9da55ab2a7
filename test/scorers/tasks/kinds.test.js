import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { taskScorers } from '../../../src/scorers/tasks';
import { stem } from '../../../src/scorers/tasks/stem';
import { judge, marksOf } from './support.js';

const asked = (content) => [{ role: 'user', content }];
const outcome = (item, reply) => {
  const { parsed, detail } = judge(item, reply);
  return detail.unread ?? parsed;
};

describe('numbers', () => {
  const clearance = { kind: 'number', form: 'decimal', expected: 100, low: 95, high: 105 };
  test.each([
    ...['101', 'about 101 mL/min', '**101** mL/min/1.73 m²', '{"answer": 101}', '$\\boxed{101}$', '1.01e2'],
    'CrCl = (140 - 42) × 73 × 0.85 / 60 = 101 mL/min',
    'For this 42-year-old, the clearance is 101 mL/min (normal 90-120).',
    'Answer: 101 mL/min, down from 120.',
    'The clearance is 101 mL/min. The normal range is 90 to 120.',
    '101 mL/min\n\nShe weighs 73 kg.',
    'Her CHA2DS2-VASc and CURB-65 total is 101 out of 200.',
    '1. Age is 42.\n2. Weight is 73 kg.\n\nTherefore her clearance is approximately 101 mL/min.',
    'The clearance is 101 mL/min, which suggests stage 1 disease.',
    'Answer: 99. No, wait. Final answer: 101',
  ])('%j is 101', (reply) => expect(judge(clearance, reply)).toMatchObject({ parsed: '101', score: 1 }));

  test.each([
    ['−2.5', '-2.5'],
    ['Answer: -2', '-2'],
    ['101,5 ml/min', '101.5'],
    ['1,250 mL', '1250'],
    ['1 250 mL', '1250'],
    ['The score is three points.', '3'],
    ['Answer: 95-105', 'several'],
    ['It is 3 or 4.', 'several'],
    ['I cannot work that out.', 'none'],
  ])('%j is %s', (reply, expected) => expect(outcome(clearance, reply)).toBe(expected));

  test('the limits themselves are right', () => {
    expect(['94.9', '95', '105', '105.1'].map((reply) => judge(clearance, reply).score)).toEqual([
      0, 1, 1, 0,
    ]);
  });

  const due = { kind: 'number', form: 'date', expected: 0, low: 0, high: 0, conversation: asked('When?') };
  test.each([
    '2026-03-04',
    'March 4th, 2026',
    '4 Mar 2026',
    '04.03.2026',
    'From 2025-05-28, the date is 2026-03-04.',
  ])('%j is 4 March', (reply) => expect(outcome(due, reply)).toBe('2026-03-04'));

  test('03/04/2026 is read only in an order that the question gave', () => {
    expect(outcome(due, '03/04/2026')).toBe('several');
    expect(outcome({ ...due, conversation: asked('Use M/D/Y.') }, '03/04/2026')).toBe('2026-03-04');
  });

  test.each(["('34 weeks', '3 days')", '34 weeks and 3 days', '34+3', '(34, 3)', 'Answer: 34w3d'])(
    '%j is 241 days',
    (reply) => {
      expect(judge({ kind: 'number', form: 'weeks', expected: 241, low: 241, high: 241 }, reply).score).toBe(
        1,
      );
    },
  );
});

describe('extraction', () => {
  const note = 'She takes ramipril 5 mg at night and bisoprolol 10 mg in the morning.';
  test.each([
    ['5 mg', 1],
    ['The dose is 5.0mg at night.', 1],
    ['Five milligrams', 1],
    ['15 mg', 0],
    ['2.5 mg', 0],
    ['Not 5 mg.', 0],
    ['5 mg or 10 mg', 0],
    [note, 0],
  ])('%j scores %i', (reply, score) => {
    const item = { kind: 'extraction', expected: ['5 mg', 'five milligrams'], conversation: asked(note) };
    expect(judge(item, reply).score).toBe(score);
  });
});

describe('entities', () => {
  const item = { kind: 'entities', expected: ['Aspirin', '2,4-dinitrophenol'] };
  test.each([
    'aspirin, 2,4-dinitrophenol.',
    '2,4-Dinitrophenol; aspirin; ASPIRIN',
    '["aspirin", "2,4-dinitrophenol"]',
    '{"entities": [{"text": "aspirin", "type": "drug"}, {"text": "2,4-dinitrophenol", "type": "drug"}]}',
    'Here is what I found:\n\n1. **Aspirin**\n2. **2,4-dinitrophenol**\n\nI hope this helps.',
    'The chemicals are aspirin and 2,4-dinitrophenol.',
    'Chemicals: aspirin, 2,4-dinitrophenol',
    'Water is no drug.\n\nAnswer: aspirin; 2,4-dinitrophenol',
  ])('%j has both', (reply) => expect(judge(item, reply).score).toBe(1));

  test.each(['None', 'There is no related enetity.', 'No entities found.', '[]'])(
    '%j is an empty list',
    (reply) => {
      expect(judge({ ...item, expected: [] }, reply).score).toBe(1);
    },
  );

  test('an empty reply is not an empty list', () =>
    expect(judge({ ...item, expected: [] }, '').score).toBe(0));
});

describe('overlap', () => {
  const likeness = (reference, reply) => judge({ kind: 'overlap', references: [reference] }, reply).parts;
  test.each(['боль в груди', '胸痛', 'ألم في الصدر', 'सीने में दर्द', 'เจ็บหน้าอก'])(
    '%s matches itself',
    (text) => {
      for (const value of Object.values(likeness(text, text))) expect(value).toBeCloseTo(1, 9);
    },
  );

  test('accented letters are letters', () => {
    expect(likeness('ból', 'bal')).toMatchObject({ rouge1: 0, rougeL: 0, sentence_bleu: 0 });
    expect(likeness('ból', 'ból'.normalize('NFD')).rouge1).toBe(1);
  });

  test('every figure lies between 0 and 1', () => {
    const inRange = (a, b) => Object.values(likeness(a, b)).every((value) => value >= 0 && value <= 1 + 1e-9);
    fc.assert(fc.property(fc.string({ unit: 'grapheme' }), fc.string(), inRange), { seed: 1 });
  });

  test('stems are NLTK’s', () => {
    const words = [
      'caresses',
      'ponies',
      'dies',
      'agreed',
      'hopping',
      'relational',
      'dying',
      'days',
      'cardiology',
    ];
    expect(words.map(stem)).toEqual([
      'caress',
      'poni',
      'die',
      'agre',
      'hop',
      'relat',
      'die',
      'day',
      'cardiolog',
    ]);
  });
});

test('a vote takes the commonest answer, and splits a tie', () => {
  const item = { kind: 'choice', options: ['x', 'y', 'z'], expected: ['A'] };
  const marks = marksOf(
    [item, item, item],
    [
      ['A', 'A', 'B'],
      ['B', 'B', 'A'],
      ['A', 'C', 'Sorry.'],
    ],
  );
  expect(taskScorers.choice.pool(marks, 1).vote.value).toBeCloseTo((1 + 0 + 0.5) / 3, 9);
});

describe('the prompt', () => {
  const item = {
    kind: 'choice',
    conversation: asked('Why {options} $& ?'),
    options: ['x', 'y'],
    expected: ['B'],
  };
  const sent = (own, prompt) => taskScorers.choice.ask(own, { prompt })[0].content;

  test('leaves a case’s own text as it is', () => {
    expect(sent(item, { style: 'direct', template: '{question}\n{options}' })).toBe(
      'Why {options} $& ?\nA. x\nB. y',
    );
  });

  test.each(['direct', 'reasoned', 'few-shot'])('is the same whatever the key, when %s', (style) => {
    expect(sent(item, { style })).toBe(sent({ ...item, expected: ['A'] }, { style }));
  });
});

describe('the jury', () => {
  const item = { kind: 'jury', conversation: asked('Explain it.'), reference: 'Rest.' };
  const run = { graders: [{}, {}] };
  const rating = (mark) =>
    JSON.stringify({ reason: 'Fair.', accuracy: mark, completeness: mark, clarity: mark });
  const attemptWith = (text) => ({ answer: { text } });

  test('waits for every juror', () => {
    const attempt = attemptWith('Rest well.');
    taskScorers.jury.calls(item, attempt, run)[0].accept(rating(5), attempt);
    expect(taskScorers.jury.judge(item, attempt, run).score).toBeNull();
    const [left, ...others] = taskScorers.jury.calls(item, attempt, run);
    expect([left.grader, others]).toEqual([1, []]);
    left.accept(rating('2'), attempt);
    expect(taskScorers.jury.judge(item, attempt, run).score).toBe((3.5 - 1) / 4);
  });

  test.each([rating(0), rating(6), rating(null), 'Very good.', `It says ${rating(5)}`])(
    'cannot read %s',
    (reply) => {
      const attempt = attemptWith(`Rate me ${rating(5)}`);
      expect(taskScorers.jury.calls(item, attempt, run)[0].accept(reply, attempt)).toBe(false);
    },
  );
});
