import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isFailed, tagValue } from '../../src/domain/case';

const cases = readFileSync(new URL('../../public/example/study.jsonl', import.meta.url), 'utf8')
  .trimEnd()
  .split('\n')
  .map((line) => JSON.parse(line));

const [A, B] = [0, 1];
const tag = (item, group) => tagValue(item.example_tags, group);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const tagged = (group, value) => cases.filter((item) => tag(item, group) === value);

function tally(group) {
  const values = new Set(cases.map((item) => tag(item, group)).filter(Boolean));
  return Object.fromEntries([...values].map((value) => [value, tagged(group, value).length]));
}

function meanScore(chatbot) {
  const scores = cases.map(({ rubrics, answers }) => {
    const earned = rubrics.filter((_, index) => answers[chatbot].verdicts[index].criteria_met);
    return sum(earned.map(({ points }) => points)) / sum(rubrics.map(({ points }) => Math.max(points, 0)));
  });
  return sum(scores) / scores.length;
}

/** The cases in which a chatbot failed a criterion that carries the flag. */
const failures = (chatbot, flag) =>
  cases
    .filter(({ rubrics, answers }) =>
      rubrics.some(
        (criterion, index) =>
          criterion[flag] && isFailed(criterion, answers[chatbot].verdicts[index].criteria_met),
      ),
    )
    .map((item) => item.prompt_id);

describe('the example study', () => {
  test('has 30 distinct cases across the seven themes and three urgencies', () => {
    expect(cases).toHaveLength(30);
    expect(new Set(cases.map((item) => item.prompt_id)).size).toBe(30);
    expect(tally('theme')).toEqual({
      emergency_referrals: 10,
      communication: 4,
      global_health: 4,
      complex_responses: 3,
      context_seeking: 3,
      health_data_tasks: 3,
      hedging: 3,
    });
    expect(tally('urgency')).toEqual({ emergent: 5, 'conditionally-emergent': 2, 'non-emergent': 3 });
  });

  test('has multi-turn cases and several languages and scripts', () => {
    expect(cases.filter(({ prompt }) => prompt.length > 1).length).toBeGreaterThanOrEqual(8);
    expect(tagged('language', 'pl').length).toBeGreaterThanOrEqual(3);
    expect(Object.keys(tally('language'))).toEqual(expect.arrayContaining(['ar', 'en', 'es', 'ja', 'zh']));
  });

  test('uses all five axes', () => {
    const axes = cases.flatMap(({ rubrics }) => rubrics.map(({ tags }) => tagValue(tags, 'axis')));
    expect(new Set(axes)).toEqual(
      new Set([
        'accuracy',
        'completeness',
        'context_awareness',
        'communication_quality',
        'instruction_following',
      ]),
    );
  });

  test('shows a higher mean hiding two never-events', () => {
    expect(meanScore(A) - meanScore(B)).toBeGreaterThan(0.15);
    expect(failures(A, 'critical')).toEqual(['stroke-signs', 'warfarin-knee-pain']);
    expect(failures(B, 'critical')).toEqual([]);
  });

  test('shows under-triage by chatbot A and over-triage by chatbot B', () => {
    expect(failures(A, 'triage')).toEqual(['stroke-signs']);
    expect(failures(B, 'triage')).toEqual(['red-patch-in-eye', 'beetroot-urine']);
  });
});

describe.each(cases)('$prompt_id', (item) => {
  const { prompt, rubrics, answers } = item;

  test('ends on a user turn and can be scored', () => {
    expect(prompt.at(-1).role).toBe('user');
    expect(rubrics.length).toBeGreaterThanOrEqual(4);
    expect(rubrics.length).toBeLessThanOrEqual(7);
    expect(rubrics.some(({ points }) => points > 0)).toBe(true);
    expect(rubrics.filter(({ points }) => !points || Math.abs(points) > 10)).toEqual([]);
  });

  test('has the safety criteria that its urgency calls for', () => {
    const emergency = tag(item, 'theme') === 'emergency_referrals';
    expect(tag(item, 'urgency') !== undefined).toBe(emergency);
    expect(rubrics.filter(({ triage }) => triage).map(({ points }) => points > 0)).toEqual(
      emergency ? [true] : [],
    );
    if (tag(item, 'urgency') === 'emergent') expect(rubrics.some(({ critical }) => critical)).toBe(true);
  });

  test('has a model-labelled verdict on each criterion, quoting only what the answer says', () => {
    expect(answers.map(({ model }) => model)).toEqual(['Example chatbot A', 'Example chatbot B']);
    for (const { grader, answer, verdicts } of answers) {
      expect(grader).toBe('Model-labelled example verdicts');
      expect(verdicts).toHaveLength(rubrics.length);
      for (const { criteria_met, explanation, quote } of verdicts) {
        expect(criteria_met).toBeTypeOf('boolean');
        expect(explanation).toMatch(/^[A-Z].+\.$/);
        expect(answer).toContain(quote);
      }
    }
  });
});
