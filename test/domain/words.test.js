import { expect, test } from 'vitest';
import { numberTyped } from '../../src/domain/words';

test.each([
  ['', null],
  ['  ', null],
  ['5', 5],
  [' $0.20 ', 0.2],
  ['.5', 0.5],
  ['1,5', 1.5],
  ['0,125', 0.125],
  ...['0.2-', '-1', '1,000', '1e3', '$', '1.2.3', '5 6', 'ten'].map((text) => [text, NaN]),
])('%j is typed for %s', (text, value) => expect(numberTyped(text)).toBe(value));
