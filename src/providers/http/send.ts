import { LONGEST_REPLY, type Outcome, type Target, TOO_LONG } from '../../domain/provider';
import { duration } from '../../domain/words';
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
const PATIENCE_SECONDS = { POST: 20 * 60, GET: 30 };

/** Each method and origin whose reply has been readable: a failure there is no fault of the set-up. */
const heard = new Set<string>();

export function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Undefined, and the rest is not read, if the body is too long. */
async function textOf({ body }: Response): Promise<string | undefined> {
  const [reader, decoder] = [body?.getReader(), new TextDecoder()];
  for (let [text, bytes] = ['', 0]; ;) {
    const chunk = (await reader?.read())?.value;
    text += decoder.decode(chunk, { stream: chunk !== undefined });
    if (!chunk) return text;
    if ((bytes += chunk.length) > LONGEST_REPLY) return void reader!.cancel();
  }
}

/** One request. Any response is a success here, whatever its status. */
export async function send(target: Target, call: Call, signal: AbortSignal): Promise<Outcome<Received>> {
  if (Object.values(call.headers).some((value) => /[^\x20-\x7e]/.test(value))) {
    const message = 'The key has a character that no key has, such as a line break or “…”. Paste it again.';
    return { ok: false, action: 'stop', message };
  }
  const { origin } = new URL(call.url);
  const method = call.body === undefined ? 'GET' : 'POST';
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), PATIENCE_SECONDS[method] * 1000);
  try {
    const response = await fetch(call.url, {
      method,
      headers: method === 'GET' ? call.headers : { 'content-type': 'application/json', ...call.headers },
      body: JSON.stringify(call.body),
      redirect: 'error',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      signal: AbortSignal.any([signal, late.signal]),
    });
    heard.add(method + origin);
    const { status, headers } = response;
    const text = await textOf(response);
    if (text === undefined) return { ok: false, action: 'skip', message: TOO_LONG, isLost: true };
    return { ok: true, value: { status, headers, text, json: parse(text) } };
  } catch {
    if (signal.aborted) return { ok: false, action: 'retry', message: 'The call was cancelled.' };
    const lost = (message: string) =>
      ({ ok: false, action: 'retry', unreachable: true, isOutage: true, message }) as const;
    if (late.signal.aborted) {
      const waited = duration(PATIENCE_SECONDS[method]);
      const message = `${origin} gave no reply in ${waited}. Check that the server is running and not overloaded.`;
      return { ...lost(message), isLost: method === 'POST' };
    }
    if (heard.has(method + origin))
      return lost(
        `The connection to ${origin} was lost. Check the network, that the server is still running, and that any key is still valid.`,
      );
    const cause = await whyUnreachable(target, call.url, heard.has(`GET${origin}`), signal);
    return { ok: false, unreachable: true, ...cause };
  } finally {
    clearTimeout(timer);
  }
}
