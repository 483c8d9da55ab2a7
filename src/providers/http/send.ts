import type { Outcome, Target } from '../../domain/provider';
import { whyUnreachable } from './unreachable';

export interface Call {
  url: string;
  headers: Record<string, string>;
  /** Sent as JSON in a POST; without it the call is a GET. */
  body?: unknown;
}

export interface Received {
  status: number;
  headers: Headers;
  text: string;
  /** Undefined if the text is not JSON. */
  json: unknown;
}

/** A long answer from a model on a CPU, queued behind others, can take this long. */
const POST_MINUTES = 20;
const GET_MINUTES = 0.5;

/** Origins whose replies have been readable: a failure there is no fault of the set-up. */
const heard = new Set<string>();

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** One request. Any response is a success here, whatever its status. */
export async function send(target: Target, call: Call, signal: AbortSignal): Promise<Outcome<Received>> {
  if (Object.values(call.headers).some((value) => /[^\x20-\x7e]/.test(value))) {
    const message = 'The key has a character that no key has, such as a line break or "…". Paste it again.';
    return { ok: false, action: 'stop', message };
  }
  const { origin } = new URL(call.url);
  const post = call.body !== undefined;
  const minutes = post ? POST_MINUTES : GET_MINUTES;
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), minutes * 60_000);
  try {
    const response = await fetch(call.url, {
      method: post ? 'POST' : 'GET',
      headers: post ? { 'content-type': 'application/json', ...call.headers } : call.headers,
      body: post ? JSON.stringify(call.body) : undefined,
      redirect: 'error',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal: AbortSignal.any([signal, late.signal]),
    });
    heard.add(origin);
    const text = await response.text();
    return {
      ok: true,
      value: { status: response.status, headers: response.headers, text, json: parse(text) },
    };
  } catch {
    if (signal.aborted) return { ok: false, action: 'retry', message: 'The call was cancelled.' };
    const lost = (message: string) => ({ ok: false, action: 'retry', unreachable: true, message }) as const;
    if (late.signal.aborted) {
      const waited = post ? `${minutes} minutes` : `${minutes * 60} seconds`;
      return lost(
        `${origin} gave no reply in ${waited}. Check that the server is running and not overloaded.`,
      );
    }
    return {
      ok: false,
      unreachable: true,
      ...(await whyUnreachable(target, call, heard.has(origin), signal)),
    };
  } finally {
    clearTimeout(timer);
  }
}
