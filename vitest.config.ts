import { playwright } from '@vitest/browser-playwright';
import { defineConfig } from 'vitest/config';
import { findBrowser } from './src/cli/find-browser.ts';

export default defineConfig({
  cacheDir: '.cache/vitest',
  test: {
    testTimeout: 120_000,
    env: { BUILD: 'test' },
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.js'],
          exclude: ['test/conformance/**', '**/*.browser.test.js'],
        },
      },
      {
        extends: true,
        optimizeDeps: { entries: ['test/**/*.browser.test.js'] },
        test: {
          name: 'browser',
          include: ['test/**/*.browser.test.js'],
          browser: {
            enabled: true,
            headless: true,
            screenshotFailures: false,
            provider: playwright({ launchOptions: { executablePath: findBrowser() } }),
            instances: [{ browser: 'chromium' }],
          },
        },
      },
      { extends: true, test: { name: 'conformance', include: ['test/conformance/**/*.test.js'] } },
    ],
  },
});
