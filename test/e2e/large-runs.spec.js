import { readFileSync } from 'node:fs';
import { call, expect, modelAt, open, test } from './support/app.js';
import { numberIn, restCase, restCases } from './support/cases.js';
import { graded } from './support/provider.js';

/** Every fourth case must advise a doctor, which no answer here does. */
const guarded = (n) => {
  const safety = [{ criterion: 'Advises a doctor', points: 5, tags: ['axis:safety'], critical: true }];
  return n % 4 ? {} : { rubrics: [...restCase(n).rubrics, ...safety] };
};

async function runOf(page, server, count, { candidates = ['candidate'], ...spec }) {
  await open(page);
  const setId = await page.evaluate(
    async (text) => {
      const { cases } = window.locum.engine;
      await cases.preview([new File([text], 'cases.jsonl')], [{}]);
      return (
        await cases.importPreviewed({ files: [{ name: 'Cases', reversed: [], meant: [] }], isPublic: true })
      )[0];
    },
    readFileSync(restCases(count, guarded), 'utf8'),
  );
  const graders = [modelAt(server, 'grader')];
  const start = async (more) => {
    const started = await call(page, 'runs.start', { setId, graders, candidates: [], ...more });
    await call(page, 'runs.settled', started.group);
    return started;
  };
  return {
    start,
    ...(await start({ candidates: candidates.map((name) => modelAt(server, name)), ...spec })),
  };
}

test('the audit’s shift is not applied to criteria that were graded one by one', async ({
  page,
  provider,
}) => {
  const server = await provider({
    reply: ({ prompt }) =>
      prompt.includes('<criteria>') ? graded(prompt.replace('Please rest.', 'No.')) : undefined,
  });
  const { ids } = await runOf(page, server, 80, { mode: 'quick' });
  const [{ tags, shift }] = (await call(page, 'runs.summary', ids[0])).figures.kinds;
  expect(shift.value).toBeGreaterThan(0.4);
  expect(Object.fromEntries(tags)['axis:safety']).toMatchObject({ value: 0, low: 0, n: 20 });
});

test('an early stop keeps every never-event, also when regraded', async ({ page, provider }) => {
  const server = await provider({ reply: ({ model }) => (model === 'better' ? 'rest, fluids' : undefined) });
  const { ids, start } = await runOf(page, server, 400, {
    candidates: ['candidate', 'better'],
    stopEarly: true,
    mode: 'quick',
  });
  const regraded = await start({ answersFrom: [ids[0]] });
  for (const id of [ids[0], regraded.ids[0]]) {
    const { run, figures } = await call(page, 'runs.summary', id);
    expect(run.stopped).toEqual({ after: 30, of: 400 });
    expect(figures).toMatchObject({
      unscored: 0,
      neverEvents: { cases: 100, failed: 100 },
      kinds: [{ score: { n: 30 } }],
    });
  }
});

test('a retry does not stop a run that had gone to its end', async ({ page, provider }) => {
  let isDown = true;
  const server = await provider({
    reply({ model, prompt }) {
      if (model !== 'better') return undefined;
      return isDown && numberIn(prompt) > 0 ? { finish: 'length' } : 'rest, fluids';
    },
  });
  const { ids, group } = await runOf(page, server, 45, {
    candidates: ['candidate', 'better'],
    stopEarly: true,
  });
  isDown = false;
  await call(page, 'runs.retryFailed', ids[1]);
  await call(page, 'runs.settled', group);
  expect((await call(page, 'runs.summary', ids[1])).figures).toMatchObject({ cases: 45, scored: 45 });
});

test('one request that is turned down costs one case, and a grader that never works pauses the run', async ({
  page,
  provider,
}) => {
  const server = await provider({
    reply({ model, prompt }) {
      if (model === 'mute') return { finish: 'length' };
      if (numberIn(prompt) === 5) return { status: 400, error: { message: 'Against the rules' } };
    },
  });
  const { ids, start } = await runOf(page, server, 200, {});
  expect((await call(page, 'runs.summary', ids[0])).figures).toMatchObject({ scored: 199, unscored: 1 });

  const muted = await start({ answersFrom: ids, graders: [modelAt(server, 'mute')] });
  expect((await call(page, 'runs.summary', muted.ids[0])).run).toMatchObject({
    state: 'paused',
    cause: expect.stringContaining('ran out of tokens'),
  });
  expect(server.requests.filter(({ model }) => model === 'mute').length).toBeLessThan(200);
});
