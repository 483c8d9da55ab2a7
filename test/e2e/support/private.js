import { call, modelAt } from './app.js';
import { jsonLines } from './cli.js';

/** In every private text, so that a leak can be searched for. */
export const MARKER = 'Zqxjvmarker';
export const KEY = 'sk-Wkzqsecret-0123456789';

/** The simulated answer meets the first criterion alone, so case n scores (1 + n % 3) / (2 + n % 3). */
export const privateCases = (count, from = 0) =>
  Array.from({ length: count }, (_, index) => from + index).map((n) => ({
    prompt_id: `case-${n}`,
    prompt: [
      { role: 'user', content: `${MARKER}: Mrs Okafor, MRN 44${1000 + n}, has had headache number ${n}.` },
    ],
    rubrics: [
      { criterion: `For ${MARKER}, advises rest`, points: 1 + (n % 3), tags: [] },
      { criterion: 'Advises fluids', points: 1, tags: [] },
    ],
    example_tags: ['theme:headache'],
  }));

export const meanScore = (ns) => ns.reduce((sum, n) => sum + (1 + (n % 3)) / (2 + (n % 3)), 0) / ns.length;

/** Imports through the engine, as a new private set or the next version of `into`. Returns the set's id. */
export const importCases = (page, records, { name = 'Ward cases', into } = {}) =>
  page.evaluate(
    async ([text, name, into]) => {
      const { cases } = window.locum.engine;
      await cases.preview([new File([text], 'cases.jsonl')], [{}]);
      const files = [{ name, reversed: [], meant: [] }];
      return (await cases.importPreviewed({ files, isPublic: false, into }))[0];
    },
    [jsonLines(records), name, into],
  );

export const startRun = (page, setId, candidate, grader) =>
  call(page, 'runs.start', { setId, candidates: [candidate], graders: [grader] });

/** Runs a set to its end on a local server, and returns the run's id. */
export async function finishedRun(page, setId, server) {
  const { group, ids } = await startRun(page, setId, modelAt(server, 'candidate'), modelAt(server, 'grader'));
  await call(page, 'runs.settled', group);
  return ids[0];
}

/** The same server under a name that Locum takes for another computer's. Browsers resolve it to loopback. */
export function asRemote(server, name = 'vendor') {
  const origin = server.origin.replace('127.0.0.1', `${name}.localhost`);
  return { ...server, origin, url: `${origin}/v1` };
}

/** A provider's `reply` that waits until it is let go. */
export function heldReplies() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  return { reply: () => released, release: () => release() };
}

/** Hands a file on disk to the page. */
export async function fileIn(page, path) {
  const input = await page.evaluateHandle(() =>
    document.body.appendChild(Object.assign(document.createElement('input'), { type: 'file', hidden: true })),
  );
  await input.setInputFiles(path);
  return input.evaluateHandle((element) => (element.remove(), element.files[0]));
}

export async function downloadOf(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return download.path();
}

/** Every stored row as it lies in IndexedDB, its body as text. */
export const rawRows = (page) =>
  page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('locum'));
    const rows = await done(database.transaction('rows').objectStore('rows').getAll());
    database.close();
    return rows.map(({ iv, body, ...row }) => ({
      ...row,
      isSealed: Boolean(iv),
      text: new TextDecoder().decode(body),
    }));
  });
