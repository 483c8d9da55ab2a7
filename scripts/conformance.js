import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

const [folder, ...filters] = process.argv.slice(2);
if (!folder || !existsSync(resolve(folder, 'reference'))) {
  console.error('Usage: npm run conformance -- FOLDER, where FOLDER holds data/, reference/ and bench/.');
  process.exit(1);
}
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project=conformance', '--no-file-parallelism'];
const { status } = spawnSync(process.execPath, [...vitest, ...filters], {
  stdio: 'inherit',
  env: { ...process.env, LOCUM_REFERENCE: resolve(folder) },
});
process.exit(status ?? 1);
