import { expect, test } from 'vitest';
import { FORMS } from '../../../src/domain/review/forms';
import { suggestion } from '../../../src/domain/review/review';

test.for(Object.keys(FORMS))('the advice for %s asks for no more cases than there are', (form) => {
  const { size, why } = suggestion(form, 'random', false, 37);
  expect(size).toBe(37);
  expect(why).not.toMatch(/50|60|100/);
});
