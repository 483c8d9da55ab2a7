import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { numberIn, restCase } from './support/cases.js';
import { asRemote, finishedRun, heldReplies, importCases, startRun } from './support/private.js';
import { approve, protect, unlock } from './support/workspace.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const GO_ON = 'Go on with the changed model';

async function setUp(page, count, ...models) {
  await open(page);
  await protect(page);
  for (const model of models) await call(page, 'models.save', model);
  return importCases(
    page,
    Array.from({ length: count }, (_, n) => restCase(n)),
  );
}

test('a raised reply limit reaches the failed cases, and is recorded', async ({ page, provider }) => {
  const server = await provider({
    reply: ({ prompt, body }) =>
      numberIn(prompt) > 2 && body.max_tokens < 100 ? { finish: 'length' } : undefined,
  });
  const [candidate, grader] = [
    modelAt(server, 'bot', { settings: { maxTokens: 10 } }),
    modelAt(server, 'judge'),
  ];
  const { ids } = await startRun(page, await setUp(page, 5, candidate, grader), candidate, grader);
  await open(page, `/runs/${ids[0]}`);
  await expect(page.getByText('3 of 5 cases scored')).toBeVisible();
  await page.getByRole('link', { name: 'Change a model first' }).click();
  await page.getByRole('link', { name: 'bot', exact: true }).click();
  await page.getByText('Settings', { exact: true }).click();
  await page.getByLabel('Reply limit').fill('2000');
  await button(page, 'Save the model').click();
  await expect(page).toHaveURL(/#\/models$/);

  await open(page, `/runs/${ids[0]}`);
  await page.reload();
  await unlock(page);
  await expect(page.getByRole('listitem').filter({ hasText: 'bot:' })).toContainText(
    'reply limit, from 10 to 2,000',
  );
  await expectAccessible(page);
  server.requests.length = 0;
  await button(page, GO_ON).click();
  await expect(page.getByText('5 of 5 cases scored')).toBeVisible();
  expect(server.requests).toHaveLength(2 * 4);
  const record = /The candidate bot was changed.*2 cases, the first being number 4/;
  await expect(page.getByText(record)).toBeVisible();
  expect(await call(page, 'report.reportOf', ids)).toMatch(record);
  const changes = async (position) =>
    (await call(page, 'runs.caseDetail', ids[0], position)).tries[0].attempt.changes;
  expect([await changes(2), await changes(3)]).toEqual([undefined, 1]);
});

test('a model that is added again elsewhere needs its approval, and its sibling is not held up', async ({
  page,
  provider,
}) => {
  const server = await provider({
    reply: ({ model }) =>
      model === 'typo' ? { status: 404, error: { message: 'No such model' } } : undefined,
  });
  const [typo, other, grader] = ['typo', 'other', 'judge'].map((name) => modelAt(server, name));
  const setId = await setUp(page, 4, typo, other, grader);
  await call(page, 'runs.start', { setId, candidates: [other, typo], graders: [grader] });
  await open(page, '/runs');
  await expect(page.getByText('Paused: 4 of 8 answers done')).toBeVisible();
  await expect(page.getByRole('row', { name: /^other/ })).toContainText('4 of 4');

  await call(page, 'models.remove', 'typo');
  await call(page, 'models.save', modelAt(asRemote(server), 'right', { label: 'typo' }), 'new-key');
  await expect(button(page, GO_ON)).toBeDisabled();
  const [{ run }] = await call(page, 'runs.list');
  await expect(call(page, 'runs.goOnMended', run.group)).rejects.toThrow(/not approved/);
  await approve(page);
  await button(page, GO_ON).click();
  await expect(page.getByRole('row', { name: /^typo/ })).toContainText('4 of 4');
  const sent = server.requests.filter(({ model }) => model === 'right');
  expect(sent.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill('Bearer new-key'));
});

test('a cap counts paused calls, and what a deleted sibling spent', async ({ page, provider }) => {
  const held = heldReplies();
  const server = await provider({ reply: () => (server.requests.length > 20 ? held.reply() : undefined) });
  // Each call costs one cent.
  const prices = { input: 10, cachedInput: 10, output: 0 };
  const [a, b, grader] = ['a', 'b', 'judge'].map((name) => modelAt(server, name, { prices }));
  const spec = { setId: await setUp(page, 30), candidates: [a, b], graders: [grader], spendingCap: 0.605 };
  const { group, ids } = await call(page, 'runs.start', spec);
  await open(page, '/runs');
  await expect.poll(() => server.requests.length).toBeGreaterThan(20);
  await button(page, 'Pause').click();
  await expect(page.getByText('Pausing:')).toBeVisible();
  held.release();
  await expect(page.getByText('Paused:')).toBeVisible();
  expect((await call(page, 'runs.progress', group)).spent).toBeCloseTo(server.requests.length / 100, 9);

  await call(page, 'runs.remove', ids[0]);
  await page.reload();
  await unlock(page);
  await button(page, 'Resume').click();
  await expect(page.getByText('The spending cap of $0.6')).toBeVisible();
  expect(server.requests).toHaveLength(60);
});

test('an outage is shown, and the page keeps the computer awake through it', async ({ page, provider }) => {
  let isDown = true;
  const server = await provider({
    reply: () => (isDown ? { status: 503, error: { message: 'Repairs' } } : undefined),
  });
  await page.addInitScript(() => {
    window.wakeLocks = 0;
    navigator.wakeLock.request = async () => (window.wakeLocks++, { release: () => window.wakeLocks-- });
  });
  const locks = () =>
    page.evaluate(async () => {
      const { held } = await navigator.locks.query();
      return [window.wakeLocks, held.filter(({ name }) => name === 'locum-running').length];
    });
  const { ids } = await startRun(
    page,
    await setUp(page, 12),
    modelAt(server, 'bot'),
    modelAt(server, 'judge'),
  );
  await open(page, `/runs/${ids[0]}`);
  await expect(page.getByText(/Waiting for bot since \d\d:\d\d.*Repairs/)).toBeVisible();
  await expect(page.getByText(/about .* left/)).toBeHidden();
  await expectAccessible(page);
  expect(await locks()).toEqual([1, 1]);
  isDown = false;
  await expect(page.getByText('12 of 12 cases scored')).toBeVisible();
  await expect.poll(locks).toEqual([0, 0]);
});

test('a check that fails after a run follows its grader there, and outlives the model', async ({
  page,
  provider,
}) => {
  const server = await provider({
    reply: ({ model }) => (model === 'grader' ? '{"criteria_met": true}' : undefined),
  });
  const id = await finishedRun(page, await setUp(page, 2, modelAt(server, 'grader')), server);
  await open(page, '/models');
  await button(page, 'Check this model').click();
  await expect(page.getByText('Do not trust it as a grader')).toBeVisible();
  await call(page, 'models.remove', 'grader');
  for (const path of ['/runs', `/runs/${id}`]) {
    await open(page, path);
    await expect(page.getByText('failed its check, with 4 of 8')).toBeVisible();
  }
});
