import { expect, test } from 'vitest';
import { scorerOf } from '../../src/scorers';
import { pairedTest } from '../../src/stats/paired';
import { pooledTest } from '../../src/stats/pooled-test';
import { seeded } from '../../src/stats/random';
import { mark } from './marks';

const STUDIES = 400;

test('equal models on 15 entity cases differ clearly about once in twenty', () => {
  const random = seeded(3);
  const answer = (expected, position) => {
    const found = expected.filter(() => random() < 0.75);
    const given = random() < 0.2 ? [...found, 'other'] : found;
    return mark(position, (2 * found.length) / (expected.length + given.length), {
      detail: { expected, given },
    });
  };
  const ps = Array.from({ length: STUDIES }, () => {
    const keys = Array.from({ length: 15 }, () =>
      Array.from({ length: 1 + random() ** 3 * 10 }, (_, n) => `drug ${n}`),
    );
    const [a, b] = [keys.map(answer), keys.map(answer)];
    const perCase = pairedTest(...[a, b].map((marks) => marks.map(({ score }) => score)));
    return pooledTest(a, b, scorerOf('entities').headline, perCase, 1).p;
  });
  const share = ps.filter((p) => p < 0.05).length / STUDIES;
  // Two standard errors of a 5% share.
  expect(Math.abs(share - 0.05)).toBeLessThan(2 * Math.sqrt((0.05 * 0.95) / STUDIES));
});
