import { together } from '../domain/adjustments';
import type { Adjustments, Model } from '../domain/model';
import type { ChatRequest, Outcome } from '../domain/provider';
import { chatApi } from './chat-completions';
import { ignoredBy, paysForCacheWrites, rejectedBy } from './families';
import { adjustedCall, adjustedTarget, adjustmentFor } from './http/adjust';
import { asError, outcomeOf } from './http/api';
import { isOverflow, wording } from './http/failure';
import { vendorChat } from './openai';

/** The providers whose batch services, like `vllm run-batch`, take OpenAI's file format. */
export const takesBatches = ({ connection }: Model): boolean =>
  ['openai', 'azure', 'openai-compatible'].includes(connection.provider);

/** OpenAI's limits on one file. */
export const BATCH_LIMITS = { lines: 50_000, bytes: 200e6 };

const vendorApi = vendorChat(() => ({ url: '', headers: {} }));
const isVendor = ({ connection }: Model): boolean => connection.provider !== 'openai-compatible';
const apiOf = (model: Model): typeof chatApi => (isVendor(model) ? vendorApi : chatApi);

/** What the model's name says that it will not take. A tested deployment is known by its version. */
function foreseen(model: Model): Adjustments {
  const { connection, settings, version } = model;
  const name = version ?? connection.name;
  return together(ignoredBy(name, settings), rejectedBy(name, settings), {
    rejected: [
      ...(isVendor(model) && !paysForCacheWrites(name) ? ['cache_breakpoint'] : []),
      ...(settings.contextTokens ? ['contextTokens'] : []),
    ],
  });
}

/** With what the run's earlier results have shown. */
const known = (model: Model): Adjustments => together(foreseen(model), model.adjusted);

/** Nothing is marked for the cache: lines run in no set order, so siblings might each pay to write it. */
export function requestLine(id: string, model: Model, { cache, ...request }: ChatRequest): string {
  const { body } = adjustedCall(apiOf(model), model, request, known(model));
  return `${JSON.stringify({ custom_id: id, method: 'POST', url: '/v1/chat/completions', body })}\n`;
}

interface ResultLine {
  response?: { status_code?: number; body?: unknown } | null;
  /** OpenAI's is `{ message }`; vLLM's is text or `{ error: { message } }`. */
  error?: unknown;
}

/** A file of requests has ids too, but neither of these. */
export const isResultLine = ({ response, error }: ResultLine): boolean => Boolean(response ?? error);

/** A failure says what the model's next file must change, if its error asks for that. */
export function readResultLine({ response, error }: ResultLine, model: Model, request: ChatRequest): Outcome {
  const [api, json] = [apiOf(model), error ? { error } : response?.body];
  const status = response?.status_code ?? (error ? 400 : 200);
  const received = { status, headers: new Headers(), text: JSON.stringify(json ?? null), json };
  const outcome = outcomeOf(api, received, adjustedTarget(model, known(model)));
  if (outcome.ok) return { ok: true, value: { ...outcome.value, ...together(known(model), outcome.value) } };

  const fault = asError(received);
  // Judged against the first file, so that a thousand lines with one error make one change.
  const change =
    fault && !isOverflow(fault) ? adjustmentFor(api, model, request, foreseen(model), fault) : undefined;
  const words = wording(fault?.json) ?? `status ${status}, and no reply`;
  const next = change ? ' The next file of calls allows for that.' : '';
  const message = `The batch gave an error: “${words.slice(0, 300)}”${next}`;
  return { ok: false, action: 'skip', message, usage: outcome.usage, ...change };
}
