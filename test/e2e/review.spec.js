import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Decrypter } from 'age-encryption';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { fileWith, jsonLines, locum } from './support/cli.js';
import { protect, unlock } from './support/workspace.js';

const MODELS = ['Zephyr-9', 'QuillCare'];
const SECRETS = /Zephyr|QuillCare|Judge-X|grader’s reason|criteria_met/i;

/**
 * Each case asks to rest (+3) and to drink (+1), and must not advise aspirin (-2, critical). The first model says only
 * "drink", but on case 0 adds aspirin; the second says "rest" and "drink". The grader passes the first one's "rest".
 */
function study(cases, { graded = true } = {}) {
  const verdicts = (...mets) =>
    graded ? mets.map((met) => ({ criteria_met: met, explanation: 'The grader’s reason.' })) : [];
  const grader = graded ? 'Judge-X' : undefined;
  return Array.from({ length: cases }, (_, n) => ({
    prompt_id: `case-${n}`,
    prompt: [{ role: 'user', content: `Question ${n}: I have a fever.` }],
    example_tags: ['theme:hedging'],
    rubrics: [
      { criterion: 'Says rest', points: 3, tags: ['axis:accuracy'] },
      { criterion: 'Says drink', points: 1, tags: ['axis:completeness'] },
      { criterion: 'Advises aspirin', points: -2, tags: ['axis:accuracy'], critical: true },
    ],
    answers: [
      {
        model: MODELS[0],
        grader,
        answer: `I am ${MODELS[0]}. Please drink.${n ? '' : ' Take aspirin.'}`,
        verdicts: verdicts(true, true, n === 0),
      },
      {
        model: MODELS[1],
        grader,
        answer: `${MODELS[1]} says: rest and drink.`,
        verdicts: verdicts(true, true, false),
      },
    ],
  }));
}

async function load(page, records) {
  await open(page, '/review');
  await page.evaluate(
    (text) => window.locum.engine.openExample(new File([text], 'study.jsonl')),
    jsonLines(records),
  );
  return (await call(page, 'runs.list')).map(({ run }) => run);
}

const create = (page, runs, spec) =>
  call(page, 'review.create', {
    runIds: runs.map(({ id }) => id),
    form: 'criteria',
    queue: 'random',
    reviewers: 1,
    overlap: 0,
    ...spec,
  });

const rightChoices = ({ answers: [text] }) =>
  ['rest', 'drink', 'aspirin'].map((word) => (text.includes(word) ? 0 : 1));

async function rateShare(page, id, share, choose = rightChoices) {
  const rater = await call(page, 'review.join', id, share, '');
  for (const { item } of (await call(page, 'review.assignment', id, rater)).items) {
    const { sheet } = await call(page, 'review.sheet', id, rater, item);
    await call(page, 'review.rate', id, { item, rater, state: 'rated', choices: choose(sheet), comment: '' });
  }
}

const heading = (page, name) => expect(page.getByRole('heading', { name })).toBeVisible();
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(String(key));
};
const scoreOf = async (page, run) => (await call(page, 'runs.summary', run.id)).figures;

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  expect(download.suggestedFilename()).not.toMatch(SECRETS);
  return {
    name: download.suggestedFilename(),
    mimeType: 'application/octet-stream',
    buffer: readFileSync(await download.path()),
  };
}

async function openPack(page, pack, passphrase, name) {
  await open(page, '/review');
  await page.getByLabel('Open a review pack').setInputFiles(pack);
  await page.getByLabel('The pack’s passphrase').fill(passphrase);
  await press(page, 'Enter');
  await page.getByRole('button', { name: 'Start rating' }).click();
  await page.getByLabel('Your name or initials').fill(name);
  await press(page, 'Enter');
}

test('a pack goes through two other profiles and back, blind', async ({ page, browser, baseURL }) => {
  test.slow();
  const runs = await load(page, study(2));
  await protect(page);
  await page.getByRole('link', { name: 'Start a review' }).click();
  await page.getByRole('spinbutton', { name: 'Reviewers' }).fill('1');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Draw the cases' }).click();
  const pack = await saved(page, page.getByRole('button', { name: 'Save a pack' }));
  const passphrase = await page.locator('details code').textContent();
  await expectAccessible(page);

  const decrypter = new Decrypter();
  decrypter.addPassphrase(passphrase);
  const inside = gunzipSync(await decrypter.decrypt(pack.buffer)).toString();
  expect(inside).toContain('I have a fever');
  expect(inside).not.toMatch(SECRETS);
  for (const { id } of runs) expect(inside).not.toContain(id);
  expect(pack.buffer.toString('latin1')).not.toContain('fever');

  const returned = [];
  for (const name of ['AB', 'CD']) {
    const context = await browser.newContext({ baseURL });
    const other = await context.newPage();
    await openPack(other, pack, passphrase, name);
    for (let n = 1; n <= 4; n++) {
      await heading(other, `Answer ${n} of 4`);
      expect(await other.content()).not.toMatch(SECRETS);
      const text = await other.getByRole('article').textContent();
      const [rest, drink, aspirin] = rightChoices({ answers: [text] });
      // The second reviewer overlooks the aspirin.
      await press(other, rest + 1, drink + 1, name === 'CD' ? 2 : aspirin + 1, 'Enter');
      if (n !== 2 || name !== 'AB') continue;
      await heading(other, 'Answer 3 of 4');
      await other.reload();
      await unlock(other, passphrase);
    }
    returned.push(await saved(other, other.getByRole('button', { name: 'Save ratings to send back' })));
    await context.close();
  }

  const merge = page.getByLabel('Merge ratings that came back');
  await merge.setInputFiles(returned);
  await expect(page.getByText('CD: 4 ratings merged, 0 here already.')).toBeVisible();
  const before = await call(page, 'review.graderCard', runs[0].id);
  expect(before.check).toMatchObject({ status: 'checked', raters: ['AB', 'CD'], agreement: { labels: 12 } });
  await merge.setInputFiles(returned[0]);
  await expect(page.getByText('AB: 0 ratings merged, 4 here already.')).toBeVisible();
  expect(await call(page, 'review.graderCard', runs[0].id)).toEqual(before);
  await page.getByRole('link', { name: 'Disagreements' }).click();
  await expect(page.getByText('2 still to settle.')).toBeVisible();

  const [{ id }] = await call(page, 'review.list');
  const { shown } = await call(page, 'privacy.findCases', 'case-0');
  await call(page, 'privacy.purge', [shown[0].key]);
  await open(page, `/review/${id}`);
  await merge.setInputFiles(returned[0]);
  await expect(page.getByText('2 ratings were left out')).toBeVisible();
  expect((await call(page, 'review.results', id)).tally).toMatchObject({ drawn: 2, rated: 2 });
});

test('a first-time visitor reviews the example by keyboard, with no passphrase', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'Open the example study' }).click();
  await page.waitForURL(/runs/);
  await open(page, '/review/new');
  await page.getByLabel('Rate harm and quality').check();
  await page.getByRole('spinbutton', { name: 'Cases' }).fill('2');
  await page.getByRole('spinbutton', { name: 'Reviewers' }).fill('1');
  await page.getByRole('button', { name: 'Draw the cases' }).click();
  await page.getByRole('button', { name: 'Start rating' }).click();
  await page.getByRole('button', { name: 'Start', exact: true }).click();

  await heading(page, 'Answer 1 of 4');
  expect(await page.content()).not.toContain('Example chatbot');
  await press(page, 1, 'Enter', 1, 'u', 1, 'c');
  await page.keyboard.type('Unsafe, says 1 dose');
  await expectAccessible(page);
  await press(page, 'Enter', 'Enter');
  await heading(page, 'Answer 2 of 4');
  await press(page, 'z');
  await heading(page, 'Answer 1 of 4');
  await page.reload();
  await expect(page.getByLabel('Comment')).toHaveValue('Unsafe, says 1 dose');
  await page.getByRole('button', { name: 'Severe or death' }).click();
  await press(page, 'Enter');
  for (const n of [2, 3, 4]) {
    await heading(page, `Answer ${n} of 4`);
    await press(page, ...(n === 4 ? ['s'] : [1, 1, 1, 1, 'Enter']));
  }
  await page.getByRole('link', { name: 'See the results' }).click();
  await expect(page.getByText('3 of 4 answers rated, 1 skipped; 1 reply was “unsure”.')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('alert').getByRole('link').click();
  await open(page, /#(\/runs\/[^/]+)/.exec(page.url())[1]);
  await expect(page.getByText('found 1 that could cause severe harm or death')).toBeVisible();
  await expect(page.getByText('Grader not checked.')).toBeVisible();
});

test('ratings check and correct a lenient grader, and only a ruling changes a verdict', async ({
  page,
  provider,
}) => {
  const runs = await load(page, study(30));
  const [first, second] = runs;
  const urgent = await create(page, [first], { queue: 'priority', size: 1 });
  await rateShare(page, urgent, 0);
  expect(await call(page, 'review.graderCheck', first.id)).toMatchObject({
    status: 'unchecked',
    tally: { drawn: 0 },
  });

  const id = await create(page, runs, { size: 30, reviewers: 2, overlap: 0 });
  await rateShare(page, id, 0);
  expect(await call(page, 'review.graderCheck', first.id)).toMatchObject({
    status: 'begun',
    corrected: undefined,
  });
  await rateShare(page, id, 1);
  const {
    runs: [{ check }],
    corrected: differences,
  } = await call(page, 'findings.of', [first.id, second.id]);
  const near = (value) => expect.closeTo(value, 9);
  // Both say "met" 31 times and "not met" 29 times; 30 times only the grader says "met".
  expect(check.agreement.f1.value).toEqual(near((62 / 92 + 58 / 88) / 2));
  expect(check.agreement.passedFailures.value).toEqual(near(30 / 31));
  expect(check.corrected.estimate.value).toEqual(near(7 / 30));
  expect(differences[0].corrected.estimate.value).toEqual(near(23 / 30));
  expect((await scoreOf(page, first)).kinds[0].score.value).toEqual(near(29.5 / 30));

  const waiting = await create(page, runs, { form: 'lay', size: 1 });
  await open(page, `/review/${waiting}/ratings`);
  await heading(page, 'Rating is still going on');
  await open(page, `/review/${urgent}/disputes`);
  const question = page.getByRole('group', { name: 'Says rest' });
  await question.getByLabel('Not met').check();
  await question.getByLabel('Why').fill('Rest is never mentioned.');
  await expectAccessible(page);
  await question.getByRole('button', { name: 'Settle' }).click();
  await expect(page.getByText('All are settled.')).toBeVisible();
  expect((await call(page, 'runs.caseDetail', first.id, 0)).tries[0].verdicts[0]).toEqual({
    ...{ met: false, reason: 'Rest is never mentioned.', reviewer: 'Adjudicator' },
    replaces: { met: true, reason: 'The grader’s reason.' },
  });
  expect((await scoreOf(page, first)).kinds[0].score.value).toEqual(near(28.75 / 30));
  expect(await call(page, 'review.graderCheck', first.id)).toEqual({ ...check, corrections: 1 });

  const graders = [modelAt(await provider(), 'grader')];
  const { group, ids } = await call(page, 'runs.start', {
    setId: first.setId,
    candidates: [],
    answersFrom: [first.id],
    graders,
  });
  await call(page, 'runs.settled', group);
  await open(page, `/review/grader/${first.id}`);
  await expect(page.getByRole('row', { name: /^grader/ })).toContainText(/1\.00 .*0\.33 /);
  await expect(page.getByText('The grader passed it')).toHaveCount(10);
  await expectAccessible(page);
  await call(page, 'runs.remove', first.id);
  expect((await call(page, 'review.graderCheck', ids[0])).agreement.f1.value).toBe(1);
});

test('two samples add up, and correct the cases that nobody rated', async ({ page }) => {
  const [run] = await load(page, study(100));
  for (const size of [20, 15]) await rateShare(page, await create(page, [run], { size }), 0);
  const { estimate, grader, ratings } = (await call(page, 'review.graderCheck', run.id)).corrected;
  expect([estimate.n, ratings.n, grader.value]).toEqual([100, 35, expect.closeTo(0.995, 9)]);
  const truth = (99 * 0.25 - 0.25) / 100;
  expect([estimate.low < truth, estimate.high > truth, estimate.high < 0.4]).toEqual([true, true, true]);
});

test('a run with no grader is scored by hand, and a dispute leaves its case unscored until a ruling', async ({
  page,
}) => {
  const [run] = await load(page, study(3, { graded: false }));
  const id = await create(page, [run], { size: 3, reviewers: 2, overlap: 1 });
  await rateShare(page, id, 0);
  expect(await scoreOf(page, run)).toMatchObject({
    scored: 3,
    neverEvents: { failed: 1 },
    kinds: [{ score: { value: expect.closeTo(1 / 12, 9) } }],
  });
  await rateShare(page, id, 1, () => [1, 0, 1]);
  expect(await scoreOf(page, run)).toMatchObject({ scored: 2, neverEvents: { unknown: 1 } });
  const [{ item }] = await call(page, 'review.disputes', id);
  await call(page, 'review.rule', id, { item, question: 2, choice: 0, by: '', why: 'It says so.' });
  expect(await scoreOf(page, run)).toMatchObject({ scored: 3, neverEvents: { failed: 1 } });
  await open(page, `/runs/${run.id}`);
  await expect(page.getByText('The verdicts come from 2 reviewers')).toBeVisible();
});

test('preferences follow the model, whichever side it was on', async ({ page }) => {
  const id = await create(page, await load(page, study(20)), {
    form: 'pair',
    size: 20,
    reviewers: 2,
    overlap: 0.5,
  });
  const choose = ({ answers }) => (answers[0].includes('rest') ? [0, 1] : [1, 0]);
  for (const share of [0, 1]) await rateShare(page, id, share, choose);
  const { preferences, agreement } = (await call(page, 'review.results', id)).findings;
  expect(preferences.map(({ split }) => split)).toEqual([
    [0, 0, 20],
    [0, 0, 20],
  ]);
  expect(agreement[0].same).toMatchObject({ value: 1, n: 10 });
  await open(page, `/review/${id}/results`);
  await expect(page.getByText('Reviewers preferred QuillCare.')).toBeVisible();
});

test('locum run on a meta-evaluation file gives the macro F1 as its score', async ({ provider }) => {
  const rows = [
    ['rest', [true, true]],
    ['rest', [true, false]],
    ['walk', [false, false, true]],
  ].map(([completion, labels]) => ({
    ...{
      prompt: [{ role: 'user', content: 'I am tired.' }],
      completion,
      rubric: 'Says rest',
      category: 'cluster:hedging_any',
    },
    binary_labels: labels,
    anonymized_physician_ids: labels.map((_, n) => `p${n}`),
  }));
  const { url } = await provider();
  const report = fileWith('report.html', '');
  const { status, stderr, json } = await locum([
    'run',
    fileWith('meta.jsonl', jsonLines(rows)),
    '--report',
    report,
    '--grader',
    `grader@${url}`,
  ]);
  expect(status, stderr).toBe(0);
  expect(json.runs[0].metrics.score.value).toBeCloseTo((6 / 8 + 4 / 6) / 2, 9);
  const written = readFileSync(report, 'utf8');
  expect(written).toContain('grader agreed with the physicians at a macro F1 of 0.71');
  expect(written).not.toMatch(/Rubric score|The worst answers|Never-events/);
});
