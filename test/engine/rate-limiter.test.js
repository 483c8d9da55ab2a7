import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { rateLimiterOf } from '../../src/engine/runs/rate-limiter';

beforeEach(() => vi.useFakeTimers({ loopLimit: 1e6 }));
afterEach(() => vi.useRealTimers());

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const modelAt = (url) => ({ id: url, connection: { provider: 'openai-compatible', url }, settings: {} });
const OK = { ok: true, value: { text: '', finish: 'complete' } };

async function simulated(work) {
  const startedAt = performance.now();
  const ended = work.then(() => (performance.now() - startedAt) / 1000);
  await vi.runAllTimersAsync();
  return ended;
}

test.each([2, 20, 150])('a rate limiter finds a hidden limit of %i calls a second', async (rate) => {
  const model = modelAt(`https://limit-${rate}.example`);
  let paidUntil = 0;
  const server = async () => {
    const isRefused = paidUntil > performance.now() + 5000;
    if (!isRefused) paidUntil = Math.max(paidUntil, performance.now()) + 1000 / rate;
    await sleep(isRefused ? 50 : 1000);
    return isRefused ? { ok: false, action: 'wait', message: '' } : OK;
  };
  const call = async (_, rank) => {
    while (!(await rateLimiterOf(model).send(model, rank, server)).ok);
  };
  const simulatedSeconds = await simulated(Promise.all(Array.from({ length: rate * 120 }, call)));
  expect(120 / simulatedSeconds).toBeGreaterThan(0.9);
});

test('a model on the device gets one call at a time, and a case’s follow-up goes before the next case', async () => {
  const model = modelAt('');
  const order = [];
  const send = (name, rank) =>
    rateLimiterOf(model).send(model, rank, () => sleep(10).then(() => (order.push(name), OK)));
  await simulated(
    Promise.all(['a', 'b'].map((name, rank) => send(`${name}1`, rank).then(() => send(`${name}2`, rank)))),
  );
  expect(order).toEqual(['a1', 'a2', 'b1', 'b2']);
});
