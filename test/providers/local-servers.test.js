import { describe, expect, test } from 'vitest';
import { compatible } from './replies/compatible.js';
import { completion } from './replies/openai.js';
import { scripted } from './scripted.js';

const listOf = (id, owned_by) => ({ body: { data: [{ id, object: 'model', owned_by }] } });
const counted = (input, output, finish = 'stop') =>
  completion({ content: 'Rest.' }, finish, { usage: { prompt_tokens: input, completion_tokens: output } });

// As llama-server of May 2026 answers: only `chat_template_kwargs` reaches the template.
describe('llama.cpp', () => {
  const get = (_, name) => listOf(name, 'llamacpp');

  async function asked(reasoning, template) {
    const reply = ({ path, body }) => {
      if (path !== '/apply-template') return counted(9, 2);
      const prompt = template(body.chat_template_kwargs.reasoning_effort);
      return prompt ? { body: { prompt } } : { status: 500, body: { error: { message: 'Jinja Exception' } } };
    };
    const model = await scripted(compatible, reply, { get, settings: { reasoning } });
    const { rejected } = (await model.complete()).value;
    return [model.posts().at(-1).body.chat_template_kwargs, rejected];
  }

  test('has its template told of the reasoning effort', async () => {
    const knowing = (level) => `Reasoning: ${level}`;
    expect(await asked('high', knowing)).toEqual([
      { enable_thinking: true, reasoning_effort: 'high' },
      undefined,
    ]);
    expect(await asked('off', knowing)).toEqual([{ enable_thinking: false }, undefined]);
    expect(await asked(undefined, knowing)).toEqual([undefined, undefined]);
  });

  test('says so if the template has no levels, or lacks this one', async () => {
    expect(await asked('high', () => 'Hello')).toEqual([undefined, ['reasoning']]);
    expect(await asked('high', (level) => level !== 'high' && level)).toEqual([undefined, ['reasoning']]);
  });

  test('is recognised once it has loaded', async () => {
    let loading = compatible.failures['llama.cpp loading'][0];
    const model = await scripted(compatible, () => loading ?? counted(9, 2), {
      get: (path, name) => loading ?? get(path, name),
      settings: { reasoning: 'off' },
    });
    await model.complete();
    loading = undefined;
    await model.complete();
    expect(model.posts().at(-1).body.chat_template_kwargs).toEqual({ enable_thinking: false });
  });
});

// From its REST reference, and `truncateMiddle` in @lmstudio/sdk 2.0.0. A word is a token, and a turn adds four.
describe('LM Studio', () => {
  const CONTEXT = 4096;
  const tokensIn = (messages) => messages.reduce((n, { content }) => n + content.split(/\s/).length + 4, 0);
  const turns = (...lengths) =>
    lengths.map((length, n) => ({
      role: n % 2 ? 'assistant' : 'user',
      content: Array(length).fill('ow').join(' '),
    }));

  function studio({ isOld, efforts, settings, writes = 50, countsUncut } = {}) {
    const get = (path, key) => {
      if (path === '/v1/models') return listOf(key, 'organization_owner');
      if (path !== '/api/v1/models' || isOld) return undefined;
      const loaded_instances = [{ id: key, config: { context_length: CONTEXT } }];
      const capabilities = { reasoning: efforts && { allowed_options: efforts, default: efforts[0] } };
      return { body: { models: [{ key, loaded_instances, capabilities }] } };
    };
    const reply = ({ body: { messages, max_tokens = Infinity } }) => {
      const kept = [...messages];
      while (tokensIn(kept) > CONTEXT && kept.length > 2) kept.splice(1, 1);
      if (tokensIn(kept) > CONTEXT) return compatible.failures['LM Studio’s context'][0];
      const finish = writes > max_tokens ? 'length' : 'stop';
      return counted(tokensIn(countsUncut ? messages : kept), Math.min(writes, max_tokens), finish);
    };
    return scripted(compatible, reply, { get, settings });
  }

  test.each([
    ['is known', {}],
    ['is not known', { isOld: true }],
    ['is less than the count', { countsUncut: true }],
  ])('a conversation that it cut is not graded, where the context %s', async (_, kind) => {
    const model = await studio(kind);
    expect(await model.complete({ messages: turns(100, 4000, 100) })).toMatchObject({
      action: 'skip',
      message: expect.stringContaining('too long'),
    });
    // Its text alone would fit.
    expect((await model.complete({ messages: turns(100, 3888, 100) })).action).toBe('skip');
  });

  test('a conversation that fits is graded, and only a long one costs a second call', async () => {
    const model = await studio();
    for (const [length, posts] of [
      [10, 1],
      [3000, 3],
    ]) {
      const { value } = await model.complete({ messages: turns(100, length, 100) });
      expect(value).toMatchObject({ finish: 'complete', usage: { input: 212 + length } });
      expect(model.posts()).toHaveLength(posts);
    }
  });

  test('a reply that pushed the case out of the context is asked for again, within it', async () => {
    const model = await studio({ writes: 5000 });
    expect((await model.complete({ messages: turns(92) })).value.finish).toBe('cut-off');
    expect(model.posts().map(({ body }) => body.max_tokens)).toEqual([undefined, CONTEXT - 96]);
  });

  test.each([
    [{ efforts: ['low', 'medium', 'high'] }, 'high', undefined],
    [{ efforts: ['off', 'on'] }, undefined, ['reasoning']],
    [{ isOld: true }, undefined, ['reasoning']],
  ])('a high reasoning effort is applied only if it is listed: %j', async (kind, sent, rejected) => {
    const model = await studio({ ...kind, settings: { reasoning: 'high' } });
    expect((await model.complete()).value.rejected).toEqual(rejected);
    expect(model.posts()[0].body.reasoning_effort).toBe(sent);
  });
});
