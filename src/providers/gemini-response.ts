import type { Usage } from '../domain/model';
import { asError } from './http/api';
import { explain } from './http/failure';
import { send } from './http/send';

/** A reply that still goes on after so many requests counts as cut off. */
const MOST_REQUESTS = 8;
const COUNTS = [
  'promptTokenCount',
  'cachedContentTokenCount',
  'candidatesTokenCount',
  'thoughtsTokenCount',
] as const;

export interface Generated {
  modelVersion?: string;
  promptFeedback?: { blockReason?: string };
  candidates?: {
    content?: { parts?: { text?: string; thought?: boolean }[] };
    finishReason?: string;
    continuationToken?: string;
  }[];
  usageMetadata?: Partial<Record<(typeof COUNTS)[number], number>>;
}

export const textOf = ({ candidates }: Generated): string =>
  (candidates?.[0]?.content?.parts ?? []).map(({ text, thought }) => (thought ? '' : text)).join('');

export const usageOf = ({ usageMetadata: usage }: Generated): Usage | undefined =>
  usage && {
    input: usage.promptTokenCount ?? 0,
    cachedInput: usage.cachedContentTokenCount ?? 0,
    output: (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0),
  };

/** Each request is billed in full. */
const joined = (first: Generated, next: Generated): Generated => ({
  ...next,
  candidates: [{ ...next.candidates?.[0], content: { parts: [{ text: textOf(first) + textOf(next) }] } }],
  usageMetadata: Object.fromEntries(
    COUNTS.map((name) => [name, (first.usageMetadata?.[name] ?? 0) + (next.usageMetadata?.[name] ?? 0)]),
  ),
});

/** Gemini breaks a long reply off with a token, and goes on when the same request comes back with it. */
export const gathering: typeof send = async (target, call, signal) => {
  let whole = await send(target, call, signal);
  for (let requests = 1; whole.ok && requests < MOST_REQUESTS; requests++) {
    const soFar = (whole.value.json ?? {}) as Generated;
    const { finishReason, continuationToken } = soFar.candidates?.[0] ?? {};
    if (finishReason !== 'CONTINUATION' || !continuationToken) break;
    const next = await send(
      target,
      { ...call, body: { ...(call.body as object), continuationToken } },
      signal,
    );
    if (!next.ok) return { ...next, usage: usageOf(soFar) };
    if (asError(next.value) || !next.value.json) {
      const message = explain('Gemini did not go on with a long reply.', next.value, target);
      return { ok: false, action: 'retry', message, usage: usageOf(soFar) };
    }
    whole = { ok: true, value: { ...next.value, json: joined(soFar, next.value.json as Generated) } };
  }
  return whole;
};
