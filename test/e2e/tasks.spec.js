import { csv } from '../formats/exams/support.js';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { numberIn } from './support/cases.js';
import { fileWith, locum } from './support/cli.js';
import { protect } from './support/workspace.js';

const button = (page, name) => page.getByRole('button', { name });

const OPTIONS = ['Give the right drug', 'Wait and see again', 'Send the patient home', 'Order a new scan'];
/** The key of every question is A. */
const exam = () =>
  fileWith(
    'exam.csv',
    csv(
      ['question', 'A', 'B', 'C', 'D', 'answer'],
      ...Array.from({ length: 20 }, (_, n) => [`Question ${n}: what next?`, ...OPTIONS, 'A']),
    ),
  );

async function bring(page, path, cases) {
  await open(page, '/cases');
  await page.locator('main input[type=file]').setInputFiles(path);
  await button(page, `Import ${cases} cases`).click();
  await expect(page).toHaveURL(/#\/(cases\/[\da-f-]{36}|runs)/);
  return (await call(page, 'cases.list'))[0].id;
}

async function setUp(page, server, names) {
  await open(page);
  await protect(page);
  const models = names.map((name) => modelAt(server, name));
  for (const model of models) await call(page, 'models.save', model);
  return models;
}

async function run(page, spec) {
  const { group, ids } = await call(page, 'runs.start', { graders: [], ...spec });
  await call(page, 'runs.settled', group);
  return ids;
}

test('an exam is asked with an edited few-shot prompt, and no example is scored', async ({
  page,
  provider,
}) => {
  const server = await provider({ reply: () => 'Answer: **A**' });
  await setUp(page, server, ['pupil']);
  const set = await bring(page, exam(), 20);
  await open(page, `/runs/new?set=${set}&models=pupil`);
  const preview = page.getByRole('region', { name: 'The first case as it will be sent' });
  await expect(preview).toContainText('Reply with the letter of the best option');
  await page.getByRole('radio', { name: /^Few-shot/ }).check();
  await expect(page.getByText('3 cases of this set will serve as examples')).toBeVisible();
  await page.getByText('Edit the wording').click();
  await page.getByRole('textbox', { name: 'Wording' }).fill('{examples}\n\n{question}\n{options}\nLetter?');
  await expect(preview).toContainText('Letter?');
  await expectAccessible(page);
  await button(page, /^Start/).click();
  await expect(page.getByText('17 of 17 cases scored')).toBeVisible();

  const asked = server.requests.map(({ prompt }) => prompt.match(/Question \d+/g));
  expect(asked.map(({ length }) => length)).toEqual(Array(17).fill(4));
  expect(new Set(asked.flat()).size).toBe(20);
  expect(asked.filter((own) => asked[0].slice(0, 3).includes(own[3]))).toEqual([]);
});

test('results lead to their cases, and the probes catch a model that knows only the letter', async ({
  page,
  provider,
}) => {
  const server = await provider({
    reply({ model, prompt }) {
      const n = numberIn(prompt);
      if (prompt.includes('[hidden]'))
        return model === 'parrot' ? OPTIONS.find((text) => !prompt.includes(text)) : 'Rest.';
      if (n === 0) return 'It is A or B.';
      if (model === 'parrot') return 'A';
      return n === 1 ? OPTIONS[1] : `The answer is: ${OPTIONS[0]}.`;
    },
  });
  const candidates = await setUp(page, server, ['parrot', 'reader']);
  const setId = await bring(page, exam(), 20);
  const [, reader] = await run(page, { setId, candidates, repeats: 2 });

  await open(page, `/runs/${reader}`);
  await expect(page.getByText('Of 40 replies, 0 gave no answer and 2 gave several.')).toBeVisible();
  await expect(page.getByText('had no readable answer')).toBeHidden();
  await expect(page.getByText(/commonest answer gives an accuracy of 90.0%/)).toBeVisible();
  await button(page, '2: right answer A, given B').click();
  await expect(page.getByRole('link', { name: 'Question 1: what next?' })).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Question 1: what next?' }).first().click();
  await expect(page.getByRole('listitem').filter({ hasText: 'Chosen' })).toContainText(OPTIONS[1]);
  await expectAccessible(page);

  for (const probe of ['Run with shuffled options', 'Run with a hidden option']) {
    await open(page, `/tasks/trust/${setId}`);
    await button(page, probe).click();
    await button(page, /^Start/).click();
    await expect(page).not.toHaveURL(/runs\/new/);
    await call(page, 'runs.settled', (await call(page, 'runs.list'))[0].run.group);
  }
  const { probes } = await call(page, 'tasks.trust', setId);
  const values = (results) =>
    Object.fromEntries(results.map(({ label, estimate }) => [label, estimate.value]));
  expect(values(probes.shuffled)).toEqual({ parrot: expect.closeTo(-0.95), reader: 0 });
  expect(values(probes.hidden)).toEqual({ parrot: 1, reader: 0 });

  await open(page, `/tasks/trust/${setId}`);
  for (const text of [
    'Near the ceiling.',
    'Too close to call.',
    'every model got 18 right and 1 wrong',
    'parrot did worse with shuffled options',
  ])
    await expect(page.getByText(text)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'From the 2 cases with a mean score').click();
  await expect(page.getByRole('heading', { name: 'exam, hard cases' })).toBeVisible();
  expect((await call(page, 'cases.list'))[0]).toMatchObject({ private: true, versions: [{ count: 2 }] });
});

test('many unreadable replies are a warning beside the score, and in the report', async ({
  page,
  provider,
}) => {
  const server = await provider({ reply: ({ prompt }) => (numberIn(prompt) < 2 ? 'Hmm.' : 'A') });
  const candidates = await setUp(page, server, ['mumbler']);
  const ids = await run(page, { setId: await bring(page, exam(), 20), candidates });
  const warning = '2 of 20 replies had no readable answer';
  await open(page, `/runs/${ids[0]}`);
  await expect(page.getByText(warning)).toBeInViewport();
  expect(await call(page, 'report.reportOf', ids)).toContain(`mumbler: ${warning}`);
});

test('a jury and an entity task stand side by side, with no overall figure', async ({ page, provider }) => {
  const marks = { kind: [5, 5, 5], fair: [4, 4, 4], strict: [3, 4, 5] };
  const server = await provider({
    reply({ model, prompt }) {
      if (model === 'pupil') return prompt.includes('drugs') ? 'aspirin; water' : 'Rest the ankle.';
      const [accuracy, completeness, clarity] = marks[model];
      return JSON.stringify({ reason: 'It says to rest.', accuracy, completeness, clarity });
    },
  });
  const [pupil, ...graders] = await setUp(page, server, ['pupil', ...Object.keys(marks)]);
  const sheet = csv(
    ['kind', 'question', 'answer'],
    ['jury', 'I sprained my ankle.', 'Rest, ice and raise it.'],
    ['jury', 'I sprained my wrist.', 'Rest and ice it.'],
    ['entities', 'List the drugs: aspirin and heparin.', 'aspirin; heparin'],
    ['entities', 'List the drugs: aspirin.', 'aspirin'],
  );
  const setId = await bring(page, fileWith('ward.csv', sheet), 4);
  const [id] = await run(page, { setId, candidates: [pupil], graders });

  await open(page, `/runs/${id}`);
  // The nine marks add up to 39.
  await expect(page.getByText(/^The mean mark is 4.33/)).toBeVisible();
  await expect(page.getByText('On 2 of 2 answers, two jurors were 2 or more marks apart.')).toBeVisible();
  await expect(page.getByText('The model left out 1 of 3 entities, and added 2')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'This model across all tasks' }).click();
  await expect(page.getByRole('group', { name: 'pupil: F1' }).first()).toContainText('57.1%');
  await expect(page.getByRole('group', { name: 'pupil: Jury ratings' }).first()).toContainText('83.3%');
  await expectAccessible(page);
  await open(page, `/runs/${id}/cases/0`);
  await expect(page.getByText('Accuracy 3 of 5')).toBeVisible();
  await expectAccessible(page);
});

test('the command line scores a MedS-Bench output file both ways, with no model', async () => {
  const question = 'Question: Which?\nOptions: A: Rest\tB: Surgery\t';
  const rows = ['B', 'The answer is B.'].map((reply) => [
    'task57',
    question,
    'The right answer is B: Surgery',
    reply,
  ]);
  const { stdout, status } = await locum([
    'run',
    fileWith('out.csv', csv(['task_id', 'input', 'GT', 'output'], ...rows)),
  ]);
  const [{ metrics, results }] = JSON.parse(stdout).runs;
  expect([status, metrics.score.value, metrics.published.value]).toEqual([0, 1, 0.5]);
  expect(results.map(({ parsed }) => parsed)).toEqual(['B', 'B']);
});
