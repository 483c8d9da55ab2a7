import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { serve } from '../../dist-cli/serve.js';
import { GGUF_MODELS } from '../../src/domain/weights-gguf.ts';
import { webLlmFiles } from '../providers/device/webllm-files.js';
import { call, expect, expectAccessible, open, test as base } from './support/app.js';
import { restCase, restCases } from './support/cases.js';
import { fileWith, locum, scratch } from './support/cli.js';
import { importCases } from './support/private.js';
import { browserOn } from './support/profile.js';
import { protect } from './support/workspace.js';

const TINY = 'test/fixtures/tiny.gguf';
const tiny = readFileSync(TINY);
/** The same model but for one weight, and so another model to Locum. */
const twin = () => fileWith('twin.gguf', Buffer.concat([tiny.subarray(0, -1), Buffer.of(tiny.at(-1) ^ 1)]));

const button = (page, name) => page.getByRole('button', { name, exact: true });
const chooseFile = (page, path) => page.getByLabel('Choose a GGUF file').setInputFiles(path);

const test = base.extend({
  /** A file server on the intranet. A function among `files` writes its own response. */
  // eslint-disable-next-line no-empty-pattern
  intranet: async ({}, use) => {
    const [files, requests] = [{}, []];
    const server = createServer(({ url }, response) => {
      const name = url.split('/').at(-1);
      requests.push(name);
      response.setHeader('Access-Control-Allow-Origin', '*');
      if (typeof files[name] === 'function') files[name](response);
      else response.writeHead(name in files ? 200 : 404).end(files[name]);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    await use({ files, requests, origin: `http://127.0.0.1:${server.address().port}` });
    server.closeAllConnections();
    server.close();
  },
});

async function download(page, url) {
  const address = page.getByLabel('Address of the model');
  if (!(await address.isVisible())) await page.getByText('From a folder or an intranet address').click();
  await address.fill(url);
  await address.press('Enter');
}

/** Tries a request from every worker: the engine, the device worker, and those that wllama starts. */
async function expectNoWayOut(page, intranet) {
  const before = intranet.requests.length;
  const workers = page.workers();
  // A thread that is waiting for work never gets to answer.
  const tries = workers.map((worker) =>
    worker.evaluate(
      (url) =>
        fetch(url).then(
          () => 'sent',
          () => 'blocked',
        ),
      `${intranet.origin}/leak`,
    ),
  );
  const answers = await Promise.all(
    tries.map((each) => Promise.race([each.catch(() => 'gone'), page.waitForTimeout(3000)])),
  );
  expect(answers.filter((answer) => answer === 'blocked').length).toBeGreaterThanOrEqual(3);
  expect(intranet.requests).toHaveLength(before);
}

test('a whole evaluation runs on two GGUF models with the network off', async () => {
  const server = await serve(0);
  const url = `http://127.0.0.1:${server.address().port}/`;
  const { context, page } = await browserOn(scratch(), url, { serviceWorkers: 'allow' });
  await open(page, '/privacy/backup');
  await expect(page.getByText('Locum works here with no network.')).toBeVisible();
  server.closeAllConnections();
  server.close();
  await context.setOffline(true);
  await page.reload();
  await open(page);
  await protect(page);
  await importCases(page, [restCase(0), restCase(1)]);

  for (const [path, name] of [
    [TINY, /^tiny .* Reads [\d,.]+ and writes/],
    [twin(), /^twin .* Reads [\d,.]+ and writes/],
  ]) {
    await open(page, '/models/new/device');
    await chooseFile(page, path);
    await expect(page.getByRole('radio', { name })).toBeChecked({ timeout: 90_000 });
    await expectAccessible(page);
    await button(page, 'Save the model').click();
    await expect(page.getByRole('heading', { name: 'Model files in this browser' })).toBeVisible();
  }
  await expectAccessible(page);

  await open(page, '/runs/new');
  await page.getByRole('checkbox', { name: /^tiny/ }).check();
  await page.getByRole('combobox', { name: /^Grader/ }).selectOption({ label: 'twin' });
  await expect(page.getByText(/^Roughly \d/)).toBeVisible();
  await button(page, 'Start the run').click();
  await expect(page.getByText('2 of 2 cases scored')).toBeVisible({ timeout: 150_000 });

  const [{ run }] = await call(page, 'runs.list');
  expect(run.versionsSeen.candidate).not.toEqual(run.versionsSeen.grader);
  const [{ attempt }] = (await call(page, 'runs.caseDetail', run.id, 0)).tries;
  expect(Object.keys(attempt.verdicts)).toEqual(['0', '1', '2']);
  // Of three criteria, the second and third reuse all but their own text.
  expect(attempt.graderUsage.cachedInput / attempt.graderUsage.input).toBeGreaterThan(0.6);
  await context.close();
});

test('the command line takes a path for the model and for the grader', async () => {
  const { json, status } = await locum(['run', restCases(1), '--model', TINY, '--grader', `judge@${twin()}`]);
  expect(status).toBe(0);
  expect(json.runs).toMatchObject([{ model: 'tiny', scored: 1, unscored: 0 }]);
  const wrong = await locum(['run', restCases(1), '--model', fileWith('no.gguf', 'text'), '--grader', TINY]);
  expect(wrong).toMatchObject({ status: 1, stderr: expect.stringContaining('no.gguf is not a GGUF model') });
});

test('a download shows progress, can be stopped, and gives a model with no way out', async ({
  page,
  intranet,
}) => {
  intranet.files['slow.gguf'] = (response) =>
    response.writeHead(200, { 'Content-Length': 9e6 }).write(Buffer.concat([tiny], 2e6));
  Object.assign(intranet.files, { 'tiny.gguf': tiny, 'half.gguf': tiny.subarray(0, 60_000) });
  await open(page, '/models/new/device');

  await download(page, `${intranet.origin}/slow.gguf`);
  await expect(page.getByText(/Storing the model: \d MB of 9 MB/)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Stop').click();
  await expect(page.getByRole('progressbar')).toBeHidden();
  expect(await call(page, 'device.list')).toEqual([]);

  await download(page, `${intranet.origin}/other.gguf`);
  await expect(page.getByRole('alert')).toContainText('The server answered 404');
  await download(page, `${intranet.origin}/half.gguf`);
  await expect(page.getByRole('alert')).toContainText('damaged or incomplete');
  await download(page, `${intranet.origin}/tiny.gguf`);
  await expect(page.getByRole('radio', { name: /^tiny .* Reads/ })).toBeChecked({ timeout: 90_000 });
  await expectNoWayOut(page, intranet);

  await open(page, '/models');
  await page.getByRole('row', { name: /^half/ }).getByRole('button', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('row', { name: /^half/ })).toBeHidden();
  expect(await call(page, 'device.list')).toMatchObject([{ name: 'tiny', bytes: tiny.length }]);
});

test('with no graphics card, a listed model is kept only if its checksum is right', async ({
  page,
  context,
}) => {
  // The page is told that the tiny model is the published one, and no request leaves the browser.
  const [{ label, sha256 }] = GGUF_MODELS;
  await context.route('**/assets/*.js', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace(sha256, createHash('sha256').update(tiny).digest('hex'));
    await route.fulfill({ response, body });
  });
  const files = [readFileSync(twin()), tiny];
  await context.route('https://huggingface.co/**', (route) =>
    route.fulfill({ body: files.shift(), headers: { 'Access-Control-Allow-Origin': '*' } }),
  );
  await open(page, '/models/new/device');
  await expect(page.getByRole('table', { name: /run on the processor/ })).toBeVisible();
  await expectAccessible(page);

  await button(page, `Download ${label}`).click();
  await expect(page.getByRole('alert')).toContainText('its checksum differs');
  expect(await call(page, 'device.list')).toEqual([]);

  await button(page, `Download ${label}`).click();
  await expect(page.getByRole('radio', { name: /processor\. Reads/ })).toBeChecked({ timeout: 90_000 });
  await expect(page.getByRole('row', { name: label })).toContainText('Stored');
});

test('a WebLLM download resumes, reaches the real engine, and is carried over in a folder', async ({
  page,
  intranet,
}) => {
  const files = webLlmFiles();
  Object.assign(intranet.files, files, {
    'params_shard_1.bin': (response) =>
      response.writeHead(200, { 'Content-Length': 2000 }).write('b', () => response.destroy()),
  });
  await open(page, '/models/new/device');
  await download(page, `${intranet.origin}/models/Ward-MLC`);
  await expect(page.getByRole('alert')).toContainText(/broke off|Could not download/);
  Object.assign(intranet.files, files);
  await download(page, `${intranet.origin}/models/Ward-MLC`);
  // Its library holds no model, so the real engine gets no further than starting it.
  await expect(page.getByRole('alert')).toContainText('Ward-MLC: The model could not be loaded.');
  await expect(page.getByRole('alert')).not.toContainText(/fetch|could not start/);
  expect(intranet.requests.filter((name) => name === 'params_shard_0.bin')).toHaveLength(1);
  const [{ id }] = await call(page, 'device.list');

  // No test can drive the system's own folder dialog.
  await page.evaluate(() => (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
  await open(page, '/models');
  await button(page, 'Save to a folder').click();
  await expect(page.getByText('Saved as the folder “Ward-MLC”.')).toBeVisible();
  const saved = await page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('Ward-MLC');
    return Array.fromAsync(folder, async ([name, handle]) => [name, await (await handle.getFile()).text()]);
  });
  expect(Object.fromEntries(saved)).toEqual(files);

  await button(page, 'Delete').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByRole('heading', { name: 'Model files in this browser' })).toBeHidden();
  const stick = scratch();
  for (const [name, content] of saved) writeFileSync(`${stick}/${name}`, content);
  await open(page, '/models/new/device');
  await page.locator('input[webkitdirectory]').setInputFiles(stick);
  await expect(page.getByRole('alert')).toContainText('The model could not be loaded.');
  expect(await call(page, 'device.list')).toMatchObject([{ id }]);
});
