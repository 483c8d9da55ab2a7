import type { ModelSettings } from '../domain/model';
import type { Provider, Reply, Target } from '../domain/provider';
import { completer, endpoint, fetchJson, idsOf, type Api } from './http/api';
import { failed } from './http/failure';
import { replied } from './reply';
import { markedForCache, systemText, withoutSystem } from './turns';

/** The API insists on a limit. The smaller serves if a gateway turns one down without naming the most. */
const LIMIT = { usual: 16_000, safe: 4096 };
const BUDGET = { low: 1024, medium: 4096, high: 12_000 };

interface Message {
  model?: string;
  content?: { type: string; text?: string }[];
  stop_reason?: string | null;
  usage?: {
    input_tokens: number;
    cache_read_input_tokens?: number | null;
    cache_creation_input_tokens?: number | null;
    output_tokens: number;
  };
}

const headers = ({ key }: Target): Record<string, string> => ({
  ...(key && { 'x-api-key': key }),
  'anthropic-version': '2023-06-01',
  'anthropic-dangerous-direct-browser-access': 'true',
});

/** Newer models take an effort, and older ones a budget of tokens. */
function thinkingFor({ reasoning }: ModelSettings, limit: number, rejected: ReadonlySet<string>) {
  if (!reasoning || rejected.has('reasoning')) return {};
  if (reasoning === 'off') return { thinking: { type: 'disabled' } };
  if (!rejected.has('reasoning_level')) return { thinking: { type: 'adaptive' }, effort: reasoning };
  return {
    thinking: { type: 'enabled', budget_tokens: Math.min(BUDGET[reasoning], Math.floor(limit * 0.75)) },
  };
}

const FINISH: Record<string, Reply['finish']> = {
  refusal: 'refused',
  max_tokens: 'cut-off',
  model_context_window_exceeded: 'cut-off',
};

const api: Api<Message> = {
  call(target, request, rejected) {
    const { connection, settings } = target;
    const limit = settings.maxTokens ?? LIMIT.usual;
    const { thinking, effort } = thinkingFor(settings, limit, rejected);
    const format =
      request.schema && !rejected.has('schema')
        ? { type: 'json_schema', schema: request.schema.schema }
        : undefined;
    const body = {
      model: connection.name,
      max_tokens: limit,
      system: systemText(request.messages) || undefined,
      messages: markedForCache(
        { ...request, messages: withoutSystem(request.messages) },
        { cache_control: { type: 'ephemeral' } },
      ),
      ...(!rejected.has('temperature') && { temperature: settings.temperature }),
      thinking,
      ...((effort ?? format) && { output_config: { effort, format } }),
    };
    return { url: endpoint(target, '/messages'), headers: headers(target), body };
  },

  read({ model, content, stop_reason }) {
    if (!Array.isArray(content)) return undefined;
    if (stop_reason === 'schema_enforcement_failed')
      return { ok: false, action: 'retry', message: 'The reply was not in the form that was asked for.' };
    return replied({
      text: content.map(({ type, text }) => (type === 'text' ? text : '')).join(''),
      finish: FINISH[stop_reason ?? ''] ?? 'complete',
      version: model,
    });
  },

  usage({ usage }) {
    if (!usage) return undefined;
    const cachedInput = usage.cache_read_input_tokens ?? 0;
    const cacheWrite = usage.cache_creation_input_tokens ?? 0;
    return {
      input: usage.input_tokens + cachedInput + cacheWrite,
      cachedInput,
      ...(cacheWrite && { cacheWrite }),
      output: usage.output_tokens,
    };
  },

  thought: ({ content = [] }) => content.some(({ type }) => type.endsWith('thinking')),

  error(received, target) {
    const advice =
      'Anthropic does not let this account call it from a browser, as is so with zero data retention. The key may be right. Ask IT for a gateway, and enter its address instead.';
    return received.text.includes('CORS requests are not allowed')
      ? failed('stop', advice, received, target)
      : undefined;
  },

  optional: {
    temperature: /temperature/,
    reasoning_level: /adaptive|effort/,
    reasoning: /thinking/,
    schema: /output[_ ](config\.)?format|schema/i,
  },
  safeLimit: LIMIT.safe,
};

export const anthropic: Provider = {
  complete: completer(api),
  list: (target, signal) =>
    fetchJson(
      target,
      { url: endpoint(target, '/models', { query: { limit: '1000' } }), headers: headers(target) },
      signal,
      idsOf,
      api.error,
    ),
};
