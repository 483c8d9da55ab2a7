import { once } from 'node:events';
import { createServer } from 'node:http';
import { pipeline } from 'node:stream';
import { json } from 'node:stream/consumers';

const cors = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };

function* forever() {
  for (;;) yield 'and so on '.repeat(10_000);
}

const tagged = (name, prompt) => new RegExp(`<(${name}(?:-\\d+)?)>\\n(.*?)\\n</\\1>`, 's').exec(prompt)?.[2];

/** A criterion is met if the answer holds its last word, so that a test can work out every score by hand. */
function verdict(criterion, answer) {
  const word = /([\p{L}\p{N}]+)\P{L}*$/u.exec(criterion)?.[1] ?? '';
  const met = answer.includes(word);
  return { explanation: `Looked for “${word}”.`, quote: met ? word : '', criteria_met: met };
}

export function graded(prompt) {
  const [answer, one, several] = ['answer', 'criterion', 'criteria'].map((name) => tagged(name, prompt));
  if (answer === undefined) return undefined;
  if (one !== undefined) return JSON.stringify(verdict(one, answer));
  const verdicts = several?.split('\n').map((line, index) => ({ id: index + 1, ...verdict(line, answer) }));
  return JSON.stringify({ verdicts });
}

/**
 * An OpenAI-compatible server on loopback. By default it grades as above, and answers "Please rest.".
 * `reply({ model, prompt, body, headers })` may return the text, `{ text, finish, usage }`, `{ status, error, headers }`,
 * `{ reset: true }`, `{ endless: true }`, or nothing for the default.
 */
export async function startProvider({ reply = () => undefined, models = ['candidate', 'grader'] } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const send = (status, body, headers) => {
      response.writeHead(status, {
        ...cors,
        'access-control-expose-headers': '*',
        'content-type': 'application/json',
        ...headers,
      });
      response.end(JSON.stringify(body));
    };
    if (request.method === 'OPTIONS') return send(200, {}, { 'access-control-max-age': '600' });
    if (request.method === 'GET') return send(200, { data: models.map((id) => ({ id })) });

    const body = await json(request).catch(() => undefined);
    if (!body) return send(400, {});
    const seen = { model: body.model, prompt: body.messages.at(-1).content, body, headers: request.headers };
    requests.push(seen);
    const given = (await reply(seen)) ?? graded(seen.prompt) ?? 'Please rest.';
    const {
      text = null,
      finish = 'stop',
      status,
      error,
      headers,
      reset,
      endless,
      usage = { prompt_tokens: 1000, completion_tokens: 100 },
    } = typeof given === 'string' ? { text: given } : given;
    if (reset) return response.destroy();
    if (endless) return pipeline(forever(), response.writeHead(200, cors), () => {});
    if (status) return send(status, { error }, headers);
    send(200, {
      model: body.model,
      choices: [{ message: { role: 'assistant', content: text }, finish_reason: finish }],
      usage,
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin, url: `${origin}/v1`, requests, close };
}
