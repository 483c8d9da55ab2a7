import { expect, test } from 'vitest';
import { gemini, generated } from './replies/gemini.js';
import { scripted } from './scripted.js';

const billedFor = (requests) => ({
  input: 1200 * requests,
  cachedInput: 1000 * requests,
  output: 50 * requests,
});
const FIRST = generated('Call an ', 'CONTINUATION', 'token-1');

test('a reply that is broken off with a token is continued, and every request is counted', async () => {
  const model = await scripted(gemini, ({ body }) =>
    body.continuationToken ? generated('ambulance.') : FIRST,
  );
  const { value } = await model.complete();
  expect(value).toMatchObject({ text: 'Call an ambulance.', finish: 'complete', usage: billedFor(2) });
  const [first, second] = model.posts();
  expect(second.body).toEqual({ ...first.body, continuationToken: 'token-1' });
});

test('a reply that never ends is cut off', async () => {
  const model = await scripted(gemini, FIRST);
  expect((await model.complete()).value).toMatchObject({ finish: 'cut-off', usage: billedFor(8) });
  expect(model.posts()).toHaveLength(8);
});

test.each([{ status: 503, body: { error: { code: 503, message: 'Busy.' } } }, 'reset'])(
  'half a reply is billed but not graded if the server fails to go on (%#)',
  async (fault) => {
    const model = await scripted(gemini, ({ body }) => (body.continuationToken ? fault : FIRST));
    expect(await model.complete()).toMatchObject({ ok: false, action: 'retry', usage: billedFor(1) });
  },
);

test.each(['OTHER', 'CONTINUATION'])('text that ends with %s and no token is cut off', async (why) => {
  const model = await scripted(gemini, generated('Half', why));
  expect((await model.complete()).value).toMatchObject({
    text: 'Half',
    finish: 'cut-off',
    usage: billedFor(1),
  });
});
