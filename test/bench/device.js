// Times one case of 10 criteria on wllama, with the shared prefix kept and with each prompt read anew.
// node test/bench/device.js MODEL.gguf [--anew N] [--shared CHARACTERS] [--output TOKENS]
import { parseArgs } from 'node:util';
import { chromium } from '@playwright/test';
import { createServer } from 'vite';
import { findBrowser } from '../../dist-cli/find-browser.js';

const CRITERIA = 10;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    anew: { type: 'string', default: String(CRITERIA) },
    shared: { type: 'string', default: '4600' },
    output: { type: 'string', default: '60' },
  },
});
if (positionals.length !== 1) throw new Error('Give the path of one .gguf file.');

/** Runs in the page, against the app's own confined device worker. */
async function measure({ criteria, anew, shared, output }) {
  const [{ connect }, { addWeights }, { connectionTo }, { askOne }, { wrap }] = await Promise.all(
    [
      '/src/bridge/model-workers.ts',
      '/src/providers/device/add.ts',
      '/src/domain/weights.ts',
      '/src/scorers/rubric/prompt.ts',
      '/@id/comlink',
    ].map((path) => import(path)),
  );
  const connection = connectionTo(await addWeights({ files: [...document.querySelector('input').files] }));
  const worker = wrap(await connect());

  async function timeCall(request, maxTokens = output) {
    const startedAt = performance.now();
    const outcome = await worker.complete(0, { connection, settings: { maxTokens } }, request);
    if (!outcome.ok) throw new Error(outcome.message);
    const call = { seconds: (performance.now() - startedAt) / 1000, ...outcome.value.usage };
    await window.report({ ...call, ...outcome.value.speed });
    return call;
  }

  // The grader's own request, with its instructions and conversation brought to `shared` characters.
  function request(n, opening) {
    const { messages, ...rest } = askOne('', { text: `Advises step ${n}.` }, 'case');
    const content = (opening + messages[0].content.repeat(1 + shared / 1000)).slice(0, shared);
    return { ...rest, messages: [{ role: 'system', content }, messages[1]] };
  }

  await timeCall({ messages: [{ role: 'user', content: 'Load.' }] }, 1);
  const calls = { kept: [], anew: [] };
  for (let n = 0; n < criteria; n++) calls.kept.push(await timeCall(request(n, 'A ')));
  // A different first character leaves nothing to reuse.
  for (let n = 0; n < anew; n++) calls.anew.push(await timeCall(request(n, `${n} `)));
  return calls;
}

const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'credentialless',
};
const server = await createServer({
  logLevel: 'error',
  server: { host: '127.0.0.1', port: 0, headers, hmr: false },
});
await server.listen();
const browser = await chromium.launchPersistentContext('', { executablePath: findBrowser() });
try {
  const page = await browser.newPage();
  await page.exposeFunction('report', (call) => console.error(JSON.stringify(call)));
  await page.goto(`${server.resolvedUrls.local[0]}frame.html`);
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement('input'), { type: 'file' })),
  );
  await page.setInputFiles('input', positionals[0]);
  const sizes = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, Number(value)]));
  const { kept, anew } = await page.evaluate(measure, { ...sizes, criteria: CRITERIA });

  const perCase = (calls, of) => (CRITERIA * calls.reduce((sum, call) => sum + of(call), 0)) / calls.length;
  const row = (calls) => ({
    'calls timed': calls.length,
    'tokens read': Math.round(perCase(calls, ({ input, cachedInput }) => input - cachedInput)),
    'tokens written': Math.round(perCase(calls, ({ output }) => output)),
    seconds: Number(perCase(calls, ({ seconds }) => seconds).toFixed(1)),
  });
  console.table({ 'prefix kept': row(kept), 'read anew': row(anew) });
  console.log(`${(row(anew).seconds / row(kept).seconds).toFixed(1)} times faster (target: 3)`);
} finally {
  await browser.close();
  await server.close();
}
