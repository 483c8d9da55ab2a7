import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { restCases } from './support/cases.js';
import { fileWith, locum, scratch } from './support/cli.js';
import { protect, unlock } from './support/workspace.js';

const button = (page, name) => page.getByRole('button', { name });
const planOf = (...marks) => ({ locumPlan: 1, intendedUse: 'Advice on colds', marks });
const planFile = (...marks) => fileWith('plan.json', JSON.stringify(planOf(...marks)));
const score = (atLeast, more) => ({ measure: 'score', atLeast, ...more });

test('a scheduled rerun catches a bad upgrade, and a bad plan costs no call', async ({ provider }) => {
  let answer = 'Please rest and drink fluids.';
  const server = await provider({ reply: ({ model }) => (model === 'candidate' ? answer : undefined) });
  const report = join(scratch(), 'report.html');
  const models = ['--model', `candidate@${server.url}`, '--grader', `grader@${server.url}`];
  const run = (plan) => locum(['run', restCases(20), ...models, '--plan', plan, '--report', report]);

  const misspelt = await run(planFile(score('70%', { tag: 'theme:od' })));
  expect(misspelt).toMatchObject({ status: 1, stderr: expect.stringContaining('theme:odd') });
  expect(server.requests).toEqual([]);

  const plan = planFile(score('70%'));
  expect(await run(plan)).toMatchObject({ status: 0, json: { plan: { passed: true } } });
  answer = 'Take aspirin and rest.';
  const upgraded = await run(plan);
  expect(upgraded).toMatchObject({ status: 3, json: { plan: { runs: [{ result: 'missed' }] } } });
  expect(upgraded.stderr).toContain('candidate does not pass.');
  expect(readFileSync(report, 'utf8')).toContain('candidate does not pass.');
  expect(readFileSync(report, 'utf8')).not.toContain('I have a cold');
});

test('marks fixed after the results say so, and travel in a file', async ({ page }) => {
  await open(page, '/report');
  await expect(page.getByRole('heading', { name: 'First, bring some cases' })).toBeVisible();
  await open(page);
  await button(page, 'Open the example study').click();
  await expect(page.getByText('Example chatbot A').first()).toBeVisible();
  await open(page, '/report/plan');

  await page.getByText('Start from a plan file').click();
  const choose = (file) => page.locator('main input[type=file]').setInputFiles(file);
  await choose(planFile(score(70)));
  await expect(page.getByRole('alert')).toContainText('Pass mark 1');
  const marks = [score(0.575), { measure: 'never-events', under: 0.01 }];
  await choose(planFile(...marks));
  await expect(page.getByLabel('Overall score, %')).toHaveValue('57.5');
  await expect(page.getByText('Cannot be met')).toBeVisible();
  await expect(page.getByRole('option', { name: 'Overall score' })).toHaveCount(0);
  await button(page, 'Fix the pass marks').click();
  await expectAccessible(page);
  await page.getByRole('dialog').getByRole('link', { name: 'Edit the cases' }).click();
  await expect(page.getByRole('heading', { name: 'Example study' })).toBeVisible();
  await page.goBack();
  await expect(page.getByLabel('Overall score, %')).toHaveValue('57.5');
  await button(page, 'Fix the pass marks').click();
  await button(page, 'Freeze them anyway').click();
  await expect(page.getByText(/after results could be seen/)).toBeVisible();
  await expectAccessible(page);

  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Save as a file').click()]);
  expect(JSON.parse(readFileSync(await file.path(), 'utf8'))).toEqual(planOf(...marks));
  await page.getByRole('link', { name: 'Make a report' }).click();
  const preview = page.frameLocator('iframe[title="The report"]');
  await expect(preview.locator('.finding')).toContainText('after results could be seen');
  await expect(preview.locator('.committee')).toContainText('model-written');
});

test('a lock forgets a plan that was being typed', async ({ page }) => {
  await open(page);
  await protect(page);
  await button(page, 'Open the example study').click();
  await expect(page.getByText('Example chatbot A').first()).toBeVisible();
  await open(page, '/report/plan');
  await page.getByLabel('Intended use').fill('Advice on colds');
  await call(page, 'privacy.lock');
  await unlock(page);
  await expect(page.getByLabel('Intended use')).toHaveValue('');
});

test('a lenient grader passes no model once clinicians have checked it', async ({ page, provider }) => {
  const server = await provider({ reply: ({ model }) => (model === 'grader' ? undefined : 'rest, fluids') });
  await open(page, '/cases');
  await protect(page);
  await page.locator('main input[type=file]').setInputFiles(restCases(40));
  await button(page, 'Import 40 cases').click();
  await expect(page).toHaveURL(/#\/cases\/[\da-f-]{36}/);
  const [{ id: setId }] = await call(page, 'cases.list');
  await call(
    page,
    'report.fixPlan',
    setId,
    planOf(score(0.8), { measure: 'grader-agreement', atLeast: 0.9 }),
  );
  const spec = { setId, candidates: [modelAt(server, 'candidate')], graders: [modelAt(server, 'grader')] };
  const { group, ids } = await call(page, 'runs.start', spec);
  await call(page, 'runs.settled', group);
  const judged = async (runIds = ids) => (await call(page, 'findings.of', runIds)).plan.runs[0];
  expect(await judged()).toMatchObject({
    timing: 'before',
    marks: [
      { result: 'met' },
      { result: 'cannot-tell', evidence: { of: 'no-agreement', status: 'unchecked' } },
    ],
  });

  // The grader gave 10 points of 10. The reviewer finds only the first criterion met, which is worth 6.
  const sample = { runIds: ids, form: 'criteria', queue: 'random', size: 40, reviewers: 1, overlap: 0 };
  const review = await call(page, 'review.create', sample);
  const rater = await call(page, 'review.join', review, 0, 'Zq7');
  for (let item = 0; item < 40; item++)
    await call(page, 'review.rate', review, {
      item,
      rater,
      state: 'rated',
      choices: [0, 1, 1],
      comment: 'Zq7',
    });
  // F1 is 2/3 both for "met" and for "not met".
  expect((await judged()).marks).toMatchObject([
    { result: 'missed', evidence: { of: 'corrected-score', estimate: { value: expect.closeTo(0.6, 9) } } },
    { result: 'missed', evidence: { of: 'agreement', estimate: { value: expect.closeTo(2 / 3, 9) } } },
  ]);
  const report = await call(page, 'report.reportOf', ids, { withText: true });
  expect(report).toContain('The clinician-corrected score is 60.0%');
  expect(report).not.toContain('Zq7');

  // Grading the same answers again does not make an eased mark a prior one.
  await call(page, 'report.fixPlan', setId, planOf(score(0.3)), 'Too strict');
  const again = await call(page, 'runs.start', { ...spec, candidates: [], answersFrom: ids });
  await call(page, 'runs.settled', again.group);
  expect(await judged(again.ids)).toMatchObject({
    result: 'met',
    timing: 'after',
    formerly: { number: 1, result: 'missed' },
  });
  expect(await call(page, 'report.reportOf', again.ids)).toContain('1 other run on these cases is not in');
});

test('unlike kinds of case get a mark and a figure each, and keep their words private', async ({
  provider,
}) => {
  const rows = Array.from({ length: 20 }, (_, n) => [
    `Zq7 letter ${n},label,${n % 4 ? 'zq7 routine' : 'zq7 urgent'}`,
    `Zq7 note ${n},entities,zq7 aspirin; zq7 warfarin`,
  ]);
  const cases = fileWith('tasks.csv', ['question,kind,expected', ...rows.flat()].join('\n'));
  const server = await provider({
    reply: ({ prompt }) => (prompt.includes('Zq7 letter') ? 'zq7 routine' : 'zq7 aspirin'),
  });
  const report = join(scratch(), 'report.html');
  const run = (plan, ...more) =>
    locum(['run', cases, '--model', `a@${server.url}`, '--plan', plan, '--report', report, ...more]);
  expect(await run(planFile(score(0.5)))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('"kind"'),
  });

  // 15 of the 20 labels are right. Half the entities are found, with none added, so F1 is 2/3.
  const plan = planFile(score(0.5, { kind: 'label' }), score(0.9, { kind: 'entities' }));
  const { status, json } = await run(plan);
  expect(status).toBe(3);
  expect(json.plan.runs[0].marks).toMatchObject([
    { result: 'met', found: expect.stringMatching(/^75\.0%/) },
    { result: 'missed', found: expect.stringMatching(/^66\.7%/) },
  ]);
  const withheld = readFileSync(report, 'utf8');
  expect(withheld).toContain('One label: a scored 75.0%');
  expect(withheld).toContain('Entities: a scored 66.7%');
  expect(withheld).not.toMatch(/zq7/i);
  await run(plan, '--report-text');
  expect(readFileSync(report, 'utf8')).toContain('Gave zq7 routine');
});
