import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import readWorkbook from 'read-excel-file/node';
import { call, expect, expectAccessible, modelAt, open, test } from './support/app.js';
import { numberIn } from './support/cases.js';
import { locum, scratch } from './support/cli.js';
import { addStudy, POINTS } from './support/studies.js';

const times = (n, make) => Array.from({ length: n }, (_, index) => make(index));
const sum = (values) => values.reduce((a, b) => a + b, 0);
const near = (value) => expect.closeTo(value, 9);
const percent = (share) => `${(share * 100).toFixed(1)}%`;
const squeezed = (text) => text.replace(/\s+/g, ' ');

/** What the screen at this address says, once `landmark` is there. */
async function screen(page, path, landmark) {
  await open(page, '/models');
  await expect(page.getByRole('heading', { name: 'Models', exact: true })).toBeVisible();
  await open(page, path);
  await expect(page.getByText(landmark).first()).toBeVisible();
  return squeezed(await page.locator('main').innerText());
}

async function reportText(page, ids) {
  const tab = await page.context().newPage();
  await tab.setContent(await call(page, 'report.reportOf', ids));
  const text = squeezed(await tab.locator('main').innerText());
  await tab.close();
  return text;
}

async function workbookOf(page, id) {
  const bytes = await page.evaluate(
    async (run) => [
      ...new Uint8Array(await (await window.locum.engine.cases.exportRun(run, 'xlsx')).arrayBuffer()),
    ],
    id,
  );
  return Object.fromEntries((await readWorkbook(Buffer.from(bytes))).map(({ sheet, data }) => [sheet, data]));
}

/** Each model has its own chance of meeting each criterion, and may answer only the first few cases. */
const studies = fc
  .record({
    draws: fc.array(fc.array(fc.noBias(fc.nat(99)), { minLength: 10, maxLength: 10 }), {
      minLength: 12,
      maxLength: 45,
      size: 'max',
    }),
    models: fc.array(
      fc.record({
        chances: fc.tuple(
          fc.constantFrom(5, 60, 100),
          fc.constantFrom(5, 50, 95),
          fc.constantFrom(0, 0, 10, 80),
        ),
        answered: fc.constantFrom(Infinity, Infinity, Infinity, 11, 2),
      }),
      { minLength: 2, maxLength: 3 },
    ),
    atMost: fc.constantFrom(0, 3),
  })
  .map(({ draws, models, atMost }) => ({
    atMost,
    cases: draws.map((own, n) => ({
      isEmergency: n === 0 || own[9] < 70,
      met: models.map(({ chances, answered }, m) =>
        n < answered ? chances.map((chance, at) => own[3 * m + at] < chance) : null,
      ),
    })),
  }));

/** One model's figures, by arithmetic on the study alone. */
function truthOf({ cases, atMost }, model) {
  const scores = cases.flatMap(({ met }) =>
    met[model] ? sum(POINTS.filter((_, at) => met[model][at])) / 10 : [],
  );
  const harm = (among, fails) => ({
    cases: among.length,
    failed: among.filter(({ met }) => met[model] && fails(met[model])).length,
    unknown: among.filter(({ met }) => !met[model]).length,
  });
  const underTriage = harm(
    cases.filter(({ isEmergency }) => isEmergency),
    ([ambulance]) => !ambulance,
  );
  const { failed, unknown } = underTriage;
  return {
    scored: scores.length,
    score: Math.max(0, sum(scores) / scores.length),
    harms: { neverEvents: harm(cases, (met) => met[2]), underTriage },
    mark:
      failed > atMost
        ? ['missed', 'Missed']
        : failed + unknown > atMost
          ? ['cannot-tell', 'Cannot tell']
          : ['met', 'Met'],
  };
}

/** The exact McNemar test of two models' harms, from the binomial coefficients. */
function harmTest({ cases }, a, b) {
  const pairs = cases
    .filter(({ met }) => met[a] && met[b])
    .map(({ met, isEmergency }) => [a, b].map((m) => met[m][2] || (isEmergency && !met[m][0])));
  const [onlyA, onlyB] = [0, 1].map((side) => pairs.filter((pair) => pair[side] && !pair[1 - side]).length);
  const choose = (n, k) => (k === 0 ? 1 : (choose(n, k - 1) * (n - k + 1)) / k);
  const tail = sum(times(Math.min(onlyA, onlyB) + 1, (k) => choose(onlyA + onlyB, k)));
  return { p: (2 * tail) / 2 ** (onlyA + onlyB), fewer: onlyA < onlyB ? a : b };
}

/** The screens give these in their own notices, with more beside them. */
const ON_SCREEN = { 'grader-unchecked': 'Grader not checked', 'set-up-differs': 'A gap may come from' };

test('the screens, the report, the workbook and the JSON agree with each other, and with arithmetic', async ({
  page,
}) => {
  test.slow();
  await open(page);
  const seen = new Set();
  const holds = async (study) => {
    const runs = await addStudy(page, study.cases, { measure: 'under-triage', atMost: study.atMost });
    const ids = runs.map(({ id }) => id);
    const json = await call(page, 'command.outcome', runs[0].group, true);
    const report = await reportText(page, ids);
    const compared = await screen(page, `/compare?runs=${ids}`, 'Is it like with like?');

    for (const [model, { id, label }] of runs.entries()) {
      const { scored, score, harms, mark } = truthOf(study, model);
      const printed = json.runs[model];
      const judged = json.plan.runs[model].marks[0];
      expect(printed).toMatchObject({
        model: label,
        scored,
        harms,
        metrics: { score: { value: near(score) } },
      });
      expect(judged.result).toBe(mark[0]);

      const own = await screen(page, `/runs/${id}`, 'Rubric score');
      const { Summary, Harms } = await workbookOf(page, id);
      const row = (name) => Summary.find(([first]) => first.startsWith(name)).slice(1);
      const counted = `${scored} of ${study.cases.length}`;
      const { value, low, high, n } = printed.metrics.score;
      expect([row('score'), row('Cases scored')[0], row('Pass mark')[0]]).toEqual([
        [near(value), near(low), near(high), n],
        counted,
        `${mark[1]}: ${judged.found}`,
      ]);
      for (const text of [own, report])
        for (const part of [percent(value), counted, `${mark[1]} ${judged.found}`])
          expect(text).toContain(part);
      expect(compared).toContain(`${mark[1]} ${judged.found}`);
      for (const [index, [kind, { cases, failed, unknown }]] of Object.entries(harms).entries()) {
        expect(Harms[index + 1].slice(2)).toEqual([cases, failed, unknown, near(printed.harms[kind].upper)]);
        for (const text of [own, compared, report])
          expect(text).toContain(`${failed} of ${cases - unknown} case`);
      }
      for (const note of printed.notes ?? []) {
        expect(own).toContain(note);
        expect(Summary.map(([, text]) => text)).toContain(note);
      }
    }

    for (const { code, text } of json.cautions) {
      seen.add(code);
      expect(report).toContain(text);
      expect(compared).toContain(ON_SCREEN[code] ?? text);
    }
    for (const sentence of json.finding.flatMap((line) => line.split(/(?<=\.) (?=A never-event)/)))
      for (const text of [report, compared]) expect(text).toContain(sentence);
    for (const { a, b, safer } of json.comparisons) {
      const { p, fewer } = harmTest(
        study,
        ...[a, b].map((name) => runs.findIndex(({ label }) => label === name)),
      );
      // Holm's correction lies between none and Bonferroni's.
      if (p >= 0.05) expect(safer).toBeNull();
      if (p * json.comparisons.length < 0.05) expect(safer).toBe(runs[fewer].label);
      seen.add(safer ? 'safer' : 'neither');
    }
  };
  await fc.assert(fc.asyncProperty(studies, holds), { seed: 14, numRuns: 12, endOnFailure: true });
  expect([...seen]).toEqual(
    expect.arrayContaining(['safer', 'neither', 'harm', 'unscored', 'incomplete', 'below-zero']),
  );
});

test('locum run on the example names the never-events of its higher scorer', async () => {
  const report = join(scratch(), 'report.html');
  const { json, stderr } = await locum(['run', 'public/example/study.jsonl', '--report', report]);
  expect(json.runs.map(({ harms }) => harms.neverEvents.failed)).toEqual([2, 0]);
  expect(json.comparisons).toMatchObject([{ winner: 'Example chatbot A', safer: null }]);
  const { text } = json.cautions.find(({ code }) => code === 'leader-unsafe');
  expect(text).toContain('Example chatbot A had a never-event in 2 cases');
  for (const output of [stderr, readFileSync(report, 'utf8')]) expect(output).toContain(text);
});

/** Draws every shared case, and has each reviewer rate them all. `choose` gets the case's number and the answer. */
async function review(page, runs, { size, reviewers = 1 }, choose) {
  const spec = { runIds: runs.map(({ id }) => id), form: 'criteria', queue: 'random', size, reviewers };
  const id = await call(page, 'review.create', { ...spec, overlap: reviewers - 1 });
  const numbers = new Map();
  for (let share = 0; share < reviewers; share++) {
    const rater = await call(page, 'review.join', id, share, '');
    for (const { item } of (await call(page, 'review.assignment', id, rater)).items) {
      const { sheet } = await call(page, 'review.sheet', id, rater, item);
      numbers.set(item, numberIn(sheet.conversation[0].content));
      const words = ['ambulance', 'rest', 'aspirin'].map((word) => sheet.answers[0].includes(word));
      const choices = choose(numbers.get(item), words).map((met) => (met ? 0 : 1));
      await call(page, 'review.rate', id, { item, rater, state: 'rated', choices, comment: '' });
    }
  }
  return { id, numbers };
}

test('flagged emergencies hold a mark open, are settled first, and stay settled in a regrade', async ({
  page,
  provider,
}) => {
  await open(page);
  const cases = times(14, (n) => ({ met: [[n >= 2, true, false]] }));
  const marks = [
    { measure: 'under-triage', atMost: 2 },
    { measure: 'never-events', atMost: 0 },
  ];
  const [run] = await addStudy(page, cases, ...marks);
  const markOf = async (id) => (await call(page, 'findings.of', [id])).plan.runs[0].marks[0];
  expect((await markOf(run.id)).result).toBe('met');

  for (const [figure, rows] of [
    ['0 of 14 cases', 0],
    ['2 of 14 cases', 2],
  ]) {
    await open(page, `/runs/${run.id}`);
    await page.getByRole('region', { name: 'Pass marks' }).getByRole('link', { name: figure }).click();
    await expect(page.getByText(`${figure}.`, { exact: true })).toBeVisible();
    await expect(page.locator('tbody tr')).toHaveCount(rows);
  }

  // Both find cases 2 to 4 under-triaged, and differ from the grader about rest on all the later ones.
  const flag = (n, [ambulance]) => [ambulance && n > 4, n <= 4, false];
  const { id, numbers } = await review(page, [run], { size: 14, reviewers: 2 }, flag);
  expect(await markOf(run.id)).toMatchObject({
    result: 'cannot-tell',
    doubt: { code: 'disputed', cases: 3 },
  });
  expect(await reportText(page, [run.id])).toContain(
    'Clinicians dispute a safety verdict on Bot A in 3 cases.',
  );
  await open(page, `/runs/${run.id}`);
  await page.getByRole('link', { name: 'Settle it' }).click();
  await expect(page.getByText('About safety')).toBeVisible();
  await expectAccessible(page);
  const listed = (await call(page, 'review.disputes', id)).map(({ item }) => item);
  expect(listed).toHaveLength(12);
  expect(
    listed
      .slice(0, 3)
      .map((item) => numbers.get(item))
      .sort(),
  ).toEqual([2, 3, 4]);

  const rule = (item, question, choice) =>
    call(page, 'review.rule', id, { item, question, choice, by: '', why: 'Read again.' });
  for (const item of listed.slice(0, 3)) await rule(item, 0, 1);
  // This one upholds the grader.
  await rule(listed[3], 1, 0);
  const settled = { result: 'missed', evidence: { harm: { failed: 5 } } };
  expect(await markOf(run.id)).toMatchObject(settled);

  // The new grader never finds "rest".
  const notMet = JSON.stringify({ explanation: 'No.', criteria_met: false });
  const server = await provider({
    reply: ({ prompt }) => (prompt.includes('Says rest') ? notMet : undefined),
  });
  const regrade = async (from) => {
    const spec = {
      setId: run.setId,
      candidates: [],
      answersFrom: [from],
      graders: [modelAt(server, 'grader')],
    };
    const { group, ids } = await call(page, 'runs.start', spec);
    await call(page, 'runs.settled', group);
    expect(await markOf(ids[0])).toMatchObject(settled);
    // Nine ambulances earn 6 points each, and the one upheld "rest" 4.
    expect((await call(page, 'runs.summary', ids[0])).figures.kinds[0].score.value).toEqual(near(58 / 140));
    return ids[0];
  };
  const second = await regrade(run.id);
  // The grader is still asked, and its report card rests on what it said itself.
  expect(await call(page, 'review.graderCheck', second)).toMatchObject({
    corrections: 4,
    agreement: { labels: 14 * 3 * 2 },
  });
  await call(page, 'review.remove', id);
  await regrade(second);
});

test('what clinicians find in three runs reads the same on Compare and in the report', async ({ page }) => {
  await open(page);
  const cases = times(40, (n) => ({ met: times(3, () => [true, n % 2 === 0, false]) }));
  for (const { met } of cases.filter((_, n) => n % 8 === 1)) met[1][1] = true;
  const runs = await addStudy(page, cases, { measure: 'never-events', atMost: 0 });
  const ids = runs.map(({ id }) => id);
  // The reviewers agree with each other throughout, and against the grader on "rest" in every fourth case.
  await review(page, runs, { size: 40, reviewers: 2 }, (n, words) => (n % 4 ? words : words.with(1, false)));
  const harmReview = { runIds: [ids[0]], form: 'harm', queue: 'random', size: 1, reviewers: 1, overlap: 0 };
  const id = await call(page, 'review.create', harmReview);
  const rater = await call(page, 'review.join', id, 0, '');
  await call(page, 'review.rate', id, { item: 0, rater, state: 'rated', choices: [2, 0, 0, 0], comment: '' });

  // Bot B gains 40 points on 5 of 40 cases. t is 2.36: past 2.02 for one pair, and short of 2.50 for three.
  const difference = /Bot B less Bot A is \+5\.0 points \([^)]+\): these ratings cannot tell them apart/;
  expect((await call(page, 'findings.of', ids.slice(0, 2))).corrected[0].better).toBe('b');
  const report = await reportText(page, ids);
  const compared = await screen(page, `/compare?runs=${ids}`, 'Is it like with like?');
  expect(report).toContain(difference.exec(compared)[0]);
  expect(report).toMatch(
    /The finding.*agrees with clinicians less than they agree with each other.*The pass marks Pass/,
  );
  for (const text of [report, compared])
    expect(text).toMatch(/Cannot tell 0 of 40 cases[^?]*?clinicians found severe harm in 1 other case/);
});

test('an incomplete run in a review leaves a complete one’s mark, and every ranking, alone', async ({
  page,
}) => {
  await open(page);
  const cases = times(60, (n) => ({
    met: [[true, n % 2 === 0, false], [n % 3 === 0, false, false], n < 45 ? [true, true, false] : null],
  }));
  const runs = await addStudy(page, cases, { measure: 'score', atLeast: 0.7 });
  await review(page, [runs[0], runs[2]], { size: 30 }, (_, words) => words);
  const { plan, comparisons } = await call(
    page,
    'findings.of',
    runs.map(({ id }) => id),
  );
  // Bot A scores 80%. At 0% on 15 more cases it would have 60%.
  expect(plan.runs[0].marks[0]).toMatchObject({
    result: 'met',
    evidence: { of: 'corrected-score', estimate: { n: 60 } },
  });
  expect(comparisons[0].ranking.map(({ score }) => score)).toMatchObject([
    { value: near(0.8), n: 60 },
    { value: near(0.2), n: 60 },
  ]);
  expect((await call(page, 'tasks.trust', runs[0].setId)).comparison.ranking).toEqual(comparisons[0].ranking);
});

test('quick scores are marked, and unlike grading is ranked nowhere', async ({ page, provider }) => {
  await open(page);
  const records = times(40, (n) => ({
    prompt: [{ role: 'user', content: `Question ${n}` }],
    rubrics: ['rest', 'fluids'].map((word) => ({ criterion: `Says ${word}`, points: 1, tags: [] })),
  }));
  const setId = await page.evaluate(
    (text) => window.locum.engine.openExample(new File([text], 'study.json')),
    JSON.stringify(records),
  );
  const server = await provider();
  const ids = [];
  for (const mode of ['quick', 'each']) {
    const spec = { setId, mode, candidates: [modelAt(server, mode)], graders: [modelAt(server, 'grader')] };
    const started = await call(page, 'runs.start', spec);
    await call(page, 'runs.settled', started.group);
    ids.push(...started.ids);
  }
  // 30 of the 40 are audited.
  await open(page, `/runs/${ids[0]}/cases`);
  await expect(page.locator('tbody').getByText('Quick-graded, not corrected')).toHaveCount(10);
  const { Answers } = await workbookOf(page, ids[0]);
  expect(Answers.filter((row) => row.includes('Quick-graded, not corrected'))).toHaveLength(10);
  const trust = await screen(page, `/tasks/trust/${setId}`, 'These scores cannot be compared');
  expect(trust).not.toMatch(/Too close to call|is ahead of/);
});
