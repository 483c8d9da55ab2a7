import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { withProvider } from '../bench/launch.js';
import { scratch } from '../e2e/support/cli.js';
import { pathOf } from './folder.js';

const CALLS = 499 + 5942;
const yardstick = (flags, use) =>
  withProvider(pathOf('bench/provider.mjs'), pathOf('bench/cases.jsonl'), flags, use);

async function expectTruth({ status, json }, { get }) {
  expect(status).toBe(0);
  expect(json.runs[0]).toMatchObject({ cases: 499, scored: 499 });
  expect(json.runs[0].metrics.score.value).toBeCloseTo((await get('/truth?skill=60')).score, 12);
}

test.each([[[]], [['--faults', '0.1']], [['--tls', '--faults', '0.1']]])('the true score with %j', (flags) =>
  yardstick(flags, async (provider) => {
    await expectTruth(await provider.run(['candidate-60']), provider);
    expect((await provider.get('/stats')).repeated).toBe(0);
  }),
);

test('the true score when the browser is killed half-way and the run resumed', () =>
  yardstick(['--latency', '10'], async (provider) => {
    const command = [['candidate-60'], ['--profile', scratch()], { LOCUM_PASSPHRASE: 'a long passphrase' }];
    const killed = provider.run(...command);
    await expect
      .poll(async () => (await provider.get('/stats')).grader.calls, { timeout: 90_000 })
      .toBeGreaterThan(CALLS / 2);
    const browser = Number(execFileSync('pgrep', ['-P', String(killed.child.pid)]));
    process.kill(-browser, 'SIGKILL');
    expect((await killed).status).toBe(1);

    await expectTruth(await provider.run(...command), provider);

    expect((await provider.get('/stats')).repeated).toBeLessThan(CALLS / 10);
  }));

test('quick grading by a lenient grader is corrected to cover the true score', () =>
  yardstick(['--lenient', '0.2'], async ({ run, get }) => {
    const { metrics, quickShift } = (await run(['candidate-60'], ['--grading', 'quick'])).json.runs[0];
    const { score } = await get('/truth?skill=60');
    expect(metrics.score.low).toBeLessThan(score);
    expect(metrics.score.high).toBeGreaterThan(score);
    expect(quickShift.high).toBeLessThan(0);
  }));
