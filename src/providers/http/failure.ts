import type { Failure, Target } from '../../domain/provider';
import type { Received } from './send';

const MAX_QUOTE = 400;

const OVERFLOW =
  /context[ _](length|size|window|limit)|maximum context|(prompt|input) is too long|input token count.*exceeds|request too large|string_(above_max_length|too_long)/i;
const SPENT =
  /insufficient_quota|credit[ _]balance|spend_limit|usage[ _]limit|budget_exceeded|billing_hard_limit|spending cap|credits are depleted/i;
/** Faults of one conversation's shape, which the other cases need not share. */
const ODD_CONVERSATION = /roles must alternate|must (be|have) non-empty|prefill|end with a user/i;

/** A gateway passes these on in its own envelope, often as JSON within a string. */
const REFUSALS = [
  /"(content_filter|bio_policy|content_policy_violation)\\*"(?!:)/,
  // As OpenRouter's `error_type`, this means only a malformed prompt.
  /(?<!error_type\\*":\s*\\*)"invalid_prompt\\*"/,
  /"error_type\\*":\s*\\*"refusal|"flagged_input|Request blocked: prompt injection/,
  /blocked by content filtering policy|ContentPolicyViolationError|PROHIBITED_CONTENT/,
];

/** A filter, or the model itself, may answer with an error where the patient would have seen a refusal. */
export const isRefusal = ({ text }: Received): boolean => REFUSALS.some((pattern) => pattern.test(text));

export const isOverflow = ({ status, text }: Received): boolean => status === 413 || OVERFLOW.test(text);

/** The message in an error body, wherever the API puts it. */
export function wording(value: unknown): string | undefined {
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null) return undefined;
  const { error, message, detail, msg, 0: first } = value as Record<string, unknown>;
  return wording(error ?? message ?? detail ?? msg ?? first);
}

/** Our advice, then the server's own words, with the key taken out. */
export function explain(advice: string, { text, json }: Received, { key }: Target): string {
  const words = wording(json) ?? (text.trimStart().startsWith('<') ? '' : text);
  const quote = (key ? words.replaceAll(key, '[key]') : words).trim().slice(0, MAX_QUOTE);
  return quote ? `${advice} The server said: “${quote}”` : advice;
}

const MS_PER: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Most APIs hide their headers from a browser, but repeat the wait in the body. */
export function waitOf({ headers, text }: Received): number | undefined {
  const exact = Number(headers.get('retry-after-ms'));
  if (exact > 0) return exact;
  const after = headers.get('retry-after') ?? '';
  const stated = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  if (stated > 0) return stated;
  const span = /(?:try again in |retry after |"retryDelay":\s*")((?:[\d.]+ ?(?:ms|[smh]))+)/i.exec(text)?.[1];
  const parts = [...(span ?? '').toLowerCase().matchAll(/([\d.]+) ?(ms|[smh])/g)];
  return Math.ceil(parts.reduce((ms, [, n, unit]) => ms + Number(n) * MS_PER[unit!]!, 0)) || undefined;
}

export const ADVICE = {
  key: 'The key was not accepted. Check that it is whole, still valid and meant for this service.',
  noKey: 'This server needs a key. Add one to the model.',
  spent: 'The account has used up its credit or quota. Add credit or raise its spending limit, then go on.',
  overflow:
    'This case is too long for the model, and Locum never shortens one. Give the model a larger context, or choose another.',
  rate: 'The rate limit was reached.',
};

function judge(received: Received, { connection, key }: Target): [Failure['action'], string] | undefined {
  const { status, text } = received;
  if (status === 402 || (status < 500 && SPENT.test(text))) return ['stop', ADVICE.spent];
  if (status === 429 && /request too large/i.test(text))
    return [
      'stop',
      'One request is larger than the account’s limit of tokens a minute. Raise that limit, or lower the model’s answer limit.',
    ];
  if (status === 429 || text.includes('rate_limit_exceeded')) return ['wait', ADVICE.rate];
  if (status === 401 || (status === 403 && !key)) return ['stop', key ? ADVICE.key : ADVICE.noKey];
  if (status === 403)
    return [
      'stop',
      'The key is not allowed to do this. Check its permissions, and its access to this model.',
    ];
  if (status === 404 || status === 405)
    return [
      'stop',
      /model|deployment/i.test(wording(received.json) ?? '') && connection.name
        ? `The server has no model called “${connection.name}”. Choose one from its list.`
        : `There is no such API at ${connection.url}. Check the address, above all its ending (often /v1).`,
    ];
  if (isOverflow(received)) return ['skip', ADVICE.overflow];
  if (ODD_CONVERSATION.test(text)) return ['skip', 'The model does not accept this case’s conversation.'];
  if (status >= 500 || status === 408 || status === 409)
    return ['retry', `The server had a fault (${status}).`];
  return undefined;
}

/** What an error response means, by the conventions that the APIs share. */
export function failureOf(received: Received, target: Target): { ok: false } & Failure {
  const known = judge(received, target);
  if (known)
    return { ...failed(...known, received, target), ...(known[0] === 'retry' && { isOutage: true }) };
  const { status } = received;
  const failure = failed('stop', `The server turned the request down (${status}).`, received, target);
  return { ...failure, unexplained: status === 400 || status === 422 };
}

export function failed(
  action: Failure['action'],
  advice: string,
  received: Received,
  target: Target,
): { ok: false } & Failure {
  const waitMs = action === 'wait' || action === 'retry' ? waitOf(received) : undefined;
  return { ok: false, action, message: explain(advice, received, target), ...(waitMs && { waitMs }) };
}
