import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { heldReplies, importCases, MARKER, privateCases, rawRows, startRun } from './support/private.js';
import {
  keepNothing,
  PASSPHRASE,
  protect,
  setPassphrase,
  typeNewPassphrase,
  unlock,
} from './support/workspace.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const lockScreen = (page) => page.getByRole('heading', { name: 'Unlock your workspace' });
const databases = (page) => page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name));

test('a passphrase seals everything, and can be changed or recovered', async ({ page }) => {
  await open(page, '/privacy/passphrase');
  await call(page, 'models.save', modelAt({ url: 'http://127.0.0.1:1/v1' }, 'stored-before'));
  await expect(importCases(page, privateCases(3))).rejects.toThrow('Set a passphrase');
  await button(page, 'Set a passphrase now').click();
  await expectAccessible(page);
  const recoveryKey = await setPassphrase(page);
  await importCases(page, privateCases(3));
  await expect.poll(async () => (await rawRows(page)).filter(({ isSealed }) => !isSealed)).toEqual([]);
  expect(JSON.stringify(await rawRows(page))).not.toContain(MARKER);

  await button(page, 'Change the passphrase').click();
  await page.getByLabel('Present passphrase').fill(PASSPHRASE);
  await typeNewPassphrase(page, 'a second passphrase', 'New passphrase');
  await button(page, 'Change').click();
  await expect(page.getByText('The passphrase is changed')).toBeVisible();
  await page.reload();
  await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
  await button(page, 'Unlock').click();
  await expect(page.getByRole('alert')).toHaveText('That is not the passphrase of this workspace.');
  await expectAccessible(page);
  await unlock(page, 'a second passphrase');

  await button(page, 'Lock now').click();
  await page.getByText('Forgotten it?').click();
  await page.getByLabel('Recovery key').fill(recoveryKey.toLowerCase().replaceAll('-', ' '));
  await typeNewPassphrase(page, 'a third passphrase', 'New passphrase');
  await button(page, 'Recover').click();
  await expect(lockScreen(page)).toBeHidden();
  await page.reload();
  await unlock(page, 'a third passphrase');
  expect(await call(page, 'cases.list')).toMatchObject([{ name: 'Ward cases' }]);
});

test('it locks when idle, the page can then read nothing, and a run goes on', async ({ page, provider }) => {
  const held = heldReplies();
  const server = await provider(held);
  await page.clock.install();
  await open(page);
  await protect(page);
  const setId = await importCases(page, privateCases(20));
  const { ids } = await startRun(page, setId, modelAt(server, 'candidate'), modelAt(server, 'grader'));
  await expect(button(page, 'Lock')).toBeVisible();
  await page.clock.fastForward('14:00');
  expect(await call(page, 'privacy.state')).toBe('sealed');
  await page.clock.fastForward('02:00');
  await expect(page.getByText('Work is going on behind the lock')).toBeVisible();
  for (const name of ['cases.list', 'runs.list', 'models.list', 'privacy.backup', 'privacy.ledgerFile']) {
    await expect(call(page, name)).rejects.toThrow('The workspace is locked.');
  }

  held.release();
  await expect(page.getByText('Work is going on behind the lock')).toBeHidden();
  expect(server.requests).toHaveLength(60);
  await page.reload();
  await unlock(page);
  expect(await call(page, 'runs.summary', ids[0])).toMatchObject({
    run: { state: 'finished' },
    figures: { scored: 20 },
  });
});

test('a second tab waits, and takes over on request with nothing lost', async ({
  page,
  context,
  provider,
}) => {
  const held = heldReplies();
  const server = await provider({ reply: ({ model }) => (model === 'grader' ? held.reply() : undefined) });
  await open(page);
  await protect(page);
  const setId = await importCases(page, privateCases(2));
  const { group, ids } = await startRun(page, setId, modelAt(server, 'candidate'), modelAt(server, 'grader'));
  await expect
    .poll(() => server.requests.filter(({ model }) => model === 'grader').length)
    .toBeGreaterThan(1);

  const second = await context.newPage();
  await second.goto('./');
  await button(second, 'Use it here').click();
  await unlock(second);
  await expect(page.getByRole('heading', { name: 'Locum is open in another tab' })).toBeVisible();
  await expect(call(page, 'cases.list')).rejects.toThrow('locked');
  expect((await call(second, 'runs.summary', ids[0])).run.cause).toContain('taken over');
  held.release();
  await call(second, 'runs.resume', group);
  await call(second, 'runs.settled', group);
  expect((await call(second, 'runs.summary', ids[0])).figures.scored).toBe(2);
  expect(server.requests.filter(({ model }) => model === 'candidate')).toHaveLength(2);

  await second.close();
  await expect(lockScreen(page)).toBeVisible();
});

test('a one-off workspace keeps nothing, and leaves the kept one alone', async ({ page }) => {
  page.on('dialog', (dialog) => dialog.accept());
  await open(page, '/privacy/passphrase');
  await button(page, 'Set a passphrase now').click();
  await keepNothing(page);
  await expect(page.getByText('One-off: nothing is kept')).toBeVisible();
  await importCases(page, privateCases(3), { name: 'Passing' });
  await page.reload();
  await page.waitForFunction(() => window.locum);
  expect(await call(page, 'cases.list')).toEqual([]);
  await expect.poll(() => databases(page)).toEqual(['locum']);

  await protect(page);
  await importCases(page, privateCases(3), { name: 'Kept' });
  await button(page, 'Lock').click();
  await button(page, 'Use a one-off workspace').click();
  await expect(page.getByText('One-off: nothing is kept')).toBeVisible();
  expect(await call(page, 'cases.list')).toEqual([]);
  await page.reload();
  await unlock(page);
  expect(await call(page, 'cases.list')).toMatchObject([{ name: 'Kept' }]);
});

test('storage from a newer Locum is refused and left as it is', async ({ page }) => {
  await page.goto('./frame.html');
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        const request = indexedDB.open('locum', 990);
        request.onupgradeneeded = () => request.result.createObjectStore('future');
        request.onsuccess = () => resolve(request.result.close());
      }),
  );
  await open(page);
  await expect(page.getByRole('heading', { name: 'This workspace needs a newer Locum' })).toBeVisible();
  await expect(call(page, 'privacy.erase')).rejects.toThrow();
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([{ name: 'locum', version: 990 }]);
});
