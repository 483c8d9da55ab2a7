import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Budget } from '../../src/engine/runs/budget';
import { Caller } from '../../src/engine/runs/caller';

beforeEach(() => vi.useFakeTimers({ loopLimit: 1e6 }));
afterEach(() => vi.useRealTimers());

const [SECOND, MINUTE] = [1000, 60_000];
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const reply = (text = 'fine', usage) => ({ ok: true, value: { text, finish: 'complete', usage } });
const BUSY = { ok: false, action: 'retry', isOutage: true, message: 'Busy.' };
const limited = (waitMs) => ({ ok: false, action: 'wait', waitMs, message: 'Limited.' });

let hosts = 0;

/** `serve(n, ms)` answers case n, or a greeting, that many milliseconds into the run. A reply of "prose" is of no use. */
function job(serve, { cases = 100, callsEach = 1, budget = new Budget(), url, ...more } = {}) {
  const connection = { url: url ?? `https://host-${hosts++}.example` };
  const model = { id: `m${hosts++}`, label: 'bot', connection, settings: {}, ...more };
  const [closing, startedAt] = [new AbortController(), performance.now()];
  const state = { sent: [], used: 0, billed: [], elapsed: () => performance.now() - startedAt, closing };
  const channel = {
    async send(request) {
      const n = request.n ?? 'greeting';
      state.sent.push({ n, at: state.elapsed() });
      const outcome = await serve(n, state.elapsed());
      return sleep(SECOND).then(() => outcome);
    },
  };
  state.caller = new Caller(model, channel, { budget, onStuck: (cause) => closing.abort(cause) });
  state.attempts = Array.from({ length: cases }, () => ({}));
  const make = (attempt, n, key) => {
    const call = {
      ...{ key, model, attempt, request: { n, messages: [] } },
      receive: ({ text }) => (text === 'prose' ? { reason: 'Unreadable.' } : void state.used++),
      bill: (usage) => state.billed.push(usage),
    };
    const errand = { call, rank: n, closing: closing.signal, onRecord() {} };
    return state.caller.callWithRetry(errand).catch((error) => closing.abort(error.message));
  };
  const calls = state.attempts.flatMap((attempt, n) =>
    Array.from({ length: callsEach }, (_, key) => make(attempt, n, key)),
  );
  state.ended = Promise.all(calls).then(() => {
    state.caller.drop();
    const failed = state.attempts.flatMap(({ gaps }, n) => (gaps ? n : []));
    return Object.assign(state, { ms: state.elapsed(), cause: closing.signal.reason, failed });
  });
  return state;
}

async function finished({ ended }) {
  await vi.runAllTimersAsync();
  return ended;
}

describe.each(['https://wide', 'http://narrow'])('at %s', (host) => {
  const at = () => ({ url: `${host}-${hosts++}.example` });

  test.each([3, 55])('an outage of %i minutes loses no case, and pays for each once', async (minutes) => {
    const isDown = (ms) => ms > 0.5 * SECOND && ms < minutes * MINUTE;
    const run = job((_, ms) => (isDown(ms) ? BUSY : reply()), at());
    await vi.advanceTimersByTimeAsync(2 * MINUTE);
    expect(run.caller.wait).toMatchObject({ model: 'bot', cause: 'Busy.' });
    expect(Date.now() - run.caller.wait.since).toBeGreaterThan(2 * MINUTE - 5 * SECOND);
    const { used, failed, cause, sent, ms } = await finished(run);
    expect({ used, failed, cause }).toEqual({ used: 100, failed: [], cause: undefined });
    expect(sent.filter(({ n, at }) => !isDown(at) && n !== 'greeting')).toHaveLength(100);
    expect(sent.length, 'the server is not hammered').toBeLessThan(250 + minutes * 8);
    expect(ms).toBeLessThan(minutes * MINUTE + 45 * SECOND);
  });

  test('an outage that outlasts an hour stops the model, and fails no case', async () => {
    const run = job(() => BUSY, at());
    vi.setSystemTime(Date.now() + 5 * 60 * MINUTE);
    const { failed, cause, ms } = await finished(run);
    expect({ failed, cause }).toEqual({ failed: [], cause: expect.stringMatching(/60 minutes. Busy/) });
    expect(Math.round(ms / MINUTE)).toBe(60);
  });

  test('a hang is shown, and waited out for an hour', async () => {
    const lost = { ...BUSY, unreachable: true, isLost: true };
    const run = job(() => sleep(20 * MINUTE).then(() => lost), at());
    await vi.advanceTimersByTimeAsync(30 * SECOND);
    expect(run.caller.wait).toEqual({ model: 'bot', since: Date.now() - 30 * SECOND, cause: undefined });
    const { failed, ms } = await finished(run);
    expect(failed).toEqual([]);
    expect(ms / MINUTE).toBeGreaterThanOrEqual(60);
    expect(ms / MINUTE).toBeLessThan(63);
  });

  test.each([1, 12, 100])('of %i cases, those that always fail are given up in minutes', async (cases) => {
    const { failed, cause, ms } = await finished(job((n) => (n < 12 ? BUSY : reply()), { cases, ...at() }));
    expect({ failed: failed.length, cause }).toEqual({ failed: Math.min(cases, 12), cause: undefined });
    expect(ms).toBeLessThan(2 * MINUTE);
  });

  test.each([
    [3, 12],
    [40, 5],
    [2000, 1],
  ])('a grader that only writes prose on %i cases is paid under 200 times', async (cases, callsEach) => {
    const { sent, cause } = await finished(job(() => reply('prose'), { cases, callsEach, ...at() }));
    expect(cause).toMatch(/Unreadable/);
    expect(sent.length).toBeLessThan(200);
  });

  test.each([5, 10])('a model that never answers one case in %i is not stopped', async (every) => {
    const { failed, cause } = await finished(
      job((n) => reply(n % every ? 'fine' : 'prose'), { cases: 500, ...at() }),
    );
    expect([failed.length, cause]).toEqual([500 / every, undefined]);
  });

  test('a grader that turns to prose is stopped too, but not for one hard case', async () => {
    const turning = await finished(job((n) => reply(n < 20 ? 'fine' : 'prose'), { cases: 2000, ...at() }));
    expect(turning.cause).toMatch(/Unreadable/);
    expect(turning.sent.length).toBeLessThan(20 + 200);
    const hard = job((n) => reply(n === 9 ? 'prose' : 'fine'), { cases: 10, callsEach: 30, ...at() });
    expect(await finished(hard)).toMatchObject({ failed: [9], cause: undefined });
  });
});

test('an address that has never answered stops the run within a minute', async () => {
  const silence = { ok: false, action: 'retry', unreachable: true, message: 'Nothing answers.' };
  const { failed, cause, ms } = await finished(job(() => silence));
  expect({ failed, cause }).toEqual({ failed: [], cause: 'bot: Nothing answers.' });
  expect(ms).toBeLessThan(MINUTE);
});

test.each([limited(10 * MINUTE), { ...BUSY, waitMs: 10 * MINUTE }])(
  'a long Retry-After ($action) is honoured, and holds up no other model there',
  async (refusal) => {
    const url = `http://shared-${hosts++}.example`;
    const held = job((_, ms) => (ms < SECOND ? refusal : reply()), { url });
    const other = job(() => reply(), { url });
    const { sent, used } = await finished(held);
    expect(used).toBe(100);
    expect(sent.filter(({ at }) => at > 2 * SECOND && at < 10 * MINUTE)).toEqual([]);
    expect((await other.ended).ms).toBeLessThan(MINUTE);
  },
);

test('a short Retry-After holds throughout an outage', async () => {
  const run = job((_, ms) => (ms < 10 * MINUTE ? limited(25 * SECOND) : reply()), { cases: 1 });
  const { sent, used } = await finished(run);
  expect(used).toBe(1);
  expect(Math.min(...sent.slice(1).map(({ at }, n) => at - sent[n].at))).toBeGreaterThanOrEqual(25 * SECOND);
});

test('a case that always fails with a long Retry-After is given up', async () => {
  const run = job((n) => (n === 0 ? { ...BUSY, waitMs: MINUTE } : reply()), { cases: 2 });
  expect(await finished(run)).toMatchObject({ failed: [0], used: 1, cause: undefined });
});

test('the calls of a paused run keep no other run from noticing that an outage is over', async () => {
  const run = job((_, ms) => (ms < 2 * MINUTE ? BUSY : reply()));
  await vi.advanceTimersByTimeAsync(MINUTE);
  const call = { model: {}, attempt: {}, request: { n: 0, messages: [] }, receive() {} };
  const other = run.caller
    .callWithRetry({ call, rank: 0, closing: new AbortController().signal })
    .then(run.elapsed);
  run.caller.drop = () => {};
  run.closing.abort();
  await vi.advanceTimersByTimeAsync(10 * MINUTE);
  expect(await other).toBeLessThan(2.5 * MINUTE);
});

test('a wait of more than an hour stops the model at once', async () => {
  const { cause, ms } = await finished(job(() => limited(5 * 60 * MINUTE)));
  expect({ cause, ms: Math.round(ms / SECOND) }).toEqual({
    cause: expect.stringContaining('5 hours'),
    ms: 1,
  });
});

test('a billed response with no reply is counted, and asked for three times', async () => {
  const usage = { input: 1, cachedInput: 0, output: 0, dollars: 1 };
  const budget = new Budget();
  const run = job(() => ({ ok: false, action: 'retry', message: 'Odd.', usage }), { cases: 1, budget });
  expect(await finished(run)).toMatchObject({ failed: [0], billed: [usage, usage, usage] });
  expect(budget.spent).toBe(3);
});

describe('spending', () => {
  /** A token of a reply costs one cent. */
  const prices = { input: 0, cachedInput: 0, output: 1e4 };
  const costing = (cents) => reply('fine', { input: 0, cachedInput: 0, output: cents });

  const capped = (cap, dollars = 0) => new Budget({ dollars, dearest: {} }, cap);

  test('a resume knows what a call costs, and does not pass the cap to find out', async () => {
    const model = { id: 'dear', prices: { ...prices, output: 1 } };
    const paid = () => reply('fine', { input: 0, cachedInput: 0, output: 0, dollars: 0.3 });
    const budget = capped(1);
    expect((await finished(job(paid, { budget, cases: 3, ...model }))).used).toBe(3);
    const resumed = job(paid, { budget: new Budget(budget.committed, 1), ...model });
    expect(await finished(resumed)).toMatchObject({ used: 0, cause: expect.stringContaining('cap') });
  });

  test('a pause lets the calls in flight finish, and counts them', async () => {
    const budget = new Budget();
    const run = job(() => costing(1), { budget, prices });
    await vi.advanceTimersByTimeAsync(SECOND / 2);
    run.closing.abort('Paused');
    const { sent, used } = await finished(run);
    expect([sent.length, used]).toEqual([64, 64]);
    expect(budget.spent).toBeCloseTo(0.64, 9);
  });

  test('a call that is dropped is counted at its likely cost', async () => {
    const budget = new Budget();
    const run = job(() => new Promise(() => {}), { cases: 2, budget, prices, settings: { maxTokens: 50 } });
    await vi.advanceTimersByTimeAsync(SECOND);
    run.closing.abort('Paused');
    expect((await finished(run)).billed).toMatchObject([{ dollars: 0.5 }, { dollars: 0.5 }]);
    expect(budget.spent).toBe(1);
  });

  test('replies that turn out dearer than the first cannot pass the cap together', async () => {
    const budget = capped(12.005, 2);
    const run = job((n) => costing(n ? 50 : 1), { budget, prices, settings: { maxTokens: 50 } });
    expect(await finished(run)).toMatchObject({ used: 20, cause: expect.stringContaining('cap') });
    expect(budget.spent).toBeCloseTo(2 + 0.01 + 19 * 0.5, 9);
  });

  test('a reply limit that is dearer than the whole cap keeps no call back', async () => {
    const run = job(() => costing(1), {
      budget: capped(20),
      prices,
      settings: { maxTokens: 128_000 },
    });
    expect(await finished(run)).toMatchObject({ used: 100, cause: undefined });
  });

  test('a model with no token counts is counted by its text', async () => {
    const budget = capped(10.5);
    const run = job(() => reply('a'.repeat(300)), { budget, prices, settings: { maxTokens: 100 } });
    expect(await finished(run)).toMatchObject({ used: 10, cause: expect.stringContaining('cap') });
  });
});
