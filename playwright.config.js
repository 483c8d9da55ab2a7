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
    viewport: { width: 1366, height: 768 },
    actionTimeout: 30_000,
    launchOptions: { executablePath: findBrowser() },
  },
});
