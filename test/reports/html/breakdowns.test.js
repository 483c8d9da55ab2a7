import { expect, test } from 'vitest';
import { breakdowns } from '../../../src/reports/html/breakdowns';
import { lengthProfile } from '../../../src/stats/length-cost';
import { marksOf } from '../../stats/marks';

test('a length-adjusted score says that its constant is unchecked', () => {
  const length = lengthProfile(
    marksOf([0.5, 0.5], () => ({ length: 2500 })),
    0.0299,
  );
  const profiles = [{ id: 'a', label: 'A', length, dollars: null, seconds: null }];
  const kind = { kind: 'rubric', pairs: [], repeated: [], profiles, lengthConstant: 0.0299 };
  const [{ source }] = breakdowns({ runs: [], kinds: [kind] });
  // 50 points less 2.99 for the 500 characters over 2,000.
  expect(source).toMatch(/47\.0%.*2\.99 points is second-hand/s);
});
