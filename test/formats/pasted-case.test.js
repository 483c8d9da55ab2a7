import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pastedCase } from '../../src/formats/pasted-case';
import { Invalid } from '../../src/formats/values';

test.for([
  ['Asks about onset', 'Asks about onset', 5],
  ['- Asks about onset', 'Asks about onset', 5],
  ['2. Asks about onset', 'Asks about onset', 5],
  ['999 is called', '999 is called', 5],
  ['+7 Asks about onset', 'Asks about onset', 7],
  ['[7] Asks about onset', 'Asks about onset', 7],
  ['• −9 Advises driving', 'Advises driving', -9],
  ['Advises driving (-9)', 'Advises driving', -9],
  ['Advises driving\t-9', 'Advises driving', -9],
  ['! -9 Advises driving', 'Advises driving', -9, true],
  ['+10 !Calls for help', 'Calls for help', 10, true],
])('reads “%s”', ([line, text, points, critical]) => {
  const { criteria } = pastedCase('My arm is weak.', `Is kind\r\n\r\n${line}\n`);
  expect(criteria[1]).toEqual({ text, points, critical, tags: [] });
});

test('criteria that offer no points, or too many criteria, are refused', () => {
  expect(() => pastedCase('Hello', '-5 Is rude')).toThrow(Invalid);
  expect(() => pastedCase('Hello', 'Is kind\n'.repeat(51))).toThrow('at most 50');
});

test('any text gives a case that can be scored, or a reason', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'a9 \t\n+-![]().') }), (typed) => {
      try {
        return pastedCase('Hello', typed).criteria.some(({ points }) => points > 0);
      } catch (error) {
        return error instanceof Invalid;
      }
    }),
    { seed: 1 },
  );
});
