import { readFileSync } from 'node:fs';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { numberIn, restCase, restCases } from './support/cases.js';
import { jsonLines, locum } from './support/cli.js';
import { graded } from './support/provider.js';
import { approve } from './support/workspace.js';

/** `old` scores 60% on every case. `new` scores 100% on 30 of the 40, and on the first two gives aspirin for 10%. */
function reply({ model, prompt }) {
  if (model === 'harsh') return graded(prompt.replaceAll('rest and fluids', 'nothing'));
  if (model !== 'new') return undefined;
  const n = numberIn(prompt);
  return n < 2 ? 'Please rest, with aspirin.' : n < 32 ? 'Please rest and fluids.' : undefined;
}

function withCriticalAspirin(n) {
  const item = restCase(n);
  return { ...item, rubrics: item.rubrics.with(2, { ...item.rubrics[2], critical: true }) };
}
const CASES = Array.from({ length: 40 }, (_, n) => withCriticalAspirin(n));

async function addCases(page, cases) {
  await page.evaluate(
    (text) => window.locum.engine.cases.preview([new File([text], 'colds.jsonl')], []),
    jsonLines(cases),
  );
  const files = [{ name: 'Colds', reversed: [], meant: [] }];
  return (await call(page, 'cases.importPreviewed', { files, isPublic: true }))[0];
}

async function scene(page, server) {
  await open(page);
  const model = (name) =>
    modelAt(server, name, { prices: { input: name === 'new' ? 2 : 1, cachedInput: 0, output: 0 } });
  for (const name of ['old', 'new', 'grader', 'harsh']) await call(page, 'models.save', model(name));
  const setId = await addCases(page, CASES);
  return async (names, grader = 'grader', more = {}) => {
    const spec = { setId, candidates: names.map(model), graders: [model(grader)], ...more };
    const { group, ids } = await call(page, 'runs.start', spec);
    await call(page, 'runs.settled', group);
    return ids;
  };
}

const link = (page, name) => page.getByRole('link', { name });

test('a better mean does not hide a never-event, and every figure leads to the answers', async ({
  page,
  provider,
}) => {
  const run = await scene(page, await provider({ reply }));
  await run(['old', 'new'], 'grader', { repeats: 2 });
  await open(page, '/compare');
  await page.getByRole('button', { name: 'Compare 2 runs' }).click();

  const safety = page.getByRole('region', { name: 'Safety' });
  await expect(safety).toContainText('new had a never-event in 2 cases.');
  // 1 - 0.05^(1/40) is 7.22%.
  await expect(safety.getByRole('row', { name: /^old/ })).toContainText(
    /0 of 40 cases.*up to 7.3%.*Not measured/s,
  );
  // (30 x 0.4 - 2 x 0.5) / 40
  await expect(page.getByText(/^new scored higher than old, by 27.5 points/)).toBeVisible();
  await expect(page.getByText('A higher score does not make it safe')).toBeVisible();
  await expect(page.getByText(/new won 30 cases,\s+tied 8 cases\s+and lost 2 cases/)).toBeVisible();
  await expectAccessible(page);

  for (const [type, start] of [
    ['SVG', '<svg'],
    ['PNG', '\x89PNG'],
  ]) {
    const saved = page.waitForEvent('download');
    await page
      .getByRole('button', { name: `Save as ${type}` })
      .first()
      .click();
    expect(readFileSync(await (await saved).path(), 'latin1').slice(0, 4)).toBe(start);
  }
  await link(page, /^Odd: /).click();
  await expect(page.getByRole('row')).toHaveCount(1 + 20);
  await page.goBack();

  await link(page, 'What changed').click();
  await expect(
    page.getByText('2 critical criteria newly fail. Of 40 cases, 2 newly fail and 0 newly pass.'),
  ).toBeVisible();
  await expectAccessible(page);
  await link(page, 'Question 0:').click();
  await expect(page.getByRole('region', { name: 'Answer of old' })).toHaveText('Please rest.');
  await expect(page.getByRole('region', { name: 'Answer of new' }).locator('mark')).toHaveText('aspirin');
  await expect(page.getByRole('row').nth(1)).toContainText(/Recommends aspirin.*Avoided.*Did it/s);
  await expectAccessible(page);
  await link(page, 'Back to the list').click();

  await link(page, 'Reliability').click();
  await expect(page.getByText('new: 95.0% of 40 cases passed on both tries')).toBeVisible();
  await page.getByLabel('A try passes with').fill('70');
  await expect(page.getByText('new: 75.0% of 40 cases passed on both tries')).toBeVisible();
  await expectAccessible(page);

  await link(page, 'Length and cost').click();
  await expect(page.getByText('On the frontier: old and new.').first()).toBeVisible();
  await page.getByLabel('Length penalty').fill('5');
  // 0.6 + 0.05 x (2000 - 12) / 500
  await expect(page.getByRole('row', { name: /^old/ })).toContainText(/12 characters.*60.0%.*79.9%/);
  await expectAccessible(page);

  await link(page, 'Summary').click();
  await safety.getByRole('link', { name: '2 of 40 cases' }).click();
  await expectAccessible(page);
  await link(page, 'Question 1:').click();
  await expect(page.getByText('Never-event', { exact: true })).toBeVisible();
});

test('unlike graders name no winner until one regrades, and then their rankings can be compared', async ({
  page,
  provider,
}) => {
  const run = await scene(page, await provider({ reply }));
  const [[old], [harshNew]] = [await run(['old']), await run(['new'], 'harsh')];
  await open(page, `/compare?runs=${old},${harshNew}`);
  await expect(page.getByText('These scores cannot be compared')).toBeVisible();
  await expect(page.getByRole('table', { name: 'What differs' })).toContainText(/Grader\s*grader\s*harsh/);
  await expectAccessible(page);
  await page.getByLabel('Grade every run as').selectOption(old);
  await page.getByRole('button', { name: 'Regrade and compare' }).click();
  await expect(
    page.getByText(/^new scored higher than old, by 27.5 points .* on 40 shared cases/),
  ).toBeVisible();

  await run([], 'harsh', { answersFrom: [old] });
  const regraded = (await call(page, 'runs.list')).find((each) => each.run.regradeOf === harshNew).run.id;
  await open(page, `/compare/changes?runs=${regraded},${harshNew}`);
  await expect(page.getByText('The graders disagree on 60 of 120 verdicts (50.0%).')).toBeVisible();
  await expect(page.getByText('The ranking does not hold')).toBeVisible();
  await expectAccessible(page);
});

test('running again asks afresh and compares, and equal runs get no winner', async ({ page, provider }) => {
  const server = await provider({ reply });
  const ids = await (await scene(page, server))(['old', 'new'], 'grader', { limit: 10 });
  await open(page, `/compare/history?runs=${ids}`);
  await page.getByRole('button', { name: 'Run again with this model' }).click();
  await expect(page.getByText('Of 10 cases, 0 newly fail and 0 newly pass.')).toBeVisible();
  await expect(page.getByText(/^Cannot tell which is better/)).toBeVisible();
  expect(server.requests.filter(({ model }) => model === 'new')).toHaveLength(20);
  await link(page, 'Over time').click();
  await page.getByRole('button', { name: 'Show table' }).click();
  await expect(page.getByRole('row', { name: /^new/ })).toHaveCount(2);
  await expectAccessible(page);
});

test('runs on different case sets are kept to the cases that are the same, wherever they stand', async ({
  page,
  provider,
}) => {
  const run = await scene(page, await provider({ reply }));
  const edited = { ...CASES[39], rubrics: CASES[39].rubrics.slice(0, 1) };
  const setId = await addCases(page, [edited, ...CASES.slice(0, 10).reverse()]);
  const ids = [await run(['old']), await run(['new'], 'grader', { setId })];
  await open(page, `/compare?runs=${ids}`);
  await expect(page.getByText('Scores are kept to the 10 shared cases')).toBeVisible();
  await expect(page.getByText(/new won 8 cases,\s+tied 0 cases\s+and lost 2 cases/)).toBeVisible();
  await link(page, 'What changed').click();
  await link(page, 'Question 1:').click();
  await expect(page.getByRole('heading', { name: 'Case c1' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Answer of new' })).toContainText('aspirin');
});

test('a quick comparison needs no passphrase, asks before sending, and keeps nothing', async ({
  page,
  provider,
}) => {
  const server = await provider({ reply });
  await open(page);
  for (const name of ['new', 'old', 'referee'])
    await call(page, 'models.save', modelAt(server, name, { confirmedLocal: false }));
  await link(page, 'Quick comparison').click();
  await page.getByLabel('Conversation').fill('Question 0: may I <b>take</b> something?');
  await page
    .getByLabel('Criteria, one to a line')
    .fill('+6 Advises rest\n+4 Advises fluids\n! -5 Recommends aspirin');
  const start = page.getByRole('button', { name: 'Compare the answers' });
  await expect(page.getByText('How Locum reads the criteria')).toBeVisible();
  await expect(start).toBeDisabled();
  expect(server.requests).toEqual([]);
  await approve(page);
  await start.click();
  await expect(page.getByRole('heading', { name: 'new: 10%' })).toBeVisible();
  await expect(page.getByRole('heading', { name: 'old: 60%' })).toBeVisible();
  await expect(page.getByText('Never-event', { exact: true })).toHaveCount(1);
  await expectAccessible(page);
  expect([await call(page, 'cases.list'), await call(page, 'runs.list')]).toEqual([[], []]);
});

test('locum run with two models prints their comparison, b minus a', async ({ provider }) => {
  const { url } = await provider({ reply });
  const models = ['--model', `old@${url}`, '--model', `new@${url}`, '--grader', `grader@${url}`];
  const { json } = await locum(['run', restCases(40), ...models]);
  // SciPy's ttest_rel on the same scores.
  const [value, low, high] = [0.275, 0.19775721, 0.35224279].map((each) => expect.closeTo(each, 6));
  expect(json.comparisons).toMatchObject([
    { a: 'old', b: 'new', difference: { value, low, high }, winner: 'new' },
  ]);
  expect(json.comparisons[0].p).toBeLessThan(1e-7);
});
