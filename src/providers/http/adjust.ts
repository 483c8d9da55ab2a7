import type { Adjustments } from '../../domain/model';
import type { ChatRequest, Target } from '../../domain/provider';
import type { Api } from './api';
import type { Call, Received } from './send';

/** All that it takes to write a call, and to read from an error what to change in it. */
export type Asking = Pick<Api<unknown>, 'call' | 'optional' | 'safeLimit'>;

export const adjustedTarget = (target: Target, { instead }: Adjustments): Target => ({
  ...target,
  settings: { ...target.settings, ...instead },
});

export const adjustedCall = (api: Asking, target: Target, request: ChatRequest, by: Adjustments): Call =>
  api.call(adjustedTarget(target, by), request, new Set(by.rejected));

/** The longest reply that an error says is allowed, in Anthropic's words or OpenAI's. */
function ceilingIn(escaped: string): number | undefined {
  const text = escaped.replace(/\\+u003e/g, '>');
  const [, prompt, context] = /context limit: (\d+) \+ \d+ > (\d+)/.exec(text) ?? [];
  if (context) return Number(context) - Number(prompt);
  const [, most] = /(?:max_tokens: \d+ >|max_\w*tokens is too large.*?at most) (\d+)/.exec(text) ?? [];
  return most ? Number(most) : undefined;
}

/** One more change that an error asks for in a call, if it asks for any. */
export function adjustmentFor(
  api: Asking,
  target: Target,
  request: ChatRequest,
  made: Adjustments,
  { status, text }: Received,
): Adjustments | undefined {
  if (![400, 404, 422].includes(status)) return undefined;
  const limit = adjustedTarget(target, made).settings.maxTokens ?? Infinity;
  const lowered = (maxTokens = 0) =>
    maxTokens > 0 && maxTokens < limit ? { instead: { maxTokens } } : undefined;
  const without = (...names: string[]): string =>
    JSON.stringify(
      adjustedCall(api, target, request, { ...made, rejected: [...(made.rejected ?? []), ...names] }),
    );
  const [named] =
    Object.entries(api.optional ?? {}).find(
      ([name, pattern]) => pattern.test(text) && without(name) !== without(),
    ) ?? [];
  if (ceilingIn(text) !== undefined) return lowered(ceilingIn(text));
  if (named) return { rejected: [named] };
  return text.includes('max_tokens') ? lowered(api.safeLimit) : undefined;
}
