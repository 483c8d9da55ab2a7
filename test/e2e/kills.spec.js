import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { call, expect, modelAt, open, test } from './support/app.js';
import { backUp, backupWith, FILE_PASSPHRASE, textOfBackup } from './support/backup.js';
import { scratch } from './support/cli.js';
import {
  fileIn,
  finishedRun,
  importCases,
  meanScore,
  privateCases,
  rawRows,
  startRun,
} from './support/private.js';
import { browserOn } from './support/profile.js';
import { PASSPHRASE, protect } from './support/workspace.js';

// KILLS=50 SEED=7 npx playwright test kills
const KILLS = Number(process.env.KILLS ?? 4);
const SEED = process.env.SEED ?? '31';
const [SMALL, LARGE] = [150, 8000];

const random = (n) => createHash('sha256').update(`${SEED} ${n}`).digest().readUInt32BE() / 2 ** 32;
const succeeds = (work) => work.then(() => true).catch(() => false);
const named = async (page, name) => (await call(page, 'cases.list')).find((set) => set.name === name);

async function expectWholeRun(page, runId) {
  const { figures } = await call(page, 'runs.summary', runId);
  expect(figures.scored).toBe(SMALL);
  expect(figures.kinds[0].score.value).toBeCloseTo(meanScore([...Array(SMALL).keys()]), 12);
}

async function expectWholeSet(page, { versions: [version] }) {
  expect(version.count).toBe(LARGE);
  for (let position = 49; position < LARGE; position += 50) {
    expect((await call(page, 'cases.caseAt', version.id, position)).id).toBe(`case-${position}`);
  }
}

/** Rows that no case set or run reaches. */
async function expectNoOrphans(page) {
  const sets = await call(page, 'cases.list');
  const runs = (await call(page, 'runs.list')).map(({ run }) => run);
  const reached = [
    '',
    ...[...sets, ...sets.flatMap(({ versions }) => versions), ...runs].map(({ id }) => id),
  ];
  expect((await rawRows(page)).filter(({ parent }) => !reached.includes(parent))).toEqual([]);
}

/** `act` notes in `shown` what the engine has told the page is saved; `check` looks for it after the kill. */
const SCENES = {
  import: {
    async act(page, shown) {
      shown.isDone = Boolean(await importCases(page, privateCases(LARGE), { name: 'Imported' }));
    },
    async check(page, { isDone }) {
      const set = await named(page, 'Imported');
      if (isDone) expect(set).toBeDefined();
      if (!set) return 'none of it';
      await expectWholeSet(page, set);
      await call(page, 'cases.remove', set.id);
      return 'all of it';
    },
  },
  run: {
    async act(page, shown, { setId, server }) {
      Object.assign(
        shown,
        await startRun(page, setId, modelAt(server, 'candidate'), modelAt(server, 'grader')),
      );
      while (shown.done !== SMALL) {
        shown.done = (await call(page, 'runs.progress', shown.group)).done;
        await sleep(20);
      }
      await call(page, 'runs.settled', shown.group);
    },
    async check(page, shown, { baseline }) {
      const { run } = (await call(page, 'runs.list')).find(({ run }) => run.id !== baseline) ?? {};
      if (shown.group) expect(run?.group).toBe(shown.group);
      if (!run) return 'not begun';
      const { done } = await call(page, 'runs.progress', run.group);
      expect(done).toBeGreaterThanOrEqual(shown.done ?? 0);
      await call(page, 'runs.resume', run.group);
      await call(page, 'runs.settled', run.group);
      await expectWholeRun(page, run.id);
      await call(page, 'runs.remove', run.id);
      return `${done} cases, ${shown.done ?? 0} shown`;
    },
  },
  restore: {
    async act(page, shown, { backup }) {
      const given = [await fileIn(page, backup), FILE_PASSPHRASE];
      await page.evaluate(([file, secret]) => window.locum.engine.privacy.restore(file, secret), given);
      shown.isDone = true;
    },
    async check(page, { isDone }, { backedUpRun }) {
      const sets = [await named(page, 'Large'), await named(page, 'Small')];
      if (!isDone && sets.every((set) => !set)) return 'none of it';
      await expectWholeSet(page, sets[0]);
      await expectWholeRun(page, backedUpRun);
      for (const { id } of sets) await call(page, 'cases.remove', id);
      return 'all of it';
    },
  },
  'passphrase change': {
    async act(page, shown, world) {
      shown.next = `${world.passphrase}!`;
      await call(page, 'privacy.changePassphrase', world.passphrase, shown.next);
      shown.isDone = true;
    },
    async check(page, { next, isDone }, world) {
      if (!isDone && (await succeeds(call(page, 'privacy.unlock', world.passphrase)))) return 'the old one';
      await call(page, 'privacy.unlock', (world.passphrase = next));
      return 'the new one';
    },
  },
};

test(`${KILLS} kills at random moments lose nothing that was shown as saved`, async ({
  baseURL,
  provider,
}) => {
  test.setTimeout(180_000 + KILLS * 60_000);
  const folder = scratch();
  const start = async () => {
    const started = await browserOn(folder, baseURL, { serviceWorkers: 'block' });
    await open(started.page);
    return started;
  };
  let { context, page, kill } = await start();
  const world = { server: await provider({ reply: () => sleep(40) }), passphrase: PASSPHRASE };
  await protect(page);
  const backedUp = [
    await importCases(page, privateCases(SMALL), { name: 'Small' }),
    await importCases(page, privateCases(LARGE), { name: 'Large' }),
  ];
  world.backedUpRun = await finishedRun(page, backedUp[0], world.server);
  world.backup = await backupWith(await textOfBackup(await backUp(page)));
  for (const id of backedUp) await call(page, 'cases.remove', id);
  world.setId = await importCases(page, privateCases(SMALL));
  world.baseline = await finishedRun(page, world.setId, world.server);

  const scenes = Object.entries(SCENES);
  const takes = {};
  for (const [name, { act, check }] of scenes) {
    // Each scene is timed as it is later played: in a browser that has just started.
    await context.close();
    ({ context, page, kill } = await start());
    await call(page, 'privacy.unlock', world.passphrase);
    const [shown, startedAt] = [{}, performance.now()];
    await act(page, shown, world);
    takes[name] = performance.now() - startedAt;
    await check(page, shown, world);
  }

  try {
    for (let n = 0; n < KILLS; n++) {
      const [name, { act, check }] = scenes[n % scenes.length];
      const shown = {};
      const acting = act(page, shown, world).catch((error) => error);
      // Some kills come just after the end.
      const delay = Math.round(random(n) * takes[name] * 1.3);
      expect(await Promise.race([acting, sleep(delay)])).toBeUndefined();
      await kill();
      await acting;

      ({ context, page, kill } = await start());
      if (name !== 'passphrase change') await call(page, 'privacy.unlock', world.passphrase);
      const found = await check(page, shown, world);
      await expectWholeRun(page, world.baseline);
      await expectNoOrphans(page);
      console.log(`${n + 1}. ${name}, killed within ${delay} of ${Math.round(takes[name])} ms: ${found}`);
    }
  } finally {
    await context.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
});
