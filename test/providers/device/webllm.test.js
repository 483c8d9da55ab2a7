import { expect, test } from 'vitest';
import { WebLlm } from '../../../src/providers/device/webllm';
import { CHATML } from './webllm-files';

const PROMPT = { messages: [{ role: 'user', content: 'Met?' }], maxTokens: 50 };
const SCHEMA = { name: 'verdict', schema: { type: 'object' } };

/** Chunks as WebLLM's ChatCompletionChunk declares them: text, then the reason, then usage with no choice. */
const stream = (finish_reason) => [
  { choices: [{ delta: { content: 'Re' }, finish_reason: null }] },
  { choices: [{ delta: { content: 'st.' }, finish_reason: null }] },
  { choices: [{ delta: {}, finish_reason }] },
  {
    choices: [],
    usage: {
      prompt_tokens: 9,
      completion_tokens: 2,
      extra: { prefill_tokens_per_s: 300, decode_tokens_per_s: 20 },
    },
  },
];

async function loaded(respond, config = {}) {
  const seen = {};
  const engine = {
    reload: async (_, options) => void (seen.options = options),
    chatCompletion: async (request) => respond((seen.request = request)),
  };
  const file = new File(
    [JSON.stringify({ context_window_size: 32_768, conv_template: CHATML, ...config })],
    'mlc-chat-config.json',
  );
  const webLlm = new WebLlm(
    () => engine,
    async () => [file],
  );
  seen.trained = await webLlm.load({ folder: 'f' }, 6144, () => {});
  return { seen, generate: (more) => webLlm.generate({ ...PROMPT, ...more }, () => {}) };
}

test('a sliding window is turned off, and its length becomes the limit', async () => {
  const { seen } = await loaded(undefined, { context_window_size: -1, sliding_window_size: 8192 });
  expect(seen).toMatchObject({
    options: { context_window_size: 6144, sliding_window_size: -1 },
    trained: 8192,
  });
});

test.each([
  ['stop', 'complete'],
  ['length', 'cut-off'],
])('a stream that ends with %s is %s', async (reason, finish) => {
  const { generate } = await loaded(() => stream(reason));
  expect((await generate()).reply).toEqual({
    text: 'Rest.',
    finish,
    usage: { input: 9, cachedInput: 0, output: 2 },
    speed: { read: 300, write: 20 },
  });
});

test('an interrupted or broken stream is no reply', async () => {
  expect(await (await loaded(() => stream('abort'))).generate()).not.toHaveProperty('reply');
  await expect((await loaded(() => stream('stop').slice(0, 2))).generate()).rejects.toThrow('ended early');
});

test.each([
  ['qwen3_5', { enable_thinking: false }],
  ['llama', undefined],
])('a verdict from %s is bound by its schema', async (model_type, extra_body) => {
  const { seen, generate } = await loaded(() => stream('stop'), { model_type });
  await generate({ schema: SCHEMA, think: false });
  expect(seen.request.response_format).toEqual({ type: 'json_object', schema: '{"type":"object"}' });
  expect(seen.request.extra_body).toEqual(extra_body);
});

test('a prompt that is too long is reported with its length', async () => {
  const said =
    'Prompt tokens exceed context window size: number of prompt tokens: 7000; context window size: 6144';
  const { generate } = await loaded(() => Promise.reject(new Error(said)));
  expect(await generate()).toEqual({ tooLong: 7000 });
});
