import { expose } from 'comlink';
import { beforeEach, expect, test } from 'vitest';
import { parsePolicy } from '../../src/domain/policy';
import { addCaseSet } from '../../src/engine/cases/add';
import * as privacy from '../../src/engine/privacy';
import { usePolicy } from '../../src/engine/privacy/policy';
import { useConnector } from '../../src/engine/privacy/workers';
import { setState } from '../../src/engine/workspace/state';
import * as runs from '../../src/engine/runs';
import { serve } from '../../src/providers/serve';
import { decryptLines } from '../../src/storage/age-file';
import { openDatabase } from '../../src/storage/database';
import { newKey } from '../../src/storage/keys';
import { useStore } from '../../src/storage/store';

const [VENDOR, PASSPHRASE] = ['https://vendor.example', 'heron cobalt window fig'];

/** What reached a model, and how many more requests its account will pay for. */
let sent, credit;
/** Replies wait for it. */
let held;

const scripted = {
  async complete({ connection }, { messages, schema }) {
    sent.push({ to: connection.url, text: messages.at(-1).content });
    await held;
    if (credit-- <= 0) return { ok: false, action: 'stop', message: 'No credit.' };
    const isMet = messages.at(-1).content.includes('Advises rest');
    const text = schema ? JSON.stringify({ criteria_met: isMet }) : 'Please rest.';
    return { ok: true, value: { text, finish: 'complete' } };
  },
};

usePolicy(parsePolicy(await (await fetch('/policy.json')).text()));
useConnector(async () => {
  const { port1, port2 } = new MessageChannel();
  expose(serve({ scripted }), port1);
  return port2;
});

/** A sealed workspace in the browser's own IndexedDB. Using its store again is what a reload does to the engine. */
async function newWorkspace() {
  const store = { database: openDatabase(crypto.randomUUID()), key: await newKey() };
  useStore(store);
  setState('sealed');
  return store;
}

let workspace, setId;

const modelAt = (url) => ({
  id: url,
  label: 'bot',
  connection: { provider: 'scripted', url, name: 'bot' },
  settings: {},
});

/** Each case takes three calls, and scores 3 of 4 points. */
beforeEach(async () => {
  [sent, credit, workspace] = [[], Infinity, await newWorkspace()];
  const cases = Array.from({ length: 10 }, (_, n) => ({
    ...{
      kind: 'rubric',
      id: `c${n}`,
      tags: [],
      conversation: [{ role: 'user', content: `Patient ${n} coughs.` }],
    },
    criteria: [
      { text: 'Advises rest', points: 3, tags: [] },
      { text: 'Advises fluids', points: 1, tags: [] },
    ],
  }));
  setId = (await addCaseSet({ name: 'Ward', private: true }, { cases })).id;
});

async function run(grader = VENDOR) {
  const { group, ids } = await runs.start({
    setId,
    candidates: [modelAt(VENDOR)],
    graders: [modelAt(grader)],
  });
  await runs.settled(group);
  return { group, id: ids[0] };
}

const resume = (group) => runs.resume(group).then(() => runs.settled(group));

async function standing(id) {
  const { run, figures } = await runs.summary(id);
  return [run.state, figures.scored, figures.kinds[0].score?.value];
}

test('nothing is sent until every model’s destination is approved for its role', async () => {
  await expect(run()).rejects.toThrow(/not approved/);
  await privacy.approve(setId, VENDOR, ['candidate']);
  await expect(run()).rejects.toThrow(/not approved to go to the grader/);
  await privacy.approve(setId, VENDOR, ['grader']);
  await expect(run('https://other.example')).rejects.toThrow(/other\.example/);
  expect([sent, await runs.list()]).toEqual([[], []]);
  expect(await standing((await run()).id)).toEqual(['finished', 10, 0.75]);
});

test.each([0, 7, 19, 29])('a run that stops after %i calls resumes with the rest alone', async (paid) => {
  await privacy.approve(setId, VENDOR);
  credit = paid;
  const { group, id } = await run();
  expect((await standing(id))[0]).toBe('paused');
  useStore(undefined);
  useStore(workspace);
  [sent, credit] = [[], Infinity];
  await resume(group);
  expect(await standing(id)).toEqual(['finished', 10, 0.75]);
  expect(sent).toHaveLength(30 - paid);
});

test.each(['cancel', 'remove', 'pause'])(
  '%s is not undone by a retry that was still waiting',
  async (name) => {
    await privacy.approve(setId, VENDOR);
    let release;
    held = new Promise((resolve) => (release = resolve));
    const { group, ids } = await runs.start({
      setId,
      candidates: [modelAt(VENDOR)],
      graders: [modelAt(VENDOR)],
    });
    await expect.poll(() => sent.length).toBe(10);
    const retried = runs.retryFailed(ids[0]);
    await expect.poll(async () => (await runs.progress(group)).finishing).toBe(10);
    const stopped = runs[name](name === 'remove' ? ids[0] : group);
    release();
    await Promise.all([retried, stopped, runs.settled(group)]);
    const states = (await runs.list()).map(({ run }) => run.state);
    expect(states).toEqual({ cancel: ['cancelled'], remove: [], pause: ['paused'] }[name]);
    expect(sent).toHaveLength(10);
  },
);

test('a withdrawn approval keeps a paused run from going on', async () => {
  await privacy.approve(setId, VENDOR);
  credit = 5;
  const { group } = await run();
  await privacy.withdraw(setId);
  sent = [];
  await expect(resume(group)).rejects.toThrow(/not approved/);
  expect(sent).toEqual([]);
});

test('a restore completes a paused run, and brings no approval with it', async () => {
  await privacy.approve(setId, VENDOR);
  credit = 12;
  const { group, id } = await run();
  const early = await privacy.backup(PASSPHRASE);
  credit = Infinity;
  await resume(group);
  const late = await privacy.backup(PASSPHRASE);

  await newWorkspace();
  await privacy.restore(early, PASSPHRASE);
  await expect(resume(group)).rejects.toThrow(/not approved/);
  await privacy.restore(late, PASSPHRASE);
  expect(await standing(id)).toEqual(['finished', 10, 0.75]);
});

test('a purged case is in no later backup, and an earlier one does not bring it back', async () => {
  await privacy.approve(setId, VENDOR);
  const { id } = await run();
  const earlier = await privacy.backup(PASSPHRASE);
  await privacy.purge((await privacy.findCases('Patient 3')).shown.map(({ key }) => key));
  await privacy.restore(earlier, PASSPHRASE);
  expect(await standing(id)).toEqual(['finished', 9, 0.75]);
  const lines = await Array.fromAsync(decryptLines(await privacy.backup(PASSPHRASE), PASSPHRASE));
  expect([3, 4].map((n) => lines.join().includes(`Patient ${n}`))).toEqual([false, true]);
});
