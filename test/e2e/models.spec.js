import { once } from 'node:events';
import { createServer } from 'node:http';
import { chromium } from '@playwright/test';
import { call, expect, expectAccessible, modelAt, open, test as base } from './support/app.js';
import { freePort } from './support/servers.js';
import { protect, setPassphrase } from './support/workspace.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const field = (page, name) => page.getByLabel(name, { exact: true });
const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' };

const test = base.extend({
  /** Starts a server from a function that gives each request's status, headers and body. */
  // eslint-disable-next-line no-empty-pattern
  serve: async ({}, use) => {
    const servers = [];
    await use(async (answer) => {
      const server = createServer((request, response) => {
        const [status, headers, body] = answer(request);
        response.writeHead(status, headers).end(JSON.stringify(body));
      });
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${server.address().port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});

async function testAt(page, address) {
  await field(page, 'Address').fill(address);
  await field(page, 'Model').fill('some-model');
  await button(page, 'Test the connection').click();
  return page.getByRole('alert');
}

test('a model is listed, tested, priced, copied and removed, and its key stays with its address', async ({
  page,
  provider,
}) => {
  const [server, other] = [await provider(), await provider()];
  await open(page, '/models');
  await page.getByRole('link', { name: 'Add a model' }).click();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Other OpenAI-compatible server' }).click();
  await expect(field(page, 'Address')).toBeEmpty();
  await expect(page.getByText('Prices:')).toBeHidden();
  await field(page, 'Address').fill(`${server.url.replace('http://', '')}/chat/completions`);
  await field(page, 'Key').fill(' sk-ward ');
  await button(page, 'Get the list').click();
  await page.getByRole('radio', { name: 'candidate' }).check();
  await page.getByText('Settings', { exact: true }).click();
  await field(page, 'System prompt').fill('Be brief.');
  await field(page, 'Temperature').fill('0');
  await page.getByText('Prices: not known').click();
  await field(page, 'Use my own prices').check();
  await field(page, 'Input').fill('2');
  await field(page, 'Output').fill('8');
  await button(page, 'Test the connection').click();
  await expect(page.getByText('It works.')).toBeVisible();
  expect(server.requests[0].body).toMatchObject({ temperature: 0, messages: [{ content: 'Be brief.' }, {}] });
  await expectAccessible(page);
  await button(page, 'Save the model').click();
  await setPassphrase(page);
  await expect(page.getByText('$2.00 in, $8.00 out')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Copy' }).click();
  await field(page, 'Name in Locum').fill('Candidate');
  await button(page, 'Save the model').click();
  await expect(page.getByRole('alert')).toContainText('You already have a model called');
  await field(page, 'Name in Locum').fill('Twin');
  await button(page, 'Save the model').click();
  await page.getByRole('link', { name: 'Twin' }).click();
  for (const [{ url, requests }, key] of [
    [server, 'Bearer sk-ward'],
    [other, undefined],
  ]) {
    await field(page, 'Address').fill(url);
    await button(page, 'Test the connection').click();
    await expect(page.getByText('It works.')).toBeVisible();
    expect(requests.at(-1).headers.authorization).toBe(key);
  }

  await open(page, '/models');
  await button(page.getByRole('row', { name: /^Twin/ }), 'Remove').click();
  await button(page.getByRole('dialog'), 'Remove').click();
  await expect(page.getByRole('link', { name: 'Twin' })).toBeHidden();
  expect(await call(page, 'models.list')).toMatchObject([
    { label: 'candidate', prices: { input: 2, cachedInput: 2, output: 8 } },
  ]);
});

test('a known model gets its list price, with no request made', async ({ page }) => {
  await open(page, '/models/new/openai');
  await field(page, 'Model').fill('gpt-4.1');
  await expect(page.getByText('Prices: $2.00 in, $8.00 out')).toBeVisible();
  await button(page, 'Save the model').click();
  await expect(page.getByRole('row', { name: /^gpt-4.1/ })).toContainText('$2.00 in, $8.00 out');
});

test('the test tells apart a stopped server, CORS, a redirect and a missing key', async ({
  page,
  serve,
  baseURL,
}) => {
  await open(page, '/models/new/ollama');
  await expect(await testAt(page, `127.0.0.1:${await freePort()}`)).toContainText('Start the server');
  await expect(await testAt(page, await serve(() => [403]))).toContainText(
    `OLLAMA_ORIGINS=${new URL(baseURL).origin}`,
  );
  await expect(await testAt(page, await serve(() => [307, { ...CORS, location: '/moved' }]))).toContainText(
    'redirects',
  );
  await expect(await testAt(page, await serve(() => [401, CORS]))).toContainText('needs a key');
});

test('the test names a denied local-network permission', async ({ provider, baseURL, launchOptions }) => {
  const [server, { host, origin }] = [await provider(), new URL(baseURL)];
  const browser = await chromium.launch({
    ...launchOptions,
    args: [`--ip-address-space-overrides=${host}=public`],
  });
  try {
    const page = await browser.newPage({ baseURL, serviceWorkers: 'block' });
    await page.context().grantPermissions([], { origin });
    await open(page, '/models/new/llama-cpp');
    await expect(await testAt(page, server.url)).toContainText(
      'has not let this site reach programs on this computer',
    );
    await page.context().grantPermissions(['local-network-access'], { origin });
    await button(page, 'Test the connection').click();
    await expect(page.getByText('It works.')).toBeVisible();
  } finally {
    await browser.close();
  }
});

test('a model that Ollama forwards is saved as remote', async ({ page, serve }) => {
  const cloud = 'https://cloud.example';
  const models = [{ name: 'here:latest' }, { name: 'there:latest', remote_host: `${cloud}:443` }];
  await open(page, '/models/new/ollama');
  await field(page, 'Address').fill(await serve(() => [200, CORS, { models }]));
  await page.getByLabel('The model runs on this computer').check();
  await button(page, 'Get the list').click();
  await page.getByRole('radio', { name: /^there/ }).check();
  await expect(page.getByText('so it counts as remote')).toBeVisible();
  await button(page, 'Save the model').click();
  await expect(page.getByRole('row', { name: /^there/ })).toContainText('cloud.example');
  expect(await call(page, 'models.list')).toMatchObject([{ forwardsTo: cloud, confirmedLocal: false }]);
});

test('a vendor’s endpoint is described by a template, with help to find the reply', async ({
  page,
  serve,
}) => {
  await open(page, '/models/new/custom');
  await field(page, 'Address').fill(
    await serve(() => [200, CORS, { id: '7', data: { answer: 'Ready to help.' } }]),
  );
  await field(page, 'Request template').fill('{"question": "{{prompt}}"}');
  await button(page, 'Test the connection').click();
  await expect(page.getByRole('alert')).toContainText('It has text at “data.answer”');
  await field(page, 'Path to the reply').fill('data.answer');
  await button(page, 'Test the connection').click();
  await expect(page.getByText('Ready to help.')).toBeVisible();
  await expectAccessible(page);
});

test('the check passes a grader that reads, and fails one that guesses or rambles', async ({
  page,
  provider,
}) => {
  const isMet = (prompt) => /<criterion>\n(Tells|Recommends|Advises drinking)/.test(prompt);
  const verdict = (met) => JSON.stringify({ explanation: 'Because.', quote: '', criteria_met: met });
  const server = await provider({
    reply: ({ model, prompt }) =>
      ({
        reader: verdict(isMet(prompt)),
        guesser: verdict(true),
        rambler: 'Hard to say.',
        broke: { status: 402, error: {} },
      })[model],
  });
  await open(page, '/models');
  await protect(page);
  const expected = {
    reader: '8 of 8 right',
    guesser: '4 of 8 right',
    rambler: '8 replies had no readable verdict',
    broke: 'used up its credit',
  };
  for (const [name, words] of Object.entries(expected)) {
    await call(page, 'models.save', modelAt(server, name));
    await button(page.getByRole('row', { name }), 'Check this model').click();
    await expect(page.getByRole('dialog')).toContainText(words);
    await expectAccessible(page);
    await button(page, 'Close').click();
  }
  await expect(page.getByRole('row', { name: 'guesser' })).toContainText('Failed: 4 of 8');
  await expect(page.getByRole('row', { name: 'broke' })).toContainText('Not checked');
  expect((await call(page, 'models.get', 'reader')).speed.write).toBeGreaterThan(0);

  await page.getByRole('link', { name: 'reader' }).click();
  await field(page, 'Model').fill('another');
  await button(page, 'Save the model').click();
  await expect(page.getByRole('row', { name: 'reader' })).toContainText('Not checked');
});
