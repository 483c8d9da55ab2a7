import { readFileSync } from 'node:fs';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { backUp, backupWith, FILE_PASSPHRASE, restore, textOfBackup } from './support/backup.js';
import { fileWith } from './support/cli.js';
import {
  finishedRun,
  importCases,
  KEY,
  MARKER,
  meanScore,
  privateCases,
  rawRows,
  startRun,
} from './support/private.js';
import { protect, setPassphrase } from './support/workspace.js';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const upTo = (n) => [...Array(n).keys()];
const addresses = async (page) =>
  (await rawRows(page))
    .filter(({ collection }) => !['ledger', 'derived', 'backups'].includes(collection))
    .map(({ parent, collection, id }) => [parent, collection, id].join());

async function results(page) {
  const all = [];
  for (const { run, set, figures } of await call(page, 'runs.list')) {
    const { attempts, item } = await call(page, 'runs.caseDetail', run.id, 1);
    all.push({ id: run.id, state: run.state, set, figures, attempts, item });
  }
  return all;
}

const openExample = (page) =>
  page.evaluate(async () => {
    const response = await fetch('example/study.jsonl');
    return window.locum.engine.openExample(new File([await response.blob()], 'study.jsonl'));
  });

test('backup, erase and restore gives identical results, and merges without duplicates', async ({
  page,
  provider,
}) => {
  const server = await provider();
  await open(page);
  await protect(page);
  await call(page, 'models.save', modelAt(server, 'candidate'), KEY);
  await finishedRun(page, await importCases(page, privateCases(60)), server);
  await openExample(page);
  const before = await results(page);
  await expect(page.getByRole('link', { name: 'Not backed up' })).toBeVisible();
  const path = await backUp(page);
  await expect(page.getByRole('link', { name: 'Not backed up' })).toBeHidden();
  await expectAccessible(page);
  expect(readFileSync(path, 'latin1')).toMatch(/^age-encryption.org\/v1\n-> scrypt /);
  expect(await textOfBackup(path)).toContain(MARKER);
  expect(await textOfBackup(path)).not.toContain(KEY);

  await page.getByRole('link', { name: 'Purge and erase' }).click();
  await button(page, 'Erase everything').click();
  await page.getByLabel('Type “erase” to confirm').fill('erase');
  await Promise.all([page.waitForEvent('load'), button(page, 'Erase').click()]);
  await open(page, '/privacy/backup');
  expect(await rawRows(page)).toEqual([]);

  await page.getByLabel('Choose a backup').setInputFiles(path);
  await page.getByLabel('Passphrase of the file').fill(FILE_PASSPHRASE);
  await button(page, 'Restore').click();
  await setPassphrase(page);
  await expect(page.getByText(`Restored: 2 new case sets and ${before.length} new runs`)).toBeVisible();
  expect(await results(page)).toEqual(before);
  expect((await call(page, 'models.list'))[0].confirmedLocal).toBeUndefined();
  const once = await addresses(page);
  expect(await restore(page, path)).toEqual({ sets: 0, runs: 0, rows: 0 });
  expect(await addresses(page)).toEqual(once);
});

test('a study goes to a colleague and comes back with their work', async ({
  page,
  browser,
  baseURL,
  provider,
}) => {
  const server = await provider();
  await open(page);
  await protect(page);
  await importCases(page, privateCases(2, 100), { name: 'Not for sharing' });
  await openExample(page);
  const setId = await importCases(page, privateCases(6));
  await finishedRun(page, setId, server);
  const study = await backUp(page, 'Hand a study to a colleague');
  expect(await textOfBackup(study)).not.toMatch(/Not for sharing|headache number 100/);

  const theirs = await (await browser.newContext({ baseURL })).newPage();
  await open(theirs);
  await protect(theirs);
  await openExample(theirs);
  await importCases(theirs, privateCases(2, 100), { name: 'Not for sharing' });
  expect(await restore(theirs, study)).toMatchObject({ sets: 1, runs: 1 });
  await importCases(theirs, privateCases(9), { into: setId });
  const runId = await finishedRun(theirs, setId, server);

  // Each side opened the example and imported one file for itself.
  expect(await restore(page, await backUp(theirs))).toMatchObject({ sets: 0, runs: 1 });
  const { set, figures } = await call(page, 'runs.summary', runId);
  expect(set.versions.map(({ number, count }) => [number, count])).toEqual([
    [1, 6],
    [2, 9],
  ]);
  expect(figures.kinds[0].score.value).toBeCloseTo(meanScore(upTo(9)), 12);
  await theirs.context().close();
});

test('a file that is wrong, cut short or newer changes nothing', async ({ page }) => {
  await open(page);
  await protect(page);
  const setId = await importCases(page, privateCases(9000));
  const text = await textOfBackup(await backUp(page));
  await call(page, 'cases.remove', setId);
  const before = await addresses(page);
  const whole = await backupWith(text);
  for (const [path, message, passphrase] of [
    [whole, 'not the passphrase of this file', 'some other passphrase'],
    [fileWith('cut.age', readFileSync(whole).subarray(0, -10)), 'damaged or incomplete'],
    [await backupWith(`${text}["half a row`), 'damaged'],
    [await backupWith(text.replace(/"version":\d+/, '"version":99')), 'A newer Locum made this file'],
    [await backupWith(text.replace('"conversation":', '"talk":')), 'damaged'],
    [await backupWith('{"format":"locum-review-pack"}\n'), 'Open it under Review'],
    [fileWith('cases.csv', 'case,answer\n'), 'not one of Locum’s encrypted files'],
  ]) {
    await expect(restore(page, path, passphrase)).rejects.toThrow(message);
    expect(await addresses(page)).toEqual(before);
  }
});

test('a purge reaches every version, copy and answer, and an old backup does not undo it', async ({
  page,
  provider,
}) => {
  const server = await provider({
    reply: ({ model, prompt }) => (model === 'candidate' ? `On “${prompt}”: rest.` : undefined),
  });
  await open(page);
  await protect(page);
  const setId = await importCases(page, privateCases(6));
  const runId = await finishedRun(page, setId, server);
  const reworded = privateCases(7).reverse();
  reworded[4].prompt[0].content = 'Reworded: still headache number 2.';
  await importCases(page, reworded, { into: setId });
  await call(page, 'privacy.addMaskedCopy', setId);
  await finishedRun(page, setId, server);
  const old = await backUp(page);

  await page.getByRole('link', { name: 'Purge and erase' }).click();
  await page.getByLabel('Case id, or words in the case').fill('mrn 441002');
  await button(page, 'Find').click();
  await button(page, 'Purge').click();
  await expect(page.getByRole('dialog').getByRole('checkbox', { checked: true })).toHaveCount(3);
  await expectAccessible(page);
  await button(page.getByRole('dialog'), 'Purge').click();
  await expect(page.getByText('2 runs were changed and marked')).toBeVisible();
  await restore(page, old);

  expect(await textOfBackup(old)).toMatch(/headache number 2/);
  expect(await textOfBackup(await backUp(page))).not.toMatch(/headache number 2|441002|case-2/);
  const { run, figures } = await call(page, 'runs.summary', runId);
  expect(figures).toMatchObject({ cases: 5, scored: 5 });
  expect(figures.kinds[0].score.value).toBeCloseTo(meanScore([0, 1, 3, 4, 5]), 12);
  expect(run.notes).toHaveLength(1);
  await page.goto(`./#/runs/${runId}`);
  await expect(page.getByText('1 case was purged from this run')).toBeVisible();
  const again = await call(page, 'runs.summary', await finishedRun(page, setId, server));
  expect(again.figures).toMatchObject({ cases: 6, scored: 6 });
});

test('a full disk pauses the run with nothing lost, and a backup can still be made', async ({
  page,
  baseURL,
  provider,
}) => {
  const server = await provider({
    reply: ({ model }) => (model === 'candidate' ? `Please rest. ${'So. '.repeat(5000)}` : undefined),
  });
  const devtools = await page.context().newCDPSession(page);
  const limit = (quotaSize) =>
    devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize });
  await limit(1_500_000);
  await open(page);
  await protect(page);
  const setId = await importCases(page, privateCases(200));
  const { group, ids } = await startRun(page, setId, modelAt(server, 'candidate'), modelAt(server, 'grader'));
  await call(page, 'runs.settled', group);
  await page.goto(`./#/runs/${ids[0]}`);
  await expect(page.getByText('no room left')).toBeVisible();
  expect((await call(page, 'runs.summary', ids[0])).run.state).toBe('paused');
  expect(await textOfBackup(await backUp(page))).toContain('headache number 199');

  await limit(undefined);
  await call(page, 'runs.resume', group);
  await call(page, 'runs.settled', group);
  const { figures } = await call(page, 'runs.summary', ids[0]);
  expect(figures.scored).toBe(200);
  expect(figures.kinds[0].score.value).toBeCloseTo(meanScore(upTo(200)), 12);
  // Only the calls in flight, of which there are at most 24, were made twice.
  expect(server.requests.length).toBeLessThanOrEqual(600 + 24);
});

test('a purge reaches reviews and probes, also when an old backup is restored', async ({
  page,
  provider,
}) => {
  await open(page);
  await protect(page);
  const runId = await finishedRun(page, await importCases(page, privateCases(3)), await provider());
  const spec = { runIds: [runId], form: 'criteria', queue: 'random', size: 3, reviewers: 1, overlap: 0 };
  const reviews = [await call(page, 'review.create', spec), await call(page, 'review.create', spec)];
  for (const id of reviews) {
    const rater = await call(page, 'review.join', id, 0, 'AB');
    for (const { item } of (await call(page, 'review.assignment', id, rater)).items) {
      const comment = JSON.stringify((await call(page, 'review.sheet', id, rater, item)).sheet);
      await call(page, 'review.rate', id, { item, rater, state: 'rated', choices: [0, 1], comment });
    }
  }
  const options = { A: 'Rest at home today', B: 'Go for a long run' };
  const exam = [0, 1].map((n) => ({ question: `What of cough number ${n}?`, options, answer_idx: 'A' }));
  const { id, versions } = await call(page, 'cases.get', await importCases(page, exam));
  await call(page, 'tasks.makeProbe', id, versions[0].id, 'hidden');
  const old = await backUp(page);
  await call(page, 'review.remove', reviews[1]);

  for (const words of ['headache number 1', 'cough number 1']) {
    const copies = await call(
      page,
      'privacy.copiesOf',
      (await call(page, 'privacy.findCases', words)).shown[0],
    );
    await call(
      page,
      'privacy.purge',
      copies.map(({ key }) => key),
    );
  }
  await restore(page, old);
  expect(await textOfBackup(await backUp(page))).not.toMatch(/(headache|cough) number 1/);
  for (const each of reviews)
    expect((await call(page, 'review.results', each)).tally).toMatchObject({ drawn: 2, rated: 2 });
});
