import type { ChatRequest, Provider, Target } from '../domain/provider';
import { CHAT_OPTIONAL, chatApi, chatBody, type Completion, listModels } from './chat-completions';
import { paysForCacheWrites } from './families';
import { type Api, bearer, completer, endpoint } from './http/api';
import type { Call } from './http/send';
import { RESPONSES_OPTIONAL, responsesBody, responsesReading } from './responses';
import { BREAKPOINT, markedForCache, ONLY_MARKED } from './turns';

const MAX_CACHE_KEY = 64;
export const CACHE_OPTIONAL = {
  cache_breakpoint: /prompt_cache_(breakpoint|options)/,
  cache_key: /prompt_cache_key/,
};

type Route = (target: Target, path: string) => Call;

/**
 * Newer models charge for cache writes, and unless told otherwise write every prompt. So only a shared part is
 * written, and nothing where there is none. Older ones cache by themselves, for free.
 */
function prompt(
  { connection }: Target,
  request: ChatRequest,
  rejected: ReadonlySet<string>,
  field: string,
  partType: string,
): object {
  // Azure's name for a deployment need not be that of the model behind it.
  const isOlder = connection.provider === 'openai' && paysForCacheWrites(connection.name) === false;
  const isExplicit = !isOlder && !rejected.has('cache_breakpoint');
  return {
    [field]: isExplicit ? markedForCache(request, BREAKPOINT, partType) : request.messages,
    store: false,
    ...(isExplicit && ONLY_MARKED),
    ...(!rejected.has('cache_key') && { prompt_cache_key: request.cache?.key.slice(-MAX_CACHE_KEY) }),
  };
}

export const vendorChat = (route: Route): Api<Completion> => ({
  ...chatApi,
  call: (target, request, rejected) => ({
    ...route(target, '/chat/completions'),
    body: {
      ...chatBody(target, request, rejected, 'max_completion_tokens'),
      ...prompt(target, request, rejected, 'messages', 'text'),
    },
  }),
  optional: { ...CACHE_OPTIONAL, ...CHAT_OPTIONAL },
});

/** Both of OpenAI's APIs, at the addresses that `route` gives. */
export function openaiStyle(route: Route): Provider['complete'] {
  const chat = completer(vendorChat(route));
  const responses = completer({
    ...responsesReading,
    call: (target, request, rejected) => ({
      ...route(target, '/responses'),
      body: {
        ...responsesBody(target, request, rejected),
        ...prompt(target, request, rejected, 'input', 'input_text'),
      },
    }),
    optional: { ...CACHE_OPTIONAL, ...RESPONSES_OPTIONAL },
  });
  const responsesOnly = new Set<string>();

  return async (target, request, signal) => {
    const { name, options } = target.connection;
    if (options?.api !== 'responses' && !responsesOnly.has(name)) {
      const outcome = await chat(target, request, signal);
      if (outcome.ok || !outcome.message.includes('v1/responses')) return outcome;
      responsesOnly.add(name);
    }
    return responses(target, request, signal);
  };
}

export const openai: Provider = {
  complete: openaiStyle((target, path) => ({ url: endpoint(target, path), headers: bearer(target) })),
  list: listModels,
};
