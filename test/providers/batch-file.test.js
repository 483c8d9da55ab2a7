// Lines as in OpenAI's batch output and error files. What each model takes is from @ai-sdk/openai 3.0.141.
import { expect, test } from 'vitest';
import { together, unapplied } from '../../src/domain/adjustments';
import { readResultLine, requestLine } from '../../src/providers/batch-file';
import { completion, error, openaiChat } from './replies/openai.js';
import { RELAYED_REFUSALS } from './replies/refusals.js';

const REQUEST = { messages: [{ role: 'user', content: 'Hello' }], schema: { name: 'verdict', schema: {} } };
const modelOf = (name, settings = {}, provider = 'openai') => ({
  connection: { provider, name, url: 'https://llm.example/v1' },
  settings,
});
const bodyFor = (model) => JSON.parse(requestLine('id', model, REQUEST)).body;
const resultOf = ({ status = 200, body }, model) =>
  readResultLine({ response: { status_code: status, body }, error: null }, model, REQUEST);

function bringBack(reply, model) {
  model.adjusted = together(model.adjusted, resultOf(reply, model));
}

test.each([
  ['gpt-4.1', 'high', ['reasoning']],
  ['gpt-5-chat-latest', undefined, []],
  ['o3-mini', 'high', ['temperature']],
  ['gpt-5', 'off', ['temperature', 'reasoning']],
  ['gpt-5.2', 'off', []],
  ['gpt-5.2', 'low', ['temperature']],
  ['gpt-6-sol', 'off', ['temperature']],
  ['llama', 'low', []],
])('%s with reasoning %s is sent no %j, and its results say so', (name, reasoning, left) => {
  const model = modelOf(name, { temperature: 0, reasoning });
  const body = bodyFor(model);
  expect('temperature' in body).toBe(!left.includes('temperature'));
  expect('reasoning_effort' in body).toBe(Boolean(reasoning) && !left.includes('reasoning'));
  const { value } = resultOf(completion({ content: 'Rest.' }, 'stop', { usage: null }), model);
  expect(unapplied({ ...model, adjusted: value })).toEqual(left);
});

test('a tested deployment is known by the model behind it', () => {
  const deployment = { ...modelOf('ward', { temperature: 0 }, 'azure'), version: 'o3-2025-04-16' };
  expect(bodyFor(deployment)).not.toHaveProperty('temperature');
});

test('what the errors name is left out of the next file, and nothing more however many there are', () => {
  const model = modelOf('ward', { temperature: 0, maxTokens: 99 }, 'openai-compatible');
  const renamed = error(400, null, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.");
  for (const reply of [renamed, renamed, openaiChat.rejects.temperature, openaiChat.rejects.schema])
    bringBack(reply, model);
  expect(bodyFor(model)).toEqual({ model: 'ward', messages: REQUEST.messages, max_completion_tokens: 99 });
});

test('one long case changes nothing for the others', () => {
  const model = modelOf('llama', { maxTokens: 99 }, 'openai-compatible');
  bringBack(
    error(400, null, "'max_tokens' is too large. This model's maximum context length is 4096."),
    model,
  );
  expect(bodyFor(model).max_tokens).toBe(99);
});

test('nothing is stored, and no cache write is paid for', () => {
  expect(bodyFor(modelOf('gpt-5.6'))).toMatchObject({
    store: false,
    prompt_cache_options: { mode: 'explicit' },
  });
  for (const name of ['gpt-4.1', 'ward'])
    expect(bodyFor(modelOf(name))).not.toHaveProperty('prompt_cache_options');
});

test.each(Object.entries(RELAYED_REFUSALS))('%s is a refusal in a result line', (_, reply) => {
  const model = modelOf('claude');
  for (const outcome of [
    resultOf(reply, model),
    readResultLine({ response: null, error: reply.body }, model, REQUEST),
  ])
    expect(outcome).toMatchObject({ ok: true, value: { finish: 'refused' } });
});

test('a line that was billed and gave no reply says what it cost', () => {
  const outcome = resultOf(completion({ content: 'Half' }, 'error'), modelOf('llama'));
  expect(outcome).toMatchObject({ action: 'skip', usage: { input: 1200, output: 50 } });
});
