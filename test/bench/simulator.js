// A hosted API over HTTP/2 on loopback, with latency, a token limit and a prefix cache. It grades generated cases.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createSecureServer } from 'node:http2';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { scratch } from '../e2e/support/cli.js';
import { answerTo, isMet, roll, verdict } from './cases.js';

const zero = { type: 'string', default: '0' };
const { values } = parseArgs({
  options: { cases: { type: 'string' }, tls: { type: 'boolean' }, latency: zero, tpm: zero, lenient: zero },
});
const [latency, perMs, lenient] = [Number(values.latency), values.tpm / 60_000, Number(values.lenient)];
const ALLOWANCE = perMs * 2000;
const [BLOCK, LEAST_CACHED] = [128, 1024];
const DOLLARS = { input: 2e-6, cached: 0.5e-6, output: 8e-6 };

function grade(prompt) {
  const [, model] = /Answer of ([\w-]+)\./.exec(prompt);
  const asked = prompt.match(/(Merit|Fault) \d+\.\d+/g);
  const isWavedThrough = (label) => label.startsWith('Merit') && roll('lenient', label) < lenient;
  if (asked.length > 1) {
    return {
      verdicts: asked.map((label, n) => ({
        id: n + 1,
        ...verdict(isMet(model, label) || isWavedThrough(label)),
      })),
    };
  }
  const one = verdict(isMet(model, asked[0]));
  const isPromptfoo = !prompt.includes('criteria_met');
  return isPromptfoo
    ? { reason: one.explanation, pass: one.criteria_met, score: Number(one.criteria_met) }
    : one;
}

function trueScore(model) {
  const scores = readFileSync(values.cases, 'utf8')
    .trim()
    .split('\n')
    .map((line) => {
      const { rubrics } = JSON.parse(line);
      const total = (keep) => rubrics.filter(keep).reduce((sum, { points }) => sum + points, 0);
      return total(({ criterion }) => isMet(model, criterion)) / total(({ points }) => points > 0);
    });
  return scores.reduce((a, b) => a + b) / scores.length;
}

const cache = new Set();

function prefixesOf(prompt) {
  const running = createHash('md5');
  return Array.from({ length: Math.floor(prompt.length / 4 / BLOCK) }, (_, n) =>
    running
      .update(prompt.slice(n * BLOCK * 4, (n + 1) * BLOCK * 4))
      .copy()
      .digest('base64'),
  );
}

const tally = { calls: 0, tokens: 0, graderDollars: 0 };
let [first, last, paidUntil] = [undefined, undefined, 0];

async function complete({ model, messages }) {
  const now = performance.now();
  first ??= now;
  const prompt = messages.map(({ content }) => content).join('\n');
  const isGrader = model.startsWith('grader');
  const content = isGrader ? JSON.stringify(grade(prompt)) : answerTo(prompt, model);
  const [input, output] = [prompt, content].map(({ length }) => Math.ceil(length / 4));
  if (perMs) {
    const wait = Math.ceil(paidUntil - now - ALLOWANCE / perMs);
    if (wait > 0)
      return [429, { error: { code: 'rate_limit_exceeded', message: `Please try again in ${wait}ms.` } }];
    paidUntil = Math.max(paidUntil, now) + (input + output) / perMs;
  }
  const prefixes = prefixesOf(prompt);
  const known = (prefixes.findLastIndex((prefix) => cache.has(prefix)) + 1) * BLOCK;
  const cached = known >= LEAST_CACHED ? known : 0;
  if (latency) await sleep(latency);
  for (const prefix of prefixes) cache.add(prefix);
  last = performance.now();
  tally.calls++;
  tally.tokens += input + output;
  if (isGrader)
    tally.graderDollars +=
      (input - cached) * DOLLARS.input + cached * DOLLARS.cached + output * DOLLARS.output;
  const usage = {
    prompt_tokens: input,
    completion_tokens: output,
    prompt_tokens_details: { cached_tokens: cached },
  };
  return [
    200,
    { model, choices: [{ message: { role: 'assistant', content }, finish_reason: 'stop' }], usage },
  ];
}

async function route(request) {
  if (request.method === 'POST') return complete(await json(request));
  if (request.url.startsWith('/truth')) return [200, { score: trueScore('candidate-60') }];
  if (request.url !== '/stats') return [200, { data: [] }];
  const seconds = (last - first) / 1000;
  const limitUsed = tally.tokens / (perMs * (last - first) + ALLOWANCE);
  return [200, { ...tally, seconds, limitUsed, callsPerSecond: tally.calls / seconds }];
}

const [key, certificate] = ['key', 'certificate'].map((name) => join(scratch(), name));
const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=simulator -addext subjectAltName=IP:127.0.0.1';
execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'ignore' });

const HEADERS = {
  'content-type': 'application/json',
  'access-control-allow-origin': '*',
  'access-control-allow-headers': '*',
  'access-control-max-age': 3600,
};
const tls = { key: readFileSync(key), cert: readFileSync(certificate), allowHTTP1: true };
const server = createSecureServer(tls, async (request, response) => {
  const [status, body] = await route(request).catch((error) => [400, { error: error.message }]);
  response.writeHead(status, HEADERS).end(JSON.stringify(body));
});
server.listen(0, '127.0.0.1', () => {
  console.log(JSON.stringify({ url: `https://127.0.0.1:${server.address().port}/v1`, certificate }));
});
