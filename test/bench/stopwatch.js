import { chromium } from '@playwright/test';
import { readFileSync, rmSync } from 'node:fs';
import { findBrowser } from '../../dist-cli/find-browser.js';
import { serve } from '../../dist-cli/serve.js';
import { open } from '../e2e/support/app.js';
import { scratch } from '../e2e/support/cli.js';
import { protect } from '../e2e/support/workspace.js';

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
    serviceWorkers: 'block',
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
    const failure = await step().then(
      () => undefined,
      (error) => error.message.split('\n')[0],
    );
    clearInterval(sampler);
    if (failure) return print(name, `failed: ${failure}`);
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
