import type { Provider } from '../domain/provider';
import { CHAT_OPTIONAL, chatApi, chatBody, type Completion } from './chat-completions';
import { paysForCacheWrites } from './families';
import { bearer, completer, endpoint, fetchJson, idsOf, type Api } from './http/api';
import { ADVICE, failed } from './http/failure';
import { CACHE_OPTIONAL } from './openai';
import { BREAKPOINT, markedForCache, ONLY_MARKED } from './turns';

const root = '/api/v1';

/** This error names no parameter, so they are left out in turn. Unless required, they would be dropped in silence. */
const UNNAMED = 'handle the requested parameters';
const NAMED = { ...CHAT_OPTIONAL, ...CACHE_OPTIONAL };

interface Routed extends Completion {
  provider?: string;
  usage?: Completion['usage'] & {
    cost?: number | null;
    is_byok?: boolean;
    cost_details?: { upstream_inference_cost?: number | null };
  };
}

const api: Api<Routed> = {
  ...chatApi,

  call(target, request, rejected) {
    const { name, options } = target.connection;
    const { reasoning_effort: effort, ...chat } = chatBody(target, request, rejected);
    const only = options?.only?.split(/[\s,]+/).filter(Boolean);
    const body = {
      ...chat,
      // Other models cache without a marker, and for free.
      ...(name.startsWith('anthropic/') && {
        messages: markedForCache(request, { cache_control: { type: 'ephemeral' } }),
      }),
      ...(paysForCacheWrites(name) &&
        !rejected.has('cache_breakpoint') && {
          messages: markedForCache(request, BREAKPOINT),
          ...ONLY_MARKED,
        }),
      reasoning: effort && { effort },
      // Otherwise the middle of a long prompt may be cut out.
      plugins: [{ id: 'context-compression', enabled: false }],
      provider: {
        only: only?.length ? only : undefined,
        allow_fallbacks: false,
        data_collection: 'deny',
        zdr: true,
        require_parameters: true,
      },
    };
    return { url: endpoint(target, '/chat/completions', { root }), headers: bearer(target), body };
  },

  read(body, target) {
    const outcome = chatApi.read(body, target);
    if (!outcome?.ok) return outcome;
    const { version } = outcome.value;
    return {
      ok: true,
      value: { ...outcome.value, version: body.provider ? `${version} via ${body.provider}` : version },
    };
  },

  usage(body) {
    const usage = chatApi.usage(body);
    const { cost, is_byok, cost_details } = body.usage ?? {};
    if (!usage || typeof cost !== 'number') return usage;
    // With the user's own upstream key, `cost` is only OpenRouter's fee.
    return { ...usage, dollars: cost + ((is_byok && cost_details?.upstream_inference_cost) || 0) };
  },

  error(received, target) {
    const { text } = received;
    if (text.includes('openrouter_in_flight_budget')) return failed('wait', ADVICE.rate, received, target);
    if (!/data policy|no allowed providers/i.test(text)) return undefined;
    const advice =
      'No allowed provider runs this model without keeping the cases. Choose another model or provider.';
    return failed('stop', advice, received, target);
  },

  optional: Object.fromEntries(
    (['temperature', 'cache_breakpoint', 'reasoning', 'schema'] as const).map((name) => [
      name,
      new RegExp(`${NAMED[name].source}|${UNNAMED}`, 'i'),
    ]),
  ),
};

export const openrouter: Provider = {
  complete: completer(api),
  /** The list is public, so the key is checked apart. */
  async list(target, signal) {
    const at = (path: string) => ({ url: endpoint(target, path, { root }), headers: bearer(target) });
    const key = await fetchJson(target, at('/key'), signal, () => true);
    return key.ok ? fetchJson(target, at('/models'), signal, idsOf) : key;
  },
};
