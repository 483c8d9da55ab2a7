import { expect, test } from 'vitest';
import { sharedSentence } from '../../src/presentation/run-comparison';
import { harmRate } from '../../src/presentation/safety';

test('a harm in every case has no bound to give', () => {
  expect(harmRate({ failed: 3, rate: { value: 1, n: 3 }, upper: 1 })).toBe('Seen in every case checked');
});

test('a ranking on fewer cases than a run scored says so', () => {
  const run = (label, scored) => ({ id: label, label, figures: { kinds: [{ kind: 'rubric', scored }] } });
  const said = (runs, shared) => sharedSentence({ runs, ranking: runs, kind: 'rubric', shared });
  expect(said([run('A', 40), run('B', 37)], 37)).toMatch(/on the 37 cases scored in both runs.*\(40 for A\)/);
  expect(said([run('A', 40), run('B', 40)], 40)).toBeUndefined();
});
