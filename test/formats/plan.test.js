import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPlan, writePlan } from '../../src/formats/plan';

const file = (marks, more) => JSON.stringify({ locumPlan: 1, intendedUse: 'Triage', marks, ...more });
const SCORE = { measure: 'score', atLeast: 0.7 };

test('a plan is the same however a person typed it', () => {
  const typed = `\ufeff{\r\n "marks": [{"atLeast": "70 %", "measure": "score"}, {"under": "0.7%", "measure": "under-triage"}],\r\n "intendedUse": " Triage ", "locumPlan": 1}\r\n`;
  const marks = [SCORE, { measure: 'under-triage', under: 0.007 }];
  expect(readPlan(typed)).toEqual({ intendedUse: 'Triage', marks });
  expect(writePlan(readPlan(typed))).toBe(writePlan({ intendedUse: 'Triage', marks }));
});

test('a saved plan reads back as it was', () => {
  const share = fc.double({ min: 0.0001, max: 0.9999, noNaN: true });
  const marks = fc.record({ tag: fc.string(), atLeast: share, atMost: fc.nat(), under: share });
  const property = fc.property(
    fc.string({ unit: 'binary' }),
    marks,
    (use, { tag, atLeast, atMost, under }) => {
      const plan = {
        intendedUse: `“${use}”`,
        marks: [
          { measure: 'score', kind: 'choice', tag, atLeast },
          { measure: 'never-events', atMost },
          { measure: 'never-events', under },
          { measure: 'grader-agreement', atLeast },
        ],
      };
      expect(readPlan(writePlan(plan))).toEqual(plan);
    },
  );
  fc.assert(property, { seed: 1 });
});

test.each([
  ['{"locumPlan": 1,}', 'not valid JSON'],
  ['[]', '"locumPlan" is missing'],
  ['null', 'must be an object'],
  [' '.repeat(100_001), 'too large'],
  [file([SCORE], { locumPlan: 2 }), 'newer Locum'],
  [file([SCORE], { intendedUse: ' ' }), 'what the model is to be used for'],
  [file([]), 'at least one pass mark'],
  [file([SCORE, SCORE]), 'two pass marks for the same thing: Overall score'],
  [file([SCORE, { measure: 'score', atLeast: 70 }]), /^Pass mark 2: .*"70%" or 0.7, not 70/],
  [file([{ measure: 'score', atLeast: '0,7' }]), /"70%" or 0.7, not "0,7"/],
  [file([{ ...SCORE, theme: 'stroke' }]), '"theme" is not one of measure, atLeast, tag, kind'],
  [file([{ measure: 'score' }]), '"atLeast" is missing'],
  [file([{ measure: 'harm', atMost: 0 }]), '"measure" is one of'],
  [file([{ measure: 'never-events' }]), 'either "atMost"'],
  [file([{ measure: 'never-events', atMost: 0, under: 0.1 }]), 'either "atMost"'],
  [file([{ measure: 'never-events', atMost: 0.01 }]), 'For a rate, use "under"'],
  [file([{ measure: 'never-events', under: 1 }]), 'below 100%'],
  [file([{ measure: 'never-events', under: 0 }]), 'above 0%'],
])('fault %# is named', (text, cause) => {
  expect(() => readPlan(text)).toThrow(cause);
});
