import type { ChatRequest, Provider, Target } from '../domain/provider';
import { blockedPrompt, CHAT_OPTIONAL, chatBody, listModels, readCompletion } from './chat-completions';
import { bearer, completer, endpoint } from './http/api';
import type { Call } from './http/send';
import { readResponse, RESPONSES_OPTIONAL, responsesBody } from './responses';
import { markedForCache } from './turns';

const MAX_CACHE_KEY = 64;
const BREAKPOINT = { prompt_cache_breakpoint: { mode: 'explicit' } };
const CACHE_OPTIONAL = {
  cache_breakpoint: /prompt_cache_(breakpoint|options)/,
  cache_key: /prompt_cache_key/,
};

/** Newer models charge for cache writes, so only the shared part is written. Older ones cache by themselves. */
function prompt(
  request: ChatRequest,
  rejected: ReadonlySet<string>,
  field: string,
  partType: string,
): object {
  const turns = rejected.has('cache_breakpoint')
    ? request.messages
    : markedForCache(request, BREAKPOINT, partType);
  return {
    [field]: turns,
    store: false,
    ...(turns !== request.messages && { prompt_cache_options: { mode: 'explicit' } }),
    ...(!rejected.has('cache_key') && { prompt_cache_key: request.cache?.key.slice(-MAX_CACHE_KEY) }),
  };
}

/** Both of OpenAI's APIs, at the addresses that `route` gives. */
export function openaiStyle(route: (target: Target, path: string) => Call): Provider['complete'] {
  const chat = completer({
    call: (target, request, rejected) => ({
      ...route(target, '/chat/completions'),
      body: {
        ...chatBody(target, request, rejected, 'max_completion_tokens'),
        ...prompt(request, rejected, 'messages', 'text'),
      },
    }),
    read: readCompletion,
    error: blockedPrompt,
    optional: { ...CACHE_OPTIONAL, ...CHAT_OPTIONAL },
  });
  const responses = completer({
    call: (target, request, rejected) => ({
      ...route(target, '/responses'),
      body: {
        ...responsesBody(target, request, rejected),
        ...prompt(request, rejected, 'input', 'input_text'),
      },
    }),
    read: readResponse,
    error: blockedPrompt,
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
