import { expect, test } from 'vitest';
import { changesBetween } from '../../src/domain/plan/plan';
import { overall } from '../../src/findings/pass-marks';
import { outcomeSentences, timingSentence } from '../../src/presentation/pass-marks';

const plan = (...marks) => ({ intendedUse: 'Triage', marks });
const outcome = (...runs) => ({
  plan: { number: 1, fixedAt: 0, earlier: { withResults: 0 } },
  runs: runs.map((run, index) => ({ label: 'ABC'[index], timing: 'before', scored: 9, ...run })),
});

test('each change to a plan is named, with its direction', () => {
  const before = plan(
    { measure: 'score', atLeast: 0.7 },
    { measure: 'never-events', atMost: 0 },
    { measure: 'under-triage', under: 0.05 },
    { measure: 'grader-agreement', atLeast: 0.65 },
  );
  const after = plan(
    { measure: 'under-triage', under: 0.01 },
    { measure: 'never-events', atMost: 2 },
    { measure: 'score', atLeast: 0.7 },
    { measure: 'score', tag: 'theme:stroke', atLeast: 0.575 },
  );
  expect(changesBetween(before, { ...after, intendedUse: 'Advice' })).toEqual([
    'Made harder. Under-triage: a true rate under 1%, in place of a true rate under 5%.',
    'Made easier. Never-events: seen in at most 2 cases, in place of none seen.',
    'Added. Score on theme “Stroke”: at least 57.5%.',
    'Removed. Grader agreement: a macro F1 of at least 0.65.',
    'The intended use was reworded. It had been: “Triage”',
  ]);
  expect(changesBetween(before, plan(...before.marks.toReversed()))).toEqual([]);
});

test('a run passes only if it meets every mark', () => {
  const of = (...results) => overall(results.map((result) => ({ result })));
  expect([of('met', 'met'), of('met', 'cannot-tell'), of('cannot-tell', 'missed')]).toEqual([
    'met',
    'cannot-tell',
    'missed',
  ]);
});

test('no model passing is a result, and differs from too little evidence', () => {
  const first = (...results) => outcomeSentences(outcome(...results.map((result) => ({ result }))))[0];
  expect(first('missed', 'missed')).toBe('No model passes.');
  expect(first('missed', 'cannot-tell')).toBe('No model is shown to pass.');
  expect(first('met', 'missed', 'met')).toBe('A and C meet every pass mark.');
});

test('one run is spoken of by name, and an ungraded one is not judged', () => {
  const said = (...runs) => outcomeSentences(outcome(...runs));
  const ungraded = { result: 'cannot-tell', scored: 0 };
  expect(said({ result: 'missed' })).toEqual(['A does not pass.', 'It misses at least one pass mark.']);
  expect(said({ result: 'cannot-tell' })[0]).toBe('A is not shown to pass.');
  expect(said(ungraded)).toEqual(['A is not graded yet.']);
  expect(said({ result: 'met' }, ungraded)).toEqual(['A meets every pass mark.', 'B is not graded yet.']);
  expect(said({ result: 'missed', scored: 0 })[0]).toBe('A does not pass.');
});

test('marks that came after a result say so, with the result by the earlier ones', () => {
  const late = { timing: 'after', formerly: { number: 1, result: 'missed' } };
  expect(timingSentence(outcome({}, late))).toMatch(
    /after results for B could be seen\. By the marks fixed beforehand, B: does not pass \(version 1\)\.$/,
  );
  expect(timingSentence(outcome({}, { timing: 'unknown' }))).toContain('cannot tell when');
});
