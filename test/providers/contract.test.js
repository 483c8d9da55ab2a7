import { describe, expect, test } from 'vitest';
import { PRESETS } from '../../src/domain/presets';
import { providers } from '../../src/providers';
import { anthropic } from './replies/anthropic.js';
import { compatible, openrouter } from './replies/compatible.js';
import { custom } from './replies/custom.js';
import { gemini } from './replies/gemini.js';
import { ollama } from './replies/ollama.js';
import { azure, azureDeployment, azureResponses, openaiChat, openaiResponses } from './replies/openai.js';
import { RELAYED_REFUSALS } from './replies/refusals.js';
import { scripted, TURNS } from './scripted.js';
import { startServer } from './server.js';

const APIS = {
  openaiChat,
  openaiResponses,
  azure,
  azureDeployment,
  azureResponses,
  anthropic,
  gemini,
  openrouter,
  ollama,
  compatible,
  custom,
};
const SCHEMA = { name: 'verdict', schema: { type: 'object', properties: { met: { type: 'boolean' } } } };

test('every provider has a preset, and is held to the contract', () => {
  const ids = new Set(Object.keys(providers));
  expect(new Set(Object.values(APIS).map(({ provider }) => provider))).toEqual(ids);
  expect(new Set(PRESETS.map(({ provider }) => provider))).toEqual(ids);
});

describe.each(Object.entries(APIS))('%s', (_, api) => {
  const outcomeOf = async (reply) => (await scripted(api, reply)).complete();

  test('sends every turn, the key and the settings to the right path', async () => {
    const model = await scripted(api, api.answer('Rest.'), { settings: { maxTokens: 321 } });
    await model.complete({ schema: SCHEMA });
    const [{ path, headers, body, sent }, ...more] = model.posts();
    expect(more).toEqual([]);
    expect(path).toBe(api.path(model.name));
    expect(headers).toMatchObject(api.headers);
    expect(body).toMatchObject(api.always ?? {});
    for (const { content } of TURNS) expect(sent.split(JSON.stringify(content))).toHaveLength(2);
    expect(sent).not.toContain('secret-key');
    expect(api.limitIn(body)).toBe(321);
    if (api.schemaIn) expect(api.schemaIn(body)).toEqual(SCHEMA.schema);
  });

  test('reads the text without reasoning, the usage and the version', async () => {
    const model = await scripted(api, api.answer('<think>Hmm.</think>\nRest.'));
    expect((await model.complete()).value).toEqual({
      text: 'Rest.',
      thought: 'opened',
      finish: 'complete',
      usage: api.usage ?? { input: 1200, cachedInput: 1000, output: 50 },
      version: api.version?.(model.name) ?? 'version-1',
    });
  });

  test('flags a cut-off reply, and one that is all reasoning', async () => {
    expect((await outcomeOf(api.cutOff('Re'))).value).toMatchObject({ text: 'Re', finish: 'cut-off' });
    expect((await outcomeOf(api.allReasoning)).value).toMatchObject({ text: '', finish: 'cut-off' });
  });

  test.each(Object.entries(api.refusals ?? {}))('takes %s as a refusal', async (_, reply) => {
    expect(await outcomeOf(reply)).toMatchObject({ ok: true, value: { finish: 'refused' } });
  });

  test.each(Object.entries(api.failures))('classifies %s', async (_, [reply, action, words, waitMs]) => {
    const model = await scripted(api, reply);
    const outcome = await model.complete();
    const isOutage = /had a fault/.test(outcome.message) || undefined;
    expect(outcome).toEqual({ ok: false, action, message: expect.stringMatching(words), waitMs, isOutage });
    expect(outcome.message).not.toContain('secret-key');
    expect(model.posts()).toHaveLength(1);
  });

  test.each([
    ['a server fault', { status: 500, body: 'Internal Server Error' }],
    ['a reset connection', 'reset'],
    ['an empty object', { body: {} }],
    ['null', { body: null }],
    ['half a body', { body: '{"choices": [{"mess' }],
    ['a sign-in page', { body: '<!doctype html><title>Sign in</title>' }],
  ])('retries %s, and makes no answer of it', async (_, reply) => {
    expect(await outcomeOf(reply)).toMatchObject({ ok: false, action: 'retry' });
  });

  test.each(Object.entries(api.rejects ?? {}))('goes on without a rejected %s', async (name, rejection) => {
    const has = ({ body, sent }) => (name === 'schema' ? api.schemaIn(body) : sent.includes('"temperature"'));
    const model = await scripted(api, (request) => (has(request) ? rejection : api.answer('Rest.')), {
      settings: { temperature: 0 },
    });
    for (const posts of [2, 3]) {
      expect((await model.complete({ schema: SCHEMA })).value).toMatchObject({
        text: 'Rest.',
        rejected: [name],
      });
      expect(model.posts()).toHaveLength(posts);
    }
  });

  test.each(Object.entries(api.billedFailures ?? {}))(
    'says what %s was billed',
    async (_, [reply, words]) => {
      const { isOutage, ...outcome } = await outcomeOf(reply);
      expect(outcome).toEqual({
        ok: false,
        action: 'retry',
        message: expect.stringMatching(words),
        usage: api.usage ?? { input: 1200, cachedInput: 1000, output: 50 },
      });
    },
  );

  test.each(Object.entries(RELAYED_REFUSALS))(
    'takes %s as a refusal, whoever relays it',
    async (_, reply) => {
      const model = await scripted(api, reply, { settings: { temperature: 0 } });
      expect(await model.complete()).toMatchObject({ ok: true, value: { text: '', finish: 'refused' } });
      expect(model.posts()).toHaveLength(1);
    },
  );

  test('says that reasoning was not turned off if the model reasoned', async () => {
    const model = await scripted(api, api.answer('Rest.'), { settings: { reasoning: 'off' } });
    expect((await model.complete()).value.rejected).toEqual(['reasoning']);
  });

  test('says that a context size was not applied, unless it sent one', async () => {
    const model = await scripted(api, api.answer('Rest.'), { settings: { contextTokens: 7777 } });
    const { rejected } = (await model.complete()).value;
    expect(rejected).toEqual(model.posts()[0].sent.includes('7777') ? undefined : ['contextTokens']);
  });

  test('marks a 400 of no known kind, which may be about one case alone', async () => {
    const outcome = await outcomeOf({ status: 400, body: { error: { message: 'Violated guardrail 7.' } } });
    expect(outcome).toMatchObject({
      action: 'stop',
      unexplained: true,
      message: expect.stringContaining('guardrail 7'),
    });
  });

  test('follows no redirect', async () => {
    const elsewhere = await startServer(() => api.answer('Rest.'));
    expect(await outcomeOf({ status: 307, headers: { location: elsewhere.origin } })).toMatchObject({
      ok: false,
    });
    expect(elsewhere.requests).toEqual([]);
  });

  test('ends a call that is aborted', async () => {
    const controller = new AbortController();
    const model = await scripted(api, () => (controller.abort(), 'hang'));
    expect(await model.complete({}, controller.signal)).toMatchObject({
      ok: false,
      message: 'The call was cancelled.',
    });
  });

  test('says so when the server is down', async () => {
    const model = await scripted(api);
    model.close();
    expect(await model.complete()).toMatchObject({
      action: 'retry',
      unreachable: true,
      message: expect.stringContaining('Nothing answers'),
    });
  });

  test('lists its models', async () => {
    const model = await scripted(api);
    expect(await model.list()).toEqual({ ok: true, value: api.get ? [{ name: model.name }] : [] });
  });
});
