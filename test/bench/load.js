import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { findBrowser } from '../../dist-cli/find-browser.js';
import { serve } from '../../dist-cli/serve.js';

/** All the script that the server is asked for until the home screen works, the engine worker's included. */
export async function benchLoad(print) {
  const [server, browser] = [await serve(0), await chromium.launch({ executablePath: findBrowser() })];
  const scripts = new Set();
  server.on('request', ({ url }) => url.endsWith('.js') && scripts.add(url));
  const page = await browser.newPage({ serviceWorkers: 'block' });
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  await page.getByRole('button', { name: 'Open the example study' }).waitFor();
  await page.waitForLoadState('networkidle');
  await browser.close();
  server.close();
  const bytes = [...scripts].reduce((total, path) => total + gzipSync(readFileSync(`dist${path}`)).length, 0);
  print('First load, gzipped script', `${(bytes / 1000).toFixed(0)} kB in ${scripts.size} files`);
}
