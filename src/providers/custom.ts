import { TUNABLES } from '../domain/adjustments';
import { messageOf } from '../domain/errors';
import { DEFAULT_TEMPLATE } from '../domain/presets';
import type { Outcome, Provider, Reply, Target } from '../domain/provider';
import { asError, bearer, unreadable } from './http/api';
import { failed, failureOf, isRefusal } from './http/failure';
import { send, type Call, type Received } from './http/send';
import { refused, replied } from './reply';
import { fill, placeholdersIn, textPaths, valueAt } from './template';
import { billed } from './usage';

/** The key goes as a bearer token, in a header of the vendor's, or in the address if its place is `?name`. */
function addressed(target: Target): Call {
  const { key, connection } = target;
  const place = connection.options?.keyHeader?.trim();
  if (!place || !key) return { url: connection.url, headers: bearer(target) };
  if (!/^\??[\w-]+$/.test(place))
    throw new Error('Where the key goes must be a name alone, such as X-API-Key.');
  if (!place.startsWith('?')) return { url: connection.url, headers: { [place]: key } };
  const url = new URL(connection.url);
  url.searchParams.set(place.slice(1), key);
  return { url: url.href, headers: {} };
}

function finishOf(reason: unknown): Reply['finish'] {
  if (/length|max_?(output_?)?tokens|truncat/i.test(String(reason))) return 'cut-off';
  return /filter|refus|block|safety/i.test(String(reason)) ? 'refused' : 'complete';
}

function missingReply(received: Received, target: Target, path: string): Outcome {
  if (received.json === undefined) return unreadable(received, target);
  const error = asError(received);
  if (error && isRefusal(error)) return refused();
  const found = textPaths(received.json).sort(([, a], [, b]) => b - a);
  const where = found.slice(0, 3).map(([path]) => `“${path}”`);
  const advice = path ? `The reply has no text at “${path}”.` : 'Give the path to the reply’s text.';
  return failed(
    'retry',
    where.length ? `${advice} It has text at ${where.join(', ')}.` : advice,
    received,
    target,
  );
}

function read(received: Received, target: Target, template: string): Outcome {
  const options = target.connection.options ?? {};
  const at = (name: string) => (options[name]?.trim() ? valueAt(received.json, options[name]) : undefined);
  const path = options.replyPath?.trim() ?? '';
  const isPlain = !path && received.headers.get('content-type')?.startsWith('text/plain');
  const text = isPlain ? received.text : valueAt(received.json, path);
  const finish = finishOf(at('finishPath'));
  const [input, output, version] = [at('inputTokensPath'), at('outputTokensPath'), at('versionPath')];
  const usage =
    typeof input === 'number' && typeof output === 'number' ? { input, cachedInput: 0, output } : undefined;
  if (typeof text !== 'string' && finish === 'complete')
    return billed(missingReply(received, target, path), usage);
  // A setting reaches the vendor only through its placeholder.
  const rejected = TUNABLES.filter(
    (name) => target.settings[name] !== undefined && !placeholdersIn(template).has(name),
  );
  return replied({
    text: typeof text === 'string' ? text : '',
    finish,
    usage,
    version: typeof version === 'string' || typeof version === 'number' ? String(version) : undefined,
    ...(rejected.length > 0 && { rejected }),
  });
}

/** A vendor's own endpoint, described by a request template and the path to the reply. */
export const custom: Provider = {
  async complete(target, request, signal) {
    const template = target.connection.options?.template || DEFAULT_TEMPLATE;
    let call: Call;
    try {
      call = { ...addressed(target), body: fill(template, target, request) };
    } catch (error) {
      return { ok: false, action: 'stop', message: messageOf(error) };
    }
    const sent = await send(target, call, signal);
    if (!sent.ok) return sent;
    if (sent.value.status < 300) return read(sent.value, target, template);
    return isRefusal(sent.value) ? refused() : failureOf(sent.value, target);
  },
  list: async () => ({ ok: true, value: [] }),
};
