import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app.js';
import { numberIn, restCase, restCases } from './support/cases.js';
import { fileWith, jsonLines, locum, scratch } from './support/cli.js';
import { graded } from './support/provider.js';

const run = (file, { url }, more = [], env = {}) =>
  locum(['run', file, '--model', `candidate@${url}`, '--grader', `grader@${url}`, ...more], env);
const callsTo = ({ requests }, name) => requests.filter(({ model }) => model === name);

test('cases prints what it read, and numbers a case that has no id', async () => {
  const { stdout, status } = await locum(['cases', restCases(2, (n) => (n ? { prompt_id: undefined } : {}))]);
  expect(status).toBe(0);
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    restCase(0),
    restCase(1, { prompt_id: '2' }),
  ]);
});

for (const [name, content, message] of [
  ['a broken line', `${jsonLines([restCase(0)])}{"prompt": [\n${jsonLines([restCase(2)])}`, /line 2/],
  ['an empty file', '', /empty/],
  ['a wrong file', '%PDF-1.7\n', /not a file of cases/],
  [
    'no positive points',
    jsonLines([restCase(0), restCase(1, { rubrics: [{ criterion: 'x', points: -1 }] })]),
    /line 2.*positive/,
  ],
]) {
  test(`${name} gets its cause, and no cases`, async () => {
    const { stdout, stderr, status } = await locum(['cases', fileWith('bad.jsonl', content)]);
    expect({ stdout, status }).toEqual({ stdout: '', status: 1 });
    expect(stderr).toMatch(message);
  });
}

test('only the mean is clipped, and each repeat calls the model', async ({ provider }) => {
  const server = await provider({
    reply: ({ model, prompt }) =>
      model === 'candidate' ? ['rest, fluids', 'aspirin'][numberIn(prompt)] : undefined,
  });
  const { json, status } = await run(restCases(2), server, ['--repeats', '3']);
  expect(status).toBe(0);
  expect(json.runs[0].results).toMatchObject([
    { id: 'c0', score: 1 },
    { id: 'c1', score: -0.5 },
  ]);
  expect(json.runs[0].metrics).toMatchObject({
    score: { value: 0.25, n: 2 },
    'theme:odd': { value: 0 },
    'axis:completeness': { value: 0.5 },
  });
  expect(callsTo(server, 'candidate')).toHaveLength(6);
});

test('failures leave a case unscored, while refusals and cut-off answers are graded', async ({
  provider,
}) => {
  const answers = [
    { finish: 'length' },
    { finish: 'content_filter' },
    { text: 'rest', finish: 'length' },
    { reset: true },
  ];
  let limited = 12;
  const server = await provider({
    reply({ model, prompt }) {
      const n = numberIn(prompt);
      if (model === 'candidate' && n === 6 && limited-- > 0)
        return { status: 429, error: {}, headers: { 'retry-after-ms': '5' } };
      if (model === 'candidate') return answers[n];
      if (n === 4 && prompt.includes('Advises rest')) return 'I would rather talk about it.';
      if (n === 5) return { finish: 'content_filter' };
    },
  });
  const { json, status } = await run(restCases(7), server);
  const [result] = json.runs;
  expect(status).toBe(3);
  expect(result).toMatchObject({ cases: 7, scored: 3, unscored: 4, refused: 1, cutOff: 1 });
  expect(result.results.map(({ score }) => score)).toEqual([null, 0, 0.6, null, null, null, 0.6]);
  expect(result.results[0].unscored).toMatch(/ran out of tokens/);
  expect(result.metrics.score.value).toBeCloseTo(0.4, 12);
  expect(
    server.requests.filter(({ prompt }) => numberIn(prompt) === 4 && prompt.includes('Advises rest')),
  ).toHaveLength(8);
});

test('a spent quota stops the run with its cause, and the same command resumes it', async ({ provider }) => {
  let credit = 30;
  const server = await provider({
    reply: () =>
      credit-- > 0 ? undefined : { status: 429, error: { type: 'insufficient_quota', message: 'No credit' } },
  });
  const command = [restCases(20), server, ['--profile', scratch()]];
  const env = { LOCUM_PASSPHRASE: 'a long enough passphrase', LOCUM_GRADER_KEY: 'sk-grader' };
  expect(await run(...command)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('LOCUM_PASSPHRASE'),
  });
  expect(await run(...command, env)).toMatchObject({
    status: 1,
    json: { unfinished: expect.stringContaining('quota'), runs: [{ cases: 20 }] },
    stderr: expect.stringContaining('quota'),
  });

  credit = 1000;
  expect((await run(...command, env)).json.runs[0].scored).toBe(20);
  expect(1000 - credit, 'calls after the resume').toBeLessThan(80 - 5);
  expect(new Set(callsTo(server, 'grader').map(({ headers }) => headers.authorization))).toEqual(
    new Set(['Bearer sk-grader']),
  );
  expect(callsTo(server, 'candidate').some(({ headers }) => headers.authorization)).toBe(false);

  credit = 1000;
  await run(...command, env);
  expect(1000 - credit, 'a finished run is not reused').toBe(80);
});

test('private cases go to no address that was not allowed', async () => {
  const { status, stderr } = await run(restCases(1), { url: 'https://api.hospital.invalid/v1' });
  expect(status).toBe(1);
  expect(stderr).toMatch(/api\.hospital\.invalid.*--allow/s);
});

const withCritical = (n) =>
  n % 40 === 7
    ? { rubrics: restCase(n).rubrics.map((each) => ({ ...each, critical: each.points < 0 })) }
    : {};

test('quick grading keeps safety criteria apart, and the audit corrects its leniency', async ({
  provider,
}) => {
  const server = await provider({
    reply: ({ prompt }) =>
      prompt.includes('<criteria>') ? graded(prompt.replace('Please rest.', 'rest, fluids')) : undefined,
  });
  const [result] = (await run(restCases(80, withCritical), server, ['--grading', 'quick'])).json.runs;
  const together = server.requests.filter(({ prompt }) => prompt.includes('<criteria>'));
  expect(together).toHaveLength(80);
  expect(together.filter(({ prompt }) => !prompt.includes('aspirin'))).toHaveLength(2);
  expect(result.quickShift).toMatchObject({ value: expect.closeTo(-0.4, 9), n: 30 });
  expect(result.metrics.score.value).toBeCloseTo(0.6, 9);
});

test('a clear comparison stops at the first look, but runs every safety case', async ({ provider }) => {
  const server = await provider({ reply: ({ model }) => (model === 'better' ? 'rest, fluids' : undefined) });
  const { json, status } = await run(restCases(200, withCritical), server, [
    '--model',
    `better@${server.url}`,
    '--stop-early',
  ]);
  const asked = callsTo(server, 'better').map(({ prompt }) => numberIn(prompt));
  expect(status).toBe(0);
  expect(asked).toEqual(expect.arrayContaining([7, 47, 87, 127, 167]));
  expect(asked.length).toBeLessThanOrEqual(35);
  expect(json.runs[1]).toMatchObject({ stopped: { after: 30, of: 200 }, metrics: { score: { n: 30 } } });
  expect(json.comparisons).toMatchObject([
    { a: 'candidate', b: 'better', difference: { value: expect.closeTo(0.4, 9), n: 30 } },
  ]);
});

test('batch files carry answers and then verdicts, in parts, shuffled and with failures', async ({
  provider,
}) => {
  const [server, folder] = [await provider(), scratch()];
  const file = restCases(4);
  const more = ['--public', '--profile', scratch(), '--batch', folder];
  const results = join(scratch(), 'results.jsonl');
  const resultsOf = (name) => {
    const requests = readFileSync(join(folder, name), 'utf8').trim().split('\n').map(JSON.parse);
    rmSync(join(folder, name));
    return requests.reverse().map(({ custom_id, body }) => {
      const content = graded(body.messages.at(-1).content) ?? 'Please rest.';
      return {
        custom_id,
        error: null,
        response: { status_code: 200, body: { choices: [{ message: { content }, finish_reason: 'stop' }] } },
      };
    });
  };
  const bringBack = (lines, tail = '') => {
    writeFileSync(results, jsonLines(lines) + tail);
    return run(file, server, [...more, '--results', results]);
  };

  expect((await run(file, server, more)).status).toBe(3);
  await bringBack(resultsOf('locum-answers-1.jsonl'));
  const verdicts = resultsOf('locum-verdicts-1.jsonl');
  expect(verdicts).toHaveLength(12);

  const expired = {
    custom_id: verdicts[0].custom_id,
    response: null,
    error: { code: 'batch_expired', message: 'Expired' },
  };
  const part = await bringBack([expired, ...verdicts.slice(1, 9), verdicts[1]], '{"custom_id": "cut');
  expect(part.stderr).toContain('8 results recorded, 1 failed, 1 already in, 1 line broken');
  expect(part.json.runs[0].scored).toBe(2);

  const whole = await bringBack(resultsOf('locum-verdicts-1.jsonl'));
  expect(whole.status).toBe(0);
  expect(whole.json.runs[0].metrics.score).toMatchObject({ value: 0.6, n: 4 });
  expect(server.requests).toEqual([]);
});
