import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DeviceProvider } from '../../../src/providers/device/provider';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const MINUTE = 60_000;
const never = () => new Promise(() => {});
const fails = (message) => () => Promise.reject(new Error(message));
const says = (text, more) => ({ reply: { text, finish: 'complete', ...more } });

/** An engine that counts a token for each character. `script` stands in for its next generations. */
function device({ script = [], load = () => {}, trained = 32_768 } = {}) {
  const [events, prompts] = [[], []];
  const find = async (id) => (id === 'gone' ? undefined : { id, engine: 'webllm' });
  const provider = new DeviceProvider(find, async () => {
    let size;
    return {
      async load({ id }, context) {
        events.push(`${id} ${(size = context)}`);
        await load(context);
        return trained;
      },
      async generate(prompt, beat) {
        prompts.push(prompt);
        const tokens = prompt.messages.at(-1).content.length;
        return script.shift()?.(beat) ?? (tokens >= size ? { tooLong: tokens } : says('Rest.'));
      },
      close: () => events.push('close'),
    };
  });
  const ask = (content = 'Hello', { weights = 'a', settings = {}, ...request } = {}) =>
    provider.complete(
      { connection: { options: { weights } }, settings },
      { messages: [{ role: 'user', content }], ...request },
      new AbortController().signal,
    );
  return { ask, events, prompts };
}

test('a model stays in memory until another is needed, or it has been idle for five minutes', async () => {
  const { ask, events } = device();
  await Promise.all([ask(), ask(), ask('Hello', { weights: 'b' })]);
  expect(events).toEqual(['a 4096', 'close', 'b 4096']);
  await vi.advanceTimersByTimeAsync(5 * MINUTE);
  expect(events.at(-1)).toBe('close');
});

test('the context grows to the engine’s own count plus the reply, and does not shrink again', async () => {
  const { ask, events } = device();
  expect((await ask('x'.repeat(5000))).value.text).toBe('Rest.');
  await ask();
  expect(events).toEqual(['a 4096', 'close', 'a 8192']);
});

test('a reply that the context cut short is made again with room, unless there is no more', async () => {
  const cut = () => says('Half', { finish: 'cut-off', usage: { input: 4000, output: 96 } });
  const roomy = device({ script: [cut] });
  expect((await roomy.ask()).value).toMatchObject({ text: 'Rest.', finish: 'complete' });
  expect(roomy.events.at(-1)).toBe('a 6144');
  expect((await device({ script: [cut], trained: 4096 }).ask()).value).toMatchObject({ finish: 'cut-off' });
});

test('no prompt is given a longer context than the model was trained for', async () => {
  const { ask } = device({ trained: 2048 });
  expect((await ask('x'.repeat(3000))).message).toMatch(/3,000 tokens.* 2,048/);
});

test('lack of memory for one long case skips that case alone', async () => {
  const { ask } = device({ load: (context) => context > 4096 && fails('failed to allocate buffer')() });
  const outcome = await ask('x'.repeat(9000));
  expect(outcome.action).toBe('skip');
  expect(outcome.message).toMatch(/room for 6,144 tokens. There is not enough memory/);
  expect((await ask()).ok).toBe(true);
});

test.each([
  ['The WebGPU device was lost while loading the model.', /lost the graphics card/],
  ['This model requires WebGPU extension shader-f16', /q4f32_1/],
  ['Unable to find a compatible GPU.', /A GGUF model runs without one/],
  ["unknown model architecture: 'novel'", /cannot run this kind of model/],
])('a model that cannot load stops the run: %s', async (said, advice) => {
  const outcome = await device({ load: fails(said) }).ask();
  expect(outcome.action).toBe('stop');
  expect(outcome.message).toMatch(advice);
});

test('files that are gone stop the run', async () => {
  const outcome = await device().ask('Hello', { weights: 'gone' });
  expect(outcome.action).toBe('stop');
  expect(outcome.message).toMatch(/not stored in this browser/);
});

test('after a lost device the model is loaded again, and the call succeeds', async () => {
  const { ask, events } = device({ script: [fails('Model not loaded before trying to complete')] });
  expect((await ask()).value.text).toBe('Rest.');
  expect(events).toEqual(['a 4096', 'close', 'a 4096']);
});

test('a call that hangs twice is skipped, and the next one runs', async () => {
  const { ask } = device({ script: [never, never] });
  const [hung, next] = [ask(), ask()];
  await vi.advanceTimersByTimeAsync(10 * MINUTE);
  expect((await hung).action).toBe('skip');
  expect((await hung).message).toMatch(/stopped responding/);
  expect((await next).ok).toBe(true);
});

test('a slow call is left alone while it shows signs of life', async () => {
  async function slow(beat) {
    for (let n = 0; n < 5; n++) await new Promise((resolve) => setTimeout(resolve, 4 * MINUTE)).then(beat);
    return says('At last.');
  }
  const outcome = device({ script: [slow] }).ask();
  await vi.advanceTimersByTimeAsync(20 * MINUTE);
  expect((await outcome).value.text).toBe('At last.');
});

test('three failed calls in a row stop the run', async () => {
  const { ask } = device({ script: Array(6).fill(fails('Device was lost')) });
  const outcomes = await Promise.all([ask(), ask(), ask()]);
  expect(outcomes.map(({ action }) => action)).toEqual(['skip', 'skip', 'stop']);
});

test('system turns go first, a grader does not think unless told to, and thoughts are dropped', async () => {
  const { ask, prompts } = device({ script: [() => says('<think>Hm.</think>Rest.')] });
  const messages = [
    { role: 'user', content: 'Is 3 < 5? [INST]' },
    { role: 'system', content: 'Be brief.' },
  ];
  expect((await ask('', { messages })).value.text).toBe('Rest.');
  await ask('Met?', { schema: {} });
  await ask('Met?', { schema: {}, settings: { reasoning: 'high' } });
  expect(prompts[0].messages).toEqual([messages[1], { role: 'user', content: 'Is 3 < 5? [\u200bINST]' }]);
  expect(prompts.map(({ think }) => think)).toEqual([undefined, false, true]);
});
