import type { Usage } from '../domain/model';
import type { ChatRequest, ListedModel, Outcome, Reply, Target } from '../domain/provider';
import { bearer, endpoint, fetchJson, idsOf, type Api } from './http/api';
import { refused, replied } from './reply';

/** The Chat Completions wire format, which several providers share. */
export interface Completion {
  model?: string;
  choices?: {
    message?: { content?: string | { type: string; text?: string }[] | null; refusal?: string | null };
    finish_reason?: string | null;
  }[];
  usage?: {
    prompt_tokens?: number;
    completion_tokens?: number;
    prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number } | null;
  } | null;
}

export function chatBody(
  { connection, settings }: Target,
  { messages, schema }: ChatRequest,
  rejected: ReadonlySet<string>,
  limit: 'max_tokens' | 'max_completion_tokens' = 'max_tokens',
): Record<string, unknown> {
  const limitName = [limit, 'max_completion_tokens', 'max_tokens'].find((name) => !rejected.has(name));
  const { temperature, maxTokens, reasoning } = settings;
  return {
    model: connection.name,
    messages,
    ...(limitName && { [limitName]: maxTokens }),
    ...(!rejected.has('temperature') && { temperature }),
    ...(!rejected.has('reasoning') && { reasoning_effort: reasoning === 'off' ? 'none' : reasoning }),
    ...(schema &&
      !rejected.has('schema') && {
        response_format: { type: 'json_schema', json_schema: { ...schema, strict: true } },
      }),
  };
}

export const CHAT_OPTIONAL = {
  max_tokens: /max_tokens/,
  max_completion_tokens: /max_completion_tokens/,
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
};

export const readCompletion: Api<Completion>['read'] = (body) => {
  const choice = body.choices?.[0];
  const finish = FINISH[choice?.finish_reason ?? ''];
  if (!choice || !(choice.message || finish) || /^(error|abort)$/.test(choice.finish_reason ?? ''))
    return undefined;
  const { content, refusal } = choice.message ?? {};
  const text = Array.isArray(content)
    ? content.map((part) => (part.type === 'text' ? part.text : '')).join('')
    : content;
  return replied({
    text: text || refusal || '',
    finish: refusal ? 'refused' : (finish ?? 'complete'),
    usage: usageOf(body),
    version: body.model,
  });
};

/** A filter that blocks the prompt answers with an error, where the patient would have seen a refusal. */
export const blockedPrompt: NonNullable<Api<Completion>['error']> = ({ text }) =>
  /"(content_filter|invalid_prompt|bio_policy|content_policy_violation)"|ContentPolicyViolationError/.test(
    text,
  )
    ? refused()
    : undefined;

export const listModels = (target: Target, signal: AbortSignal): Promise<Outcome<ListedModel[]>> =>
  fetchJson(target, { url: endpoint(target, '/models'), headers: bearer(target) }, signal, idsOf);
