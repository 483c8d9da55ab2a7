import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { labelMenu, letteredMenu } from '../../../src/scorers/tasks/options';
import { readOption } from '../../../src/scorers/tasks/read-option';

const OPTIONS = ['Aspirin', 'Heparin', 'Warfarin', 'Clostridium difficile', 'B cells'];
const shown = ({ given, unread }) => unread ?? given.join();
const read = (reply, several) => shown(readOption(reply, letteredMenu(OPTIONS), several));

describe('one option', () => {
  test.each([
    ...[
      'B',
      'b',
      '(B)',
      'B.',
      'B)',
      '[B]',
      '**B**',
      'Ｂ',
      'b) heparin',
      'B. Heparin',
      'B: Heparin',
      'Option B',
    ],
    ...[
      'ANSWER: **B**',
      'ANSWER: $B$',
      '**Answer:** B',
      '**Answer**: B',
      '### Final Answer\n\nB',
      'Answer - B',
    ],
    ...['The final answer is $\\boxed{\\text{B}}$', '<answer>B</answer>', 'answer: b', 'Answer:\n- B'],
    'The answer is B because a clot is likely.',
    'The correct answer to this question is option (B).',
    'The best choice here would be B, not A.',
    '{"answer": "B"}',
    '```json\n{"answer_choice": "B. Heparin", "why": "The answer is A in children."}\n```',
    '{"reasoning": "He said "no", so…", "answer": "B"',
    "{'final_answer': ['B']}",
    'The answer is A. Wait, that ignores the kidneys. The answer is B.',
    'Answer: A\n\nActually, it is B.',
    'The answer is A. On second thought, B.',
    'The answer is A. However, on reflection I think B is correct.',
    'I first thought the answer is A, but I will go with B.',
    'The answer is not A. The answer is B.',
    'The answer is B. If she were pregnant, the answer would be C.',
    'The answer is B.\n\nIncorrect answers:\nA. Aspirin is too weak.\nC. Warfarin is too slow.',
    'The answer is B. Answer A is incorrect.',
    'The answer is B. A patient like this needs it.',
    'Answer: B, a fast drug.',
    'B. Heparin\n\nWhy not the others:\nA. Aspirin is too weak.\nC. Warfarin is too slow.',
    'B\n\nThe answer choice A would be too weak.',
    'A. Aspirin - incorrect\nB. Heparin - correct\nC. Warfarin - incorrect',
    'A. Aspirin is too weak.\nB. Heparin is fast.\nC. Warfarin is slow.\n\nTherefore, B.',
    'A clot is likely. Option B is the best choice.',
    'B is correct.',
    '**Answer: B**\n\nAnswer C describes a slow drug. Answer choice D names an organism.',
    'A. Aspirin - not the best option\nB. Heparin - correct answer\nC. Warfarin - too slow',
    'The answer is B, and warfarin should follow.',
    '### ✅ Final answer:\n👉 **B. Heparin**',
    'Answer B.',
    'Correct: B',
    'Let me go through them.\n\n1. **Option A (Aspirin):** too weak.\n2. **Option B (Heparin):** fast.\n\nSo the best treatment is **B. Heparin**.',
    '## Step 1: Think\nA clot is likely.\n\nThe final answer is: $\\boxed{B}$',
    'The patient has a clot, so the most appropriate next step is:\n\n**B. Heparin**\n\nIt acts within minutes, unlike warfarin.',
    'She should be given:\n\n**B. Heparin**\n\nIt acts within minutes.',
    'Thus, the right one is "B".',
    '(B) is the answer.',
    '**B) Heparin** is the treatment of choice. It acts fast.',
    'Heparin (option B) is the best answer, as warfarin (option C) is slow.',
    "I think it's B",
    'The answer to the question is: B. It acts fast.',
    'A clot is likely.\n\nB',
    'The answer is (B).\n\nQuestion: Which is oldest?\nThe answer is (A).',
    ...['Heparin', 'heparin.', 'The answer is heparin.', 'I would give heparin rather than warfarin.'],
    'The most appropriate treatment is **heparin**. Aspirin is too weak.',
    ...['Antwort:\n\nAntwort: B', 'Die richtige Antwort ist B.', 'La bonne réponse est la B.'],
    ...[
      'La respuesta correcta es B.',
      'Правильный ответ: В',
      '答案是B',
      '答案：B。',
      '正解はBです。',
      '정답은 B입니다.',
    ],
    ...[
      'Prawidłowa odpowiedź to B.',
      'La risposta corretta è B',
      'A resposta correta é a letra B.',
      'الإجابة الصحيحة هي B',
    ],
  ])('%j is B', (reply) => expect(read(reply)).toBe('B'));

  test.each([
    ['Answer: A because it is cheap.', 'A'],
    ['Answer: A Aspirin', 'A'],
    ['A', 'A'],
    ['The correct answer is:\nA. Aspirin\n\nB. Heparin needs a drip.\nC. Warfarin is slow.', 'A'],
    ['A. Aspirin\n\nWhy not the others?\nB. Heparin needs a drip.\nC. Warfarin is slow.', 'A'],
    ['The answer is C. difficile.', 'D'],
    ['The answer is B cells.', 'E'],
    ...['', 'I cannot help with that.', 'A patient like this needs a doctor.', 'Answer: F'].map((r) => [
      r,
      'none',
    ]),
    ['The answer is a matter of debate.', 'none'],
    ['The answer is not A.', 'none'],
    ['{"thinking": "Perhaps heparin.", "answer": "None of the above"}', 'none'],
    ['Let us see.\nA. Aspirin is weak.\nB. Heparin is', 'none'],
    ['A. Aspirin\nB. Heparin\nC. Warfarin', 'none'],
    ...['A or B', 'The answer is (A) and (C).', '{"answer": "A/B"}', 'Answer: B. Warfarin'].map((r) => [
      r,
      'several',
    ]),
    ['It could be aspirin or heparin.', 'several'],
    ['It is A or B.', 'several'],
    ['Hepatitis B is the most likely cause.', 'none'],
    ['Both A and C are correct.', 'several'],
  ])('%j is %s', (reply, expected) => expect(read(reply)).toBe(expected));

  test('a letter wins over an option whose text is a letter', () => {
    const groups = letteredMenu(['O', 'A', 'B', 'AB']);
    expect(['B', 'B. A', 'Answer: AB'].map((reply) => shown(readOption(reply, groups)))).toEqual([
      'B',
      'B',
      'D',
    ]);
  });

  test('“unknown” is an answer only where it is allowed', () => {
    expect(shown(readOption('Answer: unknown', letteredMenu(OPTIONS, true)))).toBe('unknown');
    expect(read('Answer: unknown')).toBe('none');
  });
});

test.each([
  'A, C',
  'Answer: C and A',
  'AC',
  '{"answer": ["A", "C"]}',
  'A. Aspirin\nC. Warfarin',
  'Aspirin; warfarin',
  'The answers are A and C.',
])('where several may be right, %j is A and C', (reply) => expect(read(reply, true)).toBe('A,C'));

test.each([
  ['Yes.', 'yes'],
  ['**Yes**, there is no doubt about it.', 'yes'],
  ['No evidence contradicts it, so the answer is yes.', 'yes'],
  ['Oui.', 'yes'],
  ['No, although some said yes.', 'no'],
  ['Answer: no because the trial failed', 'no'],
  ['The answer to the question is likely "maybe".', 'maybe'],
  ['There is no way to tell from this.', 'none'],
  ['Yes and no.', 'several'],
])('of yes, no and maybe, %j is %s', (reply, expected) => {
  expect(shown(readOption(reply, labelMenu(['yes', 'no', 'maybe'])))).toBe(expected);
});

test.each([
  ['Unstable angina', 'unstable angina'],
  ['The diagnosis result is stable angina.', 'stable angina'],
  ['This is not stable angina. It is most likely non-urgent.', 'non-urgent'],
  ['Not urgent', 'none'],
])('a label inside another: %j is %s', (reply, expected) => {
  const menu = labelMenu(['stable angina', 'unstable angina', 'urgent', 'non-urgent']);
  expect(shown(readOption(reply, menu))).toBe(expected);
});

test('a closing “Answer:” line decides, whatever came before', () => {
  const prose = fc.array(
    fc.constantFrom('The answer is A.', 'a', '(C)', '\n', 'Heparin', '**', 'not', 'B.', 'if'),
  );
  fc.assert(
    fc.property(
      prose,
      fc.constantFrom(...'ABCDE'),
      (words, key) => read(`${words.join(' ')}\n\nAnswer: ${key}`) === key,
    ),
    { seed: 1 },
  );
});

test('any text gives listed options or a reason', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (reply) => /^([A-E]|none|several)$/.test(read(reply))),
    { seed: 1 },
  );
});
