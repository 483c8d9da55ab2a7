import { statSync } from 'node:fs';
import { call, expect, open, test } from './support/app.js';
import { restCase } from './support/cases.js';
import { scratch } from './support/cli.js';
import { importCases } from './support/private.js';
import { browserOn } from './support/profile.js';
import { protect } from './support/workspace.js';

const SOURCE = process.env.LOCUM_GPU;
const HALF_AN_HOUR = 30 * 60_000;

test('WebLLM answers and grades on a graphics card', async ({ baseURL }) => {
  test.skip(!SOURCE, 'Set LOCUM_GPU to "download", or to the folder of a WebLLM model.');
  test.setTimeout(2 * HALF_AN_HOUR);
  const args = [
    '--enable-unsafe-webgpu',
    ...(process.platform === 'linux' ? ['--enable-features=Vulkan'] : []),
  ];
  const { context, page } = await browserOn(scratch(), baseURL, { headless: false, args });
  await open(page, '/models/new/device');
  await protect(page);
  if (statSync(SOURCE, { throwIfNoEntry: false }))
    await page.locator('input[webkitdirectory]').setInputFiles(SOURCE);
  else await page.getByRole('button', { name: 'Download Qwen3.5 0.8B' }).click();
  const timed = page.getByRole('radio', { name: /graphics card\. Reads/, checked: true });
  await expect(timed.or(page.getByRole('alert'))).toBeVisible({ timeout: HALF_AN_HOUR });
  expect(await page.getByRole('alert').allTextContents()).toEqual([]);
  await page.getByRole('button', { name: 'Save the model' }).click();
  await expect(page).toHaveURL(/#\/models$/);

  await context.setOffline(true);
  const [model] = await call(page, 'models.list');
  // The second case outgrows the first context of 4,096 tokens.
  const long = [
    { role: 'user', content: `${'I have had a cold since Monday. '.repeat(600)}What should I do?` },
  ];
  const setId = await importCases(page, [restCase(0), restCase(1, { prompt: long })]);
  const { group, ids } = await call(page, 'runs.start', { setId, candidates: [model], graders: [model] });
  await call(page, 'runs.settled', group);
  expect((await call(page, 'runs.summary', ids[0])).figures.scored).toBe(2);
  await context.close();
});
