import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

let started = 0;

/**
 * A server on loopback for one test. `answer(request)` returns `{ status, headers, body }`, `'reset'`, or `'hang'`.
 * Providers remember what they learn of a model, so each server comes with a model name of its own.
 */
export async function startServer(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const sent = await text(incoming);
    const request = {
      method: incoming.method,
      path: incoming.url,
      headers: incoming.headers,
      sent,
      body: sent && JSON.parse(sent),
    };
    requests.push(request);
    const reply = answer(request) ?? { status: 404, body: { error: { message: 'Not Found' } } };
    if (reply === 'hang') return;
    if (reply === 'reset') return response.destroy();
    const { status = 200, headers, body } = reply;
    const isText = typeof body === 'string';
    response.writeHead(status, { 'content-type': isText ? 'text/plain' : 'application/json', ...headers });
    response.end(isText ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  onTestFinished(close);
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    name: `model-${++started}`,
    requests,
    posts: () => requests.filter(({ method }) => method === 'POST'),
    close,
  };
}
