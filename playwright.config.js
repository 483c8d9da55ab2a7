import { defineConfig } from '@playwright/test';
import { findBrowser } from './dist-cli/find-browser.js';

export default defineConfig({
  testDir: 'test/e2e',
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  use: {
    // Or else every test would store the whole app for offline use.
    serviceWorkers: 'block',
    viewport: { width: 1366, height: 768 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: findBrowser() },
  },
});
