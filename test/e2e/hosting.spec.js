import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sirv from 'sirv';
import { findBrowser } from '../../dist-cli/find-browser.js';
import { expect, test } from './support/app.js';
import { scratch } from './support/cli.js';

const NEEDS = { name: 'Locum needs a secure web address' };

test.use({
  launchOptions: {
    executablePath: findBrowser(),
    args: ['--host-resolver-rules=MAP intranet.test 127.0.0.1'],
  },
});

test('the app works under a sub-path of a bare static host, and says what plain HTTP lacks', async ({
  page,
}) => {
  const root = scratch();
  cpSync('dist', join(root, 'tools/locum'), { recursive: true });
  const server = createServer(sirv(root)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const path = `${server.address().port}/tools/locum/`;

  await page.goto(`http://127.0.0.1:${path}`);
  await page.getByRole('button', { name: 'Open the example study' }).click();
  await expect(page.getByRole('link', { name: 'Example chatbot A' })).toBeVisible();

  await page.goto(`http://intranet.test:${path}`);
  await expect(page.getByRole('heading', NEEDS)).toBeVisible();
  server.closeAllConnections();
  server.close();
});

test('opened as a file, the page says what is needed', async ({ page }) => {
  await page.goto(pathToFileURL('dist/index.html').href);
  await expect(page.getByRole('heading', NEEDS)).toBeVisible();
});
