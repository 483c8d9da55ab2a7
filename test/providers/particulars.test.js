import { describe, expect, test, vi } from 'vitest';
import { costOf } from '../../src/domain/model';
import { anthropic, invalid, message } from './replies/anthropic.js';
import { compatible, openrouter, routed } from './replies/compatible.js';
import { custom } from './replies/custom.js';
import { gemini, invalid as geminiInvalid } from './replies/gemini.js';
import { ollama } from './replies/ollama.js';
import {
  azure,
  azureDeployment,
  completion,
  error,
  modelList,
  openaiChat,
  openaiResponses,
} from './replies/openai.js';
import { scripted } from './scripted.js';

const SIBLING = { messages: [{ role: 'user', content: 'shared own' }], cache: { key: 'case-1', tail: 3 } };

/** The body of the last call, when the server rejects every call that holds `word`. */
async function settledOn(api, word, rejection, connection, request) {
  const model = await scripted(
    api,
    ({ sent }) => (word && sent.includes(word) ? rejection : api.answer('Rest.')),
    connection,
  );
  expect((await model.complete(request)).value.text).toBe('Rest.');
  return model.posts().at(-1).body;
}
const bodyOf = (api, request, connection) => settledOn(api, undefined, undefined, connection, request);

describe('caching', () => {
  const parts = (marker, type = 'text') => [
    {
      role: 'user',
      content: [
        { type, text: 'shared ', ...marker },
        { type, text: 'own' },
      ],
    },
  ];
  const [BREAKPOINT, CONTROL] = [
    { prompt_cache_breakpoint: { mode: 'explicit' } },
    { cache_control: { type: 'ephemeral' } },
  ];

  test('marks the shared part of a prompt, in each API’s way', async () => {
    expect(await bodyOf(openaiChat, SIBLING)).toMatchObject({
      messages: parts(BREAKPOINT),
      prompt_cache_key: 'case-1',
      prompt_cache_options: { mode: 'explicit' },
    });
    expect((await bodyOf(openaiResponses, SIBLING)).input).toEqual(parts(BREAKPOINT, 'input_text'));
    expect((await bodyOf(anthropic, SIBLING)).messages).toEqual(parts(CONTROL));
    expect((await bodyOf(openrouter, SIBLING, { name: 'anthropic/claude' })).messages).toEqual(
      parts(CONTROL),
    );
    expect((await bodyOf(compatible, SIBLING)).messages).toEqual(SIBLING.messages);
  });

  test('has OpenAI write nothing to the cache where nothing is shared', async () => {
    for (const [api, name] of [
      [openaiChat, 'gpt-5.6'],
      [openaiResponses, 'gpt-6-sol'],
      [azure, 'ward'],
      [openrouter, 'openai/gpt-5.6'],
    ]) {
      const body = await bodyOf(api, {}, { name });
      expect(body.prompt_cache_options).toEqual({ mode: 'explicit' });
      expect(JSON.stringify(body)).not.toContain('prompt_cache_breakpoint');
    }
    expect((await bodyOf(openrouter, SIBLING, { name: 'openai/gpt-5.6' })).messages).toEqual(
      parts(BREAKPOINT),
    );
    for (const name of ['gpt-4.1', 'gpt-5.5', 'o3'])
      expect(await bodyOf(openaiChat, SIBLING, { name })).not.toHaveProperty('prompt_cache_options');
  });

  test('leaves an older OpenAI model to cache by itself', async () => {
    const rejection = error(400, null, 'prompt_cache_options is not supported on this model');
    const body = await settledOn(openaiChat, 'prompt_cache_options', rejection, {}, SIBLING);
    expect(body).toMatchObject({ messages: SIBLING.messages, prompt_cache_key: 'case-1', store: false });
  });

  test('prices Anthropic’s cache reads and writes, which come on top of its input', async () => {
    const model = await scripted(
      anthropic,
      message('Rest.', 'end_turn', { cache_creation_input_tokens: 400 }),
    );
    const { usage } = (await model.complete()).value;
    const prices = { input: 3, cachedInput: 0.3, cacheWrite: 3.75, output: 15 };
    expect(costOf(usage, prices)).toBeCloseTo((200 * 3 + 1000 * 0.3 + 400 * 3.75 + 50 * 15) / 1e6, 12);
  });
});

describe('parameters', () => {
  const high = { settings: { reasoning: 'high' } };

  test('asks for reasoning in each API’s way', async () => {
    expect((await bodyOf(openaiChat, {}, high)).reasoning_effort).toBe('high');
    expect((await bodyOf(openaiResponses, {}, high)).reasoning).toEqual({ effort: 'high' });
    expect((await bodyOf(openrouter, {}, high)).reasoning).toEqual({ effort: 'high' });
    expect(await bodyOf(anthropic, {}, high)).toMatchObject({
      thinking: { type: 'adaptive' },
      output_config: { effort: 'high' },
    });
    expect((await bodyOf(gemini, {}, high)).generationConfig.thinkingConfig).toEqual({
      thinkingLevel: 'HIGH',
    });
    expect((await bodyOf(ollama, {}, high)).think).toBe('high');
    expect((await bodyOf(ollama, {}, { settings: { reasoning: 'off' } })).think).toBe(false);
  });

  test('falls back to the form that an older model takes', async () => {
    const claude = await settledOn(
      anthropic,
      'adaptive',
      invalid('adaptive thinking is not supported on this model'),
      high,
    );
    expect(claude.thinking.type).toBe('enabled');
    expect(claude.thinking.budget_tokens).toBeLessThan(claude.max_tokens);
    const flash = await settledOn(
      gemini,
      'thinkingLevel',
      geminiInvalid('Thinking level is not supported for this model.'),
      high,
    );
    expect(flash.generationConfig.thinkingConfig.thinkingBudget).toBeGreaterThan(0);
    const gemma = await settledOn(
      gemini,
      'systemInstruction',
      geminiInvalid('Developer instruction is not enabled'),
    );
    expect(gemma.contents[0]).toEqual({ role: 'user', parts: [{ text: 'Be brief.' }] });
    const plain = await settledOn(
      ollama,
      '"think"',
      { status: 400, body: { error: '"tiny" does not support thinking' } },
      high,
    );
    expect(plain).not.toHaveProperty('think');
  });

  test('keeps the reply limit under the name that a gateway asks for', async () => {
    const rejection = error(
      400,
      null,
      "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    );
    expect(
      (await settledOn(compatible, '"max_tokens"', rejection, { settings: { maxTokens: 99 } }))
        .max_completion_tokens,
    ).toBe(99);
  });

  test('keeps the reply limit for other cases after one had no room for it', async () => {
    const tooLarge = error(
      400,
      null,
      "'max_tokens' or 'max_completion_tokens' is too large. This model's maximum context length is 4096.",
    );
    const isTight = ({ sent }) => sent.includes('long case') && /max_(completion_)?tokens/.test(sent);
    const model = await scripted(
      compatible,
      (request) => (isTight(request) ? tooLarge : compatible.answer('Rest.')),
      { settings: { maxTokens: 99 } },
    );
    expect(
      (await model.complete({ messages: [{ role: 'user', content: 'long case' }] })).value,
    ).not.toHaveProperty('rejected');
    await model.complete();
    expect(model.posts().at(-1).body.max_tokens).toBe(99);
  });

  test('moves to Responses for a model that is only there', async () => {
    const moved = error(
      404,
      null,
      'This model is only supported in v1/responses and not in v1/chat/completions.',
    );
    const model = await scripted(openaiChat, ({ path }) =>
      path === '/v1/responses' ? openaiResponses.answer('Rest.') : moved,
    );
    expect((await model.complete()).value.text).toBe('Rest.');
  });
});

describe('addresses and keys', () => {
  test.each([
    [compatible, '/v1/', '/v1/chat/completions'],
    [compatible, '/team/v1/chat/completions?tenant=a', '/team/v1/chat/completions?tenant=a'],
    [ollama, '/v1', '/api/chat'],
    [anthropic, '/v1/messages', '/v1/messages'],
    [azure, '/openai/v1/', '/openai/v1/chat/completions'],
    [azure, '/openai/deployments/x/chat/completions?api-version=2024-10-21', azureDeployment.path('x')],
  ])('takes an address as it was pasted (%#)', async (api, base, path) => {
    const model = await scripted(api, api.answer('Rest.'), { base, name: 'x' });
    await model.complete();
    expect(model.posts()[0].path).toBe(path);
  });

  test('names a key that was copied with an ellipsis', async () => {
    const model = await scripted(openaiChat);
    model.target.key = 'sk-…abcd';
    expect(await model.complete()).toMatchObject({
      action: 'stop',
      message: expect.stringContaining('Paste it again'),
    });
  });

  test('gives up on a server that never replies', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    const model = await scripted(openaiChat, () => (vi.advanceTimersByTime(20 * 60_000), 'hang'));
    const outcome = await model.complete().finally(vi.useRealTimers);
    expect(outcome).toMatchObject({
      action: 'retry',
      message: expect.stringContaining('no reply in 20 minutes'),
    });
  });

  test('puts a vendor’s key in the address if asked to', async () => {
    const model = await scripted(custom, { body: 'Rest.' }, { options: { keyHeader: '?code' } });
    expect((await model.complete()).value.text).toBe('Rest.');
    expect(model.posts()[0].path).toBe('/bot/ask?code=secret-key');
  });
});

describe('OpenRouter', () => {
  test('reports its own price, with the upstream’s where the user brought a key', async () => {
    const usage = {
      prompt_tokens: 1,
      completion_tokens: 1,
      cost: 0.25,
      cost_details: { upstream_inference_cost: 5 },
    };
    for (const [is_byok, dollars] of [
      [false, 0.25],
      [true, 5.25],
    ]) {
      const model = await scripted(
        openrouter,
        completion({ content: 'Rest.' }, 'stop', { usage: { ...usage, is_byok } }),
      );
      expect((await model.complete()).value.usage.dollars).toBe(dollars);
    }
  });

  test('checks the key, though its list is public', async () => {
    const get = (path) => (path.endsWith('/key') ? openrouter.failures['a bad key'][0] : undefined);
    expect(await (await scripted(openrouter, undefined, { get })).list()).toMatchObject({ action: 'stop' });
  });

  test('takes a malformed prompt for no refusal', async () => {
    const model = await scripted(openrouter, routed(400, 'Bad message.', { error_type: 'invalid_prompt' }));
    expect(await model.complete()).toMatchObject({ ok: false, unexplained: true });
  });

  test('counts the price of a reply that was blocked half way', async () => {
    const { body } = completion({ content: 'Half' }, 'error');
    body.choices[0].error = routed(403, 'Blocked.', { error_type: 'refusal' }).body.error;
    body.usage.cost = 0.25;
    const { value } = await (await scripted(openrouter, { body })).complete();
    expect(value).toMatchObject({ finish: 'refused', usage: { output: 50, dollars: 0.25 } });
  });

  test('keeps to the providers named', async () => {
    expect((await bodyOf(openrouter, {}, { options: { only: 'azure, groq' } })).provider.only).toEqual([
      'azure',
      'groq',
    ]);
  });
});

describe('Ollama', () => {
  const models = [
    { name: 'Renamed:latest', remote_host: 'https://ollama.com:443' },
    { name: 'big:120b-cloud' },
    { name: 'cloud:7b' },
  ];
  const get = (path) =>
    ({ '/api/tags': { body: { models } }, '/v1/models': modelList('Renamed:latest') })[path] ??
    ollama.get(path);

  describe.each([ollama, compatible])('as $provider', (api) => {
    test.each(['renamed', 'big:120b-cloud', 'unpulled:cloud'])(
      'sends nothing to %s, which it would forward',
      async (name) => {
        const model = await scripted(api, ollama.answer('Rest.'), { name, get });
        expect(await model.complete()).toMatchObject({
          action: 'stop',
          message: expect.stringContaining('https://ollama.com'),
        });
        expect(model.posts()).toEqual([]);
      },
    );

    test('lists where each model runs', async () => {
      const { value } = await (await scripted(api, undefined, { get })).list();
      expect(value.map(({ forwardsTo }) => forwardsTo)).toEqual([
        'https://ollama.com',
        'https://ollama.com',
        undefined,
      ]);
    });
  });

  test('forwards once the model is known to be remote', async () => {
    const body = await bodyOf(
      ollama,
      {},
      { name: 'renamed', get, options: { forwardsTo: 'https://ollama.com' } },
    );
    expect(body.model).toBe('renamed');
  });

  test.each([
    ['0.9.6', false],
    ['0.12.5', false],
    ['0.12.6', true],
    ['0.12.10', true],
  ])('version %s is fit: %s', async (version, ok) => {
    const model = await scripted(ollama, ollama.answer('Rest.'), {
      get: (path) => (path === '/api/version' ? { body: { version } } : undefined),
    });
    expect((await model.complete()).ok).toBe(ok);
  });

  test('grows the context to the case, and does not shrink it', async () => {
    const model = await scripted(ollama, ollama.answer('Rest.'));
    for (const length of [10, 40_000, 10])
      await model.complete({ messages: [{ role: 'user', content: 'x'.repeat(length) }] });
    expect(model.posts().map(({ body }) => body.options.num_ctx)).toEqual([8192, 32_768, 32_768]);
  });

  test('takes a reply that it broke off as cut off', async () => {
    const model = await scripted(ollama, { body: { message: { content: 'la la la' }, done: false } });
    expect((await model.complete()).value.finish).toBe('cut-off');
  });
});
