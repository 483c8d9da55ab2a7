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
    ...(!rejected.has('max_output_tokens') && { max_output_tokens: maxTokens }),
    ...(!rejected.has('temperature') && { temperature }),
    ...(reasoning &&
      !rejected.has('reasoning') && { reasoning: { effort: reasoning === 'off' ? 'none' : reasoning } }),
    ...(schema &&
      !rejected.has('schema') && { text: { format: { type: 'json_schema', ...schema, strict: true } } }),
  };
}

export const RESPONSES_OPTIONAL = {
  max_output_tokens: /max_output_tokens/,
  temperature: /temperature/,
  schema: /text\.format|json_schema/,
  reasoning: /reasoning/,
};

export const readResponse: Api<ResponseBody>['read'] = ({
  model,
  status,
  incomplete_details,
  output,
  usage,
}) => {
  if (!output || (status !== 'completed' && status !== 'incomplete')) return undefined;
  const parts = output
    .filter(({ type, phase }) => type === 'message' && phase !== 'commentary')
    .flatMap(({ content }) => content ?? []);
  const blocked =
    incomplete_details?.reason === 'content_filter' || parts.some(({ type }) => type === 'refusal');
  const { cached_tokens: cachedInput = 0, cache_write_tokens: cacheWrite } =
    usage?.input_tokens_details ?? {};
  return replied({
    text: parts.map(({ text, refusal }) => text ?? refusal).join(''),
    finish: blocked ? 'refused' : status === 'incomplete' ? 'cut-off' : 'complete',
    usage: usage
      ? {
          input: usage.input_tokens,
          cachedInput,
          ...(cacheWrite && { cacheWrite }),
          output: usage.output_tokens,
        }
      : undefined,
    version: model,
  });
};
