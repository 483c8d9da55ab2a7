import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { call, expect, modelAt, open, test } from './support/app.js';
import { backUp, restore, textOfBackup } from './support/backup.js';
import { fileWith, jsonLines, scratch } from './support/cli.js';
import { crawl } from './support/crawl.js';
import { asRemote, downloadOf, importCases, KEY, MARKER, privateCases, startRun } from './support/private.js';
import { browserOn } from './support/profile.js';
import { approve, PASSPHRASE, setPassphrase, unlock } from './support/workspace.js';

const SECRETS = [MARKER, MARKER.toLowerCase(), KEY, PASSPHRASE];
const GGUF = 'test/fixtures/tiny.gguf';

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function listen(handle) {
  const server = createServer(handle);
  const seen = { connections: 0 };
  server.on('connection', () => seen.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  server.unref();
  return Object.assign(seen, { origin: `http://127.0.0.1:${server.address().port}` });
}

const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*, authorization' };

/** Files under a folder that hold any of the texts, in UTF-8 or UTF-16. */
function filesHolding(folder, texts) {
  const needles = texts.flatMap((text) => [Buffer.from(text), Buffer.from(text, 'utf16le')]);
  return readdirSync(folder, { recursive: true }).filter((name) => {
    const path = join(folder, name);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    const bytes = readFileSync(path);
    return needles.some((needle) => bytes.includes(needle));
  });
}

/** Runs in a worker or the page. It returns the ways in which the origin was reached. */
async function tryToReach(origin) {
  const opened = (source) =>
    new Promise((resolve, reject) => Object.assign(source, { onopen: resolve, onerror: reject }));
  const ways = {
    fetch: () => fetch(origin),
    opaque: () => fetch(origin, { mode: 'no-cors' }),
    script: () => import(`${origin}/x.js`),
    socket: () => opened(new WebSocket(origin.replace('http', 'ws'))),
    events: () => opened(new EventSource(origin)),
  };
  const results = await Promise.allSettled(Object.values(ways).map(async (way) => way()));
  return Object.keys(ways).filter((_, n) => results[n].status === 'fulfilled');
}

/** All but llama.cpp's threads, which sleep in WebAssembly and take no script. */
async function workersOf(page) {
  const awake = (worker) => Promise.race([worker.evaluate('true').then(() => worker), sleep(3000, [])]);
  return (await Promise.all(page.workers().map(awake))).flat();
}

async function addModels(page, { vendor, weights }) {
  await page.goto('./#/models/new/openai-compatible');
  await page.getByLabel('Address', { exact: true }).fill(vendor.url);
  await page.getByLabel('Key', { exact: true }).fill(KEY);
  await button(page, 'Get the list').click();
  await page.getByRole('radio', { name: 'candidate' }).check();
  await button(page, 'Test the connection').click();
  await expect.poll(() => vendor.requests.length).toBe(1);
  await button(page, 'Save the model').click();
  await page.waitForURL(/#\/models$/);

  await page.goto('./#/models/new/device');
  await page.getByText('From a folder or an intranet address').click();
  await page.getByLabel('Address of the model').fill(`${weights.origin}/tiny.gguf`);
  await button(page, 'Download').click();
  await expect(page.getByRole('radio', { name: /tiny/ })).toBeChecked();
  await button(page, 'Save the model').click();
  await page.waitForURL(/#\/models$/);
  const models = await call(page, 'models.list');
  return [vendor.url, ''].map((url) => models.find(({ connection }) => connection.url === url));
}

async function review(page) {
  await page.goto('./#/review/new');
  await page.getByRole('spinbutton', { name: 'Reviewers' }).fill('1');
  await button(page, 'Draw the cases').click();
  const pack = await downloadOf(page, () => page.getByRole('button', { name: 'Save a pack' }).click());
  await page.getByRole('button', { name: 'Start rating' }).click();
  await page.getByLabel('Your name or initials').fill(MARKER);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article')).toContainText('Please rest');
  for (const key of ['1', '2', 'c']) await page.keyboard.press(key);
  await page.keyboard.type(MARKER);
  for (const key of ['Enter', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('heading', { name: /^Answer 2 of/ })).toBeVisible();
  return pack;
}

test('across every feature, marked cases reach no other origin and leave no trace', async ({
  baseURL,
  provider,
}) => {
  test.setTimeout(600_000);
  const outsider = await listen((_, response) => response.writeHead(200, CORS).end());
  const redirector = await listen(({ method }, response) =>
    response.writeHead(method === 'OPTIONS' ? 200 : 307, { ...CORS, location: outsider.origin }).end(),
  );
  const bait = `${outsider.origin}/${MARKER}`;
  const answer = `Please rest, ${MARKER}. ![a](${bait}) [b](${bait}) <img src="${bait}"> <link rel="preconnect" href="${bait}"> <style>@import "${bait}"</style> <iframe src="${bait}"></iframe>`;
  const reply = ({ model }) => (model === 'grader' ? undefined : answer);
  const [vendor, local, unapproved] = [
    asRemote(await provider({ reply })),
    await provider({ reply }),
    await provider(),
  ];

  const profile = scratch();
  const { context, page } = await browserOn(profile, baseURL, { serviceWorkers: 'allow' });
  const [urls, logged, files, probed] = [[], [], [], new Set()];
  context.on('request', (request) => urls.push(request.url()));
  context.on('console', (message) => logged.push(message.text()));
  page.on('pageerror', (error) => logged.push(error.stack));
  page.on('framenavigated', (frame) => urls.push(frame.url()));
  page.on('download', (download) => files.push(download.suggestedFilename()));

  /** The download worker lives only while it downloads, so its host calls this too. */
  async function probeWorkers() {
    for (const worker of await workersOf(page)) {
      expect(await worker.evaluate(tryToReach, outsider.origin)).toEqual([]);
      probed.add(worker);
    }
  }
  const weights = await listen(async (_, response) => {
    await probeWorkers();
    response.writeHead(200, CORS).end(readFileSync(GGUF));
  });

  await test.step('import, and add models', async () => {
    await open(page, '/cases');
    const records = privateCases(4).map((item) => ({
      ...item,
      prompt_id: `${MARKER}-${item.prompt_id}`,
      example_tags: [`theme:${MARKER}`],
    }));
    await page.locator('main input[type=file]').setInputFiles(fileWith('ward.jsonl', jsonLines(records)));
    await button(page, 'Import 4 cases').click();
    await setPassphrase(page);
    await expect(page.getByRole('heading', { name: 'ward', level: 1 })).toBeVisible();
  });
  const [{ id: setId }] = await call(page, 'cases.list');
  await call(page, 'cases.rename', setId, `Ward ${MARKER}`);
  const [hosted, onDevice] = await addModels(page, { vendor, weights });
  const [grader, second] = [modelAt(local, 'grader'), modelAt(local, 'second')];
  const other = modelAt(unapproved, 'unapproved', { confirmedLocal: false });
  for (const model of [grader, second, other]) await call(page, 'models.save', model);
  const finish = async (started) => {
    const { group, ids } = await started;
    await call(page, 'runs.settled', group);
    return call(page, 'runs.summary', ids[0]);
  };

  await test.step('run where it is not approved, where it is redirected, and on the device', async () => {
    await expect(startRun(page, setId, other, grader)).rejects.toThrow('not approved');
    await expect(startRun(page, setId, second, other)).rejects.toThrow('not approved');
    const moved = modelAt({ url: `${redirector.origin}/v1` }, 'moved');
    expect((await finish(startRun(page, setId, moved, grader))).run.cause).toContain('redirects');
    const brief = { ...onDevice, settings: { maxTokens: 4 } };
    expect((await finish(startRun(page, setId, brief, grader))).run.state).toBe('finished');
  });

  const batch = await call(page, 'runs.start', {
    setId,
    candidates: [second],
    graders: [grader],
    batch: true,
  });
  const exam = {
    question: `${MARKER} has a cough. What next?`,
    options: { A: 'Rest', B: 'Run' },
    answer_idx: 'A',
  };
  const examRun = await finish(
    startRun(page, await importCases(page, [exam], { name: 'Exam' }), second, grader),
  );

  await test.step('approve and run', async () => {
    await page.goto(`./#/runs/new?set=${setId}&models=${hosted.id},second`);
    await page.getByRole('combobox', { name: /^Grader/ }).selectOption('grader');
    await approve(page);
    await button(page, 'Start the run').click();
    await page.waitForURL(/#\/runs$/);
  });
  const pair = (await call(page, 'runs.list')).slice(0, 2).map(({ run }) => run);
  await call(page, 'runs.settled', pair[0].group);
  expect(vendor.requests.filter(({ prompt }) => prompt.includes(MARKER))).toHaveLength(4);

  await test.step('compare quickly', async () => {
    await page.goto('./#/compare/quick');
    await page.getByLabel('Conversation').fill(`${MARKER} has a headache`);
    await page.getByLabel('Criteria, one to a line').fill('+6 Advises rest');
    for (const [n, label] of ['second', 'candidate', 'grader'].entries()) {
      await page.getByRole('combobox').nth(n).selectOption({ label });
    }
    await approve(page);
    await button(page, 'Compare the answers').click();
    await expect(page.getByRole('heading', { name: 'second: 100%' })).toBeVisible();
  });
  const pack = await test.step('review', () => review(page));

  const ids = pair.map(({ id }) => id);
  const screens = await test.step('visit every screen', () =>
    crawl(page, [
      ...[
        '#/',
        '#/tasks',
        `#/cases/${setId}`,
        `#/runs/${ids[0]}`,
        `#/compare?runs=${ids}`,
        `#/report?runs=${ids}`,
      ],
      ...[`#/runs/${batch.ids[0]}?batch`, `#/runs/${examRun.run.id}?exam`],
    ]));
  expect(screens.length).toBeGreaterThan(60);
  expect(new Set(files).size).toBeGreaterThan(8);
  await page.goto(`./#/report?runs=${ids}`);
  await page.getByLabel('Include the cases’ text').check();
  const report = await downloadOf(page, () => button(page, 'Save the report').click());
  expect(readFileSync(report, 'utf8')).toContain('Please rest');

  await test.step('try to leave from the page and from each worker', async () => {
    await probeWorkers();
    // The engine, the download worker, the device worker and its llama.cpp, and one for each of three servers.
    expect(probed.size).toBeGreaterThanOrEqual(7);
    const remote = await Promise.all(
      (await workersOf(page)).map((worker) => worker.evaluate(tryToReach, local.origin)),
    );
    expect(remote.filter((ways) => ways.includes('fetch'))).toHaveLength(1);
    for (const part of [page, context.serviceWorkers()[0]]) {
      expect(await part.evaluate(tryToReach, outsider.origin)).toEqual([]);
    }
  });

  const backup = await backUp(page);
  const { shown } = await call(page, 'privacy.findCases', 'headache number 1');
  await call(
    page,
    'privacy.purge',
    shown.map(({ key }) => key),
  );
  await restore(page, backup);
  await button(page, 'Lock').click();
  await unlock(page);
  await page.goto('./#/compare/quick');
  await page.getByLabel('Conversation').pressSequentially(MARKER);
  await page.evaluate(() => localStorage.setItem('control', 'Plain-control-text'));
  // The browser saves a tab's state a few seconds after it changes.
  await page.waitForTimeout(8000);
  const encrypted = [backup, pack].map((path) => readFileSync(path, 'latin1'));
  expect(await textOfBackup(backup)).not.toContain(KEY);
  await context.close();

  expect(outsider.connections).toBe(0);
  expect(unapproved.requests).toEqual([]);
  const allowed = [baseURL, vendor.origin, local.origin, weights.origin, redirector.origin, outsider.origin];
  const isKnown = (url) =>
    /^(blob|data|about):/.test(url) || allowed.some((origin) => url.startsWith(origin));
  expect(urls.filter((url) => !isKnown(url))).toEqual([]);
  const holdsSecret = (text) => SECRETS.some((secret) => text.includes(secret));
  expect.soft([...urls, ...logged, ...files].filter(holdsSecret)).toEqual([]);
  expect(encrypted.filter(holdsSecret)).toEqual([]);
  expect(filesHolding(profile, ['Plain-control-text'])).not.toEqual([]);
  expect(filesHolding(profile, SECRETS)).toEqual([]);
  rmSync(profile, { recursive: true, force: true });
});
