import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { call, expect, open, test } from './support/app.js';
import { backUp, restore, textOfBackup } from './support/backup.js';
import { restCase } from './support/cases.js';
import { scratch } from './support/cli.js';
import { fileIn, importCases, rawRows } from './support/private.js';
import { browserOn } from './support/profile.js';
import { protect, unlock } from './support/workspace.js';

const released = (name) => fileURLToPath(new URL(`../fixtures/format-1/${name}`, import.meta.url));
const PACK_PASSPHRASE = '9pyr-0d3b-gd9r-xf48';

const reviewCall = async (page, name, ...args) =>
  page.evaluate(([name, args]) => window.locum.engine.review[name](...args), [name, args]);

async function scores(page) {
  const all = (await call(page, 'runs.list')).map(({ run, figures }) => [
    `${run.label} on ${figures.scored}`,
    Number(figures.kinds[0].score.value.toFixed(6)),
  ]);
  return Object.fromEntries(all);
}

test('a released backup opens whole, twice, and takes in ratings that were still out', async ({
  page,
  browser,
  baseURL,
}) => {
  await open(page);
  await protect(page);
  expect(await restore(page, released('backup.age'))).toMatchObject({ sets: 2, runs: 4 });
  expect(await restore(page, released('backup.age'))).toEqual({ sets: 0, runs: 0, rows: 0 });
  const SCORES = {
    'candidate on 40': 0.635417,
    'candidate on 45': 0.638889,
    'Zephyr-9 on 2': 0.75,
    'QuillCare on 2': 1,
  };
  expect(await scores(page)).toEqual(SCORES);
  const runs = await call(page, 'runs.list');
  const runOf = (label) => runs.find(({ run }) => run.label === label);
  expect(runOf('Zephyr-9').figures.neverEvents).toMatchObject({ cases: 2, failed: 1 });
  expect(await call(page, 'report.reportOf', [runOf('candidate').run.id])).toContain('at least 50%');

  const [{ id }] = await call(page, 'review.list');
  const returned = await fileIn(page, released('ratings-not-yet-merged.age'));
  expect(await reviewCall(page, 'merge', id, returned)).toMatchObject({ added: 4, refused: 0 });
  expect((await call(page, 'review.overview', id)).raters).toMatchObject([
    { name: 'AB', rated: 4 },
    { name: 'CD', rated: 4 },
  ]);

  const other = await browser.newPage({ baseURL });
  await open(other);
  await protect(other);
  await restore(other, await backUp(page));
  expect(await scores(other)).toEqual(SCORES);
  await other.close();
});

test('a released pack opens in an empty workspace', async ({ page }) => {
  await open(page);
  const id = await reviewCall(
    page,
    'openPack',
    await fileIn(page, released('review-pack.age')),
    PACK_PASSPHRASE,
  );
  expect((await call(page, 'review.overview', id)).shares.at(-1)).toBe(4);
});

const COLUMNS = JSON.stringify(['alpha', 'beta', 'delta', 'gamma']);

/** Lays the released rows in IndexedDB, with a mapping that is older still: one that the user went on to correct. */
async function leaveMidRun(page) {
  const uncorrected = [
    COLUMNS,
    { alpha: 'conversation', beta: 'criterion', gamma: 'points', delta: 'ignore' },
  ];
  const body = { buffer: btoa(JSON.stringify(uncorrected)) };
  const older = {
    parent: '',
    collection: 'mappings',
    id: createHash('sha256').update(COLUMNS).digest('hex'),
    body,
  };
  const dump = JSON.parse(readFileSync(released('mid-run.json'), 'utf8'));
  await page.goto('./frame.html');
  await page.evaluate(
    (text) => {
      const bytes = (base64) => Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
      const { version, keyPath, rows, meta } = JSON.parse(text, (_, value) =>
        value?.buffer ? bytes(value.buffer).buffer : value?.bytes ? bytes(value.bytes) : value,
      );
      const request = indexedDB.open('locum', version);
      request.onupgradeneeded = () => {
        const stores = [
          request.result.createObjectStore('rows', { keyPath }),
          request.result.createObjectStore('meta'),
        ];
        for (const row of rows) stores[0].put(row);
        for (const [key, value] of Object.entries(meta)) stores[1].put(value, key);
      };
      return new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
    },
    JSON.stringify({ ...dump, rows: [...dump.rows, older] }),
  );
}

const mappingIds = async (page) =>
  (await rawRows(page)).flatMap(({ collection, id }) => (collection === 'mappings' ? id : []));

const rememberedRole = (page) =>
  page.evaluate(async () => {
    const file = new File(['alpha,beta,gamma,delta\nI cough.,Advises rest,5,Ward 4\n'], 'm.csv');
    return (await window.locum.engine.cases.preview([file], [{}]))[0].table.mapping.delta;
  });

test('a workspace that the released build left in mid-run goes on, and pays for no call again', async ({
  baseURL,
  provider,
}) => {
  const server = await provider();
  const args = [`--host-resolver-rules=MAP 127.0.0.1:7431 ${new URL(server.origin).host}`];
  const { context, page } = await browserOn(scratch(), baseURL, { args, serviceWorkers: 'block' });
  await leaveMidRun(page);
  await open(page, '/runs');
  await unlock(page);
  await expect(page.getByText('$0.14 spent')).toBeVisible();
  await page.getByRole('button', { name: 'Resume', exact: true }).click();
  await expect(page.getByRole('row', { name: /^candidate/ })).toContainText('8 of 8');
  expect(await scores(page)).toEqual({ 'candidate on 8': 0.6, 'Thinker on 1': 1 });
  expect(server.requests).toHaveLength(32 - 14);
  const [{ id: candidate }] = await call(page, 'models.list');
  expect(await call(page, 'models.hasKey', candidate)).toBe(true);

  expect(await rememberedRole(page)).toBe('theme');
  expect(await mappingIds(page)).toEqual(Array(2).fill(expect.stringMatching(/^[\da-f-]{36}$/)));
  expect(await textOfBackup(await backUp(page))).toMatch(/^\["","mappings",.*\},2\]$/m);

  await importCases(
    page,
    Array.from({ length: 8 }, (_, n) => restCase(n)),
    { name: 'Again' },
  );
  const sets = (await call(page, 'cases.list')).filter(({ name }) => /Colds|Again/.test(name));
  expect(sets[0].versions[0].fingerprint).toBe(sets[1].versions[0].fingerprint);
  await context.close();
});

test('a migration that cannot be written loses nothing, and is made at the next unlock', async ({ page }) => {
  await leaveMidRun(page);
  await open(page, '/runs');
  await expect(page.getByLabel('Passphrase', { exact: true })).toBeVisible();
  const [engine] = page.workers();
  await engine.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await unlock(page);
  expect((await mappingIds(page)).map(({ length }) => length).sort()).toEqual([36, 64]);
  expect(await rememberedRole(page)).toBe('theme');

  await page.reload();
  await unlock(page);
  expect((await mappingIds(page)).map(({ length }) => length)).toEqual([36, 36]);
  expect(await rememberedRole(page)).toBe('theme');
});
