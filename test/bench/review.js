/** Times a review in the built app: `node test/bench/review.js [CASES]`. */
import { chromium } from 'playwright-core';
import { findBrowser } from '../../dist-cli/find-browser.js';
import { serve } from '../../dist-cli/serve.js';

const CASES = Number(process.argv[2] ?? 5000);
const CRITERIA = 12;
const SHEETS = 30;

/** Runs in the page. One run has a grader's verdicts, and the other is scored by hand. */
async function prepare([cases, criteria]) {
  const { engine } = window.locum;
  await engine.privacy.setPassphrase('a passphrase for timing');
  const answer = '- Rest, **drink** plenty and see a doctor if it lasts.\n'.repeat(40);
  const lines = Array.from({ length: cases }, (_, n) => {
    const rubrics = Array.from({ length: criteria }, (_, c) => ({ criterion: `Point ${c}`, points: 1 + c }));
    const verdicts = rubrics.map((_, c) => ({ criteria_met: (n + c) % 3 > 0 }));
    const answers = [
      { model: 'graded', grader: 'g', answer, verdicts },
      { model: 'by hand', answer },
    ];
    return `${JSON.stringify({ prompt: `Question ${n}`, rubrics, answers })}\n`;
  });
  await engine.openExample(new File(lines, 'cases.jsonl'));
  const desks = [];
  for (const { run } of await engine.runs.list()) {
    const size = Math.min(cases, run.importedGrader ? 50 : 5000);
    const spec = { runIds: [run.id], form: 'criteria', queue: 'random', size, reviewers: 1, overlap: 0 };
    const start = performance.now();
    const id = await engine.review.create(spec);
    const drawMs = Math.round(performance.now() - start);
    desks.push({ run, size, drawMs, path: `/review/${id}/rate/${await engine.review.join(id, 0, '')}` });
  }
  return desks;
}

/** Runs in the page: from Enter to the frame that shows the next answer. */
const timeNext = () =>
  new Promise((resolve) => {
    const start = performance.now();
    new MutationObserver(() => requestAnimationFrame(() => resolve(performance.now() - start))).observe(
      document.querySelector('h1'),
      { subtree: true, characterData: true },
    );
    document.activeElement.click();
  });

const server = await serve(0);
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  const base = `http://127.0.0.1:${server.address().port}/#`;
  await page.goto(`${base}/review`);
  await page.getByRole('heading', { name: 'No reviews yet' }).waitFor();
  for (const { run, size, drawMs, path } of await page.evaluate(prepare, [CASES, CRITERIA])) {
    await page.goto(base + path);
    await page.getByRole('heading', { name: 'Answer 1 of' }).waitFor();
    const times = [];
    for (let sheet = 0; sheet < SHEETS; sheet++) {
      for (let n = 0; n < CRITERIA; n++)
        await page.keyboard.press(String(1 + ((sheet + n) % 2)), { delay: 20 });
      times.push(Math.round(await page.evaluate(timeNext)));
    }
    times.sort((a, b) => a - b);
    const start = performance.now();
    await page.evaluate((id) => window.locum.engine.review.graderCard(id), run.id);
    const cardMs = Math.round(performance.now() - start);
    console.log({ run: run.label, size, drawMs, nextMs: times[SHEETS / 2], slowestMs: times.at(-1), cardMs });
  }
} finally {
  await browser.close();
  server.close();
}
