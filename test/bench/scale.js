import { rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { call, modelAt, open } from '../e2e/support/app.js';
import { scratch } from '../e2e/support/cli.js';
import { PASSPHRASE, unlock } from '../e2e/support/workspace.js';
import { writeCases } from './cases.js';
import { withProvider } from './launch.js';
import { inApp } from './stopwatch.js';

async function importFile(page, path) {
  await open(page, '/cases');
  await page.locator('main input[type=file]').setInputFiles(path);
  await page.getByRole('button', { name: /^Import / }).click();
  await page
    .getByText(/version 1|Cases scored/)
    .first()
    .waitFor();
}

async function runThrough(page, provider) {
  for (const name of ['candidate-60', 'grader']) await call(page, 'models.save', modelAt(provider, name));
  await open(page, '/runs/new?models=candidate-60');
  await page.getByRole('combobox', { name: /^Grader/ }).selectOption('grader');
  await page.getByRole('button', { name: 'Start the run' }).click();
  await page.waitForURL(/runs\/[\da-f]{8}/);
  await call(page, 'runs.settled', (await call(page, 'runs.list'))[0].run.group);
}

/** From a cold start, so that nothing is left in memory. */
async function timeScreens(page, time) {
  const ids = (await call(page, 'runs.list')).map(({ run }) => run.id);
  await open(page);
  await page.reload();
  await unlock(page);
  const visit = (path, text) => async () => {
    await open(page, path);
    await page.getByText(text).first().waitFor();
  };
  await time('  open the run', visit(`/runs/${ids[0]}`, /cases scored/));
  await time('  list its cases, and scroll', async () => {
    await visit(`/runs/${ids[0]}/cases`, /1 to 50 of/)();
    await page.mouse.wheel(0, 3000);
  });
  await time('  open a case', visit(`/runs/${ids[0]}/cases/7`, /possible points/));
  if (ids.length > 1) await time('  compare two runs', visit(`/compare?runs=${ids}`, /95% interval/));
  return ids;
}

async function timeFiles(page, time, ids) {
  const { set, run } = await call(page, 'runs.summary', ids[0]);
  const steps = {
    report: ['report.reportOf', ids],
    'export the cases, JSON Lines': ['cases.exportCases', { setId: set.id }, 'jsonl'],
    'export the run, CSV': ['cases.exportRun', run.id, 'verdicts.csv'],
    'export the run, xlsx': ['cases.exportRun', run.id, 'xlsx'],
    'export the run, simple-evals': ['cases.exportRun', run.id, 'allresults.json'],
    'back up': ['privacy.backup', PASSPHRASE],
  };
  for (const [name, args] of Object.entries(steps)) await time(`  ${name}`, () => call(page, ...args));
}

/** `live` also runs the cases against the simulated provider, which takes about 2 minutes for each 5,000. */
export async function benchScale(count, { script, live }, print) {
  const folder = scratch();
  const plain = writeCases(join(folder, 'cases.jsonl'), count);
  print(`${count} cases`, `${(statSync(plain).size / 1e6).toFixed(0)} MB`);

  await withProvider(script, plain, ['--tls'], (provider) =>
    inApp(print, provider.browser, async (page, time) => {
      await time('  import', () => importFile(page, plain));
      if (!live) return;
      await time('  run', () => runThrough(page, provider));
      await timeScreens(page, time);
    }),
  );

  const graded = count > 10_000 ? ['candidate-60'] : ['candidate-60', 'candidate-70-b'];
  const finished = writeCases(join(folder, 'graded.jsonl'), count, { graded });
  await inApp(print, undefined, async (page, time) => {
    await time(`  import with ${graded.length} finished run(s)`, () => importFile(page, finished));
    await timeFiles(page, time, await timeScreens(page, time));
  });
  rmSync(folder, { recursive: true });
}
