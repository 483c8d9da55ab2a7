import { chromium } from '@playwright/test';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser } from '../../dist-cli/find-browser.js';
import { serve } from '../../dist-cli/serve.js';
import { call, open } from '../e2e/support/app.js';
import { scratch } from '../e2e/support/cli.js';
import { protect, unlock } from '../e2e/support/workspace.js';
import { writeCases } from './cases.js';

/** The memory of all the browser's processes, in MB. Only Linux tells it this way. */
async function memoryOf(session) {
  if (process.platform !== 'linux') return NaN;
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  const sizeOf = ({ id }) => {
    try {
      return Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))[1]) / 1024;
    } catch {
      return 0;
    }
  };
  return processInfo.reduce((total, each) => total + sizeOf(each), 0);
}

/** Opens the real app, with sealed storage on disk, and gives `use` a way to time steps in it. */
export async function inApp(print, executablePath, use) {
  const [server, profile] = [await serve(0), scratch()];
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: executablePath ?? findBrowser(),
    baseURL: `http://127.0.0.1:${server.address().port}/`,
    viewport: { width: 1366, height: 768 },
  });
  const session = await context.browser().newBrowserCDPSession();
  const page = context.pages()[0];
  page.setDefaultTimeout(150_000);
  await page.addInitScript(() => {
    const note = (list) =>
      (window.longest = Math.max(window.longest ?? 0, ...list.getEntries().map(({ duration }) => duration)));
    new PerformanceObserver(note).observe({ type: 'longtask' });
  });

  async function time(name, step) {
    let peak = 0;
    const sampler = setInterval(
      async () => (peak = Math.max(peak, await memoryOf(session).catch(() => 0))),
      250,
    );
    await page.evaluate(() => (window.longest = 0));
    const startedAt = performance.now();
    await step().finally(() => clearInterval(sampler));
    const seconds = (performance.now() - startedAt) / 1000;
    peak = Math.max(peak, await memoryOf(session));
    const longest = await page.evaluate(() => window.longest);
    print(
      name,
      `${seconds.toFixed(2)} s, ${peak.toFixed(0)} MB, longest task ${longest ? `${longest} ms` : 'under 50 ms'}`,
    );
  }

  try {
    await open(page);
    await protect(page);
    await use(page, time);
  } finally {
    await context.close();
    server.close();
    rmSync(profile, { recursive: true });
  }
}

export async function importFile(page, path) {
  await open(page, '/cases');
  await page.locator('main input[type=file]').setInputFiles(path);
  await page.getByRole('button', { name: /^Import / }).click();
  await page
    .getByText(/version 1/)
    .first()
    .waitFor();
}

/** A cold start, so that nothing is left in memory. */
async function restart(page) {
  await open(page);
  await page.reload();
  await unlock(page);
}

export async function benchScale(count, print) {
  const folder = scratch();
  const plain = writeCases(join(folder, 'cases.jsonl'), count);
  const graded = writeCases(join(folder, 'graded.jsonl'), count, { graded: ['candidate-60'] });
  print(`${count} cases`, `${(statSync(plain).size / 1e6).toFixed(0)} MB`);

  await inApp(print, undefined, (page, time) => time('  import', () => importFile(page, plain)));
  await inApp(print, undefined, async (page, time) => {
    await time('  import with answers and verdicts', () => importFile(page, graded));
    const [{ run }] = await call(page, 'runs.list');
    await restart(page);
    const visit = (path, text) => async () => {
      await open(page, path);
      await page.getByText(text).first().waitFor();
    };
    await time('  open the run', visit(`/runs/${run.id}`, /cases scored/));
    await time('  list its cases', visit(`/runs/${run.id}/cases`, /1 to 50 of/));
    await time('  scroll', () => page.mouse.wheel(0, 3000));
    await time('  open a case', visit(`/runs/${run.id}/cases/7`, /possible points/));
  });
  rmSync(folder, { recursive: true });
}
