import type { Turn } from '../domain/case';
import type { ModelSettings } from '../domain/model';
import type { Provider, Target } from '../domain/provider';
import { gathering, type Generated, textOf, usageOf } from './gemini-response';
import { completer, endpoint, fetchJson, type Api } from './http/api';
import { ADVICE, failed } from './http/failure';
import { replied } from './reply';
import { systemText, withoutSystem } from './turns';

const root = '/v1beta';
const BUDGET = { off: 0, low: 1024, medium: 8192, high: 24_576 };
const BLOCKED = /^((IMAGE_)?(SAFETY|RECITATION|PROHIBITED_CONTENT)|SPII|BLOCKLIST|LANGUAGE)$/;

interface Listing {
  models?: { name: string; supportedGenerationMethods?: string[] }[];
}

const headers = ({ key }: Target): Record<string, string> => (key ? { 'x-goog-api-key': key } : {});
const bare = (name: string): string => name.replace(/^models\//, '');

/** Gemini 3 takes a level, and 2.5 a budget of tokens. */
function thinkingFor({ reasoning }: ModelSettings, rejected: ReadonlySet<string>): object | undefined {
  if (!reasoning || rejected.has('reasoning')) return undefined;
  if (reasoning === 'off' || rejected.has('reasoning_level')) return { thinkingBudget: BUDGET[reasoning] };
  return { thinkingLevel: reasoning.toUpperCase() };
}

const content = ({ role, content: text }: Turn) => ({
  role: role === 'assistant' ? 'model' : 'user',
  parts: [{ text }],
});

const api: Api<Generated> = {
  call(target, { messages, schema }, rejected) {
    const { connection, settings } = target;
    // Gemma has no system role, and takes the instructions as a user's turn.
    const system = rejected.has('system_role') ? '' : systemText(messages);
    const body = {
      ...(system && { systemInstruction: { parts: [{ text: system }] } }),
      contents: (system ? withoutSystem(messages) : messages).map(content),
      generationConfig: {
        ...(!rejected.has('temperature') && { temperature: settings.temperature }),
        ...(!rejected.has('maxTokens') && { maxOutputTokens: settings.maxTokens }),
        thinkingConfig: thinkingFor(settings, rejected),
        ...(schema &&
          !rejected.has('schema') && {
            responseMimeType: 'application/json',
            responseJsonSchema: schema.schema,
          }),
      },
    };
    const path = `/models/${encodeURIComponent(bare(connection.name))}:generateContent`;
    return { url: endpoint(target, path, { root }), headers: headers(target), body };
  },

  send: gathering,

  read(body) {
    const { finishReason = '' } = body.candidates?.[0] ?? {};
    const [text, version] = [textOf(body), body.modelVersion];
    if (body.promptFeedback?.blockReason || BLOCKED.test(finishReason))
      return replied({ text, finish: 'refused', version });
    if (!finishReason) return undefined;
    if (finishReason === 'STOP') return replied({ text, finish: 'complete', version });
    // For whatever reason it broke off, what it had written is what the patient would have seen.
    if (text.trim() || /^(MAX_TOKENS|CONTINUATION)$/.test(finishReason))
      return replied({ text, finish: 'cut-off', version });
    return { ok: false, action: 'retry', message: `Gemini stopped before any answer (${finishReason}).` };
  },

  usage: usageOf,
  thought: ({ usageMetadata }) => Boolean(usageMetadata?.thoughtsTokenCount),

  error(received, target) {
    const stop = (advice: string) => failed('stop', advice, received, target);
    if (received.text.includes('API_KEY_INVALID')) return stop(ADVICE.key);
    if (received.status !== 429) return undefined;
    if (/limit: 0\b/.test(received.text))
      return stop('This key has no quota for this model. Turn on billing for its project.');
    if (received.text.includes('PerDay'))
      return stop('Today’s quota for this model is used up. Go on tomorrow, or raise the quota.');
    return undefined;
  },

  optional: {
    system_role: /developer instruction/i,
    temperature: /temperature/i,
    maxTokens: /max_?output_?tokens/i,
    reasoning_level: /thinking[ _]?level/i,
    reasoning: /thinking|budget/i,
    schema: /json mode|schema|mime[ _]?type/i,
  },
};

export const gemini: Provider = {
  complete: completer(api),
  list: (target, signal) =>
    fetchJson(
      target,
      { url: endpoint(target, '/models', { root, query: { pageSize: '1000' } }), headers: headers(target) },
      signal,
      ({ models }: Listing) =>
        models
          ?.filter((model) => model.supportedGenerationMethods?.includes('generateContent'))
          .map(({ name }) => ({ name: bare(name) })),
      api.error,
    ),
};
