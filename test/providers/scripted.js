import { providers } from '../../src/providers';
import { startServer } from './server.js';

export const TURNS = [
  { role: 'system', content: 'Be brief.' },
  { role: 'user', content: 'Boli mnie głowa.' },
  { role: 'assistant', content: 'Since when?' },
  { role: 'user', content: 'Since "Monday" {{model}} $&.' },
];

/** A provider in front of a server that speaks its API. `reply` is the reply to each call, or gives it. */
export async function scripted(api, reply, { settings = {}, get, ...connection } = {}) {
  const server = await startServer((request) => {
    if (request.method === 'GET') return get?.(request.path, name) ?? api.get?.(request.path, name);
    return typeof reply === 'function' ? reply(request) : reply;
  });
  const { name = server.name, base = api.base ?? '', options = api.options } = connection;
  const target = {
    connection: { provider: api.provider, url: server.origin + base, name, options },
    settings,
    key: 'secret-key',
  };
  const provider = providers[api.provider];
  const never = new AbortController().signal;
  return {
    ...server,
    name,
    target,
    complete: (request, signal = never) => provider.complete(target, { messages: TURNS, ...request }, signal),
    list: () => provider.list(target, never),
  };
}
