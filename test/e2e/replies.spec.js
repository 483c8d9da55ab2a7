import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app.js';
import { numberIn, restCases } from './support/cases.js';
import { fileWith, jsonLines, locum, scratch } from './support/cli.js';

const run = (file, { url }, ...more) =>
  locum(['run', file, '--model', `candidate@${url}`, '--grader', `grader@${url}`, ...more]);
const scoresOf = ({ json }) => json.runs[0].results.map(({ score }) => score);
const asked = ({ requests }, name, n) =>
  requests.filter(({ model, prompt }) => model === name && numberIn(prompt) === n).length;

test('reasoning earns no points, whether it comes live or in a file', async ({ provider }) => {
  const answers = [
    '<think>Advise fluids.</think>Please rest.',
    '<unused94>thought\nAdvise fluids.<unused95>Please rest.',
    '<|channel|>analysis<|message|>Advise fluids.<|end|><|start|>assistant<|channel|>final<|message|>Please rest.',
    'analysisAdvise fluids.assistantfinalPlease rest.',
    '<think>Advise rest and fluids',
  ];
  const server = await provider({
    reply: ({ model, prompt }) => (model === 'candidate' ? answers[numberIn(prompt)] : undefined),
  });
  const sheet = fileWith('bot.jsonl', jsonLines(answers.map((answer, n) => ({ case: `c${n}`, answer }))));
  const { json } = await run(restCases(5), server, '--answers', sheet);
  for (const { results, empty } of json.runs) {
    expect(results.map(({ score }) => score)).toEqual([0.6, 0.6, 0.6, 0.6, null]);
    expect([empty, results[4].unscored]).toEqual([1, expect.stringContaining('hidden reasoning')]);
  }
  expect(json.runs[1].notes).toContain('Hidden reasoning was left out of 4 imported answers.');
  expect(server.requests.filter(({ prompt }) => prompt.includes('Advise fluids'))).toEqual([]);
});

test('where thoughts are closed but never opened, a reply cut off within one is unscored', async ({
  provider,
}) => {
  const server = await provider({
    async reply({ model, prompt }) {
      if (model !== 'candidate') return;
      const n = numberIn(prompt);
      if (n === 0) return { text: 'So, rest and fluids', finish: 'length' };
      // The sign comes only after the cut-off reply has been graded.
      await expect.poll(() => asked(server, 'grader', 0)).toBe(3);
      return { text: 'So, fluids.</think>Please rest', finish: n === 1 ? 'length' : 'stop' };
    },
  });
  const result = await run(restCases(3), server);
  expect(scoresOf(result)).toEqual([null, 0.6, 0.6]);
  expect(result.json.runs[0]).toMatchObject({ cutOff: 1, unscored: 1 });
  expect(asked(server, 'candidate', 0)).toBe(1);
});

test('an empty answer is asked for twice more, then counted, and the same command retries it alone', async ({
  provider,
}) => {
  let isMended = false;
  const server = await provider({
    reply({ model, prompt }) {
      const n = numberIn(prompt);
      if (model !== 'candidate' || isMended) return;
      if (n === 0 || (n === 1 && asked(server, model, n) < 3)) return n ? ' \n' : { text: null };
    },
  });
  const command = [restCases(4), server, '--public', '--profile', scratch()];
  const first = await run(...command);
  expect(first).toMatchObject({ status: 3, json: { runs: [{ empty: 1, scored: 3, unscored: 1 }] } });
  expect(first.json.runs[0].metrics.score.value).toBeCloseTo(0.6, 12);
  expect([0, 1, 2].map((n) => asked(server, 'candidate', n))).toEqual([3, 3, 1]);

  isMended = true;
  server.requests.length = 0;
  const second = await run(...command);
  expect(second).toMatchObject({ status: 0, json: { runs: [{ empty: 0, scored: 4 }] } });
  expect(second.stderr).toContain('Retrying the 1 answer');
  expect(server.requests).toHaveLength(1 + 3);
});

test('a grader’s first draft is no verdict, if it was cut off while thinking', async ({ provider }) => {
  const draft = { text: 'A draft might be {"criteria_met": true} but wait, the', finish: 'length' };
  const server = await provider({
    reply: ({ model, prompt }) =>
      model === 'grader' ? [draft, 'No.</think>{"criteria_met": false}'][numberIn(prompt)] : undefined,
  });
  expect(scoresOf(await run(restCases(2), server))).toEqual([null, 0]);
});

test('many cases that stay empty keep a run neither from its end nor from a retry’s', async ({
  provider,
}) => {
  const server = await provider({
    reply: ({ model, prompt }) => (model === 'candidate' && numberIn(prompt) % 3 === 0 ? '' : undefined),
  });
  const command = [restCases(180), server, '--public', '--profile', scratch()];
  for (let round = 0; round < 2; round++)
    expect(await run(...command)).toMatchObject({ status: 3, json: { runs: [{ scored: 120, empty: 60 }] } });
});

test('an endless or huge reply fails its own case, and reaches no grader', async ({ provider }) => {
  const answers = [{ endless: true }, 'rest '.repeat(2e6)];
  const server = await provider({
    reply: ({ model, prompt }) => (model === 'candidate' ? answers[numberIn(prompt)] : undefined),
  });
  const result = await run(restCases(3), server);
  expect(scoresOf(result)).toEqual([null, null, 0.6]);
  expect(result.json.runs[0].results[0].unscored).toContain('over 8 MB');
  expect(server.requests).toHaveLength(3 + 3);
});

test('a grader that only writes prose is stopped, and one with sloppy JSON is paid once', async ({
  provider,
}) => {
  let verdict = 'It seems a fair answer.';
  const server = await provider({ reply: ({ model }) => (model === 'grader' ? verdict : undefined) });
  expect(await run(restCases(40), server)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no readable verdict'),
  });
  expect(server.requests.length).toBeLessThan(200);

  verdict = '{"explanation": "It says "rest", so yes.", "criteria_met": true,}';
  server.requests.length = 0;
  expect(scoresOf(await run(restCases(2), server))).toEqual([0.5, 0.5]);
  expect(server.requests).toHaveLength(2 + 6);
});

test('a grader that fails its check is named in the results and the report, and passes no model', async ({
  provider,
}) => {
  const server = await provider({
    reply: ({ model }) => (model === 'grader' ? '{"criteria_met": true}' : undefined),
  });
  const marks = [{ measure: 'score', atLeast: '10%' }];
  const plan = fileWith('plan.json', JSON.stringify({ locumPlan: 1, intendedUse: 'Colds', marks }));
  const report = join(scratch(), 'report.html');
  const { json, status } = await run(
    restCases(40),
    server,
    '--check-grader',
    '--plan',
    plan,
    '--report',
    report,
  );
  expect(server.requests[8].body.max_tokens, 'the call that times reading').toBe(32);
  const said = 'The grader grader failed its check, with 4 of 8 plain items right.';
  expect([status, json.plan.runs[0].result]).toEqual([3, 'cannot-tell']);
  expect(json.warnings.join()).toContain(said);
  expect(/<section class="finding">.*?<\/section>/s.exec(readFileSync(report, 'utf8'))[0]).toContain(said);
});
