import type { Usage } from '../domain/model';
import type { ChatRequest, ListedModel, Outcome, Reply, Target } from '../domain/provider';
import { bearer, endpoint, fetchJson, idsOf, type Api } from './http/api';
import { replied } from './reply';

/** The Chat Completions wire format, which several providers share. */
export interface Completion {
  model?: string;
  choices?: {
    message?: {
      content?: string | { type: string; text?: string }[] | null;
      refusal?: string | null;
      reasoning?: string | null;
      reasoning_content?: string | null;
    };
    finish_reason?: string | null;
    /** The upstream's own word, which a gateway may have made a plain stop. */
    native_finish_reason?: string | null;
  }[];
  usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
    completion_tokens_details?: { reasoning_tokens?: number } | null;
  } | null;
}

const OTHER_NAME = { max_tokens: 'max_completion_tokens', max_completion_tokens: 'max_tokens' };

export function chatBody(
  { connection, settings }: Target,
  { messages, schema }: ChatRequest,
  rejected: ReadonlySet<string>,
  limit: keyof typeof OTHER_NAME = 'max_tokens',
): Record<string, unknown> {
  const limitName = rejected.has('limit_name') ? OTHER_NAME[limit] : limit;
  const { temperature, maxTokens, reasoning } = settings;
  return {
    model: connection.name,
    messages,
    ...(!rejected.has('maxTokens') && { [limitName]: maxTokens }),
    ...(!rejected.has('temperature') && { temperature }),
    ...(!rejected.has('reasoning') && { reasoning_effort: reasoning === 'off' ? 'none' : reasoning }),
    ...(schema &&
      !rejected.has('schema') && {
        response_format: { type: 'json_schema', json_schema: { ...schema, strict: true } },
      }),
  };
}

export const CHAT_OPTIONAL = {
  limit_name: /max_(completion_)?tokens/,
  maxTokens: /max_(completion_)?tokens/,
  temperature: /temperature/i,
  schema: /response_format|json_schema|structured output|grammar/i,
  reasoning: /reasoning|think/i,
};

function usageOf({ usage }: Completion): Usage | undefined {
  if (usage?.prompt_tokens === undefined) return undefined;
  const details = usage.prompt_tokens_details;
  return {
    input: usage.prompt_tokens,
    cachedInput: details?.cached_tokens ?? 0,
    ...(details?.cache_write_tokens && { cacheWrite: details.cache_write_tokens }),
    output: usage.completion_tokens ?? 0,
  };
}

const FINISH: Record<string, Reply['finish']> = {
  length: 'cut-off',
  model_length: 'cut-off',
  content_filter: 'refused',
  refusal: 'refused',
};

const readCompletion: Api<Completion>['read'] = (body) => {
  const choice = body.choices?.[0];
  const finish = FINISH[choice?.finish_reason ?? ''] ?? FINISH[choice?.native_finish_reason ?? ''];
  if (!choice || !(choice.message || finish) || /^(error|abort)$/.test(choice.finish_reason ?? ''))
    return undefined;
  const { content, refusal } = choice.message ?? {};
  const text = Array.isArray(content)
    ? content.map((part) => (part.type === 'text' ? part.text : '')).join('')
    : content;
  return replied({
    text: text || refusal || '',
    finish: refusal ? 'refused' : (finish ?? 'complete'),
    version: body.model,
  });
};

function thought({ choices, usage }: Completion): boolean {
  const { content, reasoning, reasoning_content } = choices?.[0]?.message ?? {};
  return (
    Boolean(usage?.completion_tokens_details?.reasoning_tokens) ||
    [reasoning, reasoning_content].some((text) => typeof text === 'string' && text.trim()) ||
    (typeof content === 'string' && /^\s*<think>\s*[^\s<]/.test(content))
  );
}

export const chatApi: Api<Completion> = {
  call: (target, request, rejected) => ({
    url: endpoint(target, '/chat/completions'),
    headers: bearer(target),
    body: chatBody(target, request, rejected),
  }),
  read: readCompletion,
  usage: usageOf,
  thought,
  optional: CHAT_OPTIONAL,
};

export const listModels = (target: Target, signal: AbortSignal): Promise<Outcome<ListedModel[]>> =>
  fetchJson(target, { url: endpoint(target, '/models'), headers: bearer(target) }, signal, idsOf);
