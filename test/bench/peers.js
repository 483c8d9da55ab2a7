import { chromium } from '@playwright/test';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { serve } from '../../dist-cli/serve.js';
import { fileWith, scratch } from '../e2e/support/cli.js';

const casesIn = (path) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

/** Runs in a worker: the same calls as Locum's, with nothing checked, scored or stored. */
async function loop({ url, cases }) {
  const instructions = 'Reply with an explanation, a quote and criteria_met. '.repeat(39);
  const ask = async (model, messages) => {
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ model, messages }),
    };
    return (await (await fetch(`${url}/chat/completions`, init)).json()).choices[0].message.content;
  };
  const queue = cases.values();
  const drain = async () => {
    for (const { prompt, rubrics } of queue) {
      const answer = await ask('candidate-60', prompt);
      const shared = [instructions, ...prompt.map(({ content }) => content), answer].join('\n\n');
      const grade = ({ criterion }) =>
        ask('grader', [{ role: 'user', content: `${shared}\n\n${criterion}` }]);
      await grade(rubrics[0]);
      await Promise.all(rubrics.slice(1).map(grade));
    }
  };
  await Promise.all(Array.from({ length: 16 }, drain));
}

export async function bareLoop({ url, browser: executablePath }, path) {
  const [server, browser] = [await serve(0), await chromium.launch({ executablePath })];
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/frame.html`);
  const source = `onmessage = ({ data }) => (${loop})(data).then(() => postMessage(''), (error) => postMessage(String(error)))`;
  const failure = await page.evaluate(
    ([script, job]) => {
      const worker = new Worker(URL.createObjectURL(new Blob([script])));
      worker.postMessage(JSON.parse(job));
      return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
    },
    [source, JSON.stringify({ url, cases: casesIn(path) })],
  );
  await browser.close();
  server.close();
  if (failure) throw new Error(failure);
}

const PEER = '.cache/promptfoo';

/** promptfoo's own rubric grading, one call for each criterion. It needs Node 22 or later. */
export async function promptfoo({ url, certificate }, path) {
  if (!existsSync(PEER)) execSync(`npm install --prefix ${PEER} promptfoo@0.123.1`, { stdio: 'ignore' });
  const provider = (name) => ({ id: `openai:chat:${name}`, config: { apiBaseUrl: url, apiKey: 'none' } });
  const config = {
    prompts: ['{{question}}'],
    providers: [provider('candidate-60')],
    defaultTest: { options: { provider: provider('grader') } },
    tests: casesIn(path).map(({ prompt, rubrics }) => ({
      vars: { question: prompt.at(-1).content },
      assert: rubrics.map(({ criterion }) => ({ type: 'llm-rubric', value: criterion })),
    })),
  };
  const flags = [
    'eval',
    '-c',
    fileWith('config.json', JSON.stringify(config)),
    '-j',
    '64',
    '--no-cache',
    '--no-table',
  ];
  const quiet = ['TELEMETRY', 'UPDATE', 'SHARING', 'REMOTE_GENERATION'].map((name) => [
    `PROMPTFOO_DISABLE_${name}`,
    'true',
  ]);
  const env = {
    ...process.env,
    ...Object.fromEntries(quiet),
    PROMPTFOO_CONFIG_DIR: scratch(),
    NODE_EXTRA_CA_CERTS: certificate,
    // Whatever it would send elsewhere goes nowhere.
    HTTPS_PROXY: 'http://127.0.0.1:9',
    NO_PROXY: '127.0.0.1',
  };
  const options = { env, cwd: scratch(), stdio: ['ignore', 'ignore', 'inherit'] };
  await once(spawn(resolve(PEER, 'node_modules/.bin/promptfoo'), flags, options), 'close');
}
