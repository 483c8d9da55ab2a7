import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { judgeHarm, judgeLeast } from '../../src/findings/pass-marks';
import { foundText } from '../../src/presentation/pass-marks';
import { upperBound, wilson } from '../../src/stats/intervals';
import { safetyOf } from '../../src/stats/safety';
import { cleanCasesNeeded, faultlessCasesNeeded, harmNeed, scoreNeed } from '../../src/stats/sample-size';
import { critical, mark } from '../stats/marks';

const harm = (cases, failed, unknown = 0) =>
  safetyOf(
    Array.from({ length: cases }, (_, n) =>
      mark(n, 1, { safety: [critical(n < failed ? true : n < failed + unknown ? null : false)] }),
    ),
  ).neverEvents;
const worded = (judged) => ({ result: judged.result, found: foundText(judged) });
const least = (atLeast, estimate, unscored) =>
  worded(judgeLeast(atLeast, { of: 'score', estimate }, unscored));
const resultOf = (rule, ...counts) => judgeHarm({ measure: 'never-events', ...rule }, harm(...counts)).result;

describe('a least figure', () => {
  const score = { value: 0.75, low: 0.7, high: 0.8, n: 100 };

  test.each([
    [0.7, 'met'],
    [0.71, 'cannot-tell'],
    [0.8, 'cannot-tell'],
    [0.81, 'missed'],
  ])('of %s is judged on the interval', (atLeast, result) => {
    expect(least(atLeast, score)).toEqual({ result, found: '75.0% (70.0% to 80.0%) on 100 cases' });
  });

  test('cannot be told from one case', () => {
    expect(least(0.1, { value: 1, low: null, high: null, n: 1 }).result).toBe('cannot-tell');
  });

  test('cannot be told where unscored cases could reverse it', () => {
    // 75 points over 107 cases is 70.1%, and over 108 it is 69.4%.
    expect(least(0.7, score, 7).result).toBe('met');
    expect(least(0.7, score, 8)).toMatchObject({
      result: 'cannot-tell',
      found: expect.stringContaining('8 unscored cases'),
    });
    // (75 + 31) / 131 is 80.9%, and (75 + 32) / 132 is 81.1%.
    expect(least(0.81, score, 31).result).toBe('missed');
    expect(least(0.81, score, 32).result).toBe('cannot-tell');
  });
});

describe('a harm', () => {
  test('may be held to a count of zero, which shows its bound', () => {
    expect(worded(judgeHarm({ measure: 'never-events', atMost: 0 }, harm(100, 0)))).toEqual({
      result: 'met',
      found: '0 of 100 cases; true rate up to 3.0%',
    });
    expect(resultOf({ atMost: 0 }, 100, 1)).toBe('missed');
  });

  test('that was not measured meets no mark', () => {
    expect([{ atMost: 0 }, { under: 0.5 }].map((rule) => resultOf(rule, 0, 0))).toEqual([
      'cannot-tell',
      'cannot-tell',
    ]);
  });

  test('is shown to be under 1% by 299 clean cases and no fewer', () => {
    expect(cleanCasesNeeded(0.01)).toBe(299);
    expect(resultOf({ under: 0.01 }, 299, 0)).toBe('met');
    expect(resultOf({ under: 0.01 }, 298, 0)).toBe('cannot-tell');
    expect(resultOf({ under: 0.01 }, 300, 0, 1)).toBe('cannot-tell');
    // At a true rate of 1%, 3 or more in 100 happen 7.9% of the time, and 4 or more 1.8%.
    expect(resultOf({ under: 0.01 }, 100, 3)).toBe('cannot-tell');
    expect(resultOf({ under: 0.01 }, 100, 4)).toBe('missed');
  });

  test('is decided exactly when every way of grading the unknown cases agrees', () => {
    const rules = fc.oneof(
      fc.record({ atMost: fc.nat(4) }),
      fc.record({ under: fc.constantFrom(0.02, 0.1, 0.3) }),
    );
    const property = fc.property(
      rules,
      fc.nat(60),
      fc.nat(8),
      fc.integer({ min: 1, max: 5 }),
      (rule, clean, failed, unknown) => {
        const cases = clean + failed + unknown;
        const ends = new Set(
          Array.from({ length: unknown + 1 }, (_, more) => resultOf(rule, cases, failed + more)),
        );
        expect(resultOf(rule, cases, failed, unknown)).toBe(ends.size === 1 ? [...ends][0] : 'cannot-tell');
      },
    );
    fc.assert(property, { seed: 1 });
  });
});

describe('the cases needed', () => {
  test('are the fewest that can meet the mark', () => {
    const property = fc.property(fc.integer({ min: 400, max: 998 }), (thousandths) => {
      const least = thousandths / 1000;
      const [clean, faultless] = [cleanCasesNeeded(1 - least), faultlessCasesNeeded(least)];
      expect(upperBound(0, clean)).toBeLessThan(1 - least);
      expect(upperBound(0, clean - 1)).toBeGreaterThanOrEqual(1 - least);
      expect(wilson(faultless, faultless).low).toBeGreaterThanOrEqual(least);
      expect(wilson(faultless - 1, faultless - 1).low).toBeLessThan(least);
    });
    fc.assert(property, { seed: 1 });
  });

  test('for a score follow from the margin', () => {
    // (1.96 + 0.8416)² × 0.3² is 0.7064: 71 cases for 10 points, and 283 for 5.
    const need = (cases) => scoreNeed({ measure: 'score', atLeast: 0.7 }, cases, false);
    expect(need(71).text).toMatch(/^About 71 cases .* 10 points .* 283 .* 5 points .* There are 71\.$/);
    expect([71, 70, 9, 8].map((cases) => need(cases).fit)).toEqual(['enough', 'thin', 'thin', 'too-few']);
  });

  test('for a harm say when it cannot be met', () => {
    expect(harmNeed({ measure: 'under-triage', under: 0.01 }, 298).fit).toBe('too-few');
    expect(harmNeed({ measure: 'never-events', atMost: 0 }, 0).fit).toBe('too-few');
    expect(harmNeed({ measure: 'never-events', atMost: 0 }, 100).text).toContain('up to 3.0%');
  });
});
