import { messageOf } from '../domain/errors';
import type { Outcome, Provider, Reply, Target } from '../domain/provider';
import { blockedPrompt } from './chat-completions';
import { bearer, unreadable } from './http/api';
import { failed, failureOf } from './http/failure';
import { send, type Call, type Received } from './http/send';
import { replied } from './reply';
import { fill, textPaths, valueAt } from './template';

function headersFor(target: Target): Call['headers'] {
  const name = target.connection.options?.keyHeader?.trim();
  if (!name || !target.key) return bearer(target);
  if (!/^[\w-]+$/.test(name)) throw new Error('The key’s header must be a name alone, such as X-API-Key.');
  return { [name]: target.key };
}

function finishOf(reason: unknown): Reply['finish'] {
  if (/length|max_?(output_?)?tokens|truncat/i.test(String(reason))) return 'cut-off';
  return /filter|refus|block|safety/i.test(String(reason)) ? 'refused' : 'complete';
}

function missingReply(received: Received, target: Target, path: string): Outcome {
  if (received.json === undefined) return unreadable(received, target);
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

function read(received: Received, target: Target): Outcome {
  const options = target.connection.options ?? {};
  const at = (name: string) => (options[name]?.trim() ? valueAt(received.json, options[name]) : undefined);
  const path = options.replyPath?.trim() ?? '';
  const isPlain = !path && received.headers.get('content-type')?.startsWith('text/plain');
  const text = isPlain ? received.text : valueAt(received.json, path);
  const finish = finishOf(at('finishPath'));
  if (typeof text !== 'string' && finish === 'complete') return missingReply(received, target, path);
  const [input, output, version] = [at('inputTokensPath'), at('outputTokensPath'), at('versionPath')];
  return replied({
    text: typeof text === 'string' ? text : '',
    finish,
    usage:
      typeof input === 'number' && typeof output === 'number' ? { input, cachedInput: 0, output } : undefined,
    version: typeof version === 'string' || typeof version === 'number' ? String(version) : undefined,
  });
}

/** A vendor's own endpoint, described by a request template and the path to the reply. */
export const custom: Provider = {
  async complete(target, request, signal) {
    const { url, options } = target.connection;
    let call: Call;
    try {
      call = {
        url,
        headers: headersFor(target),
        body: fill(options?.template || '{"messages": {{messages}}}', target, request),
      };
    } catch (error) {
      return { ok: false, action: 'stop', message: messageOf(error) };
    }
    const sent = await send(target, call, signal);
    if (!sent.ok) return sent;
    if (sent.value.status < 300) return read(sent.value, target);
    return blockedPrompt(sent.value, target) ?? failureOf(sent.value, target);
  },
  list: async () => ({ ok: true, value: [] }),
};
