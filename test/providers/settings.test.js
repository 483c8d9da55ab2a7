import { describe, expect, test } from 'vitest';
import { adjustmentNotes, appliedSettings } from '../../src/domain/adjustments';
import { anthropic, invalid } from './replies/anthropic.js';
import { compatible, openrouter } from './replies/compatible.js';
import { custom } from './replies/custom.js';
import { gemini, generated, invalid as geminiInvalid } from './replies/gemini.js';
import { completion, error, openaiChat, openaiResponses } from './replies/openai.js';
import { scripted } from './scripted.js';

/** What the last request held, and what a run would record. */
async function asked(api, reply, connection) {
  const model = await scripted(api, reply, connection);
  const { value } = await model.complete();
  const recorded = { label: 'It', settings: connection.settings, adjusted: value };
  return { ...model.posts().at(-1), applied: appliedSettings(recorded), notes: adjustmentNotes(recorded) };
}

describe('Gemini', () => {
  test.each([
    ['gemini-2.5-flash', true],
    ['gemini-3.1-pro-preview', true],
    ['gemini-3.5-flash', true],
    ['gemini-3.5-flash-lite', false],
    ['gemini-3.6-flash', false],
    ['gemini-3.10-flash', false],
    ['gemini-4-argon', false],
  ])('%s heeds a temperature: %s', async (name, heeds) => {
    for (const [api, prefix] of [
      [gemini, 'models/'],
      [openrouter, 'google/'],
      [compatible, ''],
    ]) {
      const { sent, applied } = await asked(api, api.answer('Rest.'), {
        name: prefix + name,
        settings: { temperature: 0 },
      });
      expect(sent.includes('"temperature":0')).toBe(heeds);
      expect(applied).toEqual(heeds ? { temperature: 0 } : {});
    }
  });

  test('an alias is judged by the version that answers', async () => {
    const reply = { body: { ...generated('Rest.').body, modelVersion: 'gemini-3.8-flash' } };
    const { notes } = await asked(gemini, reply, {
      name: 'gemini-flash-latest',
      settings: { temperature: 0 },
    });
    expect(notes).toEqual(['It does not accept a temperature, so that setting was not applied.']);
  });

  test('reasoning is turned off where it can be, and down where it cannot', async () => {
    const settings = { reasoning: 'off' };
    const thoughtless = { body: { ...generated('Rest.').body, usageMetadata: { promptTokenCount: 9 } } };
    const older = await asked(gemini, thoughtless, { name: 'gemini-2.5-flash', settings });
    expect([older.body.generationConfig.thinkingConfig, older.applied]).toEqual([
      { thinkingBudget: 0 },
      settings,
    ]);
    const newer = await asked(gemini, generated('Rest.'), { name: 'gemini-3.7-flash', settings });
    expect(newer.body.generationConfig.thinkingConfig).toEqual({ thinkingLevel: 'LOW' });
    expect(newer.applied).toEqual({ reasoning: 'low' });
  });
});

describe('a reply limit that is too high', () => {
  const settings = { maxTokens: 100_000 };
  const upTo = (api, most, rejection) => (request) =>
    api.limitIn(request.body) > most ? rejection : api.answer('Rest.');
  const tooHigh = (limit, most) =>
    invalid(
      `max_tokens: ${limit} > ${most}, which is the maximum allowed number of output tokens for claude`,
    );

  test.each([
    ['Anthropic’s most', anthropic, 64_000, tooHigh(100_000, 64_000)],
    [
      'the same behind a gateway',
      compatible,
      64_000,
      { status: 400, body: JSON.stringify(tooHigh(100_000, 64_000).body).replace('>', '\\u003e') },
    ],
    [
      'OpenAI’s most',
      openaiChat,
      16_384,
      error(
        400,
        'invalid_value',
        'max_tokens is too large: 100000. This model supports at most 16384 completion tokens, whereas you provided 100000.',
      ),
    ],
    ['a safe one if no most is named', anthropic, 4096, invalid('max_tokens is out of range')],
  ])('becomes %s, and says so', async (_, api, most, rejection) => {
    const { body, applied, notes } = await asked(api, upTo(api, most, rejection), { settings });
    expect([api.limitIn(body), applied.maxTokens]).toEqual([most, most]);
    expect(notes).toEqual([expect.stringContaining(`${most.toLocaleString('en')} tokens`)]);
  });

  test.each([
    [gemini, geminiInvalid('maxOutputTokens is out of range')],
    [openaiResponses, error(400, null, "Invalid 'max_output_tokens'.")],
    [compatible, error(400, null, 'max_tokens or max_completion_tokens is out of range')],
  ])('is not recorded if it had to be left out (%#)', async (api, rejection) => {
    const reply = ({ sent }) => (sent.includes('100000') ? rejection : api.answer('Rest.'));
    expect((await asked(api, reply, { settings })).applied).toEqual({});
  });

  test('is lowered without a note where it was Locum’s own', async () => {
    const { body, notes } = await asked(anthropic, upTo(anthropic, 8192, tooHigh(16_000, 8192)), {
      settings: {},
    });
    expect([body.max_tokens, notes]).toEqual([8192, []]);
  });

  test('for one long case is lowered for that case alone', async () => {
    const tight = invalid('input length and `max_tokens` exceed context limit: 190000 + 16000 > 200000');
    const isTight = ({ sent, body }) => sent.includes('long case') && body.max_tokens > 10_000;
    const model = await scripted(anthropic, (request) =>
      isTight(request) ? tight : anthropic.answer('Rest.'),
    );
    await model.complete({ messages: [{ role: 'user', content: 'long case' }] });
    await model.complete();
    expect(model.posts().map(({ body }) => body.max_tokens)).toEqual([16_000, 10_000, 16_000]);
  });
});

test('a vendor’s endpoint applies only the settings that its template has a place for', async () => {
  const { applied } = await asked(custom, custom.answer('Rest.'), {
    settings: { temperature: 0, maxTokens: 99 },
  });
  expect(applied).toEqual({ maxTokens: 99 });
});

test.each([
  ['<think>Hmm.</think>Rest.', {}],
  ['<think>\n\n</think>Rest.', { reasoning: 'off' }],
])('reasoning that is off, with the reply %j, is recorded as %j', async (content, expected) => {
  const reply = completion({ content }, 'stop', { usage: null });
  expect((await asked(compatible, reply, { settings: { reasoning: 'off' } })).applied).toEqual(expected);
});
