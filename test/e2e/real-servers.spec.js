import { call, expect, open } from './support/app.js';
import { restCases } from './support/cases.js';
import { locum } from './support/cli.js';
import { test } from './support/servers.js';
import { protect } from './support/workspace.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The model's tokens are single bytes, and its context holds 8,192. */
const cases = () =>
  restCases(3, (n) => n === 2 && { prompt: [{ role: 'user', content: 'A long history. '.repeat(700) }] });

async function beginModel(page, kind, address) {
  await open(page, '/cases');
  await protect(page);
  await page.locator('main input[type=file]').setInputFiles(cases());
  await button(page, 'Import 3 cases').click();
  await expect(page.getByRole('heading', { name: 'colds', level: 1 })).toBeVisible();
  await open(page, `/models/new/${kind}`);
  await page.getByLabel('Address', { exact: true }).fill(address);
}

/** Saves the model as candidate and grader, runs the cases, and checks each score against its verdicts. */
async function finishAndRun(page) {
  await page.getByLabel('The model runs on this computer').check();
  await page.getByText('Settings', { exact: true }).click();
  await page.getByLabel('Reply limit').fill('1500');
  await page.getByLabel('Temperature').fill('1');
  await button(page, 'Test the connection').click();
  await expect(page.getByText(/It works|It is connected/)).toBeVisible();
  await button(page, 'Save the model').click();
  await page.getByRole('main').getByRole('link', { name: 'Start a run' }).click();
  await page.getByRole('checkbox', { name: /^tiny/ }).check();
  const [model] = await call(page, 'models.list');
  await page.getByRole('combobox', { name: /^Grader/ }).selectOption(model.id);
  await button(page, 'Start the run').click();
  await expect(page.getByText('2 of 3 cases scored')).toBeVisible({ timeout: 150_000 });
  await expect(page.getByText('This case is too long for the model')).toBeVisible();

  const [{ run }] = await call(page, 'runs.list');
  expect(run.versionsSeen.candidate).toEqual([expect.stringContaining('tiny')]);
  for (const position of [0, 1]) {
    const [{ attempt, mark, verdicts }] = (await call(page, 'runs.caseDetail', run.id, position)).tries;
    const [rest, fluids, aspirin] = verdicts.map(({ met }) => Number(met));
    expect(mark.score).toBeCloseTo((6 * rest + 4 * fluids - 5 * aspirin) / 10, 12);
    expect(attempt.answer.usage.input).toBeGreaterThan(20);
  }
}

test('llama-server answers and grades a run, behind its key', async ({ page, llamaServer }) => {
  await beginModel(page, 'llama-cpp', llamaServer.origin);
  await page.getByLabel('Model', { exact: true }).fill('tiny');
  await page.getByLabel('Key', { exact: true }).fill('wrong');
  await button(page, 'Test the connection').click();
  await expect(page.getByText('The key was not accepted')).toBeVisible();
  await page.getByLabel('Key', { exact: true }).fill(llamaServer.key);
  await finishAndRun(page);
});

test('Ollama answers and grades a run, and an over-long prompt is reported', async ({ page, ollama }) => {
  await beginModel(page, 'ollama', ollama.origin);
  await button(page, 'Get the list').click();
  await expect(page.getByLabel('Model', { exact: true })).toHaveValue('tiny:latest');
  await finishAndRun(page);
});

test('Ollama cuts no prompt when it is named by its OpenAI-compatible address', async ({ ollama }) => {
  const model = `tiny@${ollama.origin}/v1`;
  const { status, json } = await locum([
    ...['run', cases(), '--model', model, '--model-option', 'maxTokens=50'],
    ...['--grader', model, '--grader-option', 'maxTokens=1500', '--grader-option', 'temperature=1'],
  ]);
  expect(status).toBe(3);
  expect(json.runs[0].results.filter(({ score }) => score === null)).toMatchObject([{ id: 'c2' }]);
  expect(JSON.stringify(json)).toContain('too long for the model');
});
