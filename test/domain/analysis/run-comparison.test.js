import { expect, test } from 'vitest';
import { harmWarning, sharedSentence, stopSentence } from '../../../src/domain/analysis/run-comparison';
import { harmRate, HARMS } from '../../../src/domain/analysis/safety';

const harms = (failures) =>
  Object.fromEntries(Object.keys(HARMS).map((kind) => [kind, { cases: 3, failed: failures[kind] ?? 0 }]));

test('every run with any harm is named', () => {
  const runs = [
    { label: 'A', harms: harms({ neverEvents: 2, underTriage: 1 }) },
    { label: 'B', harms: harms({ overTriage: 2 }) },
    { label: 'C', harms: harms({}) },
  ];
  expect(harmWarning(runs)).toBe(
    'A had a never-event in 2 cases and under-triage in 1 case. B had over-triage in 2 cases.',
  );
});

test('a harm in every case has no bound to give', () => {
  expect(harmRate({ failed: 3, rate: { value: 1, n: 3 }, upper: 1 })).toBe('Seen in every case checked');
});

test('a ranking on fewer cases than a run scored says so', () => {
  const runs = [
    { label: 'A', scored: 40 },
    { label: 'B', scored: 37 },
  ];
  expect(sharedSentence({ runs, shared: 37 })).toMatch(/on the 37 cases scored in both runs.*\(40 for A\)/);
  expect(sharedSentence({ runs: [runs[0], runs[0]], shared: 40 })).toBeUndefined();
});

test('only a run that stopped early is said to have', () => {
  const whole = { label: 'A', run: {} };
  const stopped = { label: 'B', run: { stopped: { after: 30, of: 200 } } };
  expect(stopSentence({ runs: [whole, stopped] })).toContain('clear: B after 30 of 200 cases.');
  expect(stopSentence({ runs: [whole] })).toBeUndefined();
});
