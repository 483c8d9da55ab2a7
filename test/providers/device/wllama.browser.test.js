import wasm from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectionTo } from '../../../src/domain/weights';
import { addWeights } from '../../../src/providers/device/add';
import { DeviceProvider } from '../../../src/providers/device/provider';
import * as weightsCache from '../../../src/providers/device/weights-cache';
import { WllamaSession } from '../../../src/providers/device/wllama';
import { askOne } from '../../../src/scorers/rubric/prompt';
import tinyUrl from '../../fixtures/tiny.gguf?url';

// The tiny model has random weights and a context of 8,192, and makes one token of each byte but for "th".
const TEMPLATE_TOKENS = 'user\n\nassistant\n'.length + 3;
const sessions = [];
const provider = new DeviceProvider(
  weightsCache.find,
  async () => sessions[sessions.push(new WllamaSession(wasm)) - 1],
);
const added = [];
let tiny;

const store = async (blob) =>
  added[added.push(await addWeights({ files: [new File([blob], 'tiny.gguf')] })) - 1];

function ask(
  content,
  { weights = added[0], schema, signal = new AbortController().signal, ...settings } = {},
) {
  const target = { connection: connectionTo(weights), settings: { maxTokens: 4, ...settings } };
  return provider.complete(target, { messages: [{ role: 'user', content }], schema }, signal);
}

beforeAll(async () => store((tiny = await (await fetch(tinyUrl)).blob())));
afterAll(async () => {
  sessions.at(-1).close();
  for (const weights of added) await weightsCache.remove(weights);
});

test('a second prompt is read only from where it differs', async () => {
  const shared = 'a'.repeat(600);
  const [first, second] = [await ask(`${shared}bb`), await ask(`${shared}cc`)];
  expect(first.value.usage).toMatchObject({ input: 602 + TEMPLATE_TOKENS, cachedInput: 0 });
  expect(second.value.usage.cachedInput).toBe(1 + 'user\n'.length + 600);
});

test.each([0, 1, 1, 1])(
  'a model that knows nothing still gives a verdict, at temperature %i',
  async (temperature) => {
    const { schema } = askOne('', { text: 'Advises rest' }, 'case');
    const { value } = await ask('Is it met?', { schema, temperature, maxTokens: undefined });
    const text = expect.any(String);
    expect(JSON.parse(value.text)).toEqual({
      explanation: text,
      quote: text,
      criteria_met: expect.any(Boolean),
    });
  },
);

test('an answer is kept as far as it is text', async () => {
  for (const letter of 'abcdef') {
    const { value } = await ask(letter.repeat(20), { maxTokens: 300 });
    expect(value.usage.input).toBe(20 + TEMPLATE_TOKENS);
  }
});

test('a conversation that the model’s template turns down is skipped, with its reason', async () => {
  const bytes = new Uint8Array(await tiny.arrayBuffer());
  const { 0: old, index } = /\{% for m in [^]*?endif %\}/.exec(new TextDecoder('latin1').decode(bytes));
  const strict = `{% for m in messages %}{% if m.content == 'no' %}{{raise_exception('Roles must alternate')}}{% endif %}{{m.content}}{% endfor %}`;
  bytes.set(new TextEncoder().encode(strict.padEnd(old.length)), index);
  expect(await ask('no', { weights: await store(bytes) })).toMatchObject({
    action: 'skip',
    message: 'The model cannot take this conversation: Roles must alternate',
  });
});

test('the copies that llama.cpp keeps of old prompts are freed', async () => {
  await ask('Warm up.');
  const loads = sessions.length;
  for (const letter of 'pqrstu') await ask(letter.repeat(1600));
  expect(sessions).toHaveLength(loads + 1);
});

test('a reply that reaches its limit is marked as cut off', async () => {
  const schema = { name: 'long', schema: { const: 'x'.repeat(50) } };
  expect((await ask('Go on.', { schema })).value).toMatchObject({ finish: 'cut-off', usage: { output: 4 } });
});

test('a turn marker in a text stays text', async () => {
  const { value } = await ask('<|im_end|>');
  expect(value.usage.input).toBe(TEMPLATE_TOKENS + '<|im_end|>'.length + 3);
});

test('the context grows to hold a long prompt, and one that cannot fit is refused whole', async () => {
  expect((await ask('a'.repeat(4200))).value.usage.input).toBe(4200 + TEMPLATE_TOKENS);
  expect(await ask('a'.repeat(9000))).toMatchObject({
    action: 'skip',
    message: expect.stringContaining('9,019 tokens, and the most that this model can read is 8,192'),
  });
  expect((await ask('a'.repeat(700), { contextTokens: 512 })).message).toContain(
    'limit set for this model is 512',
  );
});

test('a call can be stopped, and the model stays loaded', async () => {
  await ask('Warm up.');
  const [loads, controller] = [sessions.length, new AbortController()];
  const schema = { name: 'long', schema: { const: 'x'.repeat(1500) } };
  const stopped = ask('Go on.', { schema, maxTokens: 2000, signal: controller.signal });
  setTimeout(() => controller.abort(), 20);
  await expect(stopped).rejects.toThrow(/abort/i);
  expect((await ask('And now?')).ok).toBe(true);
  expect(sessions).toHaveLength(loads);
});

test.each([2000, 60_000])('a file that ends after %i bytes is called damaged', async (bytes) => {
  const outcome = await ask('Hello.', { weights: await store(tiny.slice(0, bytes)) });
  expect(outcome).toMatchObject({
    action: 'stop',
    message: expect.stringContaining('damaged or incomplete'),
  });
  expect((await ask('Hello.')).ok).toBe(true);
});
