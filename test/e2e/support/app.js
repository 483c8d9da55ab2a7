import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { serve } from '../../../dist-cli/serve.js';
import { startProvider } from './provider.js';

export { expect };

export const test = base.extend({
  /** The built app, served as `locum` serves it. */
  // eslint-disable-next-line no-empty-pattern
  baseURL: async ({}, use) => {
    const server = await serve(0);
    await use(`http://127.0.0.1:${server.address().port}/`);
    server.closeAllConnections();
    server.close();
  },
  /** Starts simulated providers, and stops them after the test. */
  // eslint-disable-next-line no-empty-pattern
  provider: async ({}, use) => {
    const started = [];
    await use(async (options) => started[started.push(await startProvider(options)) - 1]);
    for (const provider of started) provider.close();
  },
});

/** Opens a screen, such as `/runs`, and waits for the engine. */
export async function open(page, path = '/') {
  await page.goto(`./#${path}`);
  await page.waitForFunction(() => window.locum);
}

/** Calls the engine directly, to set a scene: `call(page, 'models.save', model)`. */
export const call = (page, name, ...args) =>
  page.evaluate(
    ([path, given]) => path.reduce((at, key) => at[key], window.locum.engine)(...given),
    [name.split('.'), args],
  );

export const modelAt = (provider, name, more = {}) => ({
  id: name,
  label: name,
  connection: { provider: 'openai-compatible', url: provider.url, name },
  settings: {},
  confirmedLocal: true,
  ...more,
});

export async function expectAccessible(page) {
  await expect(page.locator('h1').first()).toBeAttached();
  const { violations } = await new AxeBuilder({ page }).exclude('iframe').analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' | ')}`)).toEqual(
    [],
  );
}
