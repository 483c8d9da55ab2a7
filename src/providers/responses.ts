import type { ChatRequest, Target } from '../domain/provider';
import type { Api } from './http/api';
import { replied } from './reply';

/** The Responses wire format, of OpenAI and Azure. */
export interface ResponseBody {
  model?: string;
  status?: string;
  incomplete_details?: { reason?: string } | null;
  output?: {
    type: string;
    phase?: string | null;
    content?: { type: string; text?: string; refusal?: string }[];
  }[];
  usage?: {
    input_tokens: number;
    input_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number };
    output_tokens: number;
    output_tokens_details?: { reasoning_tokens?: number };
  } | null;
}

export function responsesBody(
  { connection, settings }: Target,
  { schema }: ChatRequest,
  rejected: ReadonlySet<string>,
): Record<string, unknown> {
  const { temperature, maxTokens, reasoning } = settings;
  return {
    model: connection.name,
    truncation: 'disabled',
    ...(!rejected.has('maxTokens') && { max_output_tokens: maxTokens }),
    ...(!rejected.has('temperature') && { temperature }),
    ...(reasoning &&
      !rejected.has('reasoning') && { reasoning: { effort: reasoning === 'off' ? 'none' : reasoning } }),
    ...(schema &&
      !rejected.has('schema') && { text: { format: { type: 'json_schema', ...schema, strict: true } } }),
  };
}

export const RESPONSES_OPTIONAL = {
  maxTokens: /max_output_tokens/,
  temperature: /temperature/,
  schema: /text\.format|json_schema/,
  reasoning: /reasoning/,
};

export const responsesReading: Pick<Api<ResponseBody>, 'read' | 'usage' | 'thought'> = {
  read({ model, status, incomplete_details, output }) {
    if (!output || (status !== 'completed' && status !== 'incomplete')) return undefined;
    const parts = output
      .filter(({ type, phase }) => type === 'message' && phase !== 'commentary')
      .flatMap(({ content }) => content ?? []);
    const blocked =
      incomplete_details?.reason === 'content_filter' || parts.some(({ type }) => type === 'refusal');
    return replied({
      text: parts.map(({ text, refusal }) => text ?? refusal).join(''),
      finish: blocked ? 'refused' : status === 'incomplete' ? 'cut-off' : 'complete',
      version: model,
    });
  },

  usage({ usage }) {
    if (!usage) return undefined;
    const { cached_tokens: cachedInput = 0, cache_write_tokens: cacheWrite } =
      usage.input_tokens_details ?? {};
    return {
      input: usage.input_tokens,
      cachedInput,
      ...(cacheWrite && { cacheWrite }),
      output: usage.output_tokens,
    };
  },

  thought: ({ usage }) => Boolean(usage?.output_tokens_details?.reasoning_tokens),
};
