import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { call, expect, modelAt, open, test } from './support/app.js';
import { backUp } from './support/backup.js';
import { scratch } from './support/cli.js';
import { host } from './support/host.js';
import {
  asRemote,
  finishedRun,
  heldReplies,
  importCases,
  meanScore,
  privateCases,
  startRun,
} from './support/private.js';
import { browserOn } from './support/profile.js';
import { protect, unlock } from './support/workspace.js';

async function firstVisit(profile, url) {
  const { context, page } = await browserOn(profile, url, { serviceWorkers: 'allow' });
  await open(page, '/privacy/backup');
  await expect(page.getByText('Locum works here with no network.')).toBeVisible();
  await protect(page);
  return { context, page };
}

test('after one load it can be installed, and reloads and scores with its server stopped', async ({
  provider,
}) => {
  const [site, server, profile] = [await host(), await provider(), scratch()];
  const first = await firstVisit(profile, site.url);
  const devtools = await first.context.newCDPSession(first.page);
  expect((await devtools.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);
  site.stop();
  // Neither the readers nor a remote worker had been loaded.
  const setId = await importCases(first.page, privateCases(3));
  await finishedRun(first.page, setId, server);
  await first.context.close();

  const { context, page } = await browserOn(profile, site.url, { serviceWorkers: 'allow' });
  await open(page);
  await unlock(page);
  await call(page, 'privacy.approve', setId, asRemote(server).origin);
  const { figures } = await call(page, 'runs.summary', await finishedRun(page, setId, asRemote(server)));
  expect(figures.kinds[0].score.value).toBeCloseTo(meanScore([0, 1, 2]), 12);
  await page.getByRole('button', { name: /example/i }).click();
  await expect(page).toHaveURL(/#\/(runs|compare)/);
  await backUp(page);
  await page.goto('./#/models/new/device');
  await page.getByLabel('Choose a GGUF file').setInputFiles('test/fixtures/tiny.gguf');
  await page.getByRole('radio', { name: /tiny/, checked: true }).waitFor();
  await page.getByRole('button', { name: 'Save the model' }).click();
  await page.waitForURL(/#\/models$/);
  const [onDevice] = await call(page, 'models.list');
  const { group, ids } = await startRun(
    page,
    setId,
    { ...onDevice, settings: { maxTokens: 4 } },
    modelAt(server, 'grader'),
  );
  await call(page, 'runs.settled', group);
  expect((await call(page, 'runs.summary', ids[0])).run.state).toBe('finished');
  await context.close();
});

test('an update waits for the tab to close, and leaves the run and model weights alone', async ({
  provider,
}) => {
  const held = heldReplies();
  const [site, server, profile] = [await host(), await provider(held), scratch()];
  const { context, page } = await firstVisit(profile, site.url);
  await page.evaluate(async () =>
    (await caches.open('webllm/model')).put('/weights', new Response('weights')),
  );
  const setId = await importCases(page, privateCases(3));
  const { group, ids } = await startRun(page, setId, modelAt(server, 'candidate'), modelAt(server, 'grader'));

  appendFileSync(join(site.app, 'service.js'), '\n// The next release\n');
  rmSync(join(site.app, 'policy.json'));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await expect(page.getByText('An update is ready')).toBeVisible();
  held.release();
  await call(page, 'runs.settled', group);
  expect((await call(page, 'runs.summary', ids[0])).figures.scored).toBe(3);
  expect(server.requests).toHaveLength(9);

  await page.goto('about:blank');
  await expect(async () => {
    await page.goto('about:blank');
    await open(page);
    expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).waiting)).toBeNull();
  }).toPass();
  await unlock(page);
  expect(await page.evaluate(async () => (await caches.match('/weights')).text())).toBe('weights');
  // The stored copy of the app does not hide a change of policy.
  await expect(page.getByText('policy.json is missing')).toBeVisible();
  await context.close();
  site.stop();
});
