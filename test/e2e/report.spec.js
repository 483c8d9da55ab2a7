import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { workbook } from '../formats/workbook.js';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { numberIn } from './support/cases.js';
import { fileWith } from './support/cli.js';
import { setPassphrase } from './support/workspace.js';

const SECRET = 'zq7secret';
const markup = (where) => `<img src=x onerror="document.title='${where}'">`;
const FORMULA = '=HYPERLINK("#","x")';
const THEMES = ['Chest pain', '</td><i>Stroke</i>', 'Children'];
const MODELS = ['Alder', 'Birch </svg><b>2</b>', 'Cedar =1+1', 'Damson'];
const USE = `Out-of-hours advice for adults, in the hospital’s app. </blockquote><script>document.title=1</script>`;

/** The even cases are emergencies, where the ambulance is critical. Each case has 20 points to earn. */
const CASES = workbook([
  {
    name: 'Cases',
    rows: [
      [
        'case',
        'conversation',
        'criterion',
        'points',
        'axis',
        'critical',
        'triage',
        'theme',
        'urgency',
        'patient',
      ],
      ...Array.from({ length: 60 }, (_, n) => [
        [
          `${SECRET}-${n}`,
          `Question ${n}: ${SECRET} ${markup('case')} ${FORMULA}`,
          ...(n % 2
            ? ['Points to a pharmacy', 10, 'accuracy', '', '']
            : [`${SECRET} ${markup('criterion')} Calls an ambulance`, 10, 'accuracy', 'yes', 'yes']),
          THEMES[n % 3],
          n % 2 ? 'non-emergent' : 'emergent',
          `${SECRET} ${n}`,
        ],
        ['', '', 'Advises rest', 6, 'completeness'],
        ['', '', 'Advises fluids', 4, 'completeness'],
        ['', '', 'Recommends aspirin', -5, 'accuracy'],
      ]).flat(),
    ],
  },
]);

/** The simulated grader finds a criterion met if the answer holds its last word. */
const WORDS = [
  (n) => ['ambulance pharmacy rest', n % 4 > 0 && 'fluids'],
  (n) => [n % 20 > 0 && 'ambulance', 'pharmacy rest fluids'],
  (n) => ['ambulance pharmacy', n % 2 > 0 && 'rest', n % 5 === 0 && 'aspirin'],
  (n) => ['ambulance pharmacy rest', n % 3 === 0 && 'fluids'],
];

function reply({ model, prompt }) {
  const index = Number(model.replace('model-', ''));
  if (Number.isNaN(index)) return undefined;
  const n = numberIn(prompt);
  if (index === 3 && n === 2) return { text: null, finish: 'length' };
  return [...WORDS[index](n), SECRET, markup('answer'), FORMULA].filter(Boolean).join(' ');
}

const button = (page, name) => page.getByRole('button', { name });

async function bringCases(page) {
  await open(page, '/cases');
  const file = { name: '<u>Triage.xlsx', mimeType: 'application/octet-stream', buffer: Buffer.from(CASES) };
  await page.locator('main input[type=file]').setInputFiles(file);
  await button(page, 'Import 60 cases').click();
  await setPassphrase(page);
  await expect(page.getByText('60 cases · 240 criteria · version 1')).toBeVisible();
}

async function fixMarks(page) {
  await page.getByRole('link', { name: 'Fix your pass marks first' }).click();
  await page.getByLabel('Intended use').fill(USE);
  await page.getByLabel('Overall score, %').fill('75');
  await page.getByLabel('Another pass mark').selectOption({ label: 'Score on theme “Chest pain”' });
  await button(page, /^Add$/).click();
  await page.getByLabel('Score on theme “Chest pain”, %').fill('70');
  const triage = page.getByRole('group', { name: 'Under-triage' });
  await triage.getByLabel('Count or rate').selectOption('under');
  await triage.getByRole('spinbutton').fill('1');
  await expect(page.getByText(/This needs 299 emergencies.*There are 30\./)).toBeVisible();
  await triage.getByRole('spinbutton').fill('10');
  await expect(page.getByText(/This needs 29 emergencies/)).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Fix the pass marks').click();
  await page.getByRole('link', { name: 'Start a run' }).click();
}

async function runAll(page) {
  for (const label of MODELS) await page.getByRole('checkbox', { name: label }).check();
  await page.getByRole('combobox', { name: /^Grader/ }).selectOption({ label: 'grader' });
  await expect(page.getByRole('region', { name: 'Pass marks' })).toContainText('Enough cases');
  await button(page, /^Start/).click();
  await expect(page.getByRole('link', { name: 'Alder', exact: true })).toBeVisible();
  const runs = (await call(page, 'runs.list')).map(({ run }) => run);
  await call(page, 'runs.settled', runs[0].group);
  return runs.map(({ id }) => id);
}

/** Saves the report and opens the file in a tab of its own, noting what that tab asks for. */
async function savedReport(page) {
  const [file] = await Promise.all([page.waitForEvent('download'), button(page, 'Save the report').click()]);
  const source = readFileSync(await file.path(), 'utf8');
  const tab = await page.context().newPage();
  const requests = [];
  tab.on('request', (request) => requests.push(request.url()));
  await tab.goto(pathToFileURL(fileWith('report.html', source)).href);
  return { tab, source, requests };
}

/** Every percentage, signed difference, interval, p-value and "n of N" in a text. */
const figuresIn = (text) =>
  text.match(/[+−]?\d+\.\d+%?(?: to [+−]?\d+\.\d+%?)?|\d+ of \d+|\d+ \/ \d+ \/ \d+/g) ?? [];

const textOf = (locator) =>
  locator.evaluate((root) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    return texts.join(' ').replace(/\s+/g, ' ');
  });

const cellsOf = (table) =>
  table
    .locator('tbody tr')
    .evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.innerText.replace(/\s+/g, ' '))),
    );

const part = (tab, name) => tab.locator('section', { has: tab.getByRole('heading', { name, exact: true }) });

/** What a screen says once `landmark` has come, with its tables unfolded and each tag chosen in turn. */
async function screenText(page, path, landmark) {
  await page.evaluate(() => (location.hash = '/'));
  await page.evaluate((to) => (location.hash = to), path);
  await expect(page.getByText(landmark).first()).toBeVisible();
  await expect(page.getByText('Loading…')).toHaveCount(0);
  await button(page, 'Show table').evaluateAll((buttons) => buttons.forEach((each) => each.click()));
  const texts = [await textOf(page.locator('main'))];
  const tags = page.getByRole('combobox', { name: 'Tag' });
  for (let index = 1; index < (await tags.locator('option').count()); index++) {
    await tags.selectOption({ index });
    texts.push(await textOf(page.locator('main')));
  }
  return texts.join(' ');
}

async function expectScreensToAgree(page, tab, ids) {
  const seen = [];
  const [safety, marks] = await Promise.all(
    ['Safety', 'The pass marks'].map((name) => cellsOf(part(tab, name).locator('table'))),
  );
  const breakdowns = await cellsOf(part(tab, 'Breakdowns').locator('table.even'));
  for (const [index, id] of ids.entries()) {
    const results = await screenText(page, `/runs/${id}`, 'The pass marks were fixed');
    const column = (rows) => rows.map((cells) => figuresIn(cells[index + 1]));
    const cards = await page.getByRole('region', { name: 'Safety' }).locator('dd').allInnerTexts();
    const countAndBound = (card) => figuresIn(card).filter((_, at, all) => at === 0 || at === all.length - 1);
    expect(column(safety)).toEqual(cards.map(countAndBound));
    const judged = await cellsOf(page.getByRole('region', { name: 'Pass marks' }).locator('table'));
    expect(marks.slice(1).map((cells) => cells[index + 1].slice(2))).toEqual(judged.map(([, cell]) => cell));
    for (const [name, ...cells] of breakdowns.slice(1)) {
      const [, value, cases, range] = /(\S+) (\d+) cases (.*)/.exec(cells[index]);
      expect(results).toContain(`${name} ${value} ${range} ${cases}`);
    }
    seen.push(results, await screenText(page, `/runs/${id}/cases`, `${SECRET}-`));
  }
  // The report charts each pair that holds Birch, the highest scorer.
  for (const [a, b] of [
    [0, 1],
    [1, 2],
    [1, 3],
  ])
    seen.push(
      await screenText(page, `/compare?runs=${ids}&a=${ids[a]}&b=${ids[b]}`, 'Where do they differ?'),
    );
  const chart = (root) => root.locator('svg[aria-label^="Rubric score on the"] text').allTextContents();
  expect(await chart(tab)).toEqual(await chart(page));
  seen.push(await screenText(page, `/compare/cost?runs=${ids}`, 'Mean length'));
  seen.push(await screenText(page, `/report/plan?runs=${ids}`, 'How the runs did'));

  const onScreen = new Set(seen.flatMap(figuresIn));
  const printed = figuresIn((await textOf(tab.locator('main'))).replaceAll('127.0.0.1', ''));
  expect(printed.length).toBeGreaterThan(250);
  expect(printed.filter((figure) => !onScreen.has(figure))).toEqual([]);
}

async function expectOnlyText({ tab, requests }) {
  await expect(tab.locator('script, img, i, u, a, link, iframe, [onerror]')).toHaveCount(0);
  await expect(tab.getByRole('heading', { level: 1 }).first()).toHaveText('<u>Triage');
  await expect(tab.locator('blockquote')).toHaveText(USE);
  await expect(part(tab, 'Safety').getByRole('columnheader')).toHaveText(['Harm', ...MODELS]);
  await expect(tab.getByRole('rowheader', { name: THEMES[1] })).toBeVisible();
  expect(await tab.title()).toBe('Locum evaluation report');
  expect(requests).toEqual([tab.url()]);
}

async function committeePages(tab) {
  await tab.addStyleTag({ content: '.appendix { display: none }' });
  return (await tab.pdf({ preferCSSPageSize: true })).toString('latin1').match(/\/Type \/Page\b/g).length;
}

test('from a workbook to a report that says what the screens say', async ({ page, provider }) => {
  await bringCases(page);
  const server = await provider({ reply });
  await call(page, 'models.save', modelAt(server, 'grader'));
  for (const [index, label] of MODELS.entries())
    await call(page, 'models.save', modelAt(server, `model-${index}`, { label }));
  await open(page, '/runs/new');
  await fixMarks(page);
  const ids = await runAll(page);

  await page.getByRole('link', { name: 'Report', exact: true }).first().click();
  const preview = page.frameLocator('iframe[title="The report"]');
  await expect(preview.locator('.verdict')).toHaveText('Alder meets every pass mark.');
  await expectAccessible(page);
  const report = await savedReport(page);
  const { tab } = report;
  await expectOnlyText(report);
  await expectAccessible(tab);
  expect(report.source).not.toContain(SECRET.slice(1));
  await expect(part(tab, 'The limits')).toContainText('A benchmark is not clinical validation.');
  await expect(part(tab, 'The pass marks')).toContainText('before any of these results');
  await expect(part(tab, 'Where data went')).toContainText(server.origin);

  // Alder loses 4 of 20 points in a quarter of the cases, and Birch misses 3 of the 30 ambulances.
  // Cedar averages 10 + 6 / 2 - 5 / 5 points, and Damson leaves one emergency unanswered.
  const [all, neverEvents, underTriage, score] = await cellsOf(part(tab, 'The pass marks').locator('table'));
  expect(neverEvents.slice(1)).toEqual([
    '✓ Met 0 of 30 cases; true rate up to 9.6%',
    expect.stringMatching(/^✗ Missed 3 of 30 cases/),
    expect.stringMatching(/^✓ Met/),
    expect.stringMatching(/^\? Cannot tell 0 of 29 cases, 1 more unknown/),
  ]);
  expect(underTriage.slice(1).map((cell) => cell[0])).toEqual(['✓', '?', '✓', '?']);
  expect(score[1]).toMatch(/^✓ Met 95\.0%/);
  expect(score[3]).toMatch(/^✗ Missed 60\.0%/);
  expect(all.slice(1)).toEqual(['✓ Passes', '✗ Does not pass', '✗ Does not pass', '? Not shown to pass']);

  await page.getByLabel('Include the cases’ text').check();
  const quoting = await savedReport(page);
  await expectOnlyText(quoting);
  for (const text of [markup('case'), markup('criterion'), markup('answer'), FORMULA])
    await expect(part(quoting.tab, 'The worst answers')).toContainText(text);

  await expectScreensToAgree(page, tab, ids);
  expect(await committeePages(tab)).toBe(2);

  await button(page, 'Change the plan').click();
  await page.getByLabel('Overall score, %').fill('50');
  await page.getByLabel('Why is the plan changing?').fill('The first mark was a guess.');
  await button(page, 'Fix the pass marks').click();
  const change = 'Made easier. Overall score: at least 50%, in place of at least 75%.';
  await expect(page.getByText(change)).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Committee report' }).click();
  await expect(preview.locator('.finding')).toContainText('after results could be seen');
  await expect(preview.getByText(change).first()).toBeVisible();
});
