import { chromium } from '@playwright/test';
import { once } from 'node:events';
import { findBrowser } from '../../../dist-cli/find-browser.js';

/** A browser on a profile folder. `kill` ends all its processes with no warning, as a crash would. */
export async function browserOn(folder, baseURL, options = {}) {
  const context = await chromium.launchPersistentContext(folder, {
    executablePath: findBrowser(),
    baseURL,
    ...options,
  });
  context.setDefaultTimeout(30_000);
  const devtools = await context.browser().newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  async function kill() {
    const closed = once(context, 'close');
    const { id } = processInfo.find(({ type }) => type === 'browser');
    // Playwright gives the browser a process group of its own, where there are groups.
    process.kill(process.platform === 'win32' ? id : -id, 'SIGKILL');
    await closed;
  }
  return { context, page: context.pages()[0], kill };
}
