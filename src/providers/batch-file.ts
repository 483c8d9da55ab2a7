import type { Model } from '../domain/model';
import type { ChatRequest, Outcome } from '../domain/provider';
import { blockedPrompt, chatBody, type Completion, readCompletion } from './chat-completions';

/** The providers whose batch services, like `vllm run-batch`, take OpenAI's file format. */
export const takesBatches = ({ connection }: Model): boolean =>
  ['openai', 'azure', 'openai-compatible'].includes(connection.provider);

/** OpenAI's limits on one file. */
export const BATCH_LIMITS = { lines: 50_000, bytes: 200e6 };

export function requestLine(id: string, model: Model, request: ChatRequest): string {
  const isVendor = model.connection.provider !== 'openai-compatible';
  const body = isVendor
    ? { ...chatBody(model, request, new Set(), 'max_completion_tokens'), store: false }
    : chatBody(model, request, new Set());
  return `${JSON.stringify({ custom_id: id, method: 'POST', url: '/v1/chat/completions', body })}\n`;
}

/** OpenAI's is `{ message }`; vLLM's is text or `{ error: { message } }`. */
type Fault = string | { message?: string; error?: Fault } | null | undefined;

interface ResultLine {
  response?: { status_code?: number; body?: (Completion & { error?: Fault }) | null } | null;
  error?: Fault;
}

const wordsOf = (fault: Fault): string | undefined =>
  typeof fault === 'string' ? fault : fault ? (fault.message ?? wordsOf(fault.error)) : undefined;

/** A file of requests has ids too, but neither of these. */
export const isResultLine = ({ response, error }: ResultLine): boolean => Boolean(response ?? error);

export function readResultLine({ response, error }: ResultLine, model: Model): Outcome {
  const fault = error ?? response?.body?.error;
  const status = response?.status_code ?? 400;
  const read = fault
    ? blockedPrompt({ status, headers: new Headers(), text: JSON.stringify(fault), json: fault }, model)
    : readCompletion(response?.body ?? {}, model);
  if (read?.ok) return read;
  const words = wordsOf(fault) ?? `status ${status}, and no reply`;
  return { ok: false, action: 'skip', message: `The batch gave an error: “${words.slice(0, 300)}”` };
}
