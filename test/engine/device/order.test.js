import { expect, test } from 'vitest';
import { rankOnDevice } from '../../../src/engine/device/order';

test('100 cases load each of two models 10 times, and the first case is graded at once', () => {
  const calls = [0, 1]
    .flatMap((model) => Array.from({ length: 100 }, (_, rank) => ({ model, rank })))
    .sort((a, b) => rankOnDevice(a.rank, a.model, 2) - rankOnDevice(b.rank, b.model, 2));
  expect(calls.filter(({ model }, n) => model !== calls[n - 1]?.model)).toHaveLength(20);
  expect(calls[1]).toEqual({ model: 1, rank: 0 });
});
