import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app.js';
import { numberIn, restCases } from './support/cases.js';
import { locum, scratch } from './support/cli.js';
import { heldReplies } from './support/private.js';

const run = (file, { url }, ...more) =>
  locum(['run', file, '--public', '--model', `candidate@${url}`, '--grader', `grader@${url}`, ...more]);

test('an outage is waited out, and each call is paid once', async ({ provider }) => {
  let [paid, refused] = [0, 0];
  const server = await provider({
    reply() {
      if (paid < 30 || isOver) return void paid++;
      return refused++ % 2 ? { reset: true } : { status: 503, error: { message: 'Down for repair' } };
    },
  });
  let isOver = false;
  const running = run(restCases(30), server);
  running.child.stderr.on('data', (line) => (isOver ||= /Waiting for \w+ since \d\d:\d\d/.test(line)));
  expect(await running).toMatchObject({ status: 0, json: { runs: [{ scored: 30 }] } });
  const aboutCases = server.requests.filter(({ prompt }) => numberIn(prompt) >= 0).length;
  expect(paid - 30 * 4, 'greetings').toBeLessThanOrEqual(server.requests.length - aboutCases);
});

for (const [name, fault] of [
  ['is unknown', () => ({ status: 404, error: { message: 'No such model' } })],
  ['is down', () => ({ status: 503, error: { message: 'Down' } })],
  ['hangs', () => new Promise(() => {})],
]) {
  test(`a model that ${name} does not hold up another on its server`, async ({ provider }) => {
    const server = await provider({ reply: ({ model }) => (model === 'stuck' ? fault() : undefined) });
    const running = run(restCases(700), server, '--model', `stuck@${server.url}`);
    let signals = 0;
    running.child.stderr.on('data', (line) => {
      if (name !== 'is unknown' && /700 of 1,400|Stopping/.test(line) && signals++ < 2)
        running.child.kill('SIGINT');
    });
    expect(await running).toMatchObject({ status: 1, json: { runs: [{ scored: 700 }, { scored: 0 }] } });
  });
}

test('a signal lets paid calls finish, and prints the results so far', async ({ provider }) => {
  const held = heldReplies();
  const server = await provider({
    reply: ({ prompt }) => (server.requests.length > 20 && prompt ? held.reply() : undefined),
  });
  const report = join(scratch(), 'report.html');
  const command = [restCases(20), server, '--profile', scratch(), '--report', report];
  const running = run(...command);
  await expect.poll(() => server.requests.length).toBeGreaterThan(20);
  running.child.stderr.on('data', (line) => /letting \d+ calls? finish/.test(line) && held.release());
  running.child.kill('SIGTERM');
  const { status, json, stderr } = await running;
  expect([status, json.unfinished]).toEqual([1, 'The run was interrupted (SIGTERM).']);
  expect(stderr).not.toMatch(/\n +at |Target/);
  expect(readFileSync(report, 'utf8')).toContain('has not finished');
  expect(await run(...command)).toMatchObject({ status: 0, json: { runs: [{ scored: 20 }] } });
  expect(server.requests).toHaveLength(20 * 4);
});

test('a closed pipe changes neither the exit status nor the report', async ({ provider }) => {
  const server = await provider({ reply: ({ prompt }) => (numberIn(prompt) === 0 ? '' : undefined) });
  const report = join(scratch(), 'report.html');
  const running = run(restCases(3), server, '--report', report);
  running.child.stdout.destroy();
  expect((await running).status).toBe(3);
  expect(existsSync(report)).toBe(true);
});

test('a report that cannot be written costs no call', async ({ provider }) => {
  const [server, file] = [await provider(), restCases(1)];
  for (const path of [
    scratch(),
    join(scratch(), 'no/report.html'),
    join(file, 'report.html'),
    `${'a'.repeat(300)}.html`,
    '',
  ]) {
    expect(await run(file, server, '--report', path)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('The report cannot be written'),
    });
  }
  expect(server.requests).toEqual([]);
});

test('a changed command says what it leaves behind, and --mend goes on with it', async ({ provider }) => {
  const server = await provider({
    reply: ({ prompt, body }) =>
      numberIn(prompt) < 2 && body.max_tokens < 100 ? { finish: 'length' } : undefined,
  });
  const [file, profile] = [restCases(5), ['--profile', scratch()]];
  const limit = (tokens) => ['--model-option', `maxTokens=${tokens}`];
  expect((await run(file, server, ...profile, ...limit(10))).json.runs[0].scored).toBe(3);

  server.requests.length = 0;
  const mended = await run(file, server, ...profile, ...limit(500), '--mend');
  expect(mended).toMatchObject({ status: 0, json: { runs: [{ scored: 5 }] } });
  expect(mended.json.runs[0].notes.join()).toMatch(
    /reply limit, from 10 to 500.*2 cases, the first being number 1/,
  );
  expect(server.requests).toHaveLength(2 * 4);

  await run(file, server, ...profile, ...limit(10));
  const swapped = ['--model', `other@${server.url}`, '--grader', `grader@${server.url}`, '--mend'];
  const { json } = await locum(['run', file, '--public', ...profile, ...swapped]);
  expect(json.runs[0].model).toBe('candidate, then other');

  await run(file, server, ...profile, ...limit(10));
  server.requests.length = 0;
  await run(file, server, ...profile, ...limit(10), '--anew');
  expect(server.requests).toHaveLength(5 + 3 * 3);
  const changed = await run(restCases(6), server, ...profile, ...limit(500));
  expect(changed.stderr).toMatch(/^Starting anew.*\(3 of 5 done\).*cases have changed/);
});

test('a model with no token counts keeps to one cap through every resume', async ({ provider }) => {
  const text = 'rest '.repeat(600);
  const server = await provider({
    reply: ({ model }) => (model === 'candidate' ? { text, usage: null } : undefined),
  });
  // An answer of 3,000 characters is taken for 1,000 tokens, which cost $1.
  const prices = ['--model-option', 'prices=0,1000', '--grader-option', 'prices=0,0'];
  const command = [restCases(20), server, '--profile', scratch(), ...prices, '--cap', '5.5'];
  for (let round = 0; round < 2; round++) {
    const { json } = await run(...command);
    expect(json).toMatchObject({ unfinished: expect.stringContaining('cap'), runs: [{ dollars: 5 }] });
    expect(json.runs[0].notes.join()).toContain('cost is estimated');
    expect(server.requests.filter(({ model }) => model === 'candidate')).toHaveLength(5);
  }
});
