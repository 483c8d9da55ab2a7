import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

function run(command) {
  const { status } = spawnSync(command, { stdio: 'inherit', shell: true });
  if (status !== 0) process.exit(status ?? 1);
}

// Installing builds as well.
run(existsSync('node_modules') ? 'npm run build' : 'npm ci');

const { findBrowser } = await import('../dist-cli/find-browser.js');
if (!findBrowser()) run('npx playwright install chromium');

run('npx vitest run --project=unit --project=browser');
run('npx playwright test');
